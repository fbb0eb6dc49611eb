//! The index of words and vectors. It only finds candidates, and all of it can be rebuilt from the memories.

mod embedding;
mod lookback;
mod search;
mod shelf;

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};

pub use self::embedding::Embedding;
pub use self::lookback::Lookback;
pub use self::search::Query;
use self::shelf::Partition;
pub use self::shelf::Shelf;
use super::Memory;
use super::entry::Entry;
use super::record::{Kind, Written};
use super::view::View;
use crate::english::subject;
use crate::store::Named;
use crate::store::sql::{count, exists, rows, run, value};

/// Where and how today's rules file a memory.
struct Filing {
    partition: Partition,
    /// What its words are taken from.
    text: String,
    subjects: BTreeSet<String>,
}

impl Filing {
    fn of(db: &Connection, id: &str) -> Result<Option<Self>> {
        let select = "SELECT kind, coalesce(statement, text), speaker, private,
                             EXISTS (SELECT 1 FROM evidence WHERE evidence.id = ?1)
                      FROM memories LEFT JOIN facts USING (id) WHERE id = ?1";
        let mut found =
            rows(db, select, [id], |row| <(Named<Kind>, String, Option<String>, bool, bool)>::try_from(row))?;
        let Some((Named(kind), text, speaker, private, citable)) = found.pop() else { return Ok(None) };
        let Some(shelf) = Shelf::of(kind, citable) else { return Ok(None) };
        let subjects = if shelf == Shelf::Facts { subject::stems(&text, speaker.as_deref()) } else { BTreeSet::new() };
        // "I am allergic to eggs" should be found by the name of whoever said it.
        let text = match &speaker {
            Some(name) if super::language::personal::is_first_person(&text) => format!("{name}: {text}"),
            _ => text,
        };
        Ok(Some(Self { partition: Partition { shelf, private }, text, subjects }))
    }

    fn insert(&self, db: &Transaction<'_>, id: &str, embedding: Option<&Embedding>) -> Result<()> {
        let key = self.partition.last_key(db)?.map_or(*self.partition.keys().start(), |last| last + 1);
        run(db, "INSERT INTO entries (key, id, text) VALUES (?, ?, ?)", params![key, id, self.text])?;
        embedding.map_or(Ok(()), |embedding| attach(db, id, embedding))?;
        self.insert_subjects(db, id)
    }

    fn insert_subjects(&self, db: &Transaction<'_>, id: &str) -> Result<()> {
        let insert = "INSERT INTO subjects (word, id, private) VALUES (?, ?, ?)";
        self.subjects.iter().try_for_each(|word| run(db, insert, params![word, id, self.partition.private]).map(drop))
    }
}

/// Files a stored memory on its shelf. Without an embedding it is found by its words until it is given one.
pub fn add(db: &Transaction<'_>, id: &str, embedding: Option<&Embedding>) -> Result<()> {
    if exists(db, "SELECT 1 FROM entries WHERE id = ?", [id])? {
        return Ok(());
    }
    Filing::of(db, id)?.map_or(Ok(()), |filing| filing.insert(db, id, embedding))
}

/// Files a memory again after it or the rules have changed. It keeps its vector if its text is the same.
pub fn refile(db: &Transaction<'_>, id: &str) -> Result<()> {
    let mut filed = rows(db, "SELECT model, vector, key, text FROM entries WHERE id = ?", [id], |row| {
        Ok((Embedding::stored(row)?, row.get::<_, i64>(2)?, row.get::<_, String>(3)?))
    })?;
    let Some((embedding, key, text)) = filed.pop() else { return Ok(()) };
    let Some(filing) = Filing::of(db, id)? else { return remove(db, id) };
    if filing.text == text && filing.partition.keys().contains(&key) {
        run(db, "DELETE FROM subjects WHERE id = ?", [id])?;
        return filing.insert_subjects(db, id);
    }
    remove(db, id)?;
    filing.insert(db, id, embedding.as_ref().filter(|_| filing.text == text))
}

pub fn remove(db: &Transaction<'_>, id: &str) -> Result<()> {
    run(db, "DELETE FROM entries WHERE id = ?", [id]).map(drop)
}

pub fn attach(db: &Transaction<'_>, id: &str, embedding: &Embedding) -> Result<()> {
    let update = "UPDATE entries SET model = ?, vector = ? WHERE id = ? RETURNING key";
    let Some(key) = value::<i64>(db, update, params![embedding.model(), embedding.bytes(), id])? else { return Ok(()) };
    run(db, "DELETE FROM entry_signs WHERE rowid = ?", [key])?;
    let insert = "INSERT INTO entry_signs (rowid, shelf, signs) VALUES (?, ?, vec_bit(?))";
    run(db, insert, params![key, key >> Partition::KEY_BITS, embedding.signs()]).map(drop)
}

impl Memory {
    /// Stores and indexes an entry, with the `details` of its kind, unless it is there already.
    pub fn write_filed(&self, entry: &Entry, details: impl FnOnce(&Transaction<'_>) -> Result<()>) -> Result<Written> {
        let embedding = self.embed(&entry.text);
        self.store.write(|db| {
            let added = entry.insert(db)?;
            if added {
                details(db)?;
                add(db, &entry.id, embedding.as_ref())?;
            }
            Ok(Written::new(&entry.id, added))
        })
    }

    /// Nothing if the model cannot run: what is being written is then kept all the same, and embedded later.
    pub fn embed(&self, text: &str) -> Option<Embedding> {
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

    pub fn count_waiting(&self, db: &Connection, view: View) -> Result<u32> {
        let select = "SELECT count(*) FROM entries WHERE (model < ?1 OR model > ?1) AND (+key < ?2 OR ?3)";
        count(db, select, params![self.models.embedder_name(), Partition::FIRST_PRIVATE_KEY, view.private])
    }

    /// A query with the text's vector. An empty memory is searched without loading a model.
    pub fn query(&self, view: View, text: &str) -> Result<Query> {
        let select = "SELECT 1 FROM entries WHERE key < ? AND +model > ''";
        let end = if view.private { i64::MAX } else { Partition::FIRST_PRIVATE_KEY };
        let has_vectors = self.store.read(|db| exists(db, select, [end]))?;
        Ok(Query::new(text, has_vectors.then(|| self.embed(text)).flatten()))
    }
}

/// Whether the view sees nothing on these shelves.
pub fn is_empty(db: &Connection, view: View, shelves: &[Shelf]) -> Result<bool> {
    let last_keys: Result<Vec<_>> = Partition::visible(view, shelves).map(|partition| partition.last_key(db)).collect();
    Ok(last_keys?.iter().all(Option::is_none))
}
