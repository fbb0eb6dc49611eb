//! What is already known near a statement, and what the statement does to it.

use std::collections::HashMap;

use anyhow::Result;
use rusqlite::Connection;

use super::Memory;
use super::draft::FactDraft;
use super::entry::repeats_a_private_fact;
use super::index::{Query, Shelf};
use super::record::{Kind, Record};
use super::view::View;
use crate::role::Person;
use crate::store::sql::column;
use crate::understand::Question;

/// A change may share one word with what it changes, and looking at a neighbour's words costs little.
const NEAR: f64 = 0.15;
/// From this score a private fact may answer a question. A reply that repeats one is kept private whatever it is.
const MAY_ANSWER: f64 = 0.55;

/// A statement that came through a person's door and still stands. Only memory makes one.
#[derive(Clone, Debug)]
pub struct Said(Record);

/// Current facts and statements, the closest first.
#[derive(Debug, Default)]
pub struct Neighbours {
    pub facts: Vec<Record>,
    pub said: Vec<Said>,
    cosines: HashMap<String, f64>,
}

/// What a new statement does to its neighbours.
#[derive(Debug, Default)]
pub struct Revision {
    pub replaces: Vec<Record>,
    pub may_change: Vec<Record>,
    pub adds_to: Vec<Record>,
    /// Turns that said the same.
    pub sources: Vec<Said>,
    /// Turns that said otherwise, and stop being evidence.
    pub overrules: Vec<Said>,
    /// It probably corrects or gives away a private fact.
    pub touches_a_secret: bool,
    /// No model could run, so it must be compared again.
    pub is_provisional: bool,
}

impl Said {
    pub fn record(&self) -> &Record {
        &self.0
    }
}

impl Neighbours {
    pub fn cosine(&self, neighbour: &Record) -> f32 {
        self.cosines.get(&neighbour.id).map_or(0.0, |&cosine| cosine as f32)
    }

    fn find(
        db: &Connection,
        view: View,
        query: &Query,
        mut ids: Vec<String>,
        wanted: impl Fn(&Record) -> bool,
    ) -> Result<Self> {
        let mut hits = query.search(db, view, &[Shelf::Facts, Shelf::Statements])?;
        hits.retain(|hit| hit.score >= NEAR);
        let further: Vec<String> = hits.iter().map(|hit| hit.id.clone()).filter(|id| !ids.contains(id)).collect();
        ids.extend(further);
        let current = view.records(db, &ids)?.into_iter().filter(|near| near.evidence && wanted(near));
        let (facts, said): (Vec<_>, Vec<_>) = current.partition(|near| near.kind == Kind::Fact);
        let cosines = hits.into_iter().map(|hit| (hit.id, hit.similarity)).collect();
        Ok(Self { facts, said: said.into_iter().map(Said).collect(), cosines })
    }
}

impl Memory {
    /// What is most like a draft. A draft that is already a current fact has been set beside it, and has none.
    pub fn neighbours(&self, view: View, draft: &FactDraft) -> Result<Neighbours> {
        let query = Query::new(&draft.statement, draft.embedding.clone());
        self.store.read(|db| {
            if view.record(db, draft.id())?.is_some_and(|stored| stored.evidence) {
                return Ok(Neighbours::default());
            }
            let replies = draft.asked().map_or(Ok(Vec::new()), |asked| view.replies_to(db, &asked))?;
            Neighbours::find(db, view, &query, replies, |_| true)
        })
    }

    /// What is most like a stored statement, and came before it.
    pub fn earlier_neighbours(&self, statement: &Record) -> Result<Neighbours> {
        self.store.read(|db| {
            let query = Query::like(db, &statement.id, &statement.statement)?;
            let select = "SELECT later.id FROM memories AS own JOIN memories AS later USING (at)
                          WHERE own.id = ? AND later.serial >= own.serial";
            let not_before: Vec<String> = column(db, select, [&statement.id])?;
            let is_earlier = |near: &Record| near.at <= statement.at && !not_before.contains(&near.id);
            Neighbours::find(db, self.full_view(), &query, Vec::new(), is_earlier)
        })
    }

    /// The private fact that may answer a question. It runs no model unless a word is shared.
    pub fn private_answer(&self, _: Person, question: &Question) -> Result<Option<Record>> {
        let mut query = Query::new(question.text(), None);
        if !self.store.read(|db| query.shares_a_private_word(db, Shelf::Facts))? {
            return Ok(None);
        }
        query.embedding = self.embed(question.text());
        let view = self.full_view();
        self.store.read(|db| {
            let mut ids = view.replies_to(db, &question.wording())?;
            let hits = query.search(db, view, &[Shelf::Facts])?;
            ids.extend(hits.into_iter().filter(|hit| hit.score >= MAY_ANSWER).map(|hit| hit.id));
            Ok(view.records(db, &ids)?.into_iter().find(|fact| fact.private && fact.evidence))
        })
    }

    /// Whether the text says what a private fact does, or has a code from one.
    pub fn gives_away_a_secret(&self, _: Person, text: &str) -> Result<bool> {
        self.store.read(|db| repeats_a_private_fact(db, text))
    }
}
