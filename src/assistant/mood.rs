//! Keeping the mood and the curiosity that turns of conversation move.

use std::collections::BTreeSet;

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, Transaction, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::rules::mood::{Mood, curiosity_after, curiosity_raised};
use crate::english::text::{sentences, topics};
use crate::english::words;
use crate::sources::memory::entry::Entry;
use crate::sources::memory::{Feeling, Record, Side};
use crate::store::Millis;
use crate::store::sql::{exists, rows, run};
use crate::understand::speech_acts;

const TOPICS_A_TURN: usize = 6;
const TOPICS_SHOWN: usize = 5;
/// More than one fresh question gives.
const NOTABLE: f64 = 0.3;
const COLD: f64 = 0.05;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Curiosity {
    pub topic: String,
    /// From 0 to 1.
    pub level: f64,
}

pub(super) fn notice(db: &Transaction<'_>, turn: &Entry, side: Side, feeling: Option<Feeling>) -> Result<()> {
    // The mood and the topics are shown to agents.
    if exists(db, "SELECT 1 FROM memories WHERE id = ? AND private", [&turn.id])? {
        return Ok(());
    }
    let at = turn.at;
    if let Some(feeling) = feeling {
        let Mood { valence, energy } = mood(db, at)?.moved_by(feeling);
        run(db, "INSERT OR REPLACE INTO mood VALUES (1, ?, ?, ?)", params![valence, energy, Millis(at)])?;
    }
    if side != Side::Person {
        return Ok(());
    }
    let questions = sentences(&turn.text).filter(|sentence| speech_acts::is_question(sentence));
    for topic in questions.flat_map(topics).take(TOPICS_A_TURN).collect::<BTreeSet<_>>() {
        let known = levels(db, "SELECT topic, level, at FROM curiosity WHERE topic = ?", [&topic], at)?;
        let level = curiosity_raised(known.first().map_or(0.0, |known| known.level));
        run(db, "INSERT OR REPLACE INTO curiosity VALUES (?, ?, ?)", params![topic, level, Millis(at)])?;
    }
    Ok(())
}

pub(super) fn mood(db: &Connection, now: Timestamp) -> Result<Mood> {
    let mut stored = rows(db, "SELECT valence, energy, at FROM mood", [], |row| {
        let (valence, energy, Millis(at)) = row.try_into()?;
        Ok(Mood { valence, energy }.after(now.duration_since(at)))
    })?;
    Ok(stored.pop().unwrap_or_default())
}

/// The topics most asked about lately.
pub(super) fn curiosity(db: &Connection, now: Timestamp) -> Result<Vec<Curiosity>> {
    let mut topics =
        levels(db, "SELECT topic, level, at FROM curiosity WHERE level >= ? ORDER BY topic", [NOTABLE], now)?;
    topics.retain(|topic| topic.level >= NOTABLE);
    topics.sort_by(|a, b| b.level.total_cmp(&a.level));
    topics.truncate(TOPICS_SHOWN);
    Ok(topics)
}

pub(super) fn drop_cold_topics(db: &Transaction<'_>, now: Timestamp) -> Result<()> {
    for cold in levels(db, "SELECT topic, level, at FROM curiosity", [], now)?.iter().filter(|topic| topic.level < COLD)
    {
        run(db, "DELETE FROM curiosity WHERE topic = ?", [&cold.topic])?;
    }
    Ok(())
}

pub(super) fn drop_topics_of(db: &Transaction<'_>, forgotten: &Record) -> Result<()> {
    for word in words::split(&forgotten.statement) {
        run(db, "DELETE FROM curiosity WHERE topic = ?", [words::fold(word)])?;
    }
    Ok(())
}

fn levels(db: &Connection, select: &str, params: impl rusqlite::Params, now: Timestamp) -> Result<Vec<Curiosity>> {
    rows(db, select, params, |row| {
        let (topic, level, Millis(at)) = row.try_into()?;
        Ok(Curiosity { topic, level: curiosity_after(level, now.duration_since(at)) })
    })
}
