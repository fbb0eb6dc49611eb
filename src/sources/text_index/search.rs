//! Finds parts by BM25 and by their vectors, and fuses the two orders.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::{Record, TextIndex, vectors};
use crate::extract::file::Section;
use crate::store::Json;
use crate::store::sql::{column, count, rows};

/// How many parts each of the two searches offers.
const OFFERED: usize = 30;
/// Reciprocal rank fusion's constant. A small one trusts the first places of either search.
const DAMPING: f32 = 5.0;
/// The cosine below which a part is on another subject.
const LEAST_LIKENESS: f32 = 0.25;
const MOST_WORDS: usize = 24;

pub struct Hit {
    pub record: Record,
    pub section: Section,
    /// Those of the section's blocks that were found.
    pub blocks: Range<usize>,
}

impl TextIndex {
    /// The best parts for any of the words, and for the vector if one is given, best first.
    pub fn search(&self, words: &[String], vector: Option<&[f32]>, most: usize) -> Result<Vec<Hit>> {
        self.0.read(|db| {
            let by_meaning = vector.map(|vector| vectors::nearest(db, vector, LEAST_LIKENESS, OFFERED)).transpose()?;
            let mut scores = BTreeMap::<i64, f32>::new();
            for order in [by_words(db, words)?, by_meaning.unwrap_or_default()] {
                for (place, part) in order.into_iter().enumerate() {
                    *scores.entry(part).or_default() += 1.0 / (DAMPING + place as f32);
                }
            }
            let mut fused: Vec<_> = scores.into_iter().collect();
            fused.sort_by(|one, other| other.1.total_cmp(&one.1));
            fused.into_iter().take(most).filter_map(|(part, _)| hit(db, part).transpose()).collect()
        })
    }

    /// For each word, how many of the text's parts hold it in some form. A word of its title is in them all.
    pub fn parts_with(&self, record: &Record, words: &[String]) -> Result<Vec<u32>> {
        let select = "SELECT count(*) FROM words WHERE words MATCH ? AND rowid >= ? AND rowid < ?";
        let Range { start, end } = record.parts;
        let words = words.iter().take(MOST_WORDS);
        self.0.read(|db| words.map(|word| count(db, select, params![quoted(word), start, end])).collect())
    }
}

fn by_words(db: &Connection, words: &[String]) -> Result<Vec<i64>> {
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let any = words.iter().take(MOST_WORDS).map(|word| quoted(word)).collect::<Vec<_>>().join(" OR ");
    let select = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words, 1, 3, 1) LIMIT ?";
    column(db, select, params![any, OFFERED as u32])
}

/// So that none of it is taken for the syntax of a query.
fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace(['"', '\0'], " "))
}

fn hit(db: &Connection, part: i64) -> Result<Option<Hit>> {
    let select = "SELECT about, sections.section, first_block, end_block
                  FROM parts JOIN sections ON sections.id = parts.section JOIN texts ON texts.id = sections.text
                  WHERE parts.id = ?";
    let mut found = rows(db, select, [part], |row| {
        let (Json(record), Json(section)) = (row.get(0)?, row.get(1)?);
        Ok(Hit { record, section, blocks: row.get::<_, u32>(2)? as usize..row.get::<_, u32>(3)? as usize })
    })?;
    Ok(found.pop())
}
