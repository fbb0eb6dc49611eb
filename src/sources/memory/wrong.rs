//! Answers that a person marked wrong. A mark can only bar an answer; nothing here becomes a passage.

use std::cell::LazyCell;

use anyhow::Result;
use jiff::SignedDuration;
use rusqlite::{Connection, Params, Transaction, params};
use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::Memory;
use super::event::Event;
use super::record::Record;
use crate::english::synonyms::are_synonyms;
use crate::english::text::stems;
use crate::english::{verbs, words};
use crate::refusal::Refusal;
use crate::role::Person;
use crate::store::Millis;
use crate::store::sql::{rows, run};
use crate::understand::Question;

const ANSWERS_KEPT: i64 = 1_000;
/// For this long after a mark, words that need a question are taken as the right answer to that one.
const TIME_TO_CORRECT: SignedDuration = SignedDuration::from_mins(15);

/// The cosine from which two wordings are one question: if one only adds a verb, and if they have other words.
const ALIKE_BUT_FOR_A_VERB: f64 = 0.8;
const ALIKE_IN_OTHER_WORDS: f64 = 0.95;

/// An answer that was given, or marked wrong.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GivenAnswer {
    /// The `answer_id` of the reply.
    pub id: String,
    pub question: String,
    pub answer: String,
    /// Where it came from.
    pub path: String,
    #[serde(skip)]
    wording: String,
}

/// The marks, set against one question.
pub struct WrongMarks<'a> {
    memory: &'a Memory,
    wording: String,
    marks: Vec<GivenAnswer>,
}

impl WrongMarks<'_> {
    /// A model runs only if the answer is one that was marked under another wording.
    pub fn bars(&self, answer: &str) -> bool {
        let asked = LazyCell::new(|| self.memory.embed(&self.wording));
        self.marks.iter().filter(|mark| is_same_answer(&mark.answer, answer)).any(|mark| {
            let (added, dropped) =
                (other_words(&self.wording, &mark.wording), other_words(&mark.wording, &self.wording));
            let needed = match (&added[..], &dropped[..]) {
                ([], []) if !is_yes_or_no(answer) || words::keys(&self.wording) == words::keys(&mark.wording) => {
                    return true;
                }
                // "Is Ida older than Ben" has the words of its opposite.
                ([], []) => return false,
                ([verb], []) | ([], [verb]) if verbs::is_verb(verb) => ALIKE_BUT_FOR_A_VERB,
                _ => ALIKE_IN_OTHER_WORDS,
            };
            let similarity = || asked.as_ref()?.similarity(&self.memory.embed(&mark.wording)?);
            similarity().is_some_and(|similarity| similarity >= needed)
        })
    }
}

