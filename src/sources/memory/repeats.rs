//! Following a memory's text to everywhere that it has spread, and hiding it there.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::{Connection, Transaction};
use serde::Serialize;
use utoipa::ToSchema;

use super::entry::may_be_a_guess;
use super::event::Event;
use super::fingerprint::Fingerprint;
use super::record::{Door, Kind, Record};
use super::{Memory, index};
use crate::english::text::spaced;
use crate::role::Person;
use crate::store::Millis;
use crate::store::sql::{column, rows, run};

/// Where a memory's words stand besides.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Spread {
    /// Its earlier wordings, and what repeats it. They would be forgotten with it, as would paraphrases.
    pub goes: Vec<Record>,
    /// Other facts that say as much, and an agent's guesses at a private one. They would stay.
    pub stays: Vec<Record>,
}

impl Memory {
    pub fn spread(&self, _: Person, id: &str) -> Result<Spread> {
        self.store.read(|db| {
            let target = self.full_view().event_of(db, id)?;
            let mut goes = self.earlier_wordings(db, &target.id)?;
            let (fingerprint, mut holders) = self.holders(db, &[&goes[..], std::slice::from_ref(&target)].concat())?;
            holders.retain(|holder| fingerprint.is_in(&holder.statement) || !fingerprint.may_be_in(&holder.statement));
            let (mut stays, mut repeats) = stated_and_repeats(db, holders)?;
            stays.extend(repeats.extract_if(.., |repeat| is_guess_at(repeat, &target)));
            goes.extend(repeats);
            goes.retain(|record| record.id != target.id && record.kind != Kind::Episode);
            Ok(Spread { goes, stays })
        })
    }

    /// Hiding a fact hides its earlier wordings and whatever had repeated them; they stay hidden if it is made public.
    /// Gives what agents wrote themselves of a wording that they never saw, which stays as it is.
    pub(super) fn set_privacy(&self, db: &Transaction<'_>, fact: &Record, private: bool) -> Result<Vec<Record>> {
        if !private {
            let update = "UPDATE memories SET private = 0 WHERE private AND id IN (
                              SELECT ?1 UNION SELECT id FROM links JOIN memories USING (id) WHERE source = ?1 AND kind = 'episode')";
            if run(db, update, [&fact.id])? > 0 {
                index::refile(db, &fact.id)?;
            }
            return Ok(Vec::new());
        }
        let mut left = Vec::new();
        for wording in self.earlier_wordings(db, &fact.id)?.iter().chain([fact]) {
            let (guesses, repeats) = self.repeats_of(db, wording)?;
            repeats.iter().chain([wording]).try_for_each(|record| self.hide(db, &record.id))?;
            left.extend(guesses);
        }
        Ok(left)
    }

    /// Hides here, in a backup, the memories that have since been made private in the `current` memory.
    pub fn keep_secrets_of(&self, current: &Self) -> Result<()> {
        let select = "SELECT id FROM memories WHERE private";
        // What cannot be read is being replaced for that very reason.
        let secrets = current.store.read(|db| column(db, select, [])).unwrap_or_default();
        self.store.write(|db| {
            let exposed = self.public_view().records(db, &secrets)?;
            exposed.iter().try_for_each(|record| match record.kind {
                Kind::Fact => self.set_privacy(db, record, true).map(drop),
                _ => self.hide(db, &record.id),
            })
        })
    }

    /// The public memories that give a fact away, other than facts that a person stated: first an agent's own words
    /// on a secret, which must not be touched, and then the rest.
    pub fn repeats_of(&self, db: &Connection, fact: &Record) -> Result<(Vec<Record>, Vec<Record>)> {
        let (_, holders) = self.holders(db, std::slice::from_ref(fact))?;
        let public = stated_and_repeats(db, holders)?.1.into_iter().filter(|repeat| !repeat.private);
        let (mut guesses, repeats): (Vec<_>, _) = public.partition(|repeat| is_guess_at(repeat, fact));
        guesses.retain(|guess| guess.door == Door::Agent);
        Ok((guesses, repeats))
    }

    /// The facts that this one replaced, and those that they did, as far as they have not been restored.
    pub(super) fn earlier_wordings(&self, db: &Connection, id: &str) -> Result<Vec<Record>> {
        let select = "WITH RECURSIVE line (id) AS (
                          SELECT ?1
                          UNION SELECT last.id FROM line JOIN fact_changes AS last ON last.other = line.id
                                WHERE last.step = (SELECT max(step) FROM fact_changes WHERE id = last.id)
                      )
                      SELECT id FROM line WHERE id != ?1";
        self.full_view().select(db, select, [id])
    }

    /// Makes a memory private, with what was made from it.
    pub fn hide(&self, db: &Transaction<'_>, id: &str) -> Result<()> {
        for member in self.with_derived(db, id)? {
            run(db, "UPDATE memories SET private = 1 WHERE id = ?", [&member])?;
            index::refile(db, &member)?;
        }
        Ok(())
    }

    /// A memory and all that was made from it, short of facts. The summaries that drew on them are withdrawn.
    pub(super) fn with_derived(&self, db: &Transaction<'_>, id: &str) -> Result<Vec<String>> {
        let family: Vec<(String, bool, Millis)> = rows(
            db,
            "WITH RECURSIVE family (id) AS (
                 SELECT ?
                 UNION SELECT links.id FROM family JOIN links ON source = family.id
                       WHERE NOT EXISTS (SELECT 1 FROM facts WHERE facts.id = links.id)
             )
             SELECT id, kind = 'episode' AND NOT private, at FROM family JOIN memories USING (id)",
            [id],
            |row| row.try_into(),
        )?;
        for (_, _, at) in family.iter().filter(|(_, is_summarised, _)| *is_summarised) {
            self.notify(db, Event::EpisodeWithdrawn(at.0))?;
        }
        Ok(family.into_iter().map(|(id, ..)| id).collect())
    }

    /// What gives the `targets` away, and the other memories that may hold it.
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
            holders.extend(containing(needle)?.into_iter().filter(|holder| fingerprint.may_be_in(&holder.statement)));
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

/// Whether agents can read `repeat`, may have chosen its words, and cannot read `target`.
pub(super) fn is_guess_at(repeat: &Record, target: &Record) -> bool {
    target.private && !repeat.private && may_be_a_guess(repeat.kind, repeat.door)
}

fn fingerprint_of(record: &Record) -> Fingerprint {
    match record.kind {
        Kind::Fact => Fingerprint::of_fact(&record.statement),
        // These quote other memories, which are not what was asked to be forgotten.
        Kind::Letter | Kind::Lesson | Kind::Summary | Kind::Chapter => Fingerprint::of_wording(&record.text),
        _ => Fingerprint::of_remark(&record.text),
    }
}
