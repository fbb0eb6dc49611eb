//! What the passing of time brings: lapses, the daily digest, reminders, and the end of old records.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Transaction, params};

use super::notice::{Kind, Notice};
use super::{Human, closing};
use crate::store::Millis;
use crate::store::sql::exists;

/// How often an unopened ticket is sent again.
const MOST_REMINDERS: u32 = 3;
/// Each reminder waits this many times longer than the one before.
const REMINDER_GROWTH: i64 = 4;
const FIRST_EMERGENCY_REMINDER: SignedDuration = SignedDuration::from_mins(2);
/// How long closed tickets and stale notices are kept.
const KEPT: SignedDuration = SignedDuration::from_hours(24 * 90);
/// The same trouble is reported once in this time.
const REPORT_PAUSE: SignedDuration = SignedDuration::from_hours(24);

impl Human {
    /// Tells the person of trouble with Rungs itself, such as a library that has vanished.
    pub fn report(&self, text: &str) -> Result<()> {
        let now = self.clock.now();
        let since = Millis(now.checked_sub(REPORT_PAUSE)?);
        self.store.write(|tx| {
            let reported = "SELECT 1 FROM notices WHERE kind = 'report' AND text = ? AND made_at > ?";
            if !tx.prepare(reported)?.exists(params![text, since])? {
                Notice { text: Some(text.to_owned()), ..Notice::new(Kind::Report) }.post(tx, now)?;
            }
            Ok(())
        })
    }

    /// It is called every second and rarely has work, so it looks before it writes.
    pub(super) fn keep_schedule(&self) -> Result<()> {
        let now = self.clock.now();
        // Nothing is erased by a clock that is in doubt.
        let long_ago = Millis(self.clock.doubt().map_or(now, |_| self.clock.settled_now()).checked_sub(KEPT)?);
        let has_work = self.store.read(|db| {
            let has_old = exists(db, "SELECT 1 FROM tickets WHERE closed_at < ?", [&long_ago])?;
            Ok(has_old
                || !lapsing(db, now)?.is_empty()
                || self.digest_is_due(db)?
                || !self.reminders_due(db)?.is_empty())
        })?;
        if !has_work {
            return Ok(());
        }
        self.store.write(|tx| {
            lapse(tx, now)?;
            if self.digest_is_due(tx)? {
                let digest = Notice::new(Kind::Digest).post(tx, now)?;
                let listed = "UPDATE tickets SET awaits_digest = 0, digest = ? WHERE state = 'open' AND awaits_digest";
                tx.execute(listed, [digest])?;
            }
            for reminder in self.reminders_due(tx)? {
                reminder.post(tx, now)?;
            }
            tx.execute("DELETE FROM tickets WHERE closed_at < ?", [long_ago])?;
            tx.execute("DELETE FROM notices WHERE stale_at < ?", [long_ago])?;
            Ok(())
        })
    }

    /// A digest lists every ticket that waits, so none that was asked before the hour can wait for a second one.
    fn digest_is_due(&self, db: &Connection) -> Result<bool> {
        let now = self.clock.local_now();
        let today = now.with().time(self.settings.digest_at.0).build()?;
        let last_hour = if today <= now { today } else { today.yesterday()? };
        let waiting = "SELECT 1 FROM tickets WHERE state = 'open' AND awaits_digest AND asked_at < ?";
        exists(db, waiting, [Millis(last_hour.timestamp())])
    }

    /// A service's 200 does not mean that the phone got the message, so only an opened ticket counts as seen.
    fn reminders_due(&self, db: &Connection) -> Result<Vec<Notice>> {
        if self.settings.resend_after_minutes == 0 {
            return Ok(Vec::new());
        }
        let now = self.clock.now();
        let mut query = db.prepare_cached(
            "SELECT ticket, urgent, repeats, min(sent_at) FROM notices
             JOIN tickets ON tickets.id = ticket JOIN deliveries ON notice = notices.id
             WHERE stale_at > ? AND kind = 'ticket' AND repeats < ? AND sent_at IS NOT NULL
               AND opened_at IS NULL AND matter NOT IN ('public', 'proposal')
             GROUP BY notices.id",
        )?;
        let mut rows = query.query(params![Millis(now), MOST_REMINDERS])?;
        let mut due = Vec::new();
        while let Some(row) = rows.next()? {
            let (ticket, urgent, repeats, Millis(sent)): (i64, bool, u32, Millis) = row.try_into()?;
            let usual = SignedDuration::from_mins(self.settings.resend_after_minutes.into());
            let first_wait = if urgent { FIRST_EMERGENCY_REMINDER } else { usual };
            if now.duration_since(sent).as_secs() >= first_wait.as_secs() * REMINDER_GROWTH.pow(repeats) {
                due.push(Notice { urgent, repeats: repeats + 1, ..Notice::about(Kind::Ticket, &ticket.to_string()) });
            }
        }
        Ok(due)
    }
}

/// Closes the tickets whose time is up.
pub(super) fn lapse(tx: &Transaction<'_>, now: Timestamp) -> Result<()> {
    for id in lapsing(tx, now)? {
        tx.execute("UPDATE tickets SET state = 'lapsed', closed_at = lapses_at WHERE id = ?", [id])?;
        closing::withdraw(tx, &id.to_string(), now)?;
    }
    Ok(())
}

fn lapsing(db: &Connection, now: Timestamp) -> Result<Vec<i64>> {
    let mut query = db.prepare_cached("SELECT id FROM tickets WHERE state = 'open' AND lapses_at <= ?")?;
    Ok(query.query_map([Millis(now)], |row| row.get(0))?.collect::<Result<_, _>>()?)
}
