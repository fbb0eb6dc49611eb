//! How each notifier is doing. A failure stands until a notification gets through, whatever became of the one that failed.

use anyhow::Result;
use rusqlite::{OptionalExtension, named_params};
use serde::Serialize;
use utoipa::ToSchema;

use super::Human;
use super::message::Message;
use super::notifier::Notifier;
use super::outbox::UNSENT;
use crate::config::Settings;
use crate::store::sql::{count, run};
use crate::store::{Json, Millis};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NotifierHealth {
    pub id: String,
    /// Its kind and host, with no secret.
    pub name: String,
    /// Notifications that it has yet to take.
    pub waiting: u32,
    /// Whether it was ever sent a notification.
    pub tried: bool,
    /// Why the last one did not get through, if it did not.
    pub last_error: Option<String>,
}

impl Human {
    /// In the order of the settings. Nothing is sent.
    pub fn notifiers(&self) -> Result<Vec<NotifierHealth>> {
        let health = |notifier: &Notifier| {
            self.store.read(|db| {
                let params = named_params! {
                    ":notifier": notifier.key(), ":now": Millis(self.clock.now()), ":kinds": Json(notifier.kinds()),
                };
                let last = "SELECT error FROM notifier_outcomes WHERE notifier = ?";
                let last: Option<Option<String>> = db.query_row(last, [notifier.key()], |row| row.get(0)).optional()?;
                Ok(NotifierHealth {
                    id: notifier.key().to_owned(),
                    name: notifier.name(),
                    waiting: count(db, &format!("SELECT count(*) {UNSENT}"), params)?,
                    tried: last.is_some(),
                    last_error: last.flatten(),
                })
            })
        };
        self.contacts().notifiers.iter().map(health).collect()
    }

    /// Where the notifier with this id stands among these settings.
    pub fn place_of(id: &str, settings: &Settings) -> Option<usize> {
        settings.notify.iter().position(|one| Notifier::new(one.clone()).key() == id)
    }

    /// Sends a test to each notifier, past the outbox, and gives its name with the outcome.
    pub fn send_test(&self) -> Vec<(String, Result<()>)> {
        let message = self.test_message();
        self.contacts().notifiers.iter().map(|notifier| (notifier.name(), self.send(notifier, &message))).collect()
    }

    /// Only a notification counts: a notifier passes over the other messages that it cannot carry.
    pub(super) fn send(&self, notifier: &Notifier, message: &Message) -> Result<()> {
        let outcome = notifier.send(message);
        if matches!(message, Message::Notification(_)) {
            let row = (notifier.key(), outcome.as_ref().err().map(|error| format!("{error:#}")));
            if let Err(error) =
                self.store.write_unsynced(|tx| run(tx, "REPLACE INTO notifier_outcomes VALUES (?, ?)", row))
            {
                tracing::debug!("could not note how {} is doing: {error:#}", notifier.name());
            }
        }
        outcome
    }
}
