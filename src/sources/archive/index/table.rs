//! One of the index's B-trees, which map keys to values.
//!
//! A damaged tree cannot hold a cursor in a loop: each step down must lose one level, and each step sideways within a
//! value must change the part's number by one.

use std::io::Read;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::encoding::{ENDS_EARLY, Reader};
use crate::sources::archive::region::Region;

const SMALLEST_BLOCK: u64 = 2048;
const LARGEST_BLOCK: u64 = 64 << 10;
const MOST_LEVELS: u64 = 10;
/// Real values are a few kilobytes.
const LARGEST_VALUE: usize = 1 << 20;

const LEVEL_AT: usize = 4;
const DIRECTORY_END_AT: usize = 9;
const DIRECTORY_AT: usize = 11;

const DEFLATED: u64 = 0x8000;
const LAST_PART: u64 = 0x4000;
const FIRST_PART: u64 = 0x2000;
const SIZE: u64 = 0x1FFF;

pub struct Table {
    file: Region,
    /// None for an empty table.
    root: Option<u32>,
    root_level: u8,
    block_size: usize,
}

impl Table {
    /// Reads the table's record in the index's header.
    pub fn read(header: &mut Reader<'_>, file: &Region) -> Result<Self> {
        let (root, flags, _entries) = (header.small()?, header.varint()?, header.varint()?);
        let block_size = header.varint()?.saturating_mul(SMALLEST_BLOCK);
        let (_compression_threshold, _free_list) = (header.varint()?, header.string()?);
        let (is_empty, root_level) = (flags & 1 == 1, flags >> 2);
        let is_sane = (SMALLEST_BLOCK..=LARGEST_BLOCK).contains(&block_size) && root_level < MOST_LEVELS;
        ensure!(is_empty || is_sane, "the index's header is damaged");
        Ok(Self {
            file: file.clone(),
            root: (!is_empty).then_some(root),
            root_level: root_level as u8,
            block_size: block_size as usize,
        })
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { table: self, path: Vec::new() }
    }

    pub fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut cursor = self.cursor();
        cursor.find(key)?.then(|| cursor.value()).transpose()
    }

    fn block(&self, number: u32, level: u8) -> Result<Block> {
        let bytes = self.file.block(u64::from(number) * self.block_size as u64, self.block_size)?;
        let directory_end = Reader::new(&bytes[DIRECTORY_END_AT..]).big_endian(2)? as usize;
        let items = directory_end.saturating_sub(DIRECTORY_AT) / 2;
        let is_sane = bytes[LEVEL_AT] == level && items > 0 && directory_end <= bytes.len();
        ensure!(is_sane, "block {number} of the index is damaged");
        Ok(Block { number, level, bytes, items, at: 0 })
    }
}

#[derive(Clone)]
struct Block {
    number: u32,
    /// Leaves are at level 0.
    level: u8,
    bytes: Arc<Vec<u8>>,
    items: usize,
    /// The item that the cursor is on.
    at: usize,
}

/// One part of a value. A long value is cut into parts, numbered from 1, which may lie in different leaves.
struct Part<'a> {
    key: &'a [u8],
    number: u64,
    flags: u64,
    data: &'a [u8],
}

impl Block {
    fn item(&self, item: usize) -> Result<Reader<'_>> {
        let offset = Reader::new(&self.bytes[DIRECTORY_AT + 2 * item..]).big_endian(2)?;
        Ok(Reader::new(self.bytes.get(offset as usize..).context(ENDS_EARLY)?))
    }

    fn child(&self) -> Result<u32> {
        Ok(self.item(self.at)?.big_endian(4)? as u32)
    }

    fn part(&self, item: usize) -> Result<Part<'_>> {
        let mut item = self.item(item)?;
        let flags = item.big_endian(2)?;
        let mut item = Reader::new(item.take((flags & SIZE) as usize + 1)?);
        let key = short_string(&mut item)?;
        let number = if flags & FIRST_PART == 0 { item.big_endian(2)? } else { 1 };
        Ok(Part { key, number, flags, data: item.rest() })
    }

    /// The key and part number that an item is sorted by.
    fn order(&self, item: usize) -> Result<(&[u8], u64)> {
        if self.level == 0 {
            return self.part(item).map(|part| (part.key, part.number));
        }
        let mut item = self.item(item)?;
        let _child = item.take(4)?;
        Ok((short_string(&mut item)?, item.big_endian(2)?))
    }

    /// Moves to the last item that is not past `key`, or else to the first.
    fn seek(&mut self, key: &[u8]) -> Result<()> {
        let (mut low, mut high) = (0, self.items);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.order(middle)? <= (key, 1) {
                low = middle;
            } else {
                high = middle;
            }
        }
        self.at = low;
        Ok(())
    }
}

