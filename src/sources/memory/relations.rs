//! Statements that bear on each other and were both kept.

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Memory;
use super::neighbours::Revision;
use super::record::{Page, Record};
use super::view::View;
use crate::role::Caller;
use crate::store::sql::{rows, run};
use crate::store::{Millis, Named};

/// What a newer statement does to an older one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// The older one may be out of date. It is a conflict until a person settles it.
    MayChange,
    /// Both hold, and either alone is half an answer.
    AddsTo,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Linked {
    #[serde(flatten)]
    pub record: Record,
    pub relation: Relation,
}

/// The current facts and statements that must be heard with one. Each list has the newest first.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Related {
    /// Those that may change it or add to it, and those that may change one of these in turn.
    pub later: Vec<Linked>,
    /// Those that it may change, or adds to.
    pub earlier: Vec<Linked>,
}

/// Two statements that may disagree, one of them at least a fact.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Conflict {
    pub newer: Record,
    pub older: Record,
}

impl Memory {
    /// What bears on a fact or a statement of the chronicle, as far as the caller may see.
    pub fn related(&self, caller: &Caller, id: &str) -> Result<Related> {
        self.store.read(|db| related(db, self.view(caller), id))
    }

    /// Those that no person has settled, newest first.
    pub fn conflicts(&self, caller: &Caller, page: Page) -> Result<Vec<Conflict>> {
        let view = self.view(caller);
        let select = "SELECT newer, older FROM relations JOIN memories AS a ON a.id = newer JOIN memories AS b ON b.id = older
                      WHERE relation = 'may_change' AND 'fact' IN (a.kind, b.kind) AND (NOT a.private AND NOT b.private OR ?1)
                        AND EXISTS (SELECT 1 FROM evidence WHERE id = newer AND coalesce(expires > ?2, 1))
                        AND EXISTS (SELECT 1 FROM evidence WHERE id = older AND coalesce(expires > ?2, 1))
                      ORDER BY a.at DESC, a.serial DESC, b.serial DESC LIMIT ?3 OFFSET ?4";
        self.store.read(|db| {
            let wanted = params![view.private, Millis(view.now), page.size(), page.offset];
            let pairs = rows(db, select, wanted, |row| <(String, String)>::try_from(row))?;
            pairs
                .iter()
                .map(|(newer, older)| Ok(Conflict { newer: view.require(db, newer)?, older: view.require(db, older)? }))
                .collect()
        })
    }

    /// Statements that have yet to be set beside earlier ones, oldest first; or just the one with this id.
    pub fn uncompared(&self, only: Option<&str>, most: u32) -> Result<Vec<Record>> {
        let select = "SELECT id FROM uncompared WHERE ?1 IS NULL OR id = ?1 ORDER BY rowid LIMIT ?2";
        self.store.read(|db| self.full_view().select(db, select, params![only, most]))
    }

    /// Links a stored statement to its neighbours. Only a person's new fact replaces anything, so this never does.
    pub fn link(&self, statement: &Record, mut revision: Revision) -> Result<()> {
        revision.may_change.append(&mut revision.replaces);
        revision.may_change.extend(revision.overrules.iter().map(|turn| turn.record().clone()));
        self.store.write(|db| {
            run(db, "DELETE FROM uncompared WHERE id = ?", [&statement.id])?;
            record(db, &statement.id, &revision)
        })
    }
}

pub fn related(db: &Connection, view: View, id: &str) -> Result<Related> {
    let linked = |select: &str, id: &str| -> Result<Vec<Linked>> {
        let mut linked = Vec::new();
        for (other, Named(relation)) in rows(db, select, params![id, view.private], |row| <(String, _)>::try_from(row))?
        {
            linked.extend(
                view.record(db, &other)?.filter(|record| record.evidence).map(|record| Linked { record, relation }),
            );
        }
        Ok(linked)
    };
    let newer = "SELECT newer, relation FROM relations JOIN memories ON id = newer
                 WHERE older = ? AND (NOT private OR ?) ORDER BY serial";
    let older = "SELECT older, relation FROM relations JOIN memories ON id = older
                 WHERE newer = ? AND (NOT private OR ?) ORDER BY serial";
    let (mut later, mut earlier) = (linked(newer, id)?, linked(older, id)?);
    let mut followed = 0;
    while let Some(Linked { record, relation }) = later.get(followed).cloned() {
        for next in linked(newer, &record.id)? {
            let is_new = next.record.id != id && later.iter().all(|known| known.record.id != next.record.id);
            if is_new && next.relation == Relation::MayChange {
                later.push(Linked { relation, ..next });
            }
        }
        followed += 1;
    }
    for list in [&mut later, &mut earlier] {
        list.sort_by_key(|linked| linked.record.at);
        list.reverse();
    }
    Ok(Related { later, earlier })
}

/// The current statements that stand in this relation to one, before it or after it.
pub(super) fn partners(db: &Connection, view: View, id: &str, relation: Relation) -> Result<Vec<Record>> {
    let select = "SELECT iif(newer = ?1, older, newer) FROM relations WHERE (newer = ?1 OR older = ?1) AND relation = ?2 ORDER BY rowid";
    Ok(view.select(db, select, params![id, Named(relation)])?.into_iter().filter(|partner| partner.evidence).collect())
}

pub(super) fn record(db: &Transaction<'_>, id: &str, revision: &Revision) -> Result<()> {
    revision.may_change.iter().try_for_each(|old| relate(db, id, &old.id, Relation::MayChange))?;
    revision.adds_to.iter().try_for_each(|old| relate(db, id, &old.id, Relation::AddsTo))?;
    if revision.is_provisional {
        compare_later(db, id)?;
    }
    Ok(())
}

pub fn compare_later(db: &Transaction<'_>, id: &str) -> Result<()> {
    run(db, "INSERT OR IGNORE INTO uncompared SELECT id FROM evidence WHERE id = ?", [id]).map(drop)
}

/// What bore on a fact bears on the one that replaces it.
pub(super) fn hand_on(db: &Transaction<'_>, view: View, old: &Record, new: &Record) -> Result<()> {
    for relation in [Relation::MayChange, Relation::AddsTo] {
        for other in partners(db, view, &old.id, relation)? {
            let (newer, older) = if other.at > new.at { (&other, new) } else { (new, &other) };
            relate(db, &newer.id, &older.id, relation)?;
        }
    }
    Ok(())
}

/// What a person has settled about the two stays so.
pub(super) fn relate(db: &Transaction<'_>, newer: &str, older: &str, relation: Relation) -> Result<()> {
    run(db, "DELETE FROM relations WHERE newer = ?2 AND older = ?1 AND NOT settled", [newer, older])?;
    let insert = "INSERT OR IGNORE INTO relations (newer, older, relation)
                  SELECT newer.id, older.id, ?3 FROM memories AS newer, memories AS older
                  WHERE newer.id = ?1 AND older.id = ?2 AND ?1 != ?2
                    AND NOT EXISTS (SELECT 1 FROM relations WHERE newer = ?2 AND older = ?1)";
    run(db, insert, params![newer, older, Named(relation)]).map(drop)
}
