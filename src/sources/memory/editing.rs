//! A person's changes to what is stored: privacy and expiry, undoing a replacement, and settling a conflict.

use anyhow::Result;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::event::Event;
use super::facts::{Remembered, log_change};
use super::language::expiry;
use super::record::{Kind, Record, Status};
use super::relations::{self, Relation};
use super::{Memory, index};
use crate::refusal::Refusal;
use crate::role::Person;
use crate::store::Named;
use crate::store::sql::{column, run, value};

/// What is not given stays as it is.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FactEdit {
    /// New words. The fact gets a new id, and the old words stay in its history.
    pub text: Option<String>,
    pub private: Option<bool>,
    /// A length of time ("3 days"), a last day ("2030-01-31"), a moment, or "never".
    pub expires: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settlement {
    /// The id of the other side, which is needed only if there are several.
    pub other: Option<String>,
    pub outcome: ConflictOutcome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConflictOutcome {
    /// This one is right, and replaces the other.
    #[default]
    Replaces,
    /// Both hold, and are spoken together.
    Both,
    /// They have nothing to do with each other.
    Unrelated,
}

impl Memory {
    /// Changes a fact's privacy or expiry. A later expiry brings an expired fact back.
    pub fn amend_fact(&self, _: Person, fact: &Record, edit: &FactEdit) -> Result<Remembered> {
        let expires = edit.expires.as_deref().map(|text| expiry::parse(text, &self.clock.local_now())).transpose()?;
        self.store.write(|db| {
            let fact = self.full_view().require(db, &fact.id)?;
            let private = edit.private.unwrap_or(fact.private);
            let amended = self.amend(db, &fact, expires.unwrap_or(fact.expires), private)?;
            let still_public = self.set_privacy(db, &fact, private)?;
            let status = if amended { Status::Stored } else { Status::Unchanged };
            Ok(Remembered { still_public, ..self.remembered(db, &fact.id, status)? })
        })
    }

    /// Makes a replaced fact or an overruled turn evidence again. A fact is then in conflict with what replaced it.
    pub fn restore(&self, _: Person, id: &str) -> Result<Remembered> {
        let view = self.full_view();
        self.store.write(|db| {
            let Record { id, kind, expires, outdated, .. } = view.require(db, id)?;
            if !matches!(kind, Kind::Fact | Kind::Turn) {
                return Err(Refusal::Invalid(format!("{id} is a {}, and only a fact or a turn can be restored", Named(kind))).into());
            }
            if expires.is_some_and(|at| at <= view.now) {
                return Err(Refusal::Invalid(format!("{id} has expired; `rungs memory edit {id} --expires never` gives it more time")).into());
            }
            let revive = "UPDATE turns SET retired = 0 WHERE retired AND (id = ?1 OR id IN (SELECT source FROM links WHERE id = ?1)) RETURNING id";
            column::<String>(db, revive, [&id])?.iter().try_for_each(|turn| index::refile(db, turn))?;
            if run(db, "UPDATE facts SET replaced = 0 WHERE id = ? AND replaced", [&id])? > 0 {
                let successor = "WITH RECURSIVE line (id) AS (
                                     SELECT ?1 UNION SELECT other FROM line JOIN fact_changes AS last USING (id)
                                     WHERE step = (SELECT max(step) FROM fact_changes WHERE id = last.id)
                                 ) SELECT id FROM line JOIN facts USING (id) WHERE NOT replaced AND id != ?1";
                if let Some(successor) = value::<String>(db, successor, [&id])? {
                    let is_later = view.require(db, &successor)?.at >= view.require(db, &id)?.at;
                    let (newer, older) = if is_later { (&successor, &id) } else { (&id, &successor) };
                    relations::relate(db, newer, older, Relation::MayChange)?;
                }
                index::add(db, &id, None)?;
                self.notify(db, Event::Restored(&id))?;
                log_change(db, &id, "restored", None, view.now)?;
            }
            self.remembered(db, &id, if outdated { Status::Stored } else { Status::Unchanged })
        })
    }

    /// Ends a conflict between this statement and another. One that was settled can be settled anew by naming both.
    pub fn settle(&self, _: Person, id: &str, settlement: &Settlement) -> Result<Remembered> {
        let view = self.full_view();
        self.store.write(|db| {
            let own = view.require(db, id)?;
            let mut others = relations::partners(db, view, &own.id, Relation::MayChange)?;
            if let Some(named) = &settlement.other {
                let named = view.require(db, named)?;
                others.extend(relations::partners(db, view, &own.id, Relation::AddsTo)?);
                others.retain(|other| other.id == named.id);
            }
            let other = match &others[..] {
                [other] if own.evidence => other,
                [_, _, ..] if own.evidence => {
                    let ids: Vec<&str> = others.iter().map(|other| other.id.as_str()).collect();
                    return Err(Refusal::Invalid(format!(
                        "{id} has several conflicts; name one of {}",
                        ids.join(", ")
                    ))
                    .into());
                }
                _ => {
                    return Err(Refusal::NotFound(format!(
                        "{id} has no such conflict; `rungs memory conflicts` lists them"
                    ))
                    .into());
                }
            };
            let (pair, both) = ("newer IN (?1, ?2) AND older IN (?1, ?2)", params![own.id, other.id]);
            match settlement.outcome {
                ConflictOutcome::Both => {
                    run(db, &format!("UPDATE relations SET relation = 'adds_to', settled = 1 WHERE {pair}"), both)?
                }
                _ => run(db, &format!("DELETE FROM relations WHERE {pair}"), both)?,
            };
            if settlement.outcome != ConflictOutcome::Replaces {
                return self.remembered(db, &own.id, Status::Stored);
            }
            self.retire(db, other, &own)?;
            let still_public = self.set_privacy(db, &own, own.private)?;
            let replaced = vec![view.require(db, &other.id)?];
            Ok(Remembered { replaced, still_public, ..self.remembered(db, &own.id, Status::Replaced)? })
        })
    }
}
