//! The assistant's conversations that have no letter yet.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

use crate::assistant::{Assistant, NewLetter};
use crate::refusal::Refusal;
use crate::role::{Caller, Role};
use crate::store::{Millis, Store};

pub struct Awake(Store);

impl Awake {
    pub(super) fn new(store: Store) -> Self {
        Self(store)
    }

    /// A full disk must not cost the reply.
    pub(super) fn note_turn(&self, conversation: &str, now: Timestamp) {
        let row = params![conversation, Millis(now)];
        if let Err(error) = self.0.write_unsynced(|tx| Ok(tx.execute("REPLACE INTO awake VALUES (?, ?)", row)?)) {
            tracing::warn!("a conversation may get no letter: {error:#}");
        }
    }

    /// Writes the letter of each conversation with no turn after `idle_since`. After a crash half-way it is written again,
    /// which changes nothing.
    pub fn write_letters(&self, assistant: &Assistant, idle_since: Timestamp) -> Result<()> {
        let idle: Vec<String> = self.0.read(|db| {
            let select = "SELECT conversation FROM awake WHERE last_turn_at <= ? ORDER BY last_turn_at";
            let mut query = db.prepare_cached(select)?;
            Ok(query.query_map([Millis(idle_since)], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })?;
        for conversation in idle {
            let letter = NewLetter { conversation: Some(conversation.clone()), ..NewLetter::default() };
            // It is refused if the turns have been forgotten since, and then there is nothing to write.
            if let Err(error) = assistant.letter(&Caller::new(Role::Agent), &letter)
                && !error.is::<Refusal>()
            {
                return Err(error);
            }
            let done = "DELETE FROM awake WHERE conversation = ? AND last_turn_at <= ?";
            self.0.write(|tx| Ok(tx.execute(done, params![conversation, Millis(idle_since)])?))?;
        }
        Ok(())
    }
}
