//! Searching everything that is remembered.

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;
use utoipa::ToSchema;

use super::index::{Query, Shelf};
use super::language::personal;
use super::record::{Kind, LONGEST_TEXT, Record, Sight, checked};
use super::rules::rounded;
use super::{Memory, notes};
use crate::role::Caller;
use crate::store::sql::exists;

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
        let query = self.query(text)?.content_with(limit);
        let sight = self.sight(caller);
        let wanted = |record: &Record| !(record.kind == Kind::Fact && record.outdated) && is_for(record, text, caller);
        let found = self
            .store
            .read(|db| best(db, sight, &query, Reach { shelves: &Shelf::ALL, from: RELATED, limit }, wanted))?;

        let notes: Vec<&Record> =
            found.iter().map(|hit| &hit.record).filter(|record| record.kind == Kind::Note).collect();
        if !notes.is_empty() {
            self.tally(|db| notes.iter().try_for_each(|note| notes::found(db, &note.id, sight.now)));
        }
        Ok(found)
    }

    /// An empty memory is searched without loading a model.
    pub(super) fn query(&self, text: &str) -> Result<Query> {
        let has_vectors = self.store.read(|db| exists(db, "SELECT 1 FROM entries WHERE model > ''", []))?;
        Ok(Query::new(text, has_vectors.then(|| self.embed(text)).flatten()))
    }
}

/// Where to search, how well a memory must score, and how many to take.
#[derive(Clone, Copy)]
pub(super) struct Reach<'a> {
    pub shelves: &'a [Shelf],
    pub from: f64,
    pub limit: usize,
}

pub(super) fn best(
    db: &Connection,
    sight: Sight,
    query: &Query,
    reach: Reach<'_>,
    mut wanted: impl FnMut(&Record) -> bool,
) -> Result<Vec<Recalled>> {
    let mut found = Vec::new();
    for hit in query.search(db, reach.shelves)? {
        if hit.score < reach.from || found.len() == reach.limit {
            break;
        }
        let record = sight.record(db, &hit.id)?.filter(&mut wanted);
        found.extend(record.map(|record| Recalled { record, score: rounded(hit.score) }));
    }
    Ok(found)
}

/// A query about "my" allergies finds nobody else's.
pub(super) fn is_for(record: &Record, query: &str, caller: &Caller) -> bool {
    !record.evidence
        || !personal::is_first_person(query)
        || personal::may_answer(&record.statement, record.speaker.as_deref(), query, caller.speaker.as_deref())
}
