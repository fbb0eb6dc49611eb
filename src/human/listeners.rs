//! Who asked aloud, so that a reply finds its way back to them.

use anyhow::Result;
use jiff::SignedDuration;
use rusqlite::{Transaction, params};

use super::notice::{Kind, Notice};
use super::{Human, Ticket};
use crate::store::Millis;

/// How far back "did anyone answer" looks.
const REMEMBERED: SignedDuration = SignedDuration::from_hours(24 * 7);

impl Human {
    /// Notes that a ticket's question was asked through a voice or chat door, and on which satellite if that is known.
    pub fn listen(&self, ticket: &str, satellite: Option<&str>) -> Result<()> {
        let insert = "INSERT OR REPLACE INTO listeners (ticket, satellite, asked_at) VALUES (?, ?, ?)";
        let row = params![ticket, satellite.unwrap_or_default(), Millis(self.clock.now())];
        self.store.write(|tx| Ok(tx.execute(insert, row)?))?;
        Ok(())
    }

    /// The tickets of questions that were lately asked aloud, newest first, each with whether its outcome was told.
    pub fn asked_aloud(&self) -> Result<Vec<(Ticket, bool)>> {
        let now = self.clock.now();
        let since = Millis(now.checked_sub(REMEMBERED)?);
        self.store.read(|db| {
            let rest = "JOIN listeners ON ticket = id WHERE listeners.asked_at > ? AND matter != 'proposal'
                        GROUP BY id ORDER BY max(listeners.asked_at) DESC, id DESC";
            let mut told = db.prepare_cached("SELECT 1 FROM listeners WHERE ticket = ? AND told_at IS NOT NULL")?;
            let with_told = |ticket: Ticket| told.exists([&ticket.id]).map(|told| (ticket, told));
            Ok(Ticket::select(db, now, rest, [since])?.into_iter().map(with_told).collect::<Result<_, _>>()?)
        })
    }

    pub fn mark_told(&self, ticket: &Ticket) -> Result<()> {
        let update = "UPDATE listeners SET told_at = ? WHERE ticket = ?";
        self.store.write_unsynced(|tx| Ok(tx.execute(update, params![Millis(self.clock.now()), ticket.id])?))?;
        Ok(())
    }

    /// Has a reply spoken on each satellite whose asker is probably still in the room.
    pub(super) fn announce(&self, tx: &Transaction<'_>, ticket: &str, speech: &str) -> Result<()> {
        let now = self.clock.now();
        let since = Millis(now.checked_sub(self.announce_within)?);
        let mut query =
            tx.prepare_cached("SELECT satellite FROM listeners WHERE ticket = ? AND asked_at > ? AND satellite != ''")?;
        for satellite in query.query_map(params![ticket, since], |row| row.get(0))? {
            let (text, satellite) = (Some(speech.to_owned()), Some(satellite?));
            Notice { text, satellite, ..Notice::about(Kind::Announcement, ticket) }.post(tx, now)?;
        }
        Ok(())
    }
}