fn short_string<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let len = reader.big_endian(1)?;
    reader.take(len as usize)
}

#[derive(Clone, Copy)]
enum Direction {
    Back,
    Forward,
}

/// A place in a table. It keeps the blocks from the root to its leaf, so a nearby move reads nothing.
#[derive(Clone)]
pub struct Cursor<'a> {
    table: &'a Table,
    path: Vec<Block>,
}

impl Cursor<'_> {
    /// Moves to exactly `key`, if it is there.
    pub fn find(&mut self, key: &[u8]) -> Result<bool> {
        Ok(self.seek(key)? && self.key()? == key)
    }

    /// Moves to the greatest key that is not past `key`, if there is one.
    pub fn seek(&mut self, key: &[u8]) -> Result<bool> {
        let Some(mut number) = self.table.root else { return Ok(false) };
        for depth in 0..=usize::from(self.table.root_level) {
            let block = self.descend(depth, number)?;
            block.seek(key)?;
            if block.level > 0 {
                number = block.child()?;
            }
        }
        // A branch's key may be lower than the first key of its leaf.
        if self.key()? > key && !self.step(Direction::Back)? {
            return Ok(false);
        }
        for number in (1..self.part()?.number).rev() {
            ensure!(self.step(Direction::Back)? && self.part()?.number == number, "a value of the index lacks a part");
        }
        Ok(true)
    }

    /// Moves on from a key whose value has been read.
    pub fn advance(&mut self) -> Result<bool> {
        self.step(Direction::Forward)
    }

    pub fn key(&self) -> Result<&[u8]> {
        Ok(self.part()?.key)
    }

    pub fn value(&mut self) -> Result<Vec<u8>> {
        let is_deflated = self.part()?.flags & DEFLATED != 0;
        let mut value = Vec::new();
        for number in 1.. {
            let part = self.part()?;
            ensure!(part.number == number && value.len() < LARGEST_VALUE, "a value of the index is damaged");
            value.extend_from_slice(part.data);
            if part.flags & LAST_PART != 0 {
                break;
            }
            ensure!(self.step(Direction::Forward)?, ENDS_EARLY);
        }
        if !is_deflated {
            return Ok(value);
        }
        let mut inflated = Vec::new();
        let mut decoder = flate2::bufread::DeflateDecoder::new(value.as_slice()).take(LARGEST_VALUE as u64);
        decoder.read_to_end(&mut inflated).context("a value of the index cannot be unpacked")?;
        Ok(inflated)
    }

    fn part(&self) -> Result<Part<'_>> {
        let leaf = self.path.last().filter(|block| block.level == 0).context("the cursor is on no leaf")?;
        leaf.part(leaf.at)
    }

    fn descend(&mut self, depth: usize, number: u32) -> Result<&mut Block> {
        if self.path.get(depth).is_none_or(|block| block.number != number) {
            self.path.truncate(depth);
            self.path.push(self.table.block(number, self.table.root_level - depth as u8)?);
        }
        Ok(&mut self.path[depth])
    }

    fn step(&mut self, direction: Direction) -> Result<bool> {
        let neighbour = |block: &Block| match direction {
            Direction::Back => block.at.checked_sub(1),
            Direction::Forward => Some(block.at + 1).filter(|&next| next < block.items),
        };
        let turn = self.path.iter().enumerate().rev().find_map(|(depth, block)| Some((depth, neighbour(block)?)));
        let Some((turn, item)) = turn else { return Ok(false) };
        self.path[turn].at = item;
        for depth in turn + 1..=usize::from(self.table.root_level) {
            let block = self.descend(depth, self.path[depth - 1].child()?)?;
            block.at = match direction {
                Direction::Back => block.items - 1,
                Direction::Forward => 0,
            };
        }
        Ok(true)
    }
}
