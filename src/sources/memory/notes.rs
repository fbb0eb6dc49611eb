//! The assistant's notes, whose presence rises with use and sinks without it.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Transaction, params};
use schemars::JsonSchema;
use serde::Deserialize;
use utoipa::ToSchema;

use super::record::{Door, Entry, Kind, LONGEST_LINE, LONGEST_TEXT, Record, Sight, Written, checked};
use super::rules::days;
use super::rules::fading::{NoteLife, presence};
use super::{Memory, index, sleep};
use crate::role::Caller;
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

impl Memory {
    pub fn note(&self, caller: &Caller, note: &NewNote) -> Result<Written> {
        let NewNote { text, weighty, feeling, sure } = note;
        let entry = Entry::new(Kind::Note, Door::of(caller), &[], checked("note", text, LONGEST_TEXT)?, self.now());
        let marks = [weighty, feeling, sure].into_iter().map(|&mark| u32::from(mark)).sum();
        let presence = presence(&NoteLife { marks, ..NoteLife::default() });
        self.write_filed(&entry, |db| {
            let insert = "INSERT INTO notes (id, weighty, feeling, sure, touched, presence) VALUES (?, ?, ?, ?, ?, ?)";
            run(db, insert, params![entry.id, weighty, feeling, sure, Millis(entry.at), presence])?;
            sleep::record_strength(db, &entry.id, presence, "written", entry.at)
        })
    }

    pub fn note_self(&self, caller: &Caller, text: &str) -> Result<Written> {
        let entry = Entry::new(Kind::SelfNote, Door::of(caller), &[], checked("note", text, LONGEST_LINE)?, self.now());
        self.write_filed(&entry, |_| Ok(()))
    }

    pub fn self_notes(&self, caller: &Caller) -> Result<Vec<Record>> {
        self.store.read(|db| self_notes(db, self.sight(caller)))
    }

    /// Stores and indexes an entry, with the `details` of its kind, unless it is there already.
    pub(super) fn write_filed(
        &self,
        entry: &Entry,
        details: impl FnOnce(&Transaction<'_>) -> Result<()>,
    ) -> Result<Written> {
        let embedding = self.embed(&entry.text);
        self.store.write(|db| {
            let added = entry.insert(db)?;
            if added {
                details(db)?;
                index::add(db, &entry.id, embedding.as_ref())?;
            }
            Ok(Written::new(&entry.id, added))
        })
    }

    /// The assistant made use of a memory: a note comes back from the archive, and an episode is rehearsed.
    pub fn used(&self, caller: &Caller, id: &str) -> Result<Written> {
        let sight = self.sight(caller);
        self.store.write(|db| {
            let Record { id, kind, .. } = sight.require(db, id)?;
            let now = Millis(sight.now);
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
                Kind::Working => super::working::renew(db, &id, sight.now)?,
                _ => {}
            }
            sleep::rehearse(db, &id, sight.now)?;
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
            sleep::record_strength(db, &id, presence(&life), if leaves { "archived" } else { "recomputed" }, now)?;
            archived += u32::from(leaves);
        }
        Ok(archived)
    }
}

/// Newest first.
pub(super) fn self_notes(db: &Connection, sight: Sight) -> Result<Vec<Record>> {
    sight.select(
        db,
        "SELECT id FROM memories WHERE kind = 'self' ORDER BY at DESC, serial DESC LIMIT ?",
        [SELF_NOTES_SHOWN],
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
