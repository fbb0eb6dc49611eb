//! Sections of text, to be searched by words and by meaning. It is derived data: it lives in a file of its own, and
//! losing that costs only time.

mod file;
mod record;
mod search;
mod vectors;

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::{Transaction, params};

use self::file::IndexFile;
pub use self::record::Record;
pub use self::search::Hit;
use crate::extract::file::{Contents, Section};
use crate::store::Json;
use crate::store::sql::{column, run, value};

/// Safe to share between threads, and between processes.
pub struct TextIndex(IndexFile);

/// A text to be indexed.
pub struct Entry {
    pub key: String,
    /// Anything that changes when the text does.
    pub stamp: String,
    /// Its words count as every part's.
    pub title: String,
    /// Or why it has none, which is kept so that it is not tried again.
    pub contents: Result<Contents, String>,
}

impl TextIndex {
    /// The file is made by the first `put`.
    pub fn at(file: PathBuf) -> Self {
        Self(IndexFile::at(file))
    }

    /// Adds them all or none, each in place of any with its key. They can then be found by their words.
    pub fn put(&self, entries: &[Entry]) -> Result<()> {
        self.0.write(|db| entries.iter().try_for_each(|entry| insert(db, entry)))
    }

    /// Leaves none of their words in the file.
    pub fn remove(&self, keys: &[&str]) -> Result<()> {
        if keys.is_empty() {
            return Ok(());
        }
        self.0.write(|db| {
            keys.iter().try_for_each(|key| delete(db, key))?;
            run(db, "INSERT INTO words (words) VALUES ('optimize')", [])
        })?;
        self.0.scrub()
    }

    pub fn records(&self) -> Result<Vec<Record>> {
        self.0.read(|db| Ok(column(db, "SELECT about FROM texts", [])?.into_iter().map(|Json(it)| it).collect()))
    }

    pub fn record(&self, key: &str) -> Result<Option<Record>> {
        self.0.read(|db| Ok(value(db, "SELECT about FROM texts WHERE key = ?", [key])?.map(|Json(it)| it)))
    }

    pub fn sections(&self, key: &str) -> Result<Vec<Section>> {
        let select = "SELECT section FROM sections JOIN texts ON texts.id = text WHERE key = ? ORDER BY sections.id";
        self.0.read(|db| Ok(column(db, select, [key])?.into_iter().map(|Json(it)| it).collect()))
    }
}

fn insert(db: &Transaction<'_>, entry: &Entry) -> Result<()> {
    delete(db, &entry.key)?;
    let first_part = value(db, "SELECT seq FROM sqlite_sequence WHERE name = 'parts'", [])?.unwrap_or(0_i64) + 1;
    let record = Record::of(entry, first_part);
    run(db, "INSERT INTO texts (key, about) VALUES (?, ?)", params![entry.key, serde_json::to_string(&record)?])?;
    let text = db.last_insert_rowid();
    for section in entry.contents.iter().flat_map(|contents| &contents.sections) {
        run(db, "INSERT INTO sections (text, section) VALUES (?, ?)", params![text, serde_json::to_string(section)?])?;
        let id = db.last_insert_rowid();
        for part in section.parts() {
            let place = params![id, part.start as u32, part.end as u32];
            run(db, "INSERT INTO parts (section, first_block, end_block) VALUES (?, ?, ?)", place)?;
            let words = params![db.last_insert_rowid(), entry.title, section.heading, section.text_of(part)];
            run(db, "INSERT INTO words (rowid, title, heading, body) VALUES (?, ?, ?, ?)", words)?;
        }
    }
    Ok(())
}

fn delete(db: &Transaction<'_>, key: &str) -> Result<()> {
    let Some(Json(Record { parts, .. })) = value(db, "SELECT about FROM texts WHERE key = ?", [key])? else {
        return Ok(());
    };
    for table in ["words", "parts", "vectors"] {
        run(db, &format!("DELETE FROM {table} WHERE rowid >= ? AND rowid < ?"), [parts.start, parts.end])?;
    }
    run(db, "DELETE FROM sections WHERE text = (SELECT id FROM texts WHERE key = ?)", [key])?;
    run(db, "DELETE FROM texts WHERE key = ?", [key]).map(drop)
}