impl Memory {
    pub fn wrong_marks(&self, question: &Question) -> Result<WrongMarks<'_>> {
        Ok(WrongMarks { memory: self, wording: question.wording(), marks: self.store.read(marks)? })
    }

    /// Newest first.
    pub fn marked_answers(&self, _: Person) -> Result<Vec<GivenAnswer>> {
        self.store.read(marks)
    }

    /// Bars the answer to this question until the mark is lifted, and mines a lesson from it.
    pub fn mark_wrong(&self, _: Person, question: &Question, answer: &str, path: &str) -> Result<()> {
        self.store.write(|db| {
            self.mark(db, question, answer, path)?;
            let source = self.full_view().record(db, path)?;
            self.notify(db, Event::MarkedWrong { question: question.text(), answer, source: source.as_ref() })
        })
    }

    /// Bars an answer that no agent may read, not even in a lesson.
    pub fn mark_wrong_in_private(&self, _: Person, question: &Question, answer: &str, path: &str) -> Result<()> {
        self.store.write(|db| self.mark(db, question, answer, path))
    }

    fn mark(&self, db: &Transaction<'_>, question: &Question, answer: &str, path: &str) -> Result<()> {
        let insert =
            "INSERT OR REPLACE INTO wrong_answers (question, wording, answer, path, at) VALUES (?, ?, ?, ?, ?)";
        run(db, insert, params![question.asked(), question.wording(), answer, path, Millis(self.now())]).map(drop)
    }

    pub fn lift_mark(&self, _: Person, id: &str) -> Result<GivenAnswer> {
        self.store.write(|db| {
            let missing = || Refusal::NotFound(format!("no mark has the id {id:?}; `rungs wrong --list` shows them"));
            let mark = marks(db)?.into_iter().find(|mark| mark.id == id.trim()).ok_or_else(missing)?;
            self.lift(db, &mark)?;
            Ok(mark)
        })
    }

    /// A person who states the very thing that was marked has changed their mind.
    pub(super) fn lift_marks_on(&self, db: &Transaction<'_>, fact: &Record) -> Result<()> {
        let stated = stems(&fact.statement);
        for mark in marks(db)? {
            let GivenAnswer { wording, answer, path, .. } = &mark;
            let replies_so = fact.asked.as_ref() == Some(wording) && stems(answer) == stems(&fact.text);
            let states_so = !is_yes_or_no(answer)
                && !words::is_negated(&fact.statement)
                && stems(&format!("{wording} {answer}")).is_subset(&stated);
            // An answer that came back would tell an agent what a private fact says.
            if (replies_so || states_so) && (!fact.private || *path == fact.id) {
                self.lift(db, &mark)?;
            }
        }
        Ok(())
    }

    fn lift(&self, db: &Transaction<'_>, mark: &GivenAnswer) -> Result<()> {
        let GivenAnswer { question, wording, answer, path, .. } = mark;
        run(db, "DELETE FROM wrong_answers WHERE wording = ? AND answer = ? AND path = ?", [wording, answer, path])?;
        self.notify(db, Event::MarkLifted { question: Question::new(question)?.text(), answer })
    }

    /// The question whose answer was marked a moment ago, if nobody has given the right one since.
    pub fn awaits_correction(&self, _: Person) -> Result<Option<String>> {
        let rest = "wrong_answers AS mark WHERE at >= ? AND NOT EXISTS (
                        SELECT 1 FROM facts JOIN memories USING (id) WHERE asked = wording AND NOT replaced AND facts.id != path
                    ) ORDER BY at DESC LIMIT 1";
        Ok(self
            .store
            .read(|db| select(db, rest, [Millis(self.now() - TIME_TO_CORRECT)]))?
            .pop()
            .map(|mark| mark.question))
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
        let rest = "answers_given WHERE ?1 IS NULL OR wording = ?1 ORDER BY serial DESC LIMIT 1";
        Ok(self.store.read(|db| select(db, rest, [question.map(Question::wording)]))?.pop())
    }

    pub fn given_answer(&self, id: &str) -> Result<GivenAnswer> {
        let given =
            self.store.read(|db| select(db, "answers_given", []))?.into_iter().find(|given| given.id == id.trim());
        let missing =
            || Refusal::NotFound(format!("no recent answer has the id {id:?}; ask again, or give the question"));
        Ok(given.ok_or_else(missing)?)
    }
}

/// It is a hash and no count, so it says nothing of what others have asked.
pub fn answer_id(wording: &str, answer: &str, path: &str) -> String {
    hex::encode(&Sha256::digest([wording, answer, path].join("\0"))[..6])
}

fn marks(db: &Connection) -> Result<Vec<GivenAnswer>> {
    select(db, "wrong_answers ORDER BY at DESC", [])
}

fn select(db: &Connection, rest: &str, params: impl Params) -> Result<Vec<GivenAnswer>> {
    rows(db, &format!("SELECT coalesce(question, wording), wording, answer, path FROM {rest}"), params, |row| {
        let (question, wording, answer, path): (String, String, String, String) = row.try_into()?;
        Ok(GivenAnswer { id: answer_id(&wording, &answer, &path), question, answer, path, wording })
    })
}

/// The meaningful words of one wording that the other lacks.
fn other_words(ours: &str, theirs: &str) -> Vec<String> {
    let theirs = stems(theirs);
    let is_met = |key: String| theirs.iter().any(|other| *other == key || are_synonyms(other, &key));
    words::split(ours).map(words::fold).filter(|word| !words::is_stop_word(word) && !is_met(words::key(word))).collect()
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
