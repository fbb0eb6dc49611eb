//! Following a memory's text to everywhere that it has spread, to erase it or to make it private.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::{Connection, Transaction, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::Memory;
use super::chronicle::Turn;
use super::index::{Query, Shelf};
use super::language::Echo;
use super::language::trace::Trace;
use super::recall::{Reach, best};
use super::record::{Door, Entry, Kind, Record, Side};
use crate::english::text::spaced;
use crate::english::words;
use crate::role::Person;
use crate::store::sql::{column, exists, rows, run};
use crate::store::{Millis, Named, audit};

const GAP: &str = "[forgotten]";

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Forgotten {
    pub id: String,
    /// How many memories were erased or had a sentence taken out, this one among them.
    pub erased: usize,
    /// Other facts that say as much. They are a person's word, so each must be forgotten by itself.
    pub still_in: Vec<String>,
    /// Backups and exports that were made while it was remembered.
    pub copies: Vec<String>,
}

impl Memory {
    /// The memory that `forget` would erase. An episode is a quote, so that is its event.
    pub fn to_forget(&self, _: Person, id: &str) -> Result<Record> {
        self.finish_forgetting()?;
        self.store.read(|db| self.event_of(db, id))
    }

    /// The memories other than facts that are close to `target` in meaning without repeating its words.
    pub fn alike(&self, target: &Record) -> Result<Vec<Record>> {
        let shelves = [Shelf::Statements, Shelf::Talk, Shelf::Journal, Shelf::Notes, Shelf::Lessons];
        let echo = Echo::of(&target.statement);
        let found = self.store.read(|db| {
            let query = Query::like(db, &target.id, &target.statement)?;
            let is_other = |record: &Record| record.id != target.id && !echo.is_in(&record.text);
            best(db, self.full_sight(), &query, Reach { shelves: &shelves, from: 0.45, limit: 20 }, is_other)
        })?;
        Ok(found.into_iter().map(|hit| hit.record).collect())
    }

