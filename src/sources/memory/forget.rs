//! Erasing a memory from everywhere that it has spread.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::{Connection, Transaction, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::Memory;
use super::chronicle::Turn;
use super::entry::Entry;
use super::event::Event;
use super::fingerprint::Fingerprint;
use super::index::{Query, Shelf};
use super::language::Echo;
use super::recall::{SearchLimits, best};
use super::record::{Door, Kind, Record, Side};
use super::repeats::{is_guess_at, stated_and_repeats};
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
    /// What was left though it may give it away: texts that only share its number, and an agent's own words on a
    /// private fact, whose vanishing would confirm a guess.
    pub left: Vec<Record>,
    /// Backups and exports that were made while it was remembered.
    pub copies: Vec<String>,
    /// How many of the backups that Rungs made by itself it was erased from. One that could not be opened is deleted.
    pub backups: usize,
}

/// What is to be forgotten, as it is known here. A backup may hold only some of it.
pub struct Erasure {
    pub target: Record,
    earlier_wordings: Vec<Record>,
    /// The ids of the memories that say as much in other words.
    pub paraphrases: Vec<String>,
}

impl Memory {
    /// The memory that `forget` would erase. An episode is a quote, so that is its event.
    pub fn to_forget(&self, _: Person, id: &str) -> Result<Erasure> {
        self.finish_forgetting()?;
        self.store.read(|db| {
            let target = self.full_view().event_of(db, id)?;
            Ok(Erasure { earlier_wordings: self.earlier_wordings(db, &target.id)?, target, paraphrases: Vec::new() })
        })
    }

    /// The memories other than facts that are close to `target` in meaning without repeating its words.
    pub fn alike(&self, target: &Record) -> Result<Vec<Record>> {
        let shelves = [Shelf::Statements, Shelf::Talk, Shelf::Journal, Shelf::Notes, Shelf::Lessons];
        let echo = Echo::of(&target.statement);
        let found = self.store.read(|db| {
            let query = Query::like(db, &target.id, &target.statement)?;
            let is_other =
                |record: &Record| record.id != target.id && !echo.is_in(&record.text) && !is_guess_at(record, target);
            best(db, self.full_view(), &query, SearchLimits { shelves: &shelves, from: 0.45, limit: 20 }, is_other)
        })?;
        Ok(found.into_iter().map(|hit| hit.record).collect())
    }

    /// Erases a memory with its earlier wordings, what repeats them, its paraphrases and what was made from any of
    /// them. `elsewhere` is given each of those, and what gives them away, to erase from other tables in the same transaction.
    pub fn forget(
        &self,
        _: Person,
        Erasure { target, earlier_wordings, paraphrases }: &Erasure,
        elsewhere: impl FnOnce(&Transaction<'_>, &[Record], &Fingerprint) -> Result<()>,
    ) -> Result<Forgotten> {
        let view = self.full_view();
        let forgotten = self.store.write(|db| {
            let adopted = "SELECT id FROM links JOIN facts USING (id) WHERE source = ? AND origin = 'chronicle'";
            let mut doomed = view.select(db, adopted, [&target.id])?;
            doomed.extend_from_slice(earlier_wordings);
            doomed.push(target.clone());
            let copies = copies_holding(db, &doomed)?;

            let (fingerprint, holders) = self.holders(db, &doomed)?;
            let shares_a_number =
                |holder: &Record| fingerprint.may_be_in(&holder.statement) && !fingerprint.is_in(&holder.statement);
            let (mut left, holders): (Vec<_>, _) =
                holders.into_iter().partition(|holder| shares_a_number(holder) || is_guess_at(holder, target));
            left.retain(|record| record.door != Door::Rungs);
            let (facts, repeats) = stated_and_repeats(db, holders)?;
            repeats.iter().try_for_each(|repeat| keep_other_sentences(db, repeat, &fingerprint))?;
            doomed.iter().try_for_each(|record| self.notify(db, Event::Forgetting(record)))?;
            doomed.extend(repeats);
            doomed.extend(view.records(db, paraphrases)?);

            erase_answers(db, &doomed, &fingerprint)?;
            elsewhere(db, &doomed, &fingerprint)?;
            let erased = self.erase(db, &doomed.into_iter().map(|record| record.id).collect())?;
            // The index keeps the first letters of some deleted words until it is rebuilt.
            db.execute_batch("INSERT INTO entry_words (entry_words) VALUES ('rebuild')")?;
            run(db, "INSERT OR IGNORE INTO unscrubbed VALUES (1)", [])?;
            let still_in = facts.into_iter().map(|fact| fact.id).collect();
            Ok(Forgotten { id: target.id.clone(), erased, still_in, left, copies, backups: 0 })
        })?;
        // Another `forget` may clear the mark after a rewrite that came too early for this one.
        self.scrub()
            .context("it is forgotten, but its text may be left in the database's files until the next sleep")?;
        Ok(forgotten)
    }

    /// Rewrites the file if something was forgotten and that has not been done, as after a crash.
    pub fn finish_forgetting(&self) -> Result<()> {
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
    pub fn erase(&self, db: &Transaction<'_>, ids: &BTreeSet<String>) -> Result<usize> {
        let mut erased = 0;
        for id in ids {
            for member in self.with_derived(db, id)? {
                erased += run(db, "DELETE FROM memories WHERE id = ?", [member])?;
            }
        }
        Ok(erased)
    }

    /// Records a backup or an export, so that `forget` can say which still hold a text.
    pub fn note_copy(&self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let insert = "INSERT OR REPLACE INTO copies (path, at) VALUES (?, ?)";
        self.write_counters(|db| run(db, insert, params![path.to_string_lossy(), Millis(self.now())]).map(drop));
    }
}

/// Logs a person's turn again without the sentences that are being forgotten, if it has others. The assistant's turns
/// go whole, since they give a bare answer before its sentence.
fn keep_other_sentences(db: &Transaction<'_>, turn: &Record, fingerprint: &Fingerprint) -> Result<()> {
    let Some(text) = fingerprint.struck_from(&turn.text, GAP).filter(|_| turn.side == Some(Side::Person)) else {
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
fn erase_answers(db: &Transaction<'_>, doomed: &[Record], fingerprint: &Fingerprint) -> Result<()> {
    let ids: BTreeSet<&str> = doomed.iter().map(|record| record.id.as_str()).collect();
    audit::erase(db, |text| ids.contains(text) || fingerprint.is_in(text))?;
    for table in ["answers_given", "wrong_answers"] {
        let select = format!("SELECT rowid, path, wording || ' ' || answer FROM {table}");
        for (row, path, text) in rows(db, &select, [], |row| <(i64, String, String)>::try_from(row))? {
            if ids.contains(path.as_str()) || fingerprint.is_in(&text) {
                run(db, &format!("DELETE FROM {table} WHERE rowid = ?"), [row])?;
            }
        }
    }
    Ok(())
}

fn copies_holding(db: &Connection, doomed: &[Record]) -> Result<Vec<String>> {
    let select = "SELECT path FROM copies WHERE at >= coalesce((SELECT min(at) FROM fact_changes WHERE id = ?), ?)";
    let mut paths = BTreeSet::<String>::new();
    for record in doomed {
        paths.extend(column(db, select, params![record.id, Millis(record.at)])?);
    }
    Ok(paths.into_iter().filter(|path| Path::new(path).exists()).collect())
}
