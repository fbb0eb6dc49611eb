//! Views of memory for a person: one memory's history, the timeline, what is rising and fading, and counts.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::episodes::{self, Episode};
use super::mood::{self, Curiosity};
use super::rules::days;
use super::rules::mood::Mood;
use super::rules::scoring::Dimensions;
use super::{Assistant, sleep};
use crate::english::text::shorten;
use crate::role::Caller;
use crate::sources::memory::{Kind, Page, Record, Related};
use crate::store::sql::{count, rows};
use crate::store::{FORMAT, Json, Millis, Named, rounded};

const TRENDS_SHOWN: usize = 10;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct History {
    pub record: Record,
    /// What happened to a fact and to those before and after it, oldest first.
    pub changes: Vec<Change>,
    /// What may change it or adds to it, and what it may change or adds to.
    #[serde(flatten)]
    pub related: Related,
    /// What it came from.
    pub sources: Vec<Record>,
    pub score: Option<Score>,
    pub episode: Option<Episode>,
    pub strengths: Vec<Strength>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Change {
    pub at: Timestamp,
    /// `stored`, `replaced`, `restored` or `amended`.
    pub change: String,
    pub id: String,
    pub text: String,
}

/// What sleep made of an event.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Score {
    pub score: f64,
    pub surprise: f64,
    pub dimensions: Dimensions,
}

/// An episode's strength or a note's presence at one time, from 0 to 10.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Strength {
    pub at: Timestamp,
    pub strength: f64,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Moment {
    #[serde(flatten)]
    pub record: Record,
    pub episode: Option<Episode>,
}

/// The notes and episodes that have moved most in the last 30 days.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Trends {
    pub rising: Vec<Trend>,
    pub fading: Vec<Trend>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Trend {
    pub id: String,
    pub kind: Kind,
    pub text: String,
    pub strength: f64,
    pub change: f64,
    pub history: Vec<Strength>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Stats {
    /// How many there are of each kind. Replaced facts are counted under `replaced_facts` instead.
    pub memories: BTreeMap<String, u32>,
    pub replaced_facts: u32,
    pub pending_proposals: u32,
    pub archived_notes: u32,
    pub notes: Usage,
    pub chronicle: Usage,
    /// Events that the next sleep will score.
    pub unscored: u32,
    /// Memories that are found only by their words until they are embedded.
    pub unembedded: u32,
    pub last_sleep: Option<Timestamp>,
    pub mood: Mood,
    pub curiosity: Vec<Curiosity>,
    pub format: usize,
}

/// How many were offered in a context, and how many the assistant said that it used.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Usage {
    pub offered: u32,
    pub used: u32,
}

impl Assistant {
    pub fn history(&self, caller: &Caller, id: &str) -> Result<History> {
        let view = self.memory.view(caller);
        self.store.read(|db| {
            let record = view.require(db, id)?;
            let episode = episodes::episode(db, &record.id)?;
            let select = "SELECT score, surprise, dimensions FROM scores
                          WHERE id IN (?1, (SELECT event FROM episodes WHERE id = ?1))";
            let mut scores = rows(db, select, [&record.id], |row| {
                let (score, surprise, Json(dimensions)) = row.try_into()?;
                Ok(Score { score, surprise, dimensions })
            })?;
            Ok(History {
                related: self.memory.related(caller, &record.id)?,
                changes: changes(db, &record.id, view.private)?,
                sources: view.select(db, "SELECT source FROM links WHERE id = ? ORDER BY rowid", [&record.id])?,
                score: scores.pop(),
                strengths: strengths(db, episode.as_ref().map_or(&record.id, |episode| &episode.id))?,
                episode,
                record,
            })
        })
    }

    /// Newest first.
    pub fn timeline(&self, caller: &Caller, page: Page) -> Result<Vec<Moment>> {
        let view = self.memory.view(caller);
        let select = "SELECT id FROM memories INDEXED BY memories_by_time
                      WHERE kind IN ('fact', 'turn', 'journal', 'letter', 'summary') AND (NOT private OR ?)
                      ORDER BY at DESC, serial DESC LIMIT ? OFFSET ?";
        self.store.read(|db| {
            let records = view.select(db, select, params![view.private, page.size(), page.offset])?;
            records
                .into_iter()
                .map(|record| Ok(Moment { episode: episodes::episode(db, &record.id)?, record }))
                .collect()
        })
    }

