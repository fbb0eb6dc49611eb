//! A posting list: the documents that hold a term, in order, each with a count. Lengths are stored the same way.

use anyhow::{Context, Result, ensure};

use super::encoding::{Reader, sortable};
use super::table::{Cursor, Table};

const LENGTHS_KEY: &[u8] = b"\x00\xE0";
const OUT_OF_ORDER: &str = "a posting list is out of order";

/// A place in a list. It only moves forward, and reads only the chunks that it stops in.
#[derive(Clone)]
pub struct Postings<'a> {
    cursor: Cursor<'a>,
    /// What the keys of later chunks start with. Their first document's id follows.
    prefix: Vec<u8>,
    documents: u32,
    occurrences: u64,
    chunk: Chunk,
    document: u32,
    count: u32,
}

#[derive(Clone, Default)]
struct Chunk {
    bytes: Vec<u8>,
    read: usize,
    last_document: u32,
    is_last: bool,
}

impl<'a> Postings<'a> {
    /// The place after the last document.
    pub const END: u32 = u32::MAX;

    pub(super) fn of_term(table: &'a Table, term: &str) -> Result<Option<Self>> {
        if term.is_empty() || term.contains('\0') {
            return Ok(None);
        }
        Self::open(table, term.as_bytes(), [term.as_bytes(), b"\0"].concat())
    }

    pub(super) fn of_lengths(table: &'a Table) -> Result<Self> {
        Self::open(table, LENGTHS_KEY, LENGTHS_KEY.to_vec())?.context("the index has no lengths")
    }

    fn open(table: &'a Table, key: &[u8], prefix: Vec<u8>) -> Result<Option<Self>> {
        let mut cursor = table.cursor();
        if !cursor.find(key)? {
            return Ok(None);
        }
        let value = cursor.value()?;
        let mut head = Reader::new(&value);
        let (documents, occurrences, first) = (head.small()?, head.varint()?, head.small()?.saturating_add(1));
        let mut list = Self { cursor, prefix, documents, occurrences, chunk: Chunk::default(), document: 0, count: 0 };
        list.enter(first, head.rest().to_vec())?;
        Ok(Some(list))
    }

    /// How many documents the list holds.
    pub fn documents(&self) -> u32 {
        self.documents
    }

    /// No document's count is above this.
    pub(super) fn highest_count(&self) -> u32 {
        let spare = self.occurrences.saturating_sub(u64::from(self.documents));
        u32::try_from(spare).unwrap_or(u32::MAX).saturating_add(1)
    }

    pub fn document(&self) -> u32 {
        self.document
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[allow(dead_code, reason = "only the comparison with Xapian and the fuzzer walk a list one posting at a time")]
    pub fn advance(&mut self) -> Result<()> {
        self.skip_to(self.document.saturating_add(1))
    }

    /// Moves to the first document that is not before `target`.
    #[inline]
    pub fn skip_to(&mut self, target: u32) -> Result<()> {
        if target <= self.document {
            return Ok(());
        }
        if target > self.chunk.last_document {
            self.leave_chunk_for(target)?;
        }
        let mut pairs = Reader::new(&self.chunk.bytes[self.chunk.read..]);
        let (mut document, mut count) = (u64::from(self.document), self.count);
        while document < u64::from(target) {
            document += u64::from(pairs.small()?) + 1;
            count = pairs.small()?;
        }
        self.chunk.read = self.chunk.bytes.len() - pairs.rest().len();
        (self.document, self.count) = (u32::try_from(document).context(OUT_OF_ORDER)?, count);
        Ok(())
    }

    #[cold]
    fn leave_chunk_for(&mut self, target: u32) -> Result<()> {
        if !self.chunk.is_last {
            ensure!(self.cursor.seek(&[self.prefix.as_slice(), &sortable(target)].concat())?, OUT_OF_ORDER);
            let (first, bytes) = (self.first_in_key()?, self.cursor.value()?);
            // The seek comes back to the present chunk when the target lies in the gap after it.
            if let Some(first) = first.filter(|&first| first > self.chunk.last_document) {
                self.enter(first, bytes)?;
            }
        }
        while target > self.chunk.last_document {
            if self.chunk.is_last {
                self.document = Self::END;
                break;
            }
            ensure!(self.cursor.advance()?, OUT_OF_ORDER);
            let (first, bytes) = (self.first_in_key()?.context(OUT_OF_ORDER)?, self.cursor.value()?);
            self.enter(first, bytes)?;
        }
        Ok(())
    }

    /// The first document of the chunk under the cursor, unless that is the list's first chunk or another list's.
    fn first_in_key(&self) -> Result<Option<u32>> {
        let id = self.cursor.key()?.strip_prefix(self.prefix.as_slice()).filter(|id| !id.is_empty());
        id.map(|id| Reader::new(id).sortable()).transpose()
    }

    fn enter(&mut self, first: u32, bytes: Vec<u8>) -> Result<()> {
        ensure!(first > self.chunk.last_document && first > self.document, OUT_OF_ORDER);
        let mut head = Reader::new(&bytes);
        let is_last = head.take(1)? == b"1";
        let last_document = first.checked_add(head.small()?).context(OUT_OF_ORDER)?;
        (self.document, self.count) = (first, head.small()?);
        self.chunk = Chunk { read: bytes.len() - head.rest().len(), bytes, last_document, is_last };
        Ok(())
    }
}
