//! Sleep: score what is new, keep some of it as episodes, let the rest of memory fade, and write it up.
//!
//! Scoring commits a batch at a time and all the rest is one transaction, so a sleep that is killed is resumed.

mod keepers;
mod report;
mod scoring;

use std::time::Instant;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Transaction, params};

pub use self::keepers::Calibration;
pub use self::report::SleepReport;
use super::rules::days;
use super::{Assistant, episodes, mood};
use crate::role::Caller;
use crate::store::sql::{column, exists, run, value};
use crate::store::{Millis, audit};

/// How many memories one round of upkeep embeds, so that a new model does not hold the machine.
const EMBEDDED_A_ROUND: usize = 1_000;

const NEW_WORK: &str = "SELECT 1 FROM scores JOIN memories USING (id) WHERE sleep IS NULL AND (NOT private OR ?)
                        UNION ALL SELECT 1 FROM stale_months";

impl Assistant {
    /// With nothing new, and before the next sleep is due, it writes nothing.
    pub fn sleep(&self, caller: &Caller) -> Result<SleepReport> {
        let began = Instant::now();
        self.memory.finish_forgetting()?;
        self.embed_if_possible(usize::MAX);
        self.score_new_events()?;
        let slept = self.store.write(|db| {
            let has_work = exists(db, NEW_WORK, [caller.may_see_private()])?;
            if has_work || self.is_due(db)? { self.consolidate(db, began).map(Some) } else { Ok(None) }
        })?;
        let Some((started, written)) = slept else { return Ok(SleepReport::awake(self.memory.now())) };
        self.embed_if_possible(usize::MAX);
        Ok(SleepReport { written, ..self.store.read(|db| report::read(db, self.memory.view(caller), started))? })
    }

    /// The upkeep that a server does every minute. Says whether it is time to sleep.
    pub fn upkeep(&self) -> Result<bool> {
        self.memory.finish_forgetting()?;
        self.embed_if_possible(EMBEDDED_A_ROUND);
        self.store.read(|db| self.is_due(db))
    }

    fn embed_if_possible(&self, most: usize) {
        if let Err(error) = self.memory.embed_waiting(most) {
            tracing::warn!("some memories are found by their words alone until they can be embedded: {error:#}");
        }
    }

    fn is_due(&self, db: &Connection) -> Result<bool> {
        let interval = SignedDuration::from_hours(self.settings.sleep_every_hours.get().into());
        let now = self.memory.now();
        match last_sleep(db, now)? {
            Some(last) => Ok(now.duration_since(last) >= interval),
            None => exists(db, "SELECT 1 FROM memories WHERE NOT private UNION ALL SELECT 1 FROM audit", []),
        }
    }

    /// Gives the time that names this sleep, and the summaries and chapters that it wrote.
    fn consolidate(&self, db: &Transaction<'_>, began: Instant) -> Result<(Timestamp, Vec<String>)> {
        let now = self.memory.now();
        let started = last_sleep(db, now)?.map_or(now, |last| now.max(last + SignedDuration::from_millis(1)));
        // Nothing is aged by a jump of the clock that may yet be undone.
        let now = now.min(self.clock.settled_now());
        let turns_expired = self.expire_voice_turns(db, now)?;
        let thresholds = episodes::thresholds(db)?;
        let (archived, pruned) = (self.fade_notes(db, now)?, self.prune_lessons(db, now)?);
        let insert = "INSERT INTO sleeps (started, threshold, notes_archived, lessons_pruned, turns_expired, ms)
                      VALUES (?, ?, ?, ?, ?, 0)";
        run(db, insert, params![Millis(started), thresholds.0, archived, pruned, turns_expired])?;

        self.choose_episodes(db, thresholds, started)?;
        episodes::age(db, now)?;
        self.drop_faded_items(db, now)?;
        mood::drop_cold_topics(db, now)?;
        audit::trim(db, now - days(self.settings.verdict_days.get()))?;
        let written = self.write_periods(db)?;

        let ms = u32::try_from(began.elapsed().as_millis()).unwrap_or(u32::MAX);
        run(db, "UPDATE sleeps SET ms = ? WHERE started = ?", params![ms, Millis(started)])?;
        Ok((started, written))
    }

    fn expire_voice_turns(&self, db: &Transaction<'_>, now: Timestamp) -> Result<u32> {
        let Some(kept_for) = self.settings.voice_turn_days else { return Ok(0) };
        let select = "SELECT id FROM turns JOIN memories USING (id) WHERE voice AND at < ?";
        let expired: Vec<String> = column(db, select, [Millis(now - days(kept_for.get()))])?;
        self.memory.erase(db, &expired.iter().cloned().collect())?;
        Ok(expired.len() as u32)
    }
}

/// One that a wrong clock left in the future does not count, or none would follow it until then.
pub(super) fn last_sleep(db: &Connection, now: Timestamp) -> Result<Option<Timestamp>> {
    let select = "SELECT started FROM sleeps WHERE started <= ? ORDER BY started DESC";
    Ok(value(db, select, [Millis(now + SignedDuration::from_hours(1))])?.map(|Millis(at)| at))
}
