//! Lessons: "when this happens, don't do that", mined from mistakes or written by the assistant.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, Transaction, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Assistant, rules};
use crate::english::text::{one_line, shorten};
use crate::role::Caller;
use crate::sources::memory::entry::{Entry, LONGEST_LINE, checked, link};
use crate::sources::memory::index::{self, Query, Shelf};
use crate::sources::memory::recall::{SearchLimits, best};
use crate::sources::memory::{Door, Kind, Record, View, Written};
use crate::store::Millis;
use crate::store::sql::{column, rows, run};

const A_CONVERSATION: usize = 2;
const RELEVANT: f64 = 0.4;
const QUOTED_CHARACTERS: usize = 300;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewLesson {
    /// The situation, such as "someone asks about the oven".
    pub when: String,
    /// What not to do, such as "assume that it is gas".
    pub avoid: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Lesson {
    pub id: String,
    pub text: String,
    /// It came from a person's correction or mark, not from the assistant.
    pub mined: bool,
    pub firings: u32,
}

impl Assistant {
    pub fn lesson(&self, caller: &Caller, lesson: &NewLesson) -> Result<Written> {
        let when = one_line(checked("situation", &lesson.when, LONGEST_LINE)?);
        let avoid = one_line(checked("thing to avoid", &lesson.avoid, LONGEST_LINE)?);
        let text = format!("When {}, don't {}.", when.trim_end_matches([',', '.']), avoid.trim_end_matches('.'));
        let entry = Entry::new(Kind::Lesson, Door::of(caller), &[], &text, self.memory.now());
        self.memory.write_filed(&entry, |db| start(db, &entry))
    }

    /// Most recently learnt or fired first.
    pub fn lessons(&self, caller: &Caller) -> Result<Vec<Lesson>> {
        let select = "SELECT id, text, door = 'rungs', firings FROM lessons JOIN memories USING (id)
                      WHERE NOT private OR ? ORDER BY touched DESC, serial DESC";
        self.store.read(|db| {
            rows(db, select, [caller.may_see_private()], |row| {
                let (id, text, mined, firings) = row.try_into()?;
                Ok(Lesson { id, text, mined, firings })
            })
        })
    }

    /// Says how many went, private ones aside. The mark or the fact that a lesson was mined from stays.
    pub(super) fn prune_lessons(&self, db: &Transaction<'_>, now: Timestamp) -> Result<u32> {
        let idle_since = Millis(now - rules::days(self.settings.lesson_idle_days.get()));
        let prune = "DELETE FROM memories WHERE id IN (SELECT id FROM lessons WHERE touched <= ?) RETURNING private";
        Ok(column::<bool>(db, prune, [idle_since])?.into_iter().filter(|private| !private).count() as u32)
    }
}

pub(super) fn mine_correction(db: &Transaction<'_>, old: &Record, new: &Record, now: Timestamp) -> Result<()> {
    // If `new` was itself corrected once, the lesson from then is now the wrong way round.
    drop_mined_from(db, &old.id)?;
    drop_mined_from(db, &new.id)?;
    let [was, is] = [old, new].map(|fact| shorten(&fact.statement, QUOTED_CHARACTERS));
    mine(db, &format!("When this comes up, don't say “{was}” A person corrected it to “{is}”"), &[old, new], now)
}

pub(super) fn drop_mined_from(db: &Transaction<'_>, fact: &str) -> Result<()> {
    run(db, "DELETE FROM memories WHERE kind = 'lesson' AND id IN (SELECT id FROM links WHERE source = ?)", [fact])
        .map(drop)
}

pub(super) fn mine_wrong_answer(
    db: &Transaction<'_>,
    question: &str,
    answer: &str,
    source: Option<&Record>,
    now: Timestamp,
) -> Result<()> {
    mine(db, &on_wrong_answer(question, answer), source.as_slice(), now)
}

pub(super) fn drop_wrong_answer(db: &Transaction<'_>, question: &str, answer: &str) -> Result<()> {
    let delete = "DELETE FROM memories WHERE kind = 'lesson' AND door = 'rungs' AND text = ?";
    run(db, delete, [on_wrong_answer(question, answer)]).map(drop)
}

fn on_wrong_answer(question: &str, answer: &str) -> String {
    let [question, answer] = [question, answer].map(|text| shorten(text, QUOTED_CHARACTERS));
    format!("When asked “{question}”, don't answer “{answer}”. A person marked that wrong.")
}

fn mine(db: &Transaction<'_>, text: &str, sources: &[&Record], now: Timestamp) -> Result<()> {
    let private = sources.iter().any(|source| source.private);
    let entry = Entry { private, ..Entry::new(Kind::Lesson, Door::Rungs, &[], text, now) };
    if entry.insert(db)? {
        start(db, &entry)?;
        sources.iter().try_for_each(|source| link(db, &entry.id, &source.id))?;
        index::add(db, &entry.id, None)?;
    }
    Ok(())
}

fn start(db: &Transaction<'_>, entry: &Entry) -> Result<()> {
    run(db, "INSERT INTO lessons (id, touched) VALUES (?, ?)", params![entry.id, Millis(entry.at)]).map(drop)
}

/// The lessons that fit a message, such that its whole conversation meets no more than two.
pub(super) fn relevant(db: &Connection, view: View, query: &Query, conversation: Option<&str>) -> Result<Vec<Record>> {
    let fired: Vec<String> = column(db, "SELECT id FROM lesson_firings WHERE conversation = ?", [conversation])?;
    let mut room = A_CONVERSATION.saturating_sub(fired.len());
    let admitted = |lesson: &Record| {
        let is_new = !fired.contains(&lesson.id);
        let fits = !is_new || room > 0;
        room -= usize::from(is_new && fits);
        fits
    };
    let found = best(
        db,
        view,
        query,
        SearchLimits { shelves: &[Shelf::Lessons], from: RELEVANT, limit: A_CONVERSATION },
        admitted,
    )?;
    Ok(found.into_iter().map(|lesson| lesson.record).collect())
}

/// A lesson fires once in a conversation, however many turns it is shown in.
pub(super) fn fire(db: &Transaction<'_>, id: &str, conversation: Option<&str>, now: Timestamp) -> Result<()> {
    let record = "INSERT OR IGNORE INTO lesson_firings (conversation, id) SELECT ?, id FROM lessons WHERE id = ?";
    let is_first = conversation.is_none() || run(db, record, params![conversation, id])? > 0;
    run(db, "UPDATE lessons SET firings = firings + ?, touched = ? WHERE id = ?", params![is_first, Millis(now), id])
        .map(drop)
}
