//! The index of words and vectors. It only finds candidates, and all of it can be rebuilt from the memories.

mod embedding;
mod lookback;
mod search;

use std::ops::RangeInclusive;

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};

pub use self::embedding::Embedding;
pub use self::lookback::Lookback;
pub use self::search::Query;
use super::Memory;
use super::language::claim::Claim;
use super::record::Kind;
use crate::store::Named;
use crate::store::sql::{count, rows, run, value};

/// Each shelf is searched by itself, so that a large one neither slows nor crowds out a small one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    Facts = 0,
    /// Turns that were evidence when they were logged.
    Statements = 1,
    Journal = 2,
    /// All other turns.
    Talk = 3,
    Notes = 4,
    Lessons = 5,
    /// Letters, summaries and chapters.
    Writings = 6,
}

impl Shelf {
    pub const ALL: [Self; 7] =
        [Self::Facts, Self::Statements, Self::Journal, Self::Talk, Self::Notes, Self::Lessons, Self::Writings];
    const KEY_BITS: u32 = 40;

    fn keys(self) -> RangeInclusive<i64> {
        let first = (self as i64) << Self::KEY_BITS;
        first..=first + (1 << Self::KEY_BITS) - 1
    }

    fn last_key(self, db: &Connection) -> Result<Option<i64>> {
        value(db, "SELECT key FROM entries WHERE key BETWEEN ? AND ? ORDER BY key DESC", self.keys().into_inner())
    }

    /// An episode has none: it is found through the event that it quotes.
    fn of(kind: Kind, citable: bool) -> Option<Self> {
        match kind {
            Kind::Fact => citable.then_some(Self::Facts),
            Kind::Turn => Some(if citable { Self::Statements } else { Self::Talk }),
            Kind::Journal => Some(Self::Journal),
            Kind::Note | Kind::SelfNote => Some(Self::Notes),
            Kind::Lesson => Some(Self::Lessons),
            Kind::Letter | Kind::Summary | Kind::Chapter => Some(Self::Writings),
            Kind::Proposal | Kind::Working | Kind::Episode => None,
        }
    }
}

/// Files a stored memory on its shelf. Without an embedding it is found by its words until it is given one.
pub fn add(db: &Transaction<'_>, id: &str, embedding: Option<&Embedding>) -> Result<()> {
    let unfiled = rows(
        db,
        "SELECT kind, coalesce(statement, text), speaker, EXISTS (SELECT 1 FROM evidence WHERE evidence.id = ?1)
         FROM memories LEFT JOIN facts USING (id)
         WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM entries WHERE entries.id = ?1)",
        [id],
        |row| <(Named<Kind>, String, Option<String>, bool)>::try_from(row),
    )?;
    let Some((Named(kind), text, speaker, citable)) = unfiled.into_iter().next() else { return Ok(()) };
    let Some(shelf) = Shelf::of(kind, citable) else { return Ok(()) };

    let key = shelf.last_key(db)?.map_or(*shelf.keys().start(), |last| last + 1);
    // "I am allergic to eggs" should be found by the name of whoever said it.
    let searched = match &speaker {
        Some(name) if super::language::personal::is_first_person(&text) => format!("{name}: {text}"),
        _ => text.clone(),
    };
    run(db, "INSERT INTO entries (key, id, text) VALUES (?, ?, ?)", params![key, id, searched])?;
    if let Some(embedding) = embedding {
        attach(db, id, embedding)?;
    }
    if let Some(claim) = (shelf == Shelf::Facts).then(|| Claim::parse(&text, speaker.as_deref())).flatten() {
        for word in claim.subject() {
            run(db, "INSERT INTO subjects (word, id) VALUES (?, ?)", [word.as_str(), id])?;
        }
    }
    Ok(())
}

pub fn remove(db: &Transaction<'_>, id: &str) -> Result<()> {
    run(db, "DELETE FROM entries WHERE id = ?", [id]).map(drop)
}

pub fn attach(db: &Transaction<'_>, id: &str, embedding: &Embedding) -> Result<()> {
    let update = "UPDATE entries SET model = ?, vector = ? WHERE id = ? RETURNING key";
    let Some(key) = value::<i64>(db, update, params![embedding.model(), embedding.bytes(), id])? else { return Ok(()) };
    run(db, "DELETE FROM entry_signs WHERE rowid = ?", [key])?;
    let insert = "INSERT INTO entry_signs (rowid, shelf, signs) VALUES (?, ?, vec_bit(?))";
    run(db, insert, params![key, key >> Shelf::KEY_BITS, embedding.signs()]).map(drop)
}

impl Memory {
    /// Nothing if the model cannot run: what is being written is then kept all the same, and embedded later.
    pub(super) fn embed(&self, text: &str) -> Option<Embedding> {
        match Embedding::of_each(&self.models, &[text]) {
            Ok(mut embeddings) => embeddings.pop(),
            Err(error) => {
                tracing::warn!("memory is using words alone until its model can run: {error:#}");
                None
            }
        }
    }

    /// Embeds up to `most` memories that have no vector, or one from another model. Says how many it did.
    pub fn embed_waiting(&self, most: usize) -> Result<usize> {
        self.embed_waiting_with(most, |texts| Embedding::of_each(&self.models, texts))
    }

    /// With vectors from elsewhere, so that a benchmark need not run the model 100,000 times.
    pub fn embed_waiting_with(&self, most: usize, embed: impl Fn(&[&str]) -> Result<Vec<Embedding>>) -> Result<usize> {
        const BATCH: u32 = 32;
        let model = self.models.embedder_name();
        let mut done = 0;
        while done < most {
            // Two ranges can use the index, and `!=` cannot.
            let select = "SELECT id, text FROM entries WHERE model < ?1 OR model > ?1 LIMIT ?2";
            let waiting: Vec<(String, String)> =
                self.store.read(|db| rows(db, select, params![model, BATCH], |row| row.try_into()))?;
            if waiting.is_empty() {
                break;
            }
            let texts: Vec<&str> = waiting.iter().map(|(_, text)| text.as_str()).collect();
            let embeddings = embed(&texts)?;
            self.store.write_unsynced(|db| {
                waiting.iter().zip(&embeddings).try_for_each(|((id, _), embedding)| attach(db, id, embedding))
            })?;
            done += waiting.len();
        }
        Ok(done)
    }

    pub(super) fn count_waiting(&self, db: &Connection) -> Result<u32> {
        count(db, "SELECT count(*) FROM entries WHERE model < ?1 OR model > ?1", [self.models.embedder_name()])
    }
}
