//! What a sleep kept and let go. A report is read from the scores, so it holds no text that `forget` could miss.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::Serialize;
use utoipa::ToSchema;

use crate::assistant::Assistant;
use crate::assistant::periods::BREAKTHROUGH;
use crate::assistant::rules::scoring::Reason;
use crate::english::text::shorten;
use crate::role::Caller;
use crate::sources::memory::{Kind, Page, View};
use crate::store::sql::{column, rows};
use crate::store::{Millis, Named, rounded};

const LISTED: u32 = 200;

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct SleepReport {
    /// False if there was nothing to do, and so nothing was written.
    pub slept: bool,
    pub started: Timestamp,
    pub seen: u32,
    pub kept_count: u32,
    pub let_go_count: u32,
    /// The 200 highest of each list are given.
    pub kept: Vec<Glimpse>,
    /// These stay in the chronicle, and are no episodes.
    pub let_go: Vec<Glimpse>,
    pub breakthroughs: Vec<Glimpse>,
    /// Of the episodes that were made.
    pub mean_strength: f64,
    /// The score from which an event was kept.
    pub threshold: f64,
    pub notes_archived: u32,
    pub lessons_pruned: u32,
    pub voice_turns_erased: u32,
    pub ms: u32,
    /// The summaries and chapters that this run wrote.
    #[serde(skip)]
    pub written: Vec<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Glimpse {
    pub id: String,
    pub text: String,
    pub score: f64,
    /// A fact holds whether or not it is kept as an episode.
    pub kind: Kind,
    /// Why it was kept whatever its score, if it was.
    pub reason: Option<Reason>,
}

impl SleepReport {
    pub(super) fn awake(now: Timestamp) -> Self {
        Self { started: now, ..Self::default() }
    }
}

impl Assistant {
    /// Newest first.
    pub fn sleep_reports(&self, caller: &Caller, page: Page) -> Result<Vec<SleepReport>> {
        self.store.read(|db| {
            let sleeps = column(
                db,
                "SELECT started FROM sleeps ORDER BY started DESC LIMIT ? OFFSET ?",
                [page.size(), page.offset],
            )?;
            sleeps.into_iter().map(|Millis(started)| read(db, self.memory.view(caller), started)).collect()
        })
    }
}

pub(super) fn read(db: &Connection, view: View, started: Timestamp) -> Result<SleepReport> {
    const EVENTS: &str = "FROM scores JOIN memories USING (id) LEFT JOIN facts USING (id)
                          LEFT JOIN episodes ON event = scores.id WHERE sleep = ? AND (NOT private OR ?)";
    let glimpses = |condition: &str| {
        let select = format!(
            "SELECT scores.id, coalesce(statement, text), score, kind, scores.reason {EVENTS}
             AND {condition} ORDER BY score DESC, serial LIMIT {LISTED}"
        );
        rows(db, &select, params![Millis(started), view.private], |row| {
            let (id, text, score, Named(kind), reason): (_, String, _, _, Option<Named<Reason>>) = row.try_into()?;
            Ok(Glimpse { id, text: shorten(&text, 160), score, kind, reason: reason.map(|Named(reason)| reason) })
        })
    };
    let totals = format!("SELECT count(*), coalesce(sum(kept), 0), coalesce(avg(iif(kept, peak, NULL)), 0.0) {EVENTS}");
    let (seen, kept_count, mean): (u32, u32, f64) =
        db.query_row(&totals, params![Millis(started), view.private], |row| row.try_into())?;
    let upkeep = "SELECT threshold, notes_archived, lessons_pruned, turns_expired, ms FROM sleeps WHERE started = ?";
    let (threshold, notes_archived, lessons_pruned, voice_turns_erased, ms) =
        db.query_row(upkeep, [Millis(started)], |row| row.try_into())?;
    Ok(SleepReport {
        slept: true,
        started,
        seen,
        kept_count,
        let_go_count: seen - kept_count,
        kept: glimpses("kept")?,
        let_go: glimpses("NOT kept")?,
        breakthroughs: glimpses(BREAKTHROUGH)?,
        mean_strength: rounded(mean),
        threshold,
        notes_archived,
        lessons_pruned,
        voice_turns_erased,
        ms,
        written: Vec::new(),
    })
}
