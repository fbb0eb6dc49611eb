//! Following a memory's text to everywhere that it has spread, and hiding it there.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::{Connection, Transaction};

use super::Memory;
use super::event::Event;
use super::fingerprint::Fingerprint;
use super::record::{Kind, Record};
use crate::english::text::spaced;
use crate::store::sql::{column, rows, run};
use crate::store::{Millis, Named};

impl Memory {
    /// Hides a fact, and whatever had already repeated it.
    pub(super) fn make_private(&self, db: &Transaction<'_>, fact: &Record) -> Result<()> {
        for record in self.repeats_of(db, fact)?.iter().chain([fact]).filter(|record| !record.private) {
            self.hide(db, &record.id)?;
        }
        Ok(())
    }

    /// The memories that give a fact away, other than facts that a person stated.
    pub fn repeats_of(&self, db: &Connection, fact: &Record) -> Result<Vec<Record>> {
        let (_, holders) = self.holders(db, std::slice::from_ref(fact))?;
        Ok(stated_and_repeats(db, holders)?.1)
    }

    /// Makes a memory private, with what was made from it.
    pub fn hide(&self, db: &Transaction<'_>, id: &str) -> Result<()> {
        for member in self.with_derived(db, id)? {
            run(db, "UPDATE memories SET private = 1 WHERE id = ?", [member])?;
        }
        Ok(())
    }

    /// A memory and all that was made from it, short of facts. The summaries that drew on them are withdrawn.
    pub(super) fn with_derived(&self, db: &Transaction<'_>, id: &str) -> Result<Vec<String>> {
        let family: Vec<(String, Named<Kind>, Millis)> = rows(
            db,
            "WITH RECURSIVE family (id) AS (
                 SELECT ?
                 UNION SELECT links.id FROM family JOIN links ON source = family.id
                       WHERE NOT EXISTS (SELECT 1 FROM facts WHERE facts.id = links.id)
             )
             SELECT id, kind, at FROM family JOIN memories USING (id)",
            [id],
            |row| row.try_into(),
        )?;
        for (_, _, at) in family.iter().filter(|(_, kind, _)| kind.0 == Kind::Episode) {
            self.notify(db, Event::EpisodeWithdrawn(at.0))?;
        }
        Ok(family.into_iter().map(|(id, ..)| id).collect())
    }

    /// What gives the `targets` away, and the other memories that hold it.
    pub(super) fn holders(&self, db: &Connection, targets: &[Record]) -> Result<(Fingerprint, Vec<Record>)> {
        let view = self.full_view();
        let containing = |needle: &str| {
            let select = "SELECT id FROM memories LEFT JOIN facts USING (id)
                          WHERE instr(lower(text || ' ' || coalesce(statement, '')), ?)";
            view.select(db, select, [needle])
        };
        let (mut fingerprint, mut holders) = (Fingerprint::default(), Vec::new());
        for target in targets {
            fingerprint.extend(fingerprint_of(target));
            let said_in = "SELECT source FROM links JOIN facts USING (id) WHERE id = ?";
            holders.extend(view.select(db, said_in, [&target.id])?);
            // A reply may be a bare word, which the assistant repeats with none of the question around it.
            let reply = spaced(&target.text);
            if target.asked.is_some() && ![" yes ", " no "].contains(&reply.as_str()) {
                let select = "SELECT id FROM memories JOIN turns USING (id)
                              WHERE side = 'assistant' AND instr(lower(text), lower(?))";
                let spoken = view.select(db, select, [target.text.trim_end_matches(['.', '!'])])?;
                holders.extend(spoken.into_iter().filter(|turn| spaced(&turn.text).ends_with(&reply)));
            }
        }
        for needle in fingerprint.needles() {
            holders.extend(containing(needle)?.into_iter().filter(|holder| fingerprint.is_in(&holder.statement)));
        }
        let mut seen: BTreeSet<String> = targets.iter().map(|target| target.id.clone()).collect();
        holders.retain(|holder| seen.insert(holder.id.clone()));
        Ok((fingerprint, holders))
    }
}

/// A fact that a person stated stands by itself. One adopted from the chronicle is an agent's wording of a turn, and
/// goes the way of any other repeat.
pub(super) fn stated_and_repeats(db: &Connection, holders: Vec<Record>) -> Result<(Vec<Record>, Vec<Record>)> {
    let adopted: Vec<String> = column(db, "SELECT id FROM facts WHERE origin = 'chronicle'", [])?;
    Ok(holders.into_iter().partition(|holder| holder.kind == Kind::Fact && !adopted.contains(&holder.id)))
}

fn fingerprint_of(record: &Record) -> Fingerprint {
    match record.kind {
        Kind::Fact => Fingerprint::of_fact(&record.statement),
        // These quote other memories, which are not what was asked to be forgotten.
        Kind::Letter | Kind::Lesson | Kind::Summary | Kind::Chapter => Fingerprint::of_wording(&record.text),
        _ => Fingerprint::of_remark(&record.text),
    }
}
