//! A directory entry: a path, a title, and where the content is.

use anyhow::{Result, bail};

use super::little_endian;
use crate::sources::archive::region::Region;

/// An entry's length is not recorded, so a short read is tried before a long one.
const READS: [usize; 2] = [256, 16 << 10];

#[derive(Clone, Debug)]
pub struct Entry {
    pub namespace: u8,
    pub path: String,
    pub title: String,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Blob {
        mime: u16,
        cluster: u32,
        blob: u32,
    },
    Redirect(u32),
    /// Early writers left placeholders for deleted pages.
    Nothing,
}

impl Entry {
    pub(super) fn read(file: &Region, at: u64) -> Result<Self> {
        for len in READS {
            if let Some(entry) = Self::parse(&file.up_to(at, len)?) {
                return Ok(entry);
            }
        }
        bail!("an entry is damaged")
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let number = |at: usize| Some(little_endian(bytes.get(at..at + 4)?) as u32);
        let (target, names_at) = match u16::from_le_bytes(*bytes.first_chunk()?) {
            0xFFFF => (Target::Redirect(number(8)?), 12),
            0xFFFE | 0xFFFD => (Target::Nothing, 8),
            mime => (Target::Blob { mime, cluster: number(8)?, blob: number(12)? }, 16),
        };
        let mut names = bytes.get(names_at..)?.splitn(3, |&byte| byte == 0);
        let (path, title, _terminated) = (names.next()?, names.next()?, names.next()?);
        Some(Self {
            namespace: bytes[3],
            path: String::from_utf8_lossy(path).into_owned(),
            title: String::from_utf8_lossy(if title.is_empty() { path } else { title }).into_owned(),
            target,
        })
    }

    /// What entries are sorted by.
    pub(super) fn key(&self) -> (u8, &str) {
        (self.namespace, &self.path)
    }

    /// Its cluster, and its place in that.
    pub fn blob(&self) -> Result<(u32, u32)> {
        match self.target {
            Target::Blob { cluster, blob, .. } => Ok((cluster, blob)),
            _ => bail!("the entry {:?} has no content", self.path),
        }
    }
}
