//! Searching everything that is remembered.

use anyhow::Result;
use rusqlite::{Connection, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::Memory;
use super::entry::{LONGEST_TEXT, checked};
use super::event::Event;
use super::index::{Query, Shelf};
use super::language::personal;
use super::record::{Kind, Record};
use super::view::View;
use crate::english::synonyms;
use crate::role::Caller;
use crate::store::{Json, rounded};

/// Below this, a memory has at most a stray word in common with the query.
const RELATED: f64 = 0.2;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Recalled {
    #[serde(flatten)]
    pub record: Record,
    /// How well it matches, from 0 to 1. It says nothing of whether it is true.
    pub score: f64,
}

impl Memory {
    /// The best matches of every kind, each with its standing. Archived notes are found too.
    pub fn recall(&self, caller: &Caller, text: &str, limit: usize) -> Result<Vec<Recalled>> {
        let text = checked("query", text, LONGEST_TEXT)?;
        let view = self.view(caller);
        let query = self.query(view, text)?.content_with(limit);
        let wanted = |record: &Record| !(record.kind == Kind::Fact && record.outdated) && is_for(record, text, caller);
        let found = self
            .store
            .read(|db| best(db, view, &query, SearchLimits { shelves: &Shelf::ALL, from: RELATED, limit }, wanted))?;

        let notes: Vec<&Record> =
            found.iter().map(|hit| &hit.record).filter(|record| record.kind == Kind::Note).collect();
        if !notes.is_empty() {
            self.write_counters(|db| notes.iter().try_for_each(|note| self.notify(db, Event::NoteFound(&note.id))));
        }
        Ok(found)
    }

    /// As a search field finds: first what holds each word, a part of it or a synonym, facts before the rest; then what
    /// is close in meaning. An episode is left out, since it only quotes its event.
    pub fn find(&self, caller: &Caller, text: &str, limit: u32) -> Result<Vec<Record>> {
        let (text, view) = (checked("query", text, LONGEST_TEXT)?, self.view(caller));
        // A synonym must start a word, or "trash" would find the plumbing by its "bin".
        let spellings =
            |word: &str| synonyms::of(word).map(|other| format!(" {other}")).chain([word.to_lowercase()]).collect();
        let typed: Vec<Vec<String>> = text.split_whitespace().map(spellings).collect();
        let select = "SELECT id FROM memories LEFT JOIN facts USING (id)
                      WHERE kind NOT IN ('episode', 'proposal') AND NOT coalesce(replaced, 0) AND (NOT private OR ?)
                        AND NOT EXISTS (SELECT 1 FROM json_each(?) AS word WHERE NOT EXISTS (
                            SELECT 1 FROM json_each(word.value) AS spelling
                            WHERE instr(lower(concat(' ', text, ' ', question)), spelling.value)))
                      ORDER BY kind != 'fact', at DESC LIMIT ?";
        let query = self.query(view, text)?;
        let mut found = self.store.read(|db| {
            let mut found = view.select(db, select, params![view.private, Json(&typed), limit])?;
            let is_new = |record: &Record| {
                record.kind != Kind::Episode && !record.outdated && found.iter().all(|known| known.id != record.id)
            };
            let limits = SearchLimits { shelves: &Shelf::ALL, from: RELATED, limit: limit as usize };
            let close = best(db, view, &query, limits, is_new)?;
            found.extend(close.into_iter().map(|hit| hit.record));
            Ok(found)
        })?;
        found.truncate(limit as usize);
        Ok(found)
    }
}

/// Where to search, how well a memory must score, and how many to take.
#[derive(Clone, Copy)]
pub struct SearchLimits<'a> {
    pub shelves: &'a [Shelf],
    pub from: f64,
    pub limit: usize,
}

pub fn best(
    db: &Connection,
    view: View,
    query: &Query,
    limits: SearchLimits<'_>,
    mut wanted: impl FnMut(&Record) -> bool,
) -> Result<Vec<Recalled>> {
    let mut found = Vec::new();
    for hit in query.search(db, view, limits.shelves)? {
        if hit.score < limits.from || found.len() == limits.limit {
            break;
        }
        let record = view.record(db, &hit.id)?.filter(&mut wanted);
        found.extend(record.map(|record| Recalled { record, score: rounded(hit.score) }));
    }
    Ok(found)
}

/// A query about "my" allergies finds nobody else's.
pub fn is_for(record: &Record, query: &str, caller: &Caller) -> bool {
    !record.evidence
        || !personal::is_first_person(query)
        || personal::may_answer(&record.statement, record.speaker.as_deref(), query, caller.speaker.as_deref())
}
