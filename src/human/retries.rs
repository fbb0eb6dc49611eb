//! Which open tickets are worth another climb. Only those on public questions ever are.

use anyhow::Result;
use rusqlite::params;

use super::{Human, Ticket};
use crate::store::sql::exists;
use crate::store::{Json, Millis};

/// A question whose pages never load must not be searched for all week.
const MOST_WEB_RETRIES: u32 = 20;

/// What has changed, or may have, since a ticket's question was last tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    /// An archive was added, or there was no time to search them thoroughly, as for a voice or on a cold disk.
    Archives,
    /// The web could not be reached then. A question that was asked offline, or kept at home, is never one of these.
    Web,
}

impl Retry {
    fn column(self) -> &'static str {
        match self {
            Self::Archives => "retry_archives",
            Self::Web => "retry_web",
        }
    }
}

impl Human {
    /// Takes the ids of the library's archives. If one is new, every open public ticket is due to be tried on them.
    pub fn note_archives(&self, ids: &[String]) -> Result<()> {
        let unseen = "SELECT 1 FROM json_each(?) WHERE value NOT IN tried_archives";
        if !self.store.read(|db| exists(db, unseen, [Json(ids)]))? {
            return Ok(());
        }
        self.store.write(|tx| {
            tx.execute("DELETE FROM tried_archives", [])?;
            tx.execute("INSERT OR IGNORE INTO tried_archives SELECT value FROM json_each(?)", [Json(ids)])?;
            tx.execute("UPDATE tickets SET retry_archives = 1 WHERE state = 'open' AND NOT live", [])?;
            Ok(())
        })
    }

    /// Newest first: their askers are the likeliest to still care.
    pub fn to_retry(&self, retry: Retry) -> Result<Vec<Ticket>> {
        let now = self.clock.now();
        let column = retry.column();
        let rest = format!(
            "WHERE state = 'open' AND matter = 'public' AND lapses_at > ? AND {column} ORDER BY {column}, id DESC"
        );
        self.store.read(|db| Ticket::select(db, now, &rest, [Millis(now)]))
    }

    /// Notes that the web could not be searched for it, and puts it behind the others.
    pub fn retry_later(&self, ticket: &Ticket) -> Result<()> {
        let update = "UPDATE tickets SET retry_web = (retry_web + 1) % ? WHERE id = ?";
        self.store.write_unsynced(|tx| Ok(tx.execute(update, params![MOST_WEB_RETRIES + 1, ticket.id])?))?;
        Ok(())
    }

    /// Notes that the rung really looked this time, and proved nothing.
    pub fn retried(&self, ticket: &Ticket, retry: Retry) -> Result<()> {
        let update = format!("UPDATE tickets SET {} = 0 WHERE id = ?", retry.column());
        self.store.write_unsynced(|tx| Ok(tx.execute(&update, params![ticket.id])?))?;
        Ok(())
    }
}
