//! Sending what is due: to each notifier, in order, within quiet hours and the rate limit, again after a failure.

use anyhow::Result;
use jiff::SignedDuration;
use rusqlite::{Connection, OptionalExtension, named_params, params};

use super::Human;
use super::message::Message;
use super::notice::Notice;
use super::notifier::Notifier;
use crate::store::sql::exists;
use crate::store::{Json, Millis};

/// How long other processes leave a notice to the one that is sending it. If that one dies, they take over.
const CLAIM: SignedDuration = SignedDuration::from_secs(20);
const LONGEST_RETRY_SECONDS: i64 = 60;

/// The notices that `:notifier` has yet to take.
pub(super) const UNSENT: &str = "FROM notices LEFT JOIN deliveries ON notice = id AND notifier = :notifier
     WHERE stale_at > :now AND sent_at IS NULL AND kind IN (SELECT value FROM json_each(:kinds))";

struct Attempt {
    id: i64,
    notice: Notice,
    earlier_attempts: u32,
}

impl Human {
    /// Does what is due and waits for the notifiers, each of which is given up on at its first failure.
    pub fn deliver(&self) -> Result<()> {
        self.keep_schedule()?;
        let (contacts, mut due) = (self.contacts(), Vec::new());
        for notifier in &contacts.notifiers {
            if self.store.read(|db| self.next_for(db, notifier))?.is_some() {
                due.push(notifier);
            }
        }
        // Side by side, so that one that hangs delays no other.
        std::thread::scope(|scope| {
            let senders: Vec<_> = due.into_iter().map(|notifier| scope.spawn(|| self.drain(notifier))).collect();
            senders.into_iter().try_for_each(|sender| sender.join().unwrap_or_else(|p| std::panic::resume_unwind(p)))
        })
    }

    /// Sends an emergency past the outbox, for when the database cannot take its ticket. Says whether any took it.
    pub fn raise_alarm(&self, words: &str) -> bool {
        let message = self.alarm_message(words);
        let takes_it = |notifier: &&Notifier| {
            let log = |error: &_| tracing::error!("could not send an emergency to {}: {error:#}", notifier.name());
            self.send(notifier, &message).inspect_err(log).is_ok()
        };
        self.contacts().notifiers.iter().filter(takes_it).count() > 0
    }

    /// Whether any notifier has taken the ticket's latest notification.
    pub fn was_notified(&self, ticket: &str) -> Result<bool> {
        let sent = "SELECT 1 FROM deliveries WHERE sent_at IS NOT NULL
                    AND notice = (SELECT max(id) FROM notices WHERE ticket = ? AND kind = 'ticket')";
        self.store.read(|db| exists(db, sent, [ticket]))
    }

    fn drain(&self, notifier: &Notifier) -> Result<()> {
        while let Some((attempt, message)) = self.claim(notifier)? {
            let outcome = message.map_or(Ok(()), |message| self.send(notifier, &message));
            self.record(notifier, &attempt, &outcome)?;
            if let Err(error) = outcome {
                // An outage would otherwise fill the log.
                if attempt.earlier_attempts.is_multiple_of(60) {
                    tracing::warn!("could not notify {}, and will try again: {error:#}", notifier.name());
                }
                break;
            }
        }
        Ok(())
    }

    /// Takes the next notice for this process to send, with its message if anything is left to say.
    fn claim(&self, notifier: &Notifier) -> Result<Option<(Attempt, Option<Message>)>> {
        self.store.write_unsynced(|tx| {
            let Some(attempt) = self.next_for(tx, notifier)? else { return Ok(None) };
            tx.execute(
                "INSERT INTO deliveries (notice, notifier, attempts, retry_at) VALUES (?1, ?2, 1, ?3)
                 ON CONFLICT DO UPDATE SET attempts = attempts + 1, retry_at = ?3",
                params![attempt.id, notifier.key(), Millis(self.clock.now().checked_add(CLAIM)?)],
            )?;
            let message = self.word(tx, attempt.id, &attempt.notice)?;
            Ok(Some((attempt, message)))
        })
    }

    fn record(&self, notifier: &Notifier, attempt: &Attempt, outcome: &Result<()>) -> Result<()> {
        let now = self.clock.now();
        let pause = SignedDuration::from_secs(LONGEST_RETRY_SECONDS.min(1 << attempt.earlier_attempts.min(16)));
        let sent_at = outcome.is_ok().then_some(Millis(now));
        let error = outcome.as_ref().err().map(|error| format!("{error:#}"));
        self.store.write(|tx| {
            tx.execute(
                "UPDATE deliveries SET sent_at = ?, error = ?, retry_at = ? WHERE notice = ? AND notifier = ?",
                params![sent_at, error, Millis(now.checked_add(pause)?), attempt.id, notifier.key()],
            )?;
            Ok(())
        })
    }

    /// Emergencies first. Then what has failed least, so that a message that is always refused holds up no other.
    fn next_for(&self, db: &Connection, notifier: &Notifier) -> Result<Option<Attempt>> {
        let now = self.clock.local_now();
        let quiet = self.settings.quiet_hours.is_some_and(|hours| hours.contains(now.time()));
        let mut query = db.prepare_cached(&format!(
            "SELECT id, kind, CAST(ticket AS TEXT), text, satellite, urgent, repeats, coalesce(attempts, 0) AS tries {UNSENT}
               AND coalesce(retry_at, 0) <= :now
               AND (urgent OR kind = 'withdrawal' OR NOT :quiet AND (kind = 'announcement' OR NOT :limited))
             ORDER BY urgent DESC, tries, id LIMIT 1"
        ))?;
        let params = named_params! {
            ":notifier": notifier.key(),
            ":now": Millis(now.timestamp()),
            ":kinds": Json(notifier.kinds()),
            ":quiet": quiet,
            ":limited": self.is_at_limit(db, notifier)?,
        };
        let attempt = query.query_row(params, |row| {
            let (id, kind, ticket, text, satellite, urgent, repeats, earlier_attempts) = row.try_into()?;
            Ok(Attempt { id, notice: Notice { kind, ticket, text, satellite, urgent, repeats }, earlier_attempts })
        });
        Ok(attempt.optional()?)
    }

    /// Counted in the database, because each `rungs ask` is a process of its own.
    fn is_at_limit(&self, db: &Connection, notifier: &Notifier) -> Result<bool> {
        let hour_ago = Millis(self.clock.now().checked_sub(SignedDuration::from_hours(1))?);
        let mut query = db.prepare_cached(
            "SELECT count(*) FROM deliveries JOIN notices ON id = notice
             WHERE notifier = ? AND sent_at > ? AND NOT urgent AND kind IN ('ticket', 'digest', 'report')",
        )?;
        let sent: u32 = query.query_row(params![notifier.key(), hour_ago], |row| row.get(0))?;
        Ok(sent >= self.settings.notifications_per_hour.get().into())
    }
}