    /// Erases a memory, what repeats it, its `paraphrases` and what was made from any of them. `elsewhere` is given
    /// each of those, and what gives them away, to erase from other tables in the same transaction.
    pub fn forget(
        &self,
        _: Person,
        target: &Record,
        paraphrases: &[String],
        elsewhere: impl FnOnce(&Transaction<'_>, &[Record], &Trace) -> Result<()>,
    ) -> Result<Forgotten> {
        let sight = self.full_sight();
        let forgotten = self.store.write(|db| {
            let copies = copies_holding(db, target)?;
            let adopted = "SELECT id FROM links JOIN facts USING (id) WHERE source = ? AND origin = 'chronicle'";
            let mut doomed = sight.select(db, adopted, [&target.id])?;
            doomed.push(target.clone());

            let (trace, holders) = self.holders(db, &doomed)?;
            let (facts, repeats) = stated_and_repeats(db, holders)?;
            repeats.iter().try_for_each(|repeat| keep_other_sentences(db, repeat, &trace))?;
            drop_topics(db, &doomed)?;
            doomed.extend(repeats);
            doomed.extend(sight.records(db, paraphrases)?);

            erase_answers(db, &doomed, &trace)?;
            elsewhere(db, &doomed, &trace)?;
            let erased = self.erase(db, &doomed.into_iter().map(|record| record.id).collect())?;
            // The index keeps the first letters of some deleted words until it is rebuilt.
            db.execute_batch("INSERT INTO entry_words (entry_words) VALUES ('rebuild')")?;
            run(db, "INSERT OR IGNORE INTO unscrubbed VALUES (1)", [])?;
            let still_in = facts.into_iter().map(|fact| fact.id).collect();
            Ok(Forgotten { id: target.id.clone(), erased, still_in, copies })
        })?;
        // Another `forget` may clear the mark after a rewrite that came too early for this one.
        self.scrub()
            .context("it is forgotten, but its text may be left in the database's files until the next sleep")?;
        Ok(forgotten)
    }

    /// Rewrites the file if something was forgotten and that has not been done, as after a crash.
    pub(super) fn finish_forgetting(&self) -> Result<()> {
        if self.store.read(|db| exists(db, "SELECT 1 FROM unscrubbed", []))? {
            self.scrub()?;
        }
        Ok(())
    }

    fn scrub(&self) -> Result<()> {
        self.store.scrub()?;
        self.store.write(|db| run(db, "DELETE FROM unscrubbed", []).map(drop))
    }

    /// Deletes memories and what was made from them, and says how many went.
    pub(super) fn erase(&self, db: &Transaction<'_>, ids: &BTreeSet<String>) -> Result<usize> {
        let mut erased = 0;
        for id in ids {
            for member in self.with_derived(db, id)? {
                erased += run(db, "DELETE FROM memories WHERE id = ?", [member])?;
            }
        }
        Ok(erased)
    }

    /// Hides a fact, and whatever had already repeated it.
    pub(super) fn make_private(&self, db: &Transaction<'_>, fact: &Record) -> Result<()> {
        for record in self.repeats_of(db, fact)?.iter().chain([fact]).filter(|record| !record.private) {
            self.hide(db, &record.id)?;
        }
        Ok(())
    }

    /// The memories that give a fact away, other than facts that a person stated.
    pub(super) fn repeats_of(&self, db: &Connection, fact: &Record) -> Result<Vec<Record>> {
        let (_, holders) = self.holders(db, std::slice::from_ref(fact))?;
        Ok(stated_and_repeats(db, holders)?.1)
    }

    /// Makes a memory private, with what was made from it.
    pub(super) fn hide(&self, db: &Transaction<'_>, id: &str) -> Result<()> {
        for member in self.with_derived(db, id)? {
            run(db, "UPDATE memories SET private = 1 WHERE id = ?", [member])?;
        }
        Ok(())
    }

    /// A memory and all that was made from it, short of facts. The summaries that drew on them are withdrawn.
    fn with_derived(&self, db: &Transaction<'_>, id: &str) -> Result<Vec<String>> {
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
            self.withdraw_summaries(db, at.0)?;
        }
        Ok(family.into_iter().map(|(id, ..)| id).collect())
    }

    /// What gives the `targets` away, and the other memories that hold it.
    fn holders(&self, db: &Connection, targets: &[Record]) -> Result<(Trace, Vec<Record>)> {
        let sight = self.full_sight();
        let containing = |needle: &str| {
            let select = "SELECT id FROM memories LEFT JOIN facts USING (id)
                          WHERE instr(lower(text || ' ' || coalesce(statement, '')), ?)";
            sight.select(db, select, [needle])
        };
        let (mut trace, mut holders) = (Trace::default(), Vec::new());
        for target in targets {
            trace.extend(trace_of(target));
            let said_in = "SELECT source FROM links JOIN facts USING (id) WHERE id = ?";
            holders.extend(sight.select(db, said_in, [&target.id])?);
            // A reply may be a bare word, which the assistant repeats with none of the question around it.
            let reply = spaced(&target.text);
            if target.asked.is_some() && ![" yes ", " no "].contains(&reply.as_str()) {
                let select = "SELECT id FROM memories JOIN turns USING (id)
                              WHERE side = 'assistant' AND instr(lower(text), lower(?))";
                let spoken = sight.select(db, select, [target.text.trim_end_matches(['.', '!'])])?;
                holders.extend(spoken.into_iter().filter(|turn| spaced(&turn.text).ends_with(&reply)));
            }
        }
        for needle in trace.needles() {
            holders.extend(containing(needle)?.into_iter().filter(|holder| trace.is_in(&holder.statement)));
        }
        let mut seen: BTreeSet<String> = targets.iter().map(|target| target.id.clone()).collect();
        holders.retain(|holder| seen.insert(holder.id.clone()));
        Ok((trace, holders))
    }

    pub(super) fn note_copy(&self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let insert = "INSERT OR REPLACE INTO copies (path, at) VALUES (?, ?)";
        self.tally(|db| run(db, insert, params![path.to_string_lossy(), Millis(self.now())]).map(drop));
    }
}