    pub fn trends(&self, caller: &Caller) -> Result<Trends> {
        let view = self.memory.view(caller);
        let since = view.now - days(30);
        let mut trends = self.store.read(|db| {
            // The episode of a fact's telling fades, and would be taken for the fact, which never does.
            let moved = "SELECT DISTINCT id FROM strengths WHERE at >= ?
                         AND id NOT IN (SELECT episodes.id FROM episodes JOIN facts ON facts.id = event)";
            let moved = view.select(db, moved, [Millis(since)])?;
            moved
                .into_iter()
                .map(|record| Ok(trend(strengths(db, &record.id)?, record, since)))
                .collect::<Result<Vec<_>>>()
        })?;
        trends.sort_by(|a, b| b.change.total_cmp(&a.change));
        let rising = trends.iter().filter(|trend| trend.change > 0.0).take(TRENDS_SHOWN).cloned().collect();
        let fading = trends.into_iter().rev().filter(|trend| trend.change < 0.0).take(TRENDS_SHOWN).collect();
        Ok(Trends { rising, fading })
    }

    pub fn stats(&self, caller: &Caller) -> Result<Stats> {
        let view = self.memory.view(caller);
        let by_kind = "SELECT kind, count(*) FROM memories LEFT JOIN facts USING (id)
                       WHERE (NOT private OR ?) AND NOT coalesce(replaced, 0) GROUP BY kind";
        self.store.read(|db| {
            let visible = |table: &str, condition: &str| {
                let select = format!(
                    "SELECT count(*) FROM {table} JOIN memories USING (id) WHERE {condition} AND (NOT private OR ?)"
                );
                count(db, &select, [view.private])
            };
            let mut memories: BTreeMap<String, u32> =
                rows(db, by_kind, [view.private], |row| row.try_into())?.into_iter().collect();
            for kind in [Kind::Fact, Kind::Turn] {
                memories.entry(Named(kind).to_string()).or_default();
            }
            Ok(Stats {
                memories,
                replaced_facts: visible("facts", "replaced")?,
                pending_proposals: visible("proposals", "state = 'pending'")?,
                archived_notes: visible("notes", "archived")?,
                notes: usage(db, "notes")?,
                chronicle: usage(db, "chronicle")?,
                unscored: visible("unscored", "true")?,
                unembedded: self.memory.count_waiting(db, view)?,
                last_sleep: sleep::last_sleep(db, view.now)?,
                mood: mood::mood(db, view.now)?,
                curiosity: mood::curiosity(db, view.now)?,
                format: FORMAT,
            })
        })
    }
}

fn changes(db: &Connection, id: &str, private: bool) -> Result<Vec<Change>> {
    let select = "WITH RECURSIVE line (id) AS (
                      SELECT ?
                      UNION SELECT other FROM line JOIN fact_changes USING (id) WHERE other IS NOT NULL
                      UNION SELECT fact_changes.id FROM line JOIN fact_changes ON other = line.id
                  )
                  SELECT fact_changes.at, change, id, text FROM line JOIN fact_changes USING (id) JOIN memories USING (id)
                  WHERE NOT private OR ? ORDER BY fact_changes.rowid";
    rows(db, select, params![id, private], |row| {
        let (Millis(at), change, id, text) = row.try_into()?;
        Ok(Change { at, change, id, text })
    })
}

fn strengths(db: &Connection, id: &str) -> Result<Vec<Strength>> {
    rows(db, "SELECT at, strength, reason FROM strengths WHERE id = ? ORDER BY at, rowid", [id], |row| {
        let (Millis(at), strength, reason) = row.try_into()?;
        Ok(Strength { at, strength, reason })
    })
}

/// A memory that was brought back is rising, even if it is still below where it began.
fn trend(history: Vec<Strength>, record: Record, since: Timestamp) -> Trend {
    let first = history.iter().rposition(|point| point.at < since).unwrap_or_default();
    let recent = || history[first..].iter().map(|point| point.strength);
    let strength = recent().next_back().unwrap_or_default();
    let (lowest, highest) = (recent().fold(strength, f64::min), recent().fold(strength, f64::max));
    let change = rounded(if strength - lowest > highest - strength { strength - lowest } else { strength - highest });
    Trend { id: record.id, kind: record.kind, text: shorten(&record.text, 200), strength, change, history }
}

fn usage(db: &Connection, subject: &str) -> Result<Usage> {
    let select = "SELECT offered, used FROM usage WHERE subject = ?";
    Ok(rows(db, select, [subject], |row| Ok(Usage { offered: row.get(0)?, used: row.get(1)? }))?
        .pop()
        .unwrap_or_default())
}
