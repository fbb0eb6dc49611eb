//! What the index knows of a text as a whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Entry;
use crate::english::text;
use crate::extract::file::Contents;

const SUBJECT_WORDS: usize = 6;
/// How many sections are read to find them.
const SAMPLED: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub key: String,
    pub stamp: String,
    pub title: String,
    pub date: Option<Date>,
    pub pages: Option<u32>,
    pub scanned_pages: u32,
    /// Why it could not be read.
    pub problem: Option<String>,
    /// The things that it names most often.
    pub subject: Vec<String>,
    /// The ids of its parts.
    pub(super) parts: Range<i64>,
}

impl Record {
    pub(super) fn of(entry: &Entry, first_part: i64) -> Self {
        let nothing = Contents::default();
        let contents = entry.contents.as_ref().unwrap_or(&nothing);
        let parts: usize = contents.sections.iter().map(|section| section.parts().len()).sum();
        Self {
            key: entry.key.clone(),
            stamp: entry.stamp.clone(),
            title: entry.title.clone(),
            date: contents.date,
            pages: contents.pages,
            scanned_pages: contents.scanned_pages,
            problem: entry.contents.as_ref().err().cloned(),
            subject: subject(contents),
            parts: first_part..first_part + parts as i64,
        }
    }

    pub fn part_count(&self) -> usize {
        (self.parts.end - self.parts.start) as usize
    }
}

fn subject(contents: &Contents) -> Vec<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for section in contents.sections.iter().step_by(contents.sections.len().div_ceil(SAMPLED).max(1)) {
        let words = section.text_of(0..section.blocks.len());
        text::topics(&words).for_each(|word| *counts.entry(word).or_default() += 1);
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().take(SUBJECT_WORDS).map(|(word, _)| word).collect()
}
