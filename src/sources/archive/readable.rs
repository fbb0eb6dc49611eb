//! How much of an archive Rungs can read. One that is whole may still be of no use, as one of videos is.

use anyhow::Result;
use serde::Serialize;

use super::reader::Archive;

/// How many pages, spread over the archive, are read. The share is then right to within about a fifth.
const PAGES_SAMPLED: u32 = 32;
/// More are tried where most of them turn out to be lists or pictures.
const MOST_SWEEPS: u32 = 16;
/// Sound archives have unanswered threads and empty pages too, but not this many.
const LITTLE: f32 = 0.5;

/// The share of an archive's pages that hold text which Rungs can read, from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
pub struct Readable(f32);

impl Readable {
    pub fn is_little(self) -> bool {
        self.0 < LITTLE
    }
}

impl std::fmt::Display for Readable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let about = if self.0 > 0.0 && self.0 < 1.0 { "about " } else { "" };
        write!(formatter, "{about}{:.0}% readable", self.0 * 100.0)
    }
}

impl Archive {
    /// Lists of tags and the like are not counted, and a damaged page is one that cannot be read.
    pub fn readable(&self) -> Readable {
        let count = self.page_count();
        let step = count.div_ceil(PAGES_SAMPLED).max(1);
        let (mut tried, mut read) = (0_u16, 0_u16);
        for first in 0..step.min(MOST_SWEEPS) {
            for path in (first..count).step_by(step as usize).filter_map(|at| self.path_of_page(at).transpose()) {
                tried += 1;
                read += u16::from(path.and_then(|path| self.document(&path)).is_ok_and(|page| page.is_some()));
            }
            if u32::from(tried) >= PAGES_SAMPLED / 2 {
                break;
            }
        }
        Readable(f32::from(read) / f32::from(tried.max(1)))
    }

    /// The pages in its index, or else its titles, which count redirects too.
    pub fn page_count(&self) -> u32 {
        self.text_index.as_ref().map_or(self.titles.count(), |index| index.documents())
    }

    /// None for what is not meant to be read. Some lists of titles hold every picture and script.
    fn path_of_page(&self, number: u32) -> Result<Option<String>> {
        let path = match &self.text_index {
            Some(index) => Some(index.path(number + 1)?),
            None => {
                let entry = self.titles.get(&self.zim, number)?.map(|entry| self.zim.resolve(entry)).transpose()?;
                entry.filter(|entry| self.zim.mime_type(entry).contains("html")).map(|entry| entry.path)
            }
        };
        Ok(path.filter(|path| self.about.site.kind_of(path).is_some()))
    }
}
