//! Episodes: the events that sleep kept, and how their strength moves.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Params, Transaction, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::rules::fading::{EpisodeLife, next_review, strength};
use super::rules::scoring::Reason;
use super::rules::tiers::{Thresholds, Tier, WINDOW};
use super::{Assistant, periods};
use crate::english::text::shorten;
use crate::sources::memory::entry::{Entry, link};
use crate::sources::memory::{Door, Kind};
use crate::store::sql::{rows, run};
use crate::store::{Millis, Named};

const QUOTED_CHARACTERS: usize = 1_000;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Episode {
    pub id: String,
    pub tier: Tier,
    /// From 0 to 10, when it was last aged or reinforced.
    pub strength: f64,
    pub reason: Reason,
    pub consolidated: Timestamp,
    pub keeper: bool,
    /// A person has approved it for publishing.
    pub approved: bool,
}

/// The episode with this id, or the one made from this event.
pub fn episode(db: &Connection, id: &str) -> Result<Option<Episode>> {
    let select = "SELECT id, tier, strength, reason, consolidated,
                         EXISTS (SELECT 1 FROM marks WHERE marks.id = event AND mark = 'keeper'),
                         EXISTS (SELECT 1 FROM marks WHERE marks.id = event AND mark = 'approved')
                  FROM episodes WHERE id = ?1 OR event = ?1";
    let mut found = rows(db, select, [id], |row| {
        let (id, Named(tier), strength, Named(reason), Millis(consolidated), keeper, approved) = row.try_into()?;
        Ok(Episode { id, tier, strength, reason, consolidated, keeper, approved })
    })?;
    Ok(found.pop())
}

/// Adapted to tonight's events, with enough earlier ones to fill the window. Agents see it, so private ones do not count.
pub fn thresholds(db: &Connection) -> Result<Thresholds> {
    let select = "SELECT score, reason IS NOT NULL FROM scores CROSS JOIN memories USING (id) WHERE NOT private
                  ORDER BY scores.rowid DESC
                  LIMIT max(?, (SELECT count(*) FROM scores JOIN memories USING (id) WHERE sleep IS NULL AND NOT private))";
    let recent: Vec<(f64, bool)> = rows(db, select, [WINDOW], |row| row.try_into())?;
    let by_score: Vec<f64> = recent.iter().filter(|(_, always_kept)| !always_kept).map(|(score, _)| *score).collect();
    Ok(Thresholds::adapted(&by_score, recent.len() - by_score.len()))
}

impl Assistant {
    pub(super) fn choose_episodes(&self, db: &Transaction<'_>, thresholds: Thresholds, sleep: Timestamp) -> Result<()> {
        let select = "SELECT id, score, coalesce(reason, (SELECT mark FROM marks WHERE marks.id = scores.id AND mark = 'keeper'))
                      FROM scores WHERE sleep IS NULL ORDER BY rowid";
        let scored: Vec<(String, f64, Option<Named<Reason>>)> = rows(db, select, [], |row| row.try_into())?;
        for (event, score, reason) in scored {
            let reason = reason.map(|reason| reason.0).or(thresholds.tier(score).map(|_| Reason::Score));
            run(
                db,
                "UPDATE scores SET sleep = ?, kept = ? WHERE id = ?",
                params![Millis(sleep), reason.is_some(), event],
            )?;
            if let Some(reason) = reason {
                self.make_episode(db, &event, score, reason, thresholds)?;
            }
        }
        Ok(())
    }

