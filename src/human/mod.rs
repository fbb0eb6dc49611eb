//! Rung 5: a durable queue of questions for a person, and the outbox that tells them.
//!
//! Opening a ticket only writes to the database. Whoever calls [`Human::deliver`] next, in any process, sends what is
//! due, so a notification survives a crash and arrives at least once.

mod closing;
mod derive;
mod health;
mod listeners;
mod message;
mod notice;
mod notifier;
mod outbox;
mod queue;
mod retries;
mod schedule;
#[cfg(test)]
mod tests;
mod ticket;
mod wording;

use std::sync::Arc;

use parking_lot::RwLock;
use url::Url;

pub use self::closing::{Ending, erase, erase_holding};
pub use self::derive::derive_wordings;
pub use self::health::NotifierHealth;
use self::notifier::Notifier;
pub use self::queue::Escalation;
pub use self::retries::Retry;
pub use self::ticket::{Matter, State, Stored, Ticket};
use crate::clock::Clock;
use crate::config::{Settings, TicketSettings};
use crate::store::Store;

pub struct Human {
    store: Store,
    clock: Clock,
    settings: TicketSettings,
    announce_within: jiff::SignedDuration,
    contacts: RwLock<Arc<Contacts>>,
}

/// How a person is reached, and how they reach back.
struct Contacts {
    notifiers: Vec<Notifier>,
    public_url: Option<Url>,
}

impl Contacts {
    fn new(settings: &Settings) -> Arc<Self> {
        let notifiers = settings.notify.iter().cloned().map(Notifier::new).collect();
        Arc::new(Self { notifiers, public_url: settings.server.public_url.clone() })
    }
}

impl Human {
    pub fn new(store: Store, clock: Clock, settings: &Settings) -> Self {
        Self {
            store,
            clock,
            settings: settings.tickets.clone(),
            announce_within: jiff::SignedDuration::from_mins(settings.voice.announce_within_minutes.into()),
            contacts: RwLock::new(Contacts::new(settings)),
        }
    }

    /// Takes up changed notifiers and a changed public address, with no restart.
    pub fn change_contacts(&self, settings: &Settings) {
        *self.contacts.write() = Contacts::new(settings);
    }

    pub fn has_notifier(&self) -> bool {
        !self.contacts().notifiers.is_empty()
    }

    pub fn public_url(&self) -> Option<Url> {
        self.contacts().public_url.clone()
    }

    fn contacts(&self) -> Arc<Contacts> {
        Arc::clone(&self.contacts.read())
    }
}
