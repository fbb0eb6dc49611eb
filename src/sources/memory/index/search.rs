//! Finding candidates by their words and by their meaning, and fusing the two.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::embedding::Embedding;
use super::shelf::{Partition, Shelf};
use crate::english::words;
use crate::sources::memory::view::View;
use crate::store::sql::{column, rows};

const MOST_WORDS: usize = 12;
/// Only this many of the newest entries with a word are counted, which bounds a search however large memory grows.
/// An older entry is still found by its rarer words, by having all the words, or by its meaning.
const ENTRIES_A_WORD: usize = 400;
/// How many candidates each method takes from each shelf.
const CANDIDATES: usize = 24;
const MEANING_WEIGHT: f64 = 0.6;

#[derive(Debug)]
pub struct Query {
    /// Each is quoted for FTS5, so that no text acts as its syntax.
    pub(super) phrases: Vec<String>,
    pub embedding: Option<Embedding>,
    enough: usize,
}

#[derive(Clone, Debug)]
pub struct Hit {
    pub id: String,
    /// The cosine; with no vectors to compare, the share of the query's words that it has.
    pub similarity: f64,
    /// Meaning and words together, from 0 to 1.
    pub score: f64,
    key: i64,
}

impl Query {
    pub fn new(text: &str, embedding: Option<Embedding>) -> Self {
        let meaningful = words::split(text).filter(|word| !words::is_stop_word(&words::fold(word)));
        let distinct: BTreeSet<String> = meaningful.map(|word| word.to_lowercase().replace('’', "'")).collect();
        let mut longest_first: Vec<&str> = distinct.iter().map(|word| word.trim_end_matches("'s")).collect();
        longest_first.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let phrases = longest_first.iter().take(MOST_WORDS).map(|word| format!("\"{word}\"")).collect();
        Self { phrases, embedding, enough: usize::MAX }
    }

    /// For a caller that wants only the best few. A crowded shelf on which that many entries have every word is
    /// spared the scan of its vectors, the one cost that grows with it: meaning alone would seldom outscore them.
    pub fn content_with(self, enough: usize) -> Self {
        Self { enough, ..self }
    }

    /// A query for what is like a filed memory. It needs no model.
    pub fn like(db: &Connection, id: &str, text: &str) -> Result<Self> {
        let mut stored = rows(db, "SELECT model, vector FROM entries WHERE id = ?", [id], Embedding::stored)?;
        Ok(Self::new(text, stored.pop().flatten()))
    }

    pub fn shares_a_private_word(&self, db: &Connection, shelf: Shelf) -> Result<bool> {
        self.shares_a_word_with(db, Partition { shelf, private: true })
    }

    fn shares_a_word_with(&self, db: &Connection, partition: Partition) -> Result<bool> {
        Ok(!self.phrases.is_empty() && !matching(db, partition.keys(), &self.phrases.join(" OR "), 1)?.is_empty())
    }

    /// Best first.
    pub fn search(&self, db: &Connection, view: View, shelves: &[Shelf]) -> Result<Vec<Hit>> {
        ranked(db, view, shelves, |partition| {
            let (shares, is_enough) = self.word_shares(db, partition)?;
            let mut hits = self.best_by_words(db, &shares)?;
            let nearest = if is_enough { Vec::new() } else { self.nearest(db, partition)? };
            for key in nearest {
                if hits.iter().all(|hit| hit.key != key) {
                    hits.extend(self.score(db, key, shares.get(&key).copied().unwrap_or_default())?);
                }
            }
            Ok(hits)
        })
    }

    /// As [`Self::search`] without the scan of every vector.
    pub fn search_by_words(&self, db: &Connection, view: View, shelves: &[Shelf]) -> Result<Vec<Hit>> {
        ranked(db, view, shelves, |partition| self.best_by_words(db, &self.word_shares(db, partition)?.0))
    }

    pub(super) fn best_by_words(&self, db: &Connection, shares: &BTreeMap<i64, f64>) -> Result<Vec<Hit>> {
        let mut best: Vec<(&i64, &f64)> = shares.iter().rev().collect();
        best.sort_by(|a, b| b.1.total_cmp(a.1));
        best.into_iter().take(CANDIDATES).filter_map(|(&key, &share)| self.score(db, key, share).transpose()).collect()
    }

