//! Facts: what a person said is so, with the history of its corrections.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Transaction, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::draft::{FactDraft, Origin};
use super::entry::{Entry, link};
use super::event::Event;
use super::neighbours::{Revision, Said};
use super::record::{Kind, Page, Record, Status};
use super::relations::{self, Relation};
use super::{Memory, index};
use crate::english::words;
use crate::refusal::Refusal;
use crate::role::{Caller, Person};
use crate::store::sql::{exists, run};
use crate::store::{Millis, Named};
use crate::understand::Question;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Remembered {
    pub id: String,
    pub status: Status,
    pub private: bool,
    pub expires: Option<Timestamp>,
    /// The question that it answers.
    pub asked: Option<String>,
    pub replaced: Vec<Record>,
    /// What may disagree with it. Both are kept and spoken, until a person settles it.
    pub conflicts: Vec<Record>,
    /// What holds beside it, and is spoken with it.
    pub adds_to: Vec<Record>,
    /// For a private fact: what agents wrote that repeats it. They can still read that; `forget` erases it.
    pub still_public: Vec<Record>,
}

impl Memory {
    /// Stores the fact, retires what it corrects and links it to what it may, in one transaction.
    pub fn store_fact(&self, _: Person, draft: &FactDraft, revision: Revision) -> Result<Remembered> {
        self.store.write(|db| self.apply(db, draft, revision))
    }

    pub(super) fn apply(&self, db: &Transaction<'_>, draft: &FactDraft, mut revision: Revision) -> Result<Remembered> {
        let (id, view) = (draft.id(), self.full_view());
        revision.replaces.retain(|old| old.id != id);
        let before = view.record(db, id)?;
        let was_private = before.as_ref().is_some_and(|stored| stored.private);
        // A correction of a secret is a secret.
        let private = draft
            .private
            .unwrap_or(was_private || revision.touches_a_secret || revision.replaces.iter().any(|old| old.private));
        let changed = match &before {
            None => insert(db, draft).map(|()| true)?,
            Some(stored) if stored.outdated => self.bring_back(db, draft).map(|()| true)?,
            Some(stored) => self.restate(db, draft, stored, private)?,
        };
        index::add(db, id, draft.embedding.as_ref())?;
        revision.sources.iter().try_for_each(|turn| came_from(db, id, &turn.record().id))?;
        relations::record(db, id, &revision)?;

        let stored = view.require(db, id)?;
        let mut replaced = Vec::new();
        for old in revision.replaces.iter().chain(revision.overrules.iter().map(Said::record)) {
            if self.retire(db, old, &stored)? && old.kind == Kind::Fact {
                replaced.push(old.id.clone());
            }
        }
        // Agents know the words of a proposal, so what they made of it can be hidden with it.
        let is_unseen = was_private || before.is_none() && draft.origin != Origin::Confirmed;
        let still_public = self.set_privacy(db, &Record { private: is_unseen, ..stored }, private)?;
        self.lift_marks_on(db, &view.require(db, id)?)?;
        let status = match (replaced.is_empty(), changed) {
            (false, _) => Status::Replaced,
            (true, true) => Status::Stored,
            (true, false) => Status::Unchanged,
        };
        Ok(Remembered { replaced: view.records(db, &replaced)?, still_public, ..self.remembered(db, id, status)? })
    }

    /// How a fact stands now.
    pub(super) fn remembered(&self, db: &Transaction<'_>, id: &str, status: Status) -> Result<Remembered> {
        let Record { id, private, expires, asked, .. } = self.full_view().require(db, id)?;
        let [conflicts, adds_to] = [Relation::MayChange, Relation::AddsTo]
            .map(|relation| relations::partners(db, self.full_view(), &id, relation));
        let (conflicts, adds_to) = (conflicts?, adds_to?);
        Ok(Remembered {
            id,
            status,
            private,
            expires,
            asked,
            replaced: Vec::new(),
            conflicts,
            adds_to,
            still_public: Vec::new(),
        })
    }

    /// A replaced or expired fact has been stated again.
    fn bring_back(&self, db: &Transaction<'_>, draft: &FactDraft) -> Result<()> {
        let Entry { id, speaker, at, expires, .. } = &draft.entry;
        run(db, "UPDATE facts SET replaced = 0, origin = ? WHERE id = ?", params![Named(draft.origin), id])?;
        let update = "UPDATE memories SET speaker = ?, at = ?, expires = ? WHERE id = ?";
        run(db, update, params![speaker, Millis(*at), expires.map(Millis), id])?;
        run(db, "DELETE FROM relations WHERE older = ?", [id])?;
        self.notify(db, Event::Restored(id))?;
        log_change(db, id, "restored", None, self.now())
    }

