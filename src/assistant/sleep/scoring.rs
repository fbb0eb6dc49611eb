//! Observing each new event beside what came before it.

use std::collections::HashSet;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::keepers;
use crate::assistant::rules::mood::Mood;
use crate::assistant::rules::scoring::Observed;
use crate::assistant::tone::Tone;
use crate::assistant::{Assistant, episodes};
use crate::english::text::sentences;
use crate::sources::memory::index::Lookback;
use crate::sources::memory::{Feeling, Kind, Record, Side, View};
use crate::store::sql::{exists, rows, run, value};
use crate::store::{Json, Millis, Named};
use crate::understand::speech_acts;

const BATCH: u32 = 100;
/// Similarities from which two memories say much the same, share a theme, and are related.
const ECHO: f64 = 0.65;
const THEME: f64 = 0.5;
const RELATED: f64 = 0.4;

struct Observation {
    event: String,
    observed: Observed,
    /// The earlier memory that it comes back to, if any.
    refers_to: Option<String>,
}

impl Assistant {
    pub(super) fn score_new_events(&self) -> Result<()> {
        loop {
            let (weights, observations) = self.store.read(|db| {
                let events =
                    self.memory.full_view().select(db, "SELECT id FROM unscored ORDER BY rowid LIMIT ?", [BATCH])?;
                let mut lookback = Lookback::new(db, &events)?;
                let observations: Result<Vec<_>> =
                    events.iter().map(|event| observe(db, &mut lookback, self.view_of(event), event)).collect();
                Ok((keepers::weights(db)?, observations?))
            })?;
            if observations.is_empty() {
                return Ok(());
            }
            self.store.write(|db| {
                for Observation { event, observed, refers_to } in &observations {
                    // Another sleep has scored it, or a person has forgotten it, since it was read.
                    if run(db, "DELETE FROM unscored WHERE id = ?", [event])? == 0 {
                        continue;
                    }
                    let dimensions = observed.dimensions();
                    let (score, reason) = (dimensions.weighted(weights), observed.reason().map(Named));
                    let insert =
                        "INSERT OR IGNORE INTO scores (id, dimensions, score, surprise, reason) VALUES (?, ?, ?, ?, ?)";
                    run(db, insert, params![event, Json(dimensions), score, observed.surprise(), reason])?;
                    refers_to.iter().try_for_each(|earlier| episodes::refer_to(db, earlier, self.memory.now()))?;
                }
                Ok(())
            })?;
        }
    }

    /// Agents see a public event's score, so it is set beside public memories alone.
    fn view_of(&self, event: &Record) -> View {
        if event.private { self.memory.full_view() } else { self.memory.public_view() }
    }
}

fn observe(db: &Connection, lookback: &mut Lookback<'_>, view: View, event: &Record) -> Result<Observation> {
    let mut observed = Observed {
        tone: Tone::of(&event.statement),
        valence: valence(db, &event.id)?,
        valence_before: turn_before(db, event)?.map_or(Ok(0.0), |before| valence(db, &before))?,
        is_fact: event.kind == Kind::Fact,
        is_promise: event.kind == Kind::Turn && sentences(&event.text).any(speech_acts::is_promise),
        is_correction: event.side == Some(Side::Person) && speech_acts::is_correction(&event.text)
            || exists(db, "SELECT 1 FROM fact_changes WHERE other = ?", [&event.id])?,
        is_reply: event.asked.is_some(),
        ..Observed::default()
    };
    let (mut conversations, mut refers_to) = (HashSet::new(), None);
    for hit in lookback.like(view, event)? {
        if hit.similarity < RELATED.min(observed.nearest) {
            continue;
        }
        let select = "SELECT kind, conversation, EXISTS (SELECT 1 FROM episodes WHERE event = ?1)
                      FROM memories WHERE id = ?1 AND id != ?2 AND at <= ?3";
        let earlier: Vec<(Named<Kind>, Option<String>, bool)> =
            rows(db, select, params![hit.id, event.id, Millis(event.at)], |row| row.try_into())?;
        for (Named(kind), conversation, is_episode) in earlier {
            observed.nearest = observed.nearest.max(hit.similarity);
            observed.related_facts += u32::from(kind == Kind::Fact && hit.similarity >= RELATED);
            if hit.similarity >= THEME && (conversation.is_none() || conversation != event.conversation) {
                conversations.extend(conversation);
                refers_to = refers_to.or((is_episode && hit.similarity >= ECHO).then(|| hit.id.clone()));
            }
        }
    }
    observed.echoes = conversations.len() as u32;
    Ok(Observation { event: event.id.clone(), observed, refers_to: refers_to.filter(|_| !event.private) })
}

/// The feeling that was reported with a memory, or else that of its words.
fn valence(db: &Connection, id: &str) -> Result<f64> {
    let select = "SELECT text, feeling FROM memories LEFT JOIN turns USING (id) WHERE id = ?";
    let (text, feeling): (String, Option<Named<Feeling>>) =
        db.prepare_cached(select)?.query_row([id], |row| row.try_into())?;
    Ok(feeling.map_or_else(|| Tone::of(&text).valence(), |Named(feeling)| Mood::from(feeling).valence))
}

/// The same side's last turn in the conversation, since a calm reply in between is no change of heart.
fn turn_before(db: &Connection, event: &Record) -> Result<Option<String>> {
    let select = "SELECT id FROM memories JOIN turns USING (id)
                  WHERE conversation = ?1 AND side = ?2 AND at <= ?3 AND (NOT private OR ?5)
                    AND (at < ?3 OR serial < (SELECT serial FROM memories WHERE id = ?4))
                  ORDER BY at DESC, serial DESC";
    value(db, select, params![event.conversation, event.side.map(Named), Millis(event.at), event.id, event.private])
}
