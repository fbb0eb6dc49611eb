//! Statements that bear on each other and were both kept.

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Memory;
use super::record::Record;
use super::view::View;
use crate::role::Caller;
use crate::store::Named;
use crate::store::sql::{rows, run};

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

impl Memory {
    /// What bears on a fact or a statement of the chronicle, as far as the caller may see.
    pub fn related(&self, caller: &Caller, id: &str) -> Result<Related> {
        self.store.read(|db| related(db, self.view(caller), id))
    }
}

pub(super) fn related(db: &Connection, view: View, id: &str) -> Result<Related> {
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

/// What a person has settled about the two stays so.
pub(super) fn relate(db: &Transaction<'_>, newer: &str, older: &str, relation: Relation) -> Result<()> {
    run(db, "DELETE FROM relations WHERE newer = ?2 AND older = ?1 AND NOT settled", [newer, older])?;
    let insert = "INSERT OR IGNORE INTO relations (newer, older, relation)
                  SELECT newer.id, older.id, ?3 FROM memories AS newer, memories AS older
                  WHERE newer.id = ?1 AND older.id = ?2 AND ?1 != ?2
                    AND NOT EXISTS (SELECT 1 FROM relations WHERE newer = ?2 AND older = ?1)";
    run(db, insert, params![newer, older, Named(relation)]).map(drop)
}