    /// A current fact has been stated again. Says whether that changes its expiry or its privacy.
    fn restate(&self, db: &Transaction<'_>, draft: &FactDraft, stored: &Record, private: bool) -> Result<bool> {
        let vouched = "UPDATE facts SET origin = ?1 WHERE id = ?2 AND origin = 'chronicle' AND ?1 != 'chronicle'";
        run(db, vouched, params![Named(draft.origin), stored.id])?;
        let expires = if draft.has_own_expiry { draft.entry.expires } else { draft.entry.expires.or(stored.expires) };
        self.amend(db, stored, expires, private)
    }

    /// Gives a fact and the turns that state it this expiry, and says whether that or `private` is news.
    pub(super) fn amend(
        &self,
        db: &Transaction<'_>,
        fact: &Record,
        expires: Option<Timestamp>,
        private: bool,
    ) -> Result<bool> {
        let update = "UPDATE memories SET expires = ?2
                      WHERE expires IS NOT ?2 AND (id = ?1 OR id IN (SELECT source FROM links WHERE id = ?1) AND expires IS ?3)";
        let amended = run(db, update, params![fact.id, expires.map(Millis), fact.expires.map(Millis)])? > 0
            || private != fact.private;
        // A replaced fact's last change must stay the one that replaced it.
        if amended && exists(db, "SELECT 1 FROM facts WHERE id = ? AND NOT replaced", [&fact.id])? {
            log_change(db, &fact.id, "amended", None, self.now())?;
        }
        Ok(amended)
    }

    /// Makes a fact or a turn stop being evidence, in favour of `by`. Says whether it still was.
    pub(super) fn retire(&self, db: &Transaction<'_>, old: &Record, by: &Record) -> Result<bool> {
        if old.kind == Kind::Turn {
            return Ok(run(db, "UPDATE turns SET retired = 1 WHERE id = ? AND NOT retired", [&old.id])? > 0);
        }
        if run(db, "UPDATE facts SET replaced = 1 WHERE id = ? AND NOT replaced", [&old.id])? == 0 {
            return Ok(false);
        }
        run(db, "UPDATE turns SET retired = 1 WHERE id IN (SELECT source FROM links WHERE id = ?)", [&old.id])?;
        index::remove(db, &old.id)?;
        relations::hand_on(db, self.full_view(), old, by)?;
        log_change(db, &old.id, "replaced", Some(by.id.as_str()).filter(|_| by.kind == Kind::Fact), self.now())?;
        self.notify(db, Event::Corrected { old, new: by })?;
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
        self.list_facts(caller, page, true)
    }

    /// The replaced and expired facts, newest first.
    pub fn past_facts(&self, caller: &Caller, page: Page) -> Result<Vec<Record>> {
        self.list_facts(caller, page, false)
    }

    fn list_facts(&self, caller: &Caller, page: Page, current: bool) -> Result<Vec<Record>> {
        let view = self.view(caller);
        let select = "SELECT id FROM memories JOIN facts USING (id)
                      WHERE kind = 'fact' AND (NOT replaced AND coalesce(expires > ?, 1)) = ? AND (NOT private OR ?)
                      ORDER BY at DESC, serial DESC LIMIT ? OFFSET ?";
        self.store.read(|db| {
            view.select(db, select, params![Millis(view.now), current, view.private, page.size(), page.offset])
        })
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
    run(
        db,
        insert,
        params![draft.id(), Named(draft.origin), draft.question().map(Question::asked), draft.asked(), draft.statement],
    )?;
    log_change(db, draft.id(), "stored", None, draft.entry.at)
}

/// Ties a turn to the fact that it states, so that it stops being evidence when the fact does.
pub(super) fn came_from(db: &Transaction<'_>, fact: &str, turn: &str) -> Result<()> {
    link(db, fact, turn)?;
    let update = "UPDATE memories AS turn SET expires = fact.expires FROM memories AS fact
                  WHERE fact.id = ? AND turn.id = ? AND fact.expires IS NOT NULL AND coalesce(turn.expires > fact.expires, 1)";
    run(db, update, [fact, turn]).map(drop)
}

pub(super) fn log_change(
    db: &Transaction<'_>,
    id: &str,
    change: &str,
    other: Option<&str>,
    at: Timestamp,
) -> Result<()> {
    let insert = "INSERT INTO fact_changes (id, step, at, change, other)
                  SELECT ?1, count(*), ?2, ?3, ?4 FROM fact_changes WHERE id = ?1";
    run(db, insert, params![id, Millis(at), change, other]).map(drop)
}