    /// The [`shares`], and whether the shelf is crowded and enough of it has every word.
    fn word_shares(&self, db: &Connection, partition: Partition) -> Result<(BTreeMap<i64, f64>, bool)> {
        let with_each = self.phrases.iter().map(|phrase| matching(db, partition.keys(), phrase, ENTRIES_A_WORD));
        let mut with_each: Vec<Vec<i64>> = with_each.collect::<Result<_>>()?;
        let found = self.phrases.iter().zip(&with_each).filter(|(_, keys)| !keys.is_empty());
        let found: Vec<&str> = found.map(|(phrase, _)| phrase.as_str()).collect();
        let mut is_enough = false;
        if found.len() > 1 && with_each.iter().any(|keys| keys.len() == ENTRIES_A_WORD) {
            let with_all = matching(db, partition.keys(), &found.join(" AND "), CANDIDATES)?;
            is_enough = found.len() == self.phrases.len() && with_all.len() >= self.enough;
            for keys in &mut with_each {
                let Some(&oldest) = keys.last() else { continue };
                keys.extend(with_all.iter().filter(|&&key| key < oldest));
            }
        }
        Ok((shares(&with_each, ENTRIES_A_WORD), is_enough))
    }

    fn nearest(&self, db: &Connection, partition: Partition) -> Result<Vec<i64>> {
        let Some(embedding) = &self.embedding else { return Ok(Vec::new()) };
        let select = "SELECT rowid FROM entry_signs WHERE signs MATCH vec_bit(?) AND shelf = ? AND k = ?";
        column(db, select, params![embedding.signs(), partition.number(), CANDIDATES as u32])
    }

    fn score(&self, db: &Connection, key: i64, word_share: f64) -> Result<Option<Hit>> {
        let scored = rows(db, "SELECT model, vector, id FROM entries WHERE key = ?", [key], |row| {
            let stored = Embedding::stored(row)?;
            let cosine = self.embedding.as_ref().zip(stored).and_then(|(asked, stored)| asked.similarity(&stored));
            let similarity = cosine.unwrap_or(word_share);
            let score = MEANING_WEIGHT * similarity + (1.0 - MEANING_WEIGHT) * word_share;
            Ok(Hit { id: row.get(2)?, similarity, score, key })
        });
        Ok(scored?.pop())
    }
}

/// The hits of all the shelves, best first. Of equals, the earlier shelf and then the newer entry leads.
pub(super) fn ranked(
    db: &Connection,
    view: View,
    shelves: &[Shelf],
    mut search: impl FnMut(Partition) -> Result<Vec<Hit>>,
) -> Result<Vec<Hit>> {
    let mut hits = Vec::new();
    for partition in Partition::visible(view, shelves) {
        // FTS5 would walk the later shelves to find that this one is empty.
        if partition.last_key(db)?.is_some() {
            let mut found = search(partition)?;
            found.sort_by_key(|hit| std::cmp::Reverse(hit.key));
            hits.extend(found);
        }
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(hits)
}

/// The share of the words that each entry has, given the entries with each word. Rarer words count for more.
pub(super) fn shares(with_each: &[Vec<i64>], most_a_word: usize) -> BTreeMap<i64, f64> {
    let weight = |keys: &Vec<i64>| (1.0 + 2.0 * most_a_word as f64 / keys.len().clamp(1, most_a_word) as f64).ln();
    let total: f64 = with_each.iter().map(weight).sum();
    let mut shares = BTreeMap::new();
    for keys in with_each {
        let share = weight(keys) / total;
        keys.iter().for_each(|&key| *shares.entry(key).or_default() += share);
    }
    shares
}

/// Newest first.
pub(super) fn matching(db: &Connection, keys: RangeInclusive<i64>, expression: &str, most: usize) -> Result<Vec<i64>> {
    let select =
        "SELECT rowid FROM entry_words WHERE entry_words MATCH ? AND rowid BETWEEN ? AND ? ORDER BY rowid DESC LIMIT ?";
    column(db, select, params![expression, keys.start(), keys.end(), most as u32])
}
