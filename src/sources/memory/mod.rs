//! Rung 2: facts, the chronicle of what people said, and the journal of what the assistant did.
//!
//! Only what is here can be cited. The assistant keeps its own records in the same table and index, through `entry`,
//! `view` and `index`, and learns what happens here from an [`Event`].

mod chronicle;
mod derive;
mod draft;
mod editing;
pub mod entry;
mod event;
mod facts;
mod fingerprint;
mod forget;
pub mod index;
pub mod language;
mod misheard;
mod neighbours;
mod proposals;
pub mod recall;
mod record;
mod redating;
mod relations;
mod repeats;
mod rung;
mod view;
mod wrong;

use std::sync::Arc;

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::Transaction;

pub use self::chronicle::{NewAction, NewTurn};
pub use self::derive::derive;
pub use self::draft::{FactDraft, NewFact, stands_alone};
pub use self::editing::{ConflictOutcome, FactEdit, Settlement};
pub use self::event::Event;
pub use self::facts::Remembered;
pub use self::forget::{Erasure, Forgotten};
pub use self::neighbours::{Neighbours, Revision};
pub use self::proposals::{Confirmation, ProposalStatus, Proposed};
pub use self::recall::Recalled;
pub use self::record::{Door, Feeling, Kind, Page, Record, Side, Status, Written};
pub use self::relations::{Conflict, Related, Relation, compare_later, related};
pub use self::repeats::Spread;
pub use self::view::View;
pub use self::wrong::{GivenAnswer, answer_id};
use crate::clock::Clock;
use crate::models::Models;
use crate::role::Caller;
use crate::store::Store;

/// Hears of each [`Event`]. An error undoes the write that it belongs to.
pub type Observer = fn(&Clock, &Transaction<'_>, Event<'_>) -> Result<()>;

pub struct Memory {
    store: Store,
    models: Arc<Models>,
    clock: Clock,
    observer: Observer,
}

impl Memory {
    pub fn new(store: Store, models: Arc<Models>, clock: Clock, observer: Observer) -> Self {
        Self { store, models, clock, observer }
    }

    /// The memory in a backup.
    pub fn in_copy(&self, store: Store) -> Self {
        Self::new(store, Arc::clone(&self.models), self.clock.clone(), self.observer)
    }

    /// The time as it will come back from the database, which keeps milliseconds.
    pub fn now(&self) -> Timestamp {
        let now = self.clock.now();
        Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
    }

    pub fn view(&self, caller: &Caller) -> View {
        View { now: self.now(), private: caller.may_see_private() }
    }

    /// For a person's own upkeep of memory, and for sleep.
    pub fn full_view(&self) -> View {
        View { now: self.now(), private: true }
    }

    /// For whatever is handed to a language model or published.
    pub fn public_view(&self) -> View {
        View { now: self.now(), private: false }
    }

    /// Losing a count is better than failing the read that it belongs to, as on a full disk.
    pub fn write_counters(&self, work: impl FnOnce(&Transaction<'_>) -> Result<()>) {
        if let Err(error) = self.store.write_unsynced(work) {
            tracing::warn!("the use of a memory was not counted: {error:#}");
        }
    }

    fn notify(&self, db: &Transaction<'_>, event: Event<'_>) -> Result<()> {
        (self.observer)(&self.clock, db, event)
    }
}
