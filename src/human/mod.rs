//! Rung 5: a durable queue of questions for a person, and the outbox that tells them.
//!
//! Opening a ticket only writes to the database. Whoever calls [`Human::deliver`] next, in any process, sends what is
//! due, so a notification survives a crash and arrives at least once.

mod closing;
mod derive;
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

use url::Url;

pub use self::closing::{Ending, erase, erase_holding};
pub use self::derive::derive_wordings;
use self::notifier::Notifier;
pub use self::queue::Escalation;
pub use self::retries::Retry;
pub use self::ticket::{Matter, State, Ticket};
use crate::clock::Clock;
use crate::config::{Settings, TicketSettings};
use crate::store::Store;

pub struct Human {
    store: Store,
    clock: Clock,
    settings: TicketSettings,
    announce_within: jiff::SignedDuration,
    public_url: Option<Url>,
    notifiers: Vec<Notifier>,
}

impl Human {
    pub fn new(store: Store, clock: Clock, settings: &Settings) -> Self {
        Self {
            store,
            clock,
            settings: settings.tickets.clone(),
            announce_within: jiff::SignedDuration::from_mins(settings.voice.announce_within_minutes.into()),
            public_url: settings.server.public_url.clone(),
            notifiers: settings.notify.iter().cloned().map(Notifier::new).collect(),
        }
    }
}
