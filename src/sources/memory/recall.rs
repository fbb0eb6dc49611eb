//! Searching everything that is remembered.

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;
use utoipa::ToSchema;

use super::Memory;
use super::entry::{LONGEST_TEXT, checked};
use super::event::Event;
use super::index::{Query, Shelf};
use super::language::personal;
use super::record::{Kind, Record};
use super::view::View;
use crate::role::Caller;
use crate::store::rounded;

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
