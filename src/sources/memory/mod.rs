//! Rung 2: what people said, what the assistant did, and what it makes of both.
//!
//! Facts, a person's statements and the journal are evidence. Everything else is context, and says so.

mod chronicle;
mod context;
mod export;
mod facts;
mod forget;
mod index;
pub mod language;
mod lessons;
mod letters;
mod mood;
mod notes;
mod overview;
mod proposals;
mod recall;
mod record;
mod rules;
mod rung;
mod sleep;
mod working;
mod wrong;

use std::sync::Arc;

use jiff::Timestamp;

pub use self::chronicle::{NewAction, NewTurn};
pub use self::context::{Context, ContextRequest};
pub use self::export::{Exported, Imported};
pub use self::facts::{FactDraft, Neighbours, NewFact, Remembered, Ruling};
pub use self::forget::Forgotten;
#[cfg(feature = "internals")]
pub use self::index::Embedding;
pub use self::lessons::{Lesson, NewLesson};
pub use self::letters::{NewLetter, Waking};
pub use self::notes::NewNote;
pub use self::overview::{History, Moment, Stats, Trends};
pub use self::proposals::{ProposalStatus, Proposed};
pub use self::recall::Recalled;
use self::record::Sight;
pub use self::record::{Page, Record, Side, Status, Written};
pub use self::rules::mood::Feeling;
pub use self::sleep::{Calibration, SleepReport};
pub use self::working::WorkingItem;
pub use self::wrong::GivenAnswer;
use crate::clock::Clock;
use crate::config::MemorySettings;
use crate::models::Models;
use crate::role::Caller;
use crate::store::Store;

pub struct Memory {
    store: Store,
    models: Arc<Models>,
    clock: Clock,
    settings: MemorySettings,
}

impl Memory {
    pub fn new(store: Store, models: Arc<Models>, clock: Clock, settings: &MemorySettings) -> Self {
        Self { store, models, clock, settings: settings.clone() }
    }

    /// The time as it will come back from the database, which keeps milliseconds.
    fn now(&self) -> Timestamp {
        let now = self.clock.now();
        Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
    }

    fn sight(&self, caller: &Caller) -> Sight {
        Sight { now: self.now(), private: caller.may_see_private() }
    }

    /// For a person's own upkeep of memory, and for sleep.
    fn full_sight(&self) -> Sight {
        Sight { now: self.now(), private: true }
    }

    /// For whatever is handed to a language model or published.
    fn public_sight(&self) -> Sight {
        Sight { now: self.now(), private: false }
    }

    /// Updates counters. Losing that is better than failing the read that it belongs to, as on a full disk.
    fn tally(&self, work: impl FnOnce(&rusqlite::Transaction<'_>) -> anyhow::Result<()>) {
        if let Err(error) = self.store.write_unsynced(work) {
            tracing::warn!("the use of a memory was not counted: {error:#}");
        }
    }
}
