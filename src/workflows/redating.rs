//! What is done to the database when a wrong clock has been set.

use anyhow::Result;
use jiff::Timestamp;

use crate::clock::{Correction, Dated};
use crate::sources::memory::Memory;
use crate::store::{Millis, Stamp, Store, redate};

/// Memory sees to its own, and the audit log is never changed.
const STAMPS: &[Stamp] = &[
    ("tickets", "asked_at", None),
    ("tickets", "last_asked_at", Some("lapses_at")),
    ("tickets", "opened_at", None),
    ("tickets", "closed_at", None),
    ("notices", "made_at", Some("stale_at")),
    ("deliveries", "sent_at", None),
    ("listeners", "asked_at", None),
    ("awake", "last_turn_at", None),
    ("tokens", "created", None),
    ("web_pages", "used", None),
    ("web_outages", "noticed", None),
    ("notes", "touched", None),
    ("notes", "found", None),
    ("working", "touched", None),
    ("lessons", "touched", None),
    ("mood", "at", None),
    ("curiosity", "at", None),
    ("sleeps", "started", None),
    ("scores", "sleep", None),
    ("episodes", "reinforced", None),
    ("episodes", "consolidated", Some("review")),
    ("strengths", "at", None),
];

pub struct Database<'a> {
    pub store: &'a Store,
    pub memory: &'a Memory,
}

impl Dated for Database<'_> {
    fn latest(&self) -> Option<Timestamp> {
        self.store.path().exists().then(|| self.memory.latest_time().ok()?)?
    }

    fn redate(&self, correction: &Correction) -> Result<()> {
        self.store.write(|db| {
            // A sleep and its scores are moved one after the other.
            db.pragma_update(None, "defer_foreign_keys", true)?;
            self.memory.redate(db, correction)?;
            redate(db, correction, STAMPS)?;
            let now = [Millis(correction.at)];
            db.execute("UPDATE deliveries SET retry_at = ?1 WHERE retry_at > ?1", now)?;
            let reopen = "UPDATE OR IGNORE tickets SET state = 'open', closed_at = NULL
                          WHERE state = 'lapsed' AND lapses_at > ?";
            db.execute(reopen, now)?;
            // What was taken out of the outbox at a time that now lies ahead must not come back into it.
            let retract = "UPDATE notices SET stale_at = ?1 WHERE kind = 'ticket' AND stale_at > ?1 AND id NOT IN (
                               SELECT max(notices.id) FROM notices JOIN tickets ON tickets.id = ticket
                               WHERE kind = 'ticket' AND state = 'open' GROUP BY ticket)";
            Ok(db.execute(retract, now).map(drop)?)
        })
    }
}