    pub(super) fn make_episode(
        &self,
        db: &Transaction<'_>,
        event: &str,
        score: f64,
        reason: Reason,
        thresholds: Thresholds,
    ) -> Result<()> {
        let view = self.memory.full_view();
        let event = view.require(db, event)?;
        let quote = shorten(&event.statement, QUOTED_CHARACTERS);
        let entry = Entry {
            speaker: event.speaker,
            private: event.private,
            ..Entry::new(Kind::Episode, Door::Rungs, &[&event.id], &quote, event.at)
        };
        if !entry.insert(db)? {
            return Ok(());
        }
        // What is kept whatever it scored starts no weaker than what only just got in.
        let peak = score.max(thresholds.0);
        let tier = thresholds.tier(peak).unwrap_or(Tier::Interesting);
        let review = view.now + next_review(SignedDuration::ZERO);
        let insert = "INSERT INTO episodes (id, event, tier, reason, peak, strength, reinforced, consolidated, review)
                      VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?6, ?7)";
        run(
            db,
            insert,
            params![entry.id, event.id, Named(tier), Named(reason), peak, Millis(view.now), Millis(review)],
        )?;
        link(db, &entry.id, &event.id)?;
        record_strength(db, &entry.id, peak, "scored", view.now)?;
        if event.private { Ok(()) } else { periods::mark_stale(db, &self.clock, event.at) }
    }
}

/// A fact that sleep let go has become news again.
pub fn score_again(db: &Transaction<'_>, id: &str) -> Result<()> {
    run(db, "DELETE FROM scores WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM episodes WHERE event = ?1)", [id])?;
    let queue = "INSERT OR IGNORE INTO unscored SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM scores WHERE id = ?1)";
    run(db, queue, [id]).map(drop)
}

/// Ages the episodes whose turn has come.
pub fn age(db: &Transaction<'_>, now: Timestamp) -> Result<()> {
    restate_strengths(db, "review <= ?", [Millis(now)], "aged", now)
}

/// The episode, or its event, was used or cited.
pub fn rehearse(db: &Transaction<'_>, id: &str, now: Timestamp) -> Result<()> {
    reinforce(db, id, "rehearsals", "rehearsed", now)
}

/// A newer memory came back to this event.
pub fn refer_to(db: &Transaction<'_>, event: &str, now: Timestamp) -> Result<()> {
    reinforce(db, event, "referrals", "referred to", now)
}

/// A burst counts once, so that a caller cannot make a memory permanent by asking for it in a loop.
fn reinforce(db: &Transaction<'_>, id: &str, counter: &str, reason: &str, now: Timestamp) -> Result<()> {
    const BURST: SignedDuration = SignedDuration::from_hours(12);
    let update = format!(
        "UPDATE episodes SET {counter} = {counter} + 1, reinforced = ?2 WHERE (id = ?1 OR event = ?1) AND reinforced <= ?3"
    );
    if run(db, &update, params![id, Millis(now), Millis(now - BURST)])? > 0 {
        restate_strengths(db, "id = ?1 OR event = ?1", [id], reason, now)?;
    }
    Ok(())
}

fn restate_strengths(
    db: &Transaction<'_>,
    which: &str,
    params: impl Params,
    reason: &str,
    now: Timestamp,
) -> Result<()> {
    let select = format!("SELECT id, peak, reinforced, rehearsals, referrals FROM episodes WHERE {which}");
    let lives = rows(db, &select, params, |row| {
        let (id, peak, Millis(reinforced), rehearsals, referrals): (String, _, _, _, _) = row.try_into()?;
        Ok((id, EpisodeLife { peak, idle: now.duration_since(reinforced), rehearsals, referrals }))
    })?;
    for (id, life) in lives {
        let update = "UPDATE episodes SET strength = ?, consolidated = ?, review = ? WHERE id = ?";
        run(db, update, params![strength(&life), Millis(now), Millis(now + next_review(life.idle)), id])?;
        record_strength(db, &id, strength(&life), reason, now)?;
    }
    Ok(())
}

pub fn record_strength(db: &Transaction<'_>, id: &str, strength: f64, reason: &str, at: Timestamp) -> Result<()> {
    let insert = "INSERT OR REPLACE INTO strengths (id, at, reason, strength) VALUES (?, ?, ?, ?)";
    run(db, insert, params![id, Millis(at), reason, strength]).map(drop)
}
