//! Facts: what a person said is so, with the history of its corrections.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Transaction, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::entry::{Entry, LONGEST_LINE, checked, checked_name, identify, link};
use super::event::Event;
use super::index::{self, Embedding, Query, Shelf};
use super::language::{expiry, personal};
use super::record::{Door, Kind, Page, Record, Status};
use super::relations::{Relation, relate};
use super::view::View;
use super::{Memory, wrong};
use crate::english::pronouns::person;
use crate::english::text::{one_line, stems};
use crate::english::{clause, words};
use crate::refusal::Refusal;
use crate::role::{Caller, Person};
use crate::store::sql::{exists, run};
use crate::store::{Millis, Named};
use crate::understand::Question;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewFact {
    /// One statement, such as "The fuse box is in the garage."
    pub text: String,
    /// Keeps it from agents, voices and language models.
    #[serde(default)]
    pub private: bool,
    /// A length of time ("3 days"), a last day ("2030-01-31") or a moment.
    pub expires: Option<String>,
    /// The id of a fact that this one corrects. Plain corrections are noticed without it.
    pub replaces: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Remembered {
    pub id: String,
    pub status: Status,
    pub private: bool,
    pub expires: Option<Timestamp>,
    pub replaced: Vec<Record>,
    /// Facts that may disagree with this one. Both were kept, for a person to decide.
    pub conflicts: Vec<Record>,
    /// For a private fact: what agents wrote that repeats it. They can still read that; `forget` erases it.
    pub still_public: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    Stated,
    Reply,
    Confirmed,
    /// An agent proposed it, and a person's words in the chronicle entail it.
    Chronicle,
}

/// A checked and embedded statement. Storing it takes a `Person`, or a person's own words.
#[derive(Debug)]
pub struct FactDraft {
    pub(super) entry: Entry,
    pub(super) origin: Origin,
    /// The question that it replies to, as it was asked and as its wording.
    question: Option<String>,
    asked: Option<String>,
    statement: String,
    embedding: Option<Embedding>,
}

/// A statement that came through a person's door and still stands. Only memory makes one.
#[derive(Clone, Debug)]
pub struct Said(Record);

/// What is already known near a draft.
#[derive(Debug, Default)]
pub struct Neighbours {
    pub facts: Vec<Record>,
    pub said: Vec<Said>,
}

/// What a new fact does to its neighbours.
#[derive(Debug, Default)]
pub struct Revision {
    pub replaces: Vec<Record>,
    pub conflicts: Vec<Record>,
    /// Turns that said the same.
    pub sources: Vec<Said>,
    /// Turns that said otherwise, and stop being evidence.
    pub overrules: Vec<Said>,
}

impl Said {
    pub fn record(&self) -> &Record {
        &self.0
    }
}

impl FactDraft {
    pub fn statement(&self) -> &str {
        &self.statement
    }

    pub fn speaker(&self) -> Option<&str> {
        self.entry.speaker.as_deref()
    }

    /// Whether `old` is this very statement in other letter case, or an earlier reply to the same question.
    pub fn supersedes(&self, old: &Record) -> bool {
        let by_another = self.entry.speaker != old.speaker
            && (personal::is_first_person(&old.statement)
                || old.asked.as_deref().is_some_and(personal::is_first_person));
        let same_words = content(&old.statement).to_lowercase() == content(&self.statement).to_lowercase();
        let same_question = self.asked.is_some() && self.asked == old.asked;
        !by_another && (same_question || same_words && old.asked.is_none() && self.asked.is_none())
    }
}

impl Memory {
    pub fn draft_fact(&self, fact: &NewFact, speaker: Option<&str>) -> Result<FactDraft> {
        let expires = fact.expires.as_deref().map(|text| expiry::parse(text, &self.clock.local_now())).transpose()?;
        let mut draft = self.draft(&fact.text, speaker, None, self.now())?;
        draft.entry.private = fact.private;
        draft.entry.expires = expires.or(draft.entry.expires);
        Ok(draft)
    }

    pub fn draft_reply(
        &self,
        asked: &Question,
        reply: &str,
        private: bool,
        expires: Option<Timestamp>,
    ) -> Result<FactDraft> {
        let mut draft = self.draft(reply, None, Some(asked), self.now())?;
        draft.entry.private = private;
        draft.entry.expires = expires.or(draft.entry.expires);
        Ok(draft)
    }

    pub(super) fn draft(
        &self,
        text: &str,
        speaker: Option<&str>,
        asked: Option<&Question>,
        said: Timestamp,
    ) -> Result<FactDraft> {
        let text = one_line(checked("fact", text, LONGEST_LINE)?);
        if !text.contains(char::is_alphanumeric) {
            return Err(Refusal::Invalid("the fact has no words; give a sentence".into()).into());
        }
        let speaker = checked_name("speaker's name", speaker)?;
        let statement = asked.map_or_else(|| text.clone(), |asked| joined(asked, &text));
        let question = asked.map(|asked| asked.asked().to_owned());
        let asked = asked.map(Question::wording);

        // "The key is in the shed" is one fact whoever says it, and "I am 40" is not.
        let about = speaker.as_deref().filter(|_| personal::is_first_person(&text)).unwrap_or_default().to_lowercase();
        let origin = [asked.as_deref().unwrap_or_default(), &about];
        let local = self.clock.local(said);
        let entry = Entry {
            id: identify(Kind::Fact, Door::Person, &origin, &content(&text)),
            speaker,
            expires: expiry::of_question(origin[0], &local).or_else(|| expiry::implied(&text, &local)),
            ..Entry::new(Kind::Fact, Door::Person, &origin, &text, said)
        };
        let embedding = self.embed(&statement);
        let origin = if asked.is_some() { Origin::Reply } else { Origin::Stated };
        Ok(FactDraft { entry, origin, question, asked, statement, embedding })
    }

    /// The current facts and the statements that are most like a draft.
    pub fn neighbours(&self, view: View, draft: &FactDraft) -> Result<Neighbours> {
        const NEAR: f64 = 0.3;
        let query = Query::new(&draft.statement, draft.embedding.clone());
        self.store.read(|db| {
            let mut ids = draft.asked.as_ref().map_or(Ok(Vec::new()), |asked| view.replies_to(db, asked))?;
            let hits = query.search(db, view, &[Shelf::Facts, Shelf::Statements])?;
            let near: Vec<_> = hits.into_iter().filter(|hit| hit.score >= NEAR && !ids.contains(&hit.id)).collect();
            ids.extend(near.into_iter().map(|hit| hit.id));
            let current = view.records(db, &ids)?.into_iter().filter(|near| near.evidence && near.id != draft.entry.id);
            let (facts, said): (Vec<_>, Vec<_>) = current.partition(|near| near.kind == Kind::Fact);
            Ok(Neighbours { facts, said: said.into_iter().map(Said).collect() })
        })
    }

    /// Stores the fact and retires what it corrects, in one transaction.
    pub fn store_fact(&self, _: Person, draft: &FactDraft, revision: Revision) -> Result<Remembered> {
        self.store.write(|db| self.apply(db, draft, revision))
    }

    pub(super) fn apply(&self, db: &Transaction<'_>, draft: &FactDraft, mut revision: Revision) -> Result<Remembered> {
        let (id, view) = (draft.entry.id.as_str(), self.full_view());
        revision.replaces.retain(|old| old.id != id);
        // A correction of a secret is a secret.
        let private = draft.entry.private || revision.replaces.iter().any(|old| old.private);
        let before = view.record(db, id)?;
        let (is_new, was_private) = (before.is_none(), before.as_ref().is_some_and(|stored| stored.private));
        let changed = match before {
            None => insert(db, draft).map(|()| true)?,
            Some(stored) => self.restate(db, draft, &stored, private)?,
        };
        index::add(db, id, draft.embedding.as_ref())?;
        for Said(turn) in &revision.sources {
            came_from(db, id, &turn.id)?;
        }
        for Said(turn) in &revision.overrules {
            run(db, "UPDATE turns SET retired = 1 WHERE id = ?", [&turn.id])?;
        }
        let stored = view.require(db, id)?;
        let mut replaced = Vec::new();
        for old in &revision.replaces {
            if self.retire(db, &old.id, id)? {
                self.notify(db, Event::Corrected { old, new: &stored })?;
                replaced.push(view.require(db, &old.id)?);
            }
        }
        revision.conflicts.iter().try_for_each(|old| relate(db, id, &old.id, Relation::MayChange))?;
        // Agents know the words of a proposal, so what they made of it can be hidden with it.
        let seen = Record { private: is_new && draft.origin != Origin::Confirmed || was_private, ..stored };
        let still_public = if private { self.make_private(db, &seen)? } else { Vec::new() };
        let stored = view.require(db, id)?;
        wrong::lift(db, &stored)?;
        let status = match (replaced.is_empty(), changed) {
            (false, _) => Status::Replaced,
            (true, true) => Status::Stored,
            (true, false) => Status::Unchanged,
        };
        let Record { id, private, expires, .. } = stored;
        Ok(Remembered { id, status, private, expires, replaced, conflicts: revision.conflicts, still_public })
    }

    /// Restores a replaced or expired fact, or amends a current one. Says whether anything changed.
    fn restate(&self, db: &Transaction<'_>, draft: &FactDraft, stored: &Record, private: bool) -> Result<bool> {
        let Entry { id, speaker, at, expires, .. } = &draft.entry;
        if stored.outdated {
            run(db, "UPDATE facts SET replaced = 0, origin = ? WHERE id = ?", params![Named(draft.origin), id])?;
            let update = "UPDATE memories SET speaker = ?, at = ?, expires = ? WHERE id = ?";
            run(db, update, params![speaker, Millis(*at), expires.map(Millis), id])?;
            self.notify(db, Event::Restored(id))?;
            return log_change(db, id, "restored", None, self.now()).map(|()| true);
        }
        let vouched = "UPDATE facts SET origin = ?1 WHERE id = ?2 AND origin = 'chronicle' AND ?1 != 'chronicle'";
        run(db, vouched, params![Named(draft.origin), id])?;
        let expires = expires.or(stored.expires);
        let amended = expires.map(|at| at.as_millisecond()) != stored.expires.map(|at| at.as_millisecond())
            || private && !stored.private;
        if amended {
            run(db, "UPDATE memories SET expires = ? WHERE id = ?", params![expires.map(Millis), id])?;
            log_change(db, id, "amended", None, self.now())?;
        }
        Ok(amended)
    }

    fn retire(&self, db: &Transaction<'_>, old: &str, by: &str) -> Result<bool> {
        if run(db, "UPDATE facts SET replaced = 1 WHERE id = ? AND NOT replaced", [old])? == 0 {
            return Ok(false);
        }
        run(db, "UPDATE turns SET retired = 1 WHERE id IN (SELECT source FROM links WHERE id = ?)", [old])?;
        index::remove(db, old)?;
        log_change(db, old, "replaced", Some(by), self.now())?;
        Ok(true)
    }

    /// A fact that a person names, to correct it.
    pub fn fact(&self, _: Person, id: &str) -> Result<Record> {
        let record = self.store.read(|db| self.full_view().require(db, id))?;
        if record.kind != Kind::Fact {
            return Err(
                Refusal::Invalid(format!("{id} is a {}, and only a fact can be replaced", Named(record.kind))).into()
            );
        }
        Ok(record)
    }

    /// Whether the memory exists for this caller and may be cited now.
    pub fn is_evidence(&self, caller: &Caller, id: &str) -> Result<bool> {
        Ok(self.store.read(|db| self.view(caller).record(db, id))?.is_some_and(|record| record.evidence))
    }

    /// The current facts, newest first.
    pub fn facts(&self, caller: &Caller, page: Page) -> Result<Vec<Record>> {
        let view = self.view(caller);
        let select = "SELECT id FROM memories JOIN facts USING (id)
                      WHERE kind = 'fact' AND NOT replaced AND coalesce(expires > ?, 1) AND (NOT private OR ?)
                      ORDER BY at DESC, serial DESC LIMIT ? OFFSET ?";
        self.store.read(|db| view.select(db, select, params![Millis(view.now), view.private, page.size(), page.offset]))
    }

    /// Whether the word names a person or thing that a current fact is about, of those that the caller may see.
    pub fn knows(&self, caller: &Caller, word: &str) -> Result<bool> {
        let select = "SELECT 1 FROM subjects INDEXED BY subjects_by_privacy WHERE private IN (0, ?) AND word = ?";
        self.store.read(|db| exists(db, select, params![caller.may_see_private(), words::key(word)]))
    }
}

fn insert(db: &Transaction<'_>, draft: &FactDraft) -> Result<()> {
    draft.entry.insert(db)?;
    let insert = "INSERT INTO facts (id, origin, question, asked, statement) VALUES (?, ?, ?, ?, ?)";
    run(db, insert, params![draft.entry.id, Named(draft.origin), draft.question, draft.asked, draft.statement])?;
    log_change(db, &draft.entry.id, "stored", None, draft.entry.at)
}

/// Ties a turn to the fact that it states, so that it stops being evidence when the fact does.
pub(super) fn came_from(db: &Transaction<'_>, fact: &str, turn: &str) -> Result<()> {
    link(db, fact, turn)?;
    let update = "UPDATE memories AS turn SET expires = fact.expires FROM memories AS fact
                  WHERE fact.id = ? AND turn.id = ? AND fact.expires IS NOT NULL AND coalesce(turn.expires > fact.expires, 1)";
    run(db, update, [fact, turn]).map(drop)
}

fn log_change(db: &Transaction<'_>, id: &str, change: &str, other: Option<&str>, at: Timestamp) -> Result<()> {
    let insert = "INSERT INTO fact_changes (id, step, at, change, other)
                  SELECT ?1, count(*), ?2, ?3, ?4 FROM fact_changes WHERE id = ?1";
    run(db, insert, params![id, Millis(at), change, other]).map(drop)
}

/// What makes two statements the same fact. Letter case counts after the first letter, as it does in a password.
fn content(text: &str) -> String {
    words::capitalize(text.trim_end_matches(['.', '!', ' ']))
}

/// A question and its reply as one statement.
pub(super) fn joined(asked: &Question, reply: &str) -> String {
    let subject = stems(asked.text());
    let restates_the_question = 2 * subject.intersection(&stems(reply)).count() > subject.len();
    if restates_the_question && clause::is_clause(reply) {
        return reply.to_owned();
    }
    let answer = person::without_pronoun(reply);
    let answer = match answer.split_once(' ') {
        Some((first, rest)) if words::PREPOSITIONS.has(&words::fold(first)) => format!("{} {rest}", words::fold(first)),
        _ => answer.to_owned(),
    };
    asked.statement(&answer).unwrap_or_else(|| format!("{}? {reply}", asked.text()))
}
