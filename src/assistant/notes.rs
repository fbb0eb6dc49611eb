//! The assistant's notes, whose presence rises with use and sinks without it.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Transaction, params};
use schemars::JsonSchema;
use serde::Deserialize;
use utoipa::ToSchema;

use super::rules::days;
use super::rules::fading::{NoteLife, presence};
use super::{Assistant, episodes, working};
use crate::role::Caller;
use crate::sources::memory::entry::{Entry, LONGEST_LINE, LONGEST_TEXT, checked};
use crate::sources::memory::{Door, Kind, Record, View, Written};
use crate::store::Millis;
use crate::store::sql::{rows, run};

/// `SELF.md` shows this many of the latest.
const SELF_NOTES_SHOWN: u32 = 50;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewNote {
    pub text: String,
    /// It seems to matter.
    #[serde(default)]
    pub weighty: bool,
    /// It carries feeling.
    #[serde(default)]
    pub feeling: bool,
    /// The assistant is sure of it. That makes it no more of a fact.
    #[serde(default)]
    pub sure: bool,
}

impl Assistant {
    pub fn note(&self, caller: &Caller, note: &NewNote) -> Result<Written> {
        let NewNote { text, weighty, feeling, sure } = note;
        let entry =
            Entry::new(Kind::Note, Door::of(caller), &[], checked("note", text, LONGEST_TEXT)?, self.memory.now());
        let marks = [weighty, feeling, sure].into_iter().map(|&mark| u32::from(mark)).sum();
        let presence = presence(&NoteLife { marks, ..NoteLife::default() });
        self.memory.write_filed(&entry, |db| {
            let insert = "INSERT INTO notes (id, weighty, feeling, sure, touched, presence) VALUES (?, ?, ?, ?, ?, ?)";
            run(db, insert, params![entry.id, weighty, feeling, sure, Millis(entry.at), presence])?;
            episodes::record_strength(db, &entry.id, presence, "written", entry.at)
        })
    }

    pub fn note_self(&self, caller: &Caller, text: &str) -> Result<Written> {
        let entry =
            Entry::new(Kind::SelfNote, Door::of(caller), &[], checked("note", text, LONGEST_LINE)?, self.memory.now());
        self.memory.write_filed(&entry, |_| Ok(()))
    }

    pub fn self_notes(&self, caller: &Caller) -> Result<Vec<Record>> {
        self.store.read(|db| self_notes(db, self.memory.view(caller)))
    }

    /// The assistant made use of a memory: a note comes back from the archive, and an episode is rehearsed.
    pub fn used(&self, caller: &Caller, id: &str) -> Result<Written> {
        let view = self.memory.view(caller);
        self.store.write(|db| {
            let Record { id, kind, .. } = view.require(db, id)?;
            let now = Millis(view.now);
            match kind {
                Kind::Note => {
                    run(
                        db,
                        "UPDATE notes SET uses = uses + 1, touched = ?, archived = 0 WHERE id = ?",
                        params![now, id],
                    )?;
                    count_usage(db, "notes", 0, 1)?;
                }
                Kind::Turn => count_usage(db, "chronicle", 0, 1)?,
                Kind::Fact => run(db, "UPDATE facts SET uses = uses + 1 WHERE id = ?", [&id]).map(drop)?,
                Kind::Working => working::renew(db, &id, view.now)?,
                _ => {}
            }
            episodes::rehearse(db, &id, view.now)?;
            Ok(Written::new(id, true))
        })
    }

    /// Recomputes the presence of each note outside the archive, and says how many have now gone there.
    pub(super) fn fade_notes(&self, db: &Transaction<'_>, now: Timestamp) -> Result<u32> {
        let select =
            "SELECT id, touched, searches, returns, uses, weighty + feeling + sure FROM notes WHERE NOT archived";
        let notes = rows(db, select, [], |row| {
            let (id, Millis(touched), searches, returns, uses, marks): (String, _, _, _, _, _) = row.try_into()?;
            Ok((id, NoteLife { idle: now.duration_since(touched), searches, returns, uses, marks }))
        })?;
        let mut archived = 0;
        for (id, life) in notes {
            let leaves = life.idle >= days(self.settings.note_idle_days.get());
            run(db, "UPDATE notes SET presence = ?, archived = ? WHERE id = ?", params![presence(&life), leaves, id])?;
            episodes::record_strength(db, &id, presence(&life), if leaves { "archived" } else { "recomputed" }, now)?;
            archived += u32::from(leaves);
        }
        Ok(archived)
    }
}

/// Newest first.
pub(super) fn self_notes(db: &Connection, view: View) -> Result<Vec<Record>> {
    view.select(
        db,
        "SELECT id FROM memories WHERE kind = 'self' AND (NOT private OR ?) ORDER BY at DESC, serial DESC LIMIT ?",
        params![view.private, SELF_NOTES_SHOWN],
    )
}

/// A search found the note. That raises its presence, but only use keeps it out of the archive.
pub(super) fn found(db: &Transaction<'_>, id: &str, now: Timestamp) -> Result<()> {
    const ANOTHER_OCCASION: SignedDuration = SignedDuration::from_hours(12);
    let update =
        "UPDATE notes SET searches = searches + 1, returns = returns + coalesce(found < ?, 0), found = ? WHERE id = ?";
    run(db, update, params![Millis(now - ANOTHER_OCCASION), Millis(now), id]).map(drop)
}

pub(super) fn count_usage(db: &Transaction<'_>, subject: &str, offered: u32, used: u32) -> Result<()> {
    let add = "INSERT INTO usage (subject, offered, used) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET offered = offered + ?2, used = used + ?3";
    run(db, add, params![subject, offered, used]).map(drop)
}
