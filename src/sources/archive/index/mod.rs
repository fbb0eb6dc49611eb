//! A read-only reader of the Xapian ("glass") databases that archives carry inside them.

mod dictionary;
mod encoding;
mod postings;
mod ranking;
mod table;
mod terms;

use anyhow::{Context, Result, ensure};

use self::encoding::{Reader, sortable};
pub use self::postings::Postings;
pub use self::ranking::{Hit, Term, rarity};
use self::table::Table;
pub use self::terms::{Analyzer, words};
use super::region::Region;

const MAGIC: &[u8] = b"\x0F\x0DXapian Glass\x04\x6E";
const LONGEST_HEADER: usize = 2048;
const UUID: usize = 16;
/// The term list, positions, spellings and synonyms.
const UNUSED_TABLES: usize = 4;

const METADATA_PREFIX: &[u8] = b"\x00\xC0";
/// Followed by the slot that holds titles.
const TITLES_PREFIX: &[u8] = b"\x00\xD8\x00";

pub struct Index {
    postlist: Table,
    docdata: Table,
    documents: u32,
    shortest: u32,
    average_length: f64,
    analyzer: Analyzer,
}

impl Index {
    /// None if `file` is some other kind of index.
    pub fn open(file: &Region) -> Result<Option<Self>> {
        let header = file.up_to(0, LONGEST_HEADER)?;
        let Some(header) = header.strip_prefix(MAGIC) else { return Ok(None) };
        let mut header = Reader::new(header);
        header.take(UUID)?;
        let _revision = header.varint()?;
        let postlist = Table::read(&mut header, file)?;
        let docdata = Table::read(&mut header, file)?;
        for _ in 0..UNUSED_TABLES {
            Table::read(&mut header, file)?;
        }
        let documents = header.small()?;
        let _unused_ids = header.varint()?;
        let shortest = header.small()?;
        let [_highest_count, _longest, _changeset] = [header.varint()?, header.varint()?, header.varint()?];
        let average_length = (header.varint()? as f64 / f64::from(documents.max(1))).max(1.0);

        let metadata = |name: &str| -> Result<String> {
            let value = postlist.get(&[METADATA_PREFIX, name.as_bytes()].concat())?;
            Ok(String::from_utf8_lossy(&value.unwrap_or_default()).into_owned())
        };
        let analyzer = Analyzer::new(&metadata("language")?, &metadata("stopwords")?);
        Ok(Some(Self { postlist, docdata, documents, shortest, average_length, analyzer }))
    }

    pub fn documents(&self) -> u32 {
        self.documents
    }

    /// In terms.
    pub fn average_length(&self) -> f64 {
        self.average_length
    }

    /// Turns words into terms as this index's writer did.
    pub fn analyzer(&self) -> &Analyzer {
        &self.analyzer
    }

    pub fn postings(&self, term: &str) -> Result<Option<Postings<'_>>> {
        Postings::of_term(&self.postlist, term)
    }

    /// The documents that hold `word` in any inflection. `prefix` is what this index puts before a stem.
    pub fn postings_of_word(&self, prefix: &str, word: &str) -> Result<Option<Postings<'_>>> {
        /// The newer stem is taken unless it is this much rarer than the older, and so is only a misspelling.
        const STRAY: u32 = 50;

        let older = self.postings(&format!("{prefix}{}", self.analyzer.stem(word)))?;
        let Some(stem) = self.analyzer.newer_stem(word) else { return Ok(older) };
        let least = older.as_ref().map_or(0, Postings::documents) / STRAY;
        Ok(self.postings(&format!("{prefix}{stem}"))?.filter(|newer| newer.documents() > least).or(older))
    }

    /// A document's path, without its namespace.
    pub fn path(&self, document: u32) -> Result<String> {
        let data = self.docdata.get(&sortable(document))?.context("a document has no path")?;
        let path = match data.strip_prefix(b"/").unwrap_or(&data) {
            [b'A' | b'C', b'/', path @ ..] => path,
            path => path,
        };
        Ok(String::from_utf8_lossy(path).into_owned())
    }

    /// A document's title, which some writers put in lower case. Empty if it has none.
    pub fn title(&self, document: u32) -> Result<String> {
        let mut cursor = self.postlist.cursor();
        if !cursor.seek(&[TITLES_PREFIX, &sortable(document)].concat())? {
            return Ok(String::new());
        }
        let Some(first) = cursor.key()?.strip_prefix(TITLES_PREFIX) else { return Ok(String::new()) };
        let mut at = Reader::new(first).sortable()?;
        ensure!(at <= document, "the index is out of order");
        let chunk = cursor.value()?;
        let mut chunk = Reader::new(&chunk);
        let mut title = chunk.string()?;
        while at < document && !chunk.is_empty() {
            at = at.saturating_add(chunk.small()?).saturating_add(1);
            title = chunk.string()?;
        }
        Ok(if at == document { String::from_utf8_lossy(title).into_owned() } else { String::new() })
    }
}
