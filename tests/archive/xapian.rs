//! Xapian in a process of its own, and our reader set to rank as it does.

#![allow(dead_code, reason = "the benchmark uses its own part of this")]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use rungs::internals::clock::Deadline;
use rungs::internals::sources::archive::{Index, Term, rarity};
use rungs::internals::understand::Question;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::common::shared;

pub struct Xapian {
    process: Child,
    replies: BufReader<ChildStdout>,
}

/// Documents with their scores, best first.
pub type Hits = Vec<(u32, f64)>;

#[derive(Deserialize)]
pub struct Timed {
    pub hits: Hits,
    /// Of the search alone, without Python's part.
    pub seconds: f64,
}

impl Xapian {
    pub fn open(archive: &Path) -> Self {
        let mut command = Command::new("/usr/bin/python3");
        command.args(["-c", include_str!("ask_xapian.py")]).arg(archive);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(process.stdout.take().unwrap()), process }
    }

    pub fn ask<T: DeserializeOwned>(&mut self, function: &str, argument: impl Serialize) -> T {
        let request = serde_json::to_string(&(function, argument)).unwrap();
        writeln!(self.process.stdin.as_mut().unwrap(), "{request}").unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).expect("Xapian gave no reply; is python3-xapian installed?")
    }
}

impl Drop for Xapian {
    fn drop(&mut self) {
        self.process.wait().ok();
    }
}

/// The first questions of the exam's `facts` set.
pub fn questions(count: usize) -> Vec<String> {
    let lines = std::fs::read_to_string(shared("exam/questions/facts.jsonl")).unwrap();
    let rows = lines.lines().take(count).map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    rows.map(|row| row["question"].as_str().unwrap().to_owned()).collect()
}

/// The distinct stems of a question's search terms, or of all its words.
pub fn stems(index: &Index, question: &str, with_stop_words: bool) -> Vec<String> {
    let terms = Question::new(question).unwrap().terms().join(" ");
    let words = if with_stop_words { question } else { &terms }.split_whitespace();
    let mut stems: Vec<String> = words.map(|word| index.analyzer().stem(word)).collect();
    stems.sort();
    stems.dedup();
    stems
}

/// An OR of the stems, by BM25 with Xapian's default parameters.
pub fn our_top_ten(index: &Index, stems: &[String]) -> Hits {
    let lists = stems.iter().filter_map(|stem| index.postings(stem).unwrap());
    let weight = |holding: u32| 2.0 * rarity(holding.into(), index.documents().into());
    let terms = lists.map(|postings| Term { weight: weight(postings.documents()), postings }).collect();
    let share = |count: u32, length: f64| f64::from(count) / (f64::from(count) + 0.5 + 0.5 * length.max(0.5));
    let hits = index.best(terms, share, 10, Deadline::after(Duration::from_secs(600))).unwrap();
    hits.iter().map(|hit| (hit.document, hit.score)).collect()
}

/// The same score in every place, and the same document unless its score ties with another's.
pub fn agree(ours: &Hits, theirs: &Hits) -> bool {
    let ties = |a: f64, b: f64| (a - b).abs() < 1e-9;
    let is_among_theirs = |(document, score): (u32, f64)| {
        theirs.iter().any(|hit| hit.0 == document && ties(hit.1, score))
            || theirs.get(9).is_some_and(|last| ties(last.1, score))
    };
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(&our, their)| ties(our.1, their.1) && is_among_theirs(our))
}
