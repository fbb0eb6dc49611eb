//! Answers that a person marked wrong. A mark can only bar an answer; nothing here becomes a passage.

use std::cell::LazyCell;

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};

use super::Memory;
use super::event::Event;
use super::record::Record;
use crate::english::text::stems;
use crate::role::Person;
use crate::store::Millis;
use crate::store::sql::{rows, run};
use crate::understand::Question;

const ANSWERS_KEPT: i64 = 200;

/// How alike two questions must be for a mark on one to hold for the other. Withholding a right answer is the
/// smaller harm, but "yes" is the answer to too many questions for a loose match.
const ALIKE_FROM_THE_SAME_SOURCE: f64 = 0.5;
const ALIKE_FROM_ANY_SOURCE: f64 = 0.8;
const ALIKE_FOR_YES_OR_NO: f64 = 0.9;

#[derive(Clone, Debug)]
pub struct GivenAnswer {
    pub question: String,
    pub answer: String,
    pub path: String,
}

struct Mark {
    wording: String,
    answer: String,
    path: String,
}

/// The marks, set against one question.
pub struct WrongMarks<'a> {
    memory: &'a Memory,
    wording: String,
    marks: Vec<Mark>,
}

impl WrongMarks<'_> {
    /// A model runs only if the answer is one that was marked under another wording.
    pub fn bars(&self, answer: &str, path: &str) -> bool {
        let asked = LazyCell::new(|| self.memory.embed(&self.wording));
        self.marks.iter().filter(|mark| is_same_answer(&mark.answer, answer)).any(|mark| {
            let needed = match (is_yes_or_no(answer), mark.path == path) {
                (true, false) => ALIKE_FOR_YES_OR_NO,
                (true, true) | (false, false) => ALIKE_FROM_ANY_SOURCE,
                (false, true) => ALIKE_FROM_THE_SAME_SOURCE,
            };
            let similarity = || asked.as_ref()?.similarity(&self.memory.embed(&mark.wording)?);
            stems(&mark.wording) == stems(&self.wording) || similarity().is_none_or(|similarity| similarity >= needed)
        })
    }
}

impl Memory {
    pub fn wrong_marks(&self, question: &Question) -> Result<WrongMarks<'_>> {
        Ok(WrongMarks { memory: self, wording: question.wording(), marks: self.store.read(marks)? })
    }

    /// Bars the answer for good, and mines a lesson from it.
    pub fn mark_wrong(&self, _: Person, question: &Question, answer: &str, path: &str) -> Result<()> {
        let view = self.full_view();
        self.store.write(|db| {
            let insert =
                "INSERT OR IGNORE INTO wrong_answers (question, wording, answer, path, at) VALUES (?, ?, ?, ?, ?)";
            run(db, insert, params![question.asked(), question.wording(), answer, path, Millis(view.now)])?;
            let source = view.record(db, path)?;
            self.notify(db, Event::MarkedWrong { question: question.text(), answer, source: source.as_ref() })
        })
    }

    /// Keeps an answer for a while, in case a person says that it was wrong.
    pub fn note_answer(&self, question: &Question, answer: &str, path: &str) -> Result<()> {
        self.store.write_unsynced(|db| {
            let insert = "INSERT INTO answers_given (question, wording, answer, path) VALUES (?, ?, ?, ?)";
            run(db, insert, [question.asked(), &question.wording(), answer, path])?;
            run(db, "DELETE FROM answers_given WHERE serial <= ?", [db.last_insert_rowid() - ANSWERS_KEPT]).map(drop)
        })
    }

    /// The latest answer to this wording, or to any.
    pub fn last_answer(&self, question: Option<&Question>) -> Result<Option<GivenAnswer>> {
        let select = "SELECT question, answer, path FROM answers_given
                      WHERE ?1 IS NULL OR wording = ?1 ORDER BY serial DESC LIMIT 1";
        let mut given = self.store.read(|db| {
            rows(db, select, [question.map(Question::wording)], |row| {
                Ok(GivenAnswer { question: row.get(0)?, answer: row.get(1)?, path: row.get(2)? })
            })
        })?;
        Ok(given.pop())
    }
}

/// A person who states the very thing that was marked has changed their mind.
pub(super) fn lift(db: &Transaction<'_>, fact: &Record) -> Result<()> {
    let stated = stems(&fact.statement);
    for Mark { wording, answer, path } in marks(db)? {
        let replies_so = fact.asked.as_ref() == Some(&wording) && stems(&answer) == stems(&fact.text);
        let states_so = !is_yes_or_no(&answer)
            && !crate::english::words::is_negated(&fact.statement)
            && stems(&format!("{wording} {answer}")).is_subset(&stated);
        // An answer that came back would tell an agent what a private fact says.
        if (replies_so || states_so) && (!fact.private || path == fact.id) {
            run(
                db,
                "DELETE FROM wrong_answers WHERE wording = ? AND answer = ? AND path = ?",
                [wording, answer, path],
            )?;
        }
    }
    Ok(())
}

fn marks(db: &Connection) -> Result<Vec<Mark>> {
    rows(db, "SELECT wording, answer, path FROM wrong_answers", [], |row| {
        Ok(Mark { wording: row.get(0)?, answer: row.get(1)?, path: row.get(2)? })
    })
}

/// "Albany" and "in Albany, Georgia" are one answer.
fn is_same_answer(marked: &str, answer: &str) -> bool {
    let (marked_stems, stems) = (stems(marked), stems(answer));
    let nested = marked_stems.is_subset(&stems) || stems.is_subset(&marked_stems);
    marked.eq_ignore_ascii_case(answer) || nested && !marked_stems.is_empty() && !stems.is_empty()
}

fn is_yes_or_no(answer: &str) -> bool {
    matches!(answer.trim_end_matches('.').to_lowercase().as_str(), "yes" | "no")
}
