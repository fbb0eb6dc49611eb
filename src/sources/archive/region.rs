//! A run of bytes in an archive, read by position.
//!
//! Nothing is mapped into memory: when a mapped file shrinks or its disk goes away the process is killed, whereas a
//! read only fails.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::cache::Cache;

/// Small reads come from blocks of this size, since a binary search makes many, and most are near the last.
const BLOCK: usize = 2 << 10;
/// How many bytes of blocks each archive keeps: enough for the upper levels of its trees and lists.
const KEPT: usize = 1 << 20;

#[derive(Clone)]
pub struct Region {
    store: Arc<Store>,
    start: u64,
    len: u64,
}

struct Store {
    backing: Backing,
    len: u64,
    /// By position and length.
    blocks: Cache<(u64, usize), Vec<u8>>,
}

enum Backing {
    /// The parts of a split archive with their lengths, or the one file.
    Files(Vec<(File, u64)>),
    Memory(Cow<'static, [u8]>),
}

impl Region {
    /// The files, end to end.
    pub fn of_files(paths: &[PathBuf]) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let file = File::open(path).context("it cannot be opened")?;
            let len = file.metadata()?.len();
            files.push((file, len));
        }
        let len = files.iter().map(|(_, len)| len).sum();
        Ok(Self::whole(Backing::Files(files), len))
    }

    pub fn of_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let bytes = bytes.into();
        let len = bytes.len() as u64;
        Self::whole(Backing::Memory(bytes), len)
    }

    fn whole(backing: Backing, len: u64) -> Self {
        Self { store: Arc::new(Store { backing, len, blocks: Cache::new(KEPT) }), start: 0, len }
    }

    pub fn size(&self) -> u64 {
        self.len
    }

    pub fn slice(&self, start: u64, len: u64) -> Result<Self> {
        self.check(start, len)?;
        Ok(Self { store: Arc::clone(&self.store), start: self.start + start, len })
    }

    pub fn tail(&self, start: u64) -> Result<Self> {
        self.slice(start, self.len.saturating_sub(start))
    }

    pub fn array<const N: usize>(&self, at: u64) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(at, &mut bytes)?;
        Ok(bytes)
    }

    /// `len` bytes, or fewer where the region ends first.
    pub fn up_to(&self, at: u64, len: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.len.saturating_sub(at).min(len as u64) as usize];
        self.fill(at, &mut bytes)?;
        Ok(bytes)
    }

    /// `len` bytes that are likely to be wanted again.
    pub fn block(&self, at: u64, len: usize) -> Result<Arc<Vec<u8>>> {
        self.check(at, len as u64)?;
        self.store.block(self.start + at, len)
    }

    fn fill(&self, at: u64, buffer: &mut [u8]) -> Result<()> {
        self.check(at, buffer.len() as u64)?;
        let at = self.start + at;
        let offset = at % BLOCK as u64;
        if buffer.len() > BLOCK - offset as usize {
            return self.store.read(at, buffer);
        }
        let start = at - offset;
        let block = self.store.block(start, (self.store.len - start).min(BLOCK as u64) as usize)?;
        buffer.copy_from_slice(&block[offset as usize..][..buffer.len()]);
        Ok(())
    }

    fn check(&self, at: u64, len: u64) -> Result<()> {
        ensure!(at.checked_add(len).is_some_and(|end| end <= self.len), "an offset points past the end");
        Ok(())
    }
}

impl Store {
    fn block(&self, at: u64, len: usize) -> Result<Arc<Vec<u8>>> {
        if let Some(block) = self.blocks.get(&(at, len)) {
            return Ok(block);
        }
        let mut block = vec![0; len];
        self.read(at, &mut block)?;
        let block = Arc::new(block);
        self.blocks.put((at, len), Arc::clone(&block), len);
        Ok(block)
    }

    fn read(&self, mut at: u64, mut buffer: &mut [u8]) -> Result<()> {
        match &self.backing {
            Backing::Memory(bytes) => buffer.copy_from_slice(&bytes[at as usize..][..buffer.len()]),
            Backing::Files(files) => {
                for (file, len) in files {
                    let wanted = len.saturating_sub(at).min(buffer.len() as u64) as usize;
                    let (here, rest) = buffer.split_at_mut(wanted);
                    read_exact_at(file, here, at).context("the file has shrunk, or its disk has failed")?;
                    at = at.saturating_sub(*len);
                    buffer = rest;
                }
            }
        }
        Ok(())
    }
}

/// Reading takes bytes off the front.
impl Read for Region {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.len.min(buffer.len() as u64);
        self.fill(0, &mut buffer[..len as usize]).map_err(io::Error::other)?;
        self.start += len;
        self.len -= len;
        Ok(len as usize)
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], at: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, at)
}

#[cfg(windows)]
fn read_exact_at(file: &File, buffer: &mut [u8], at: u64) -> io::Result<()> {
    let read = std::os::windows::fs::FileExt::seek_read(file, buffer, at)?;
    if read == buffer.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
