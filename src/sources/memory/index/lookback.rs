//! Finding what came before each of a batch of events, at a cost that history does not raise.
//!
//! FTS5 keeps one list for a word across all shelves. It walks much of that to reach a shelf, and all of it to find
//! the entries that have several words. So a word is looked up once for the whole batch, and never with another.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use rusqlite::Connection;

use super::search::{Hit, Query, matching, ranked, shares};
use super::shelf::{Partition, Shelf};
use crate::sources::memory::record::Record;
use crate::sources::memory::view::View;
use crate::store::sql::value;

/// An event is set beside this many of the latest entries with each of its words, so a rare word reaches back for years.
const ENTRIES_A_WORD: usize = 100;
const SHELVES: [Shelf; 4] = [Shelf::Facts, Shelf::Statements, Shelf::Talk, Shelf::Journal];

pub struct Lookback<'a> {
    db: &'a Connection,
    /// Where each event of the batch is filed.
    keys: HashMap<&'a str, i64>,
    /// The latest entries with a word, up to the batch's last on that shelf.
    with_word: HashMap<(Partition, String), Vec<i64>>,
}

impl<'a> Lookback<'a> {
    pub fn new(db: &'a Connection, batch: &'a [Record]) -> Result<Self> {
        let mut keys = HashMap::new();
        for Record { id, .. } in batch {
            let key: Option<i64> = value(db, "SELECT key FROM entries WHERE id = ?", [id])?;
            keys.extend(key.map(|key| (id.as_str(), key)));
        }
        Ok(Self { db, keys, with_word: HashMap::new() })
    }

    /// The events that are like this one, best first. On its own shelf, only those that were filed before it.
    pub fn like(&mut self, view: View, event: &Record) -> Result<Vec<Hit>> {
        let query = Query::like(self.db, &event.id, &event.statement)?;
        let own = self.keys.get(event.id.as_str()).copied();
        ranked(self.db, view, &SHELVES, |partition| {
            let before = own.filter(|key| partition.keys().contains(key)).unwrap_or(i64::MAX);
            let mut with_each = Vec::new();
            for phrase in &query.phrases {
                let earlier = self.entries_with(partition, phrase)?.iter().copied().filter(|&key| key < before);
                with_each.push(earlier.take(ENTRIES_A_WORD).collect());
            }
            query.best_by_words(self.db, &shares(&with_each, ENTRIES_A_WORD))
        })
    }

    fn entries_with(&mut self, partition: Partition, phrase: &str) -> Result<&[i64]> {
        Ok(match self.with_word.entry((partition, phrase.to_owned())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let all = partition.keys();
                let last = self.keys.values().filter(|key| all.contains(key)).max().unwrap_or(all.end());
                unknown.insert(matching(self.db, *all.start()..=*last, phrase, ENTRIES_A_WORD + self.keys.len())?)
            }
        })
    }
}
