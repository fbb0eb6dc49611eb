//! An archive's pages and redirects in the order of their titles.

use anyhow::{Context, Result};

use super::{Entry, Zim, first_not};
use crate::sources::archive::region::Region;

/// The order is that of the titles' bytes, so letter case matters.
pub struct Titles {
    /// Four bytes for each entry's number.
    list: Region,
}

impl Titles {
    pub fn of(zim: &Zim) -> Result<Self> {
        if let Some(list) = zim.in_place(b'X', "listing/titleOrdered/v1")? {
            return Ok(Self { list });
        }
        if zim.title_list_at == u64::MAX {
            return Ok(Self { list: zim.file.slice(0, 0)? });
        }
        // The older list holds every entry. It is sorted by namespace first, as the entries themselves are.
        let all = zim.file.slice(zim.title_list_at, u64::from(zim.entry_count) * 4);
        let start_of = |namespace| first_not(0, zim.entry_count, |at| Ok(zim.entry(at)?.namespace < namespace));
        let (start, end) = (start_of(zim.page_namespace())?, start_of(zim.page_namespace() + 1)?);
        let list = all.and_then(|all| all.slice(u64::from(start) * 4, u64::from(end.saturating_sub(start)) * 4));
        Ok(Self { list: list.context("its list of titles is damaged")? })
    }

    pub fn count(&self) -> u32 {
        u32::try_from(self.list.size() / 4).unwrap_or(u32::MAX)
    }

    pub fn get(&self, zim: &Zim, position: u32) -> Result<Option<Entry>> {
        if position >= self.count() {
            return Ok(None);
        }
        zim.entry(u32::from_le_bytes(self.list.array(u64::from(position) * 4)?)).map(Some)
    }

    /// The position of the first title that is not before `title`.
    pub fn seek(&self, zim: &Zim, title: &str) -> Result<u32> {
        first_not(0, self.count(), |position| self.is_before(zim, position, title))
    }

    /// The same, for a title that lies soon after `from`. Steps that double stay on disk pages just read.
    pub fn seek_from(&self, zim: &Zim, mut from: u32, title: &str) -> Result<u32> {
        let mut step = 1_u32;
        while self.is_before(zim, from.saturating_add(step), title)? {
            from += step;
            step = step.saturating_mul(2);
        }
        first_not(from, from.saturating_add(step), |position| self.is_before(zim, position, title))
    }

    fn is_before(&self, zim: &Zim, position: u32, title: &str) -> Result<bool> {
        Ok(self.get(zim, position)?.is_some_and(|entry| entry.title.as_str() < title))
    }
}