/// A fact that a person stated stands by itself. One adopted from the chronicle is an agent's wording of a turn, and
/// goes the way of any other repeat.
fn stated_and_repeats(db: &Connection, holders: Vec<Record>) -> Result<(Vec<Record>, Vec<Record>)> {
    let adopted: Vec<String> = column(db, "SELECT id FROM facts WHERE origin = 'chronicle'", [])?;
    Ok(holders.into_iter().partition(|holder| holder.kind == Kind::Fact && !adopted.contains(&holder.id)))
}

fn trace_of(record: &Record) -> Trace {
    match record.kind {
        Kind::Fact => Trace::of_fact(&record.statement),
        // These quote other memories, which are not what was asked to be forgotten.
        Kind::Letter | Kind::Lesson | Kind::Summary | Kind::Chapter => Trace::of_wording(&record.text),
        _ => Trace::of_remark(&record.text),
    }
}

/// Logs a person's turn again without the sentences that are being forgotten, if it has others. The assistant's turns
/// go whole, since they give a bare answer before its sentence.
fn keep_other_sentences(db: &Transaction<'_>, turn: &Record, trace: &Trace) -> Result<()> {
    let Some(text) = trace.struck_from(&turn.text, GAP).filter(|_| turn.side == Some(Side::Person)) else {
        return Ok(());
    };
    let select = "SELECT door, voice, retired FROM memories JOIN turns USING (id) WHERE id = ?";
    let (Named(door), voice, retired): (Named<Door>, bool, bool) =
        db.query_row(select, [&turn.id], |row| row.try_into())?;
    let conversation = turn.conversation.as_deref().unwrap_or_default();
    let entry = Entry {
        speaker: turn.speaker.clone(),
        conversation: turn.conversation.clone(),
        expires: turn.expires,
        private: turn.private,
        ..Entry::new(Kind::Turn, door, &[&turn.at.as_millisecond().to_string(), conversation], &text, turn.at)
    };
    let id = entry.id.clone();
    Turn { entry, side: Side::Person, voice, feeling: None }.insert(db, None)?;
    run(db, "UPDATE turns SET retired = ? WHERE id = ?", params![retired, id])?;
    let relink = "INSERT OR IGNORE INTO links SELECT id, ? FROM links JOIN facts USING (id) WHERE source = ?";
    run(db, relink, [&id, &turn.id]).map(drop)
}

/// Erases the answers, marks and verdicts that cite one of the `doomed` or give it away.
fn erase_answers(db: &Transaction<'_>, doomed: &[Record], trace: &Trace) -> Result<()> {
    let ids: BTreeSet<&str> = doomed.iter().map(|record| record.id.as_str()).collect();
    audit::erase(db, |text| ids.contains(text) || trace.is_in(text))?;
    for table in ["answers_given", "wrong_answers"] {
        let select = format!("SELECT rowid, path, wording || ' ' || answer FROM {table}");
        for (row, path, text) in rows(db, &select, [], |row| <(i64, String, String)>::try_from(row))? {
            if ids.contains(path.as_str()) || trace.is_in(&text) {
                run(db, &format!("DELETE FROM {table} WHERE rowid = ?"), [row])?;
            }
        }
    }
    Ok(())
}

fn drop_topics(db: &Transaction<'_>, targets: &[Record]) -> Result<()> {
    for word in targets.iter().flat_map(|target| words::split(&target.statement)) {
        run(db, "DELETE FROM curiosity WHERE topic = ?", [words::fold(word)])?;
    }
    Ok(())
}

fn copies_holding(db: &Connection, target: &Record) -> Result<Vec<String>> {
    let select = "SELECT path FROM copies WHERE at >= coalesce((SELECT min(at) FROM fact_changes WHERE id = ?), ?)";
    let mut paths: Vec<String> = column(db, select, params![target.id, Millis(target.at)])?;
    paths.retain(|path| Path::new(path).exists());
    Ok(paths)
}
