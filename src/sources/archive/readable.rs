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
    /// Of its pages and documents together. None if all that it has are documents that have not been tried yet.
    pub fn readable(&self) -> Option<Readable> {
        let (pages, pages_read) = self.sample_pages();
        let known = self.own_index.as_ref().and_then(|index| index.progress().ok()?).unwrap_or_default();
        let (all, read) = (pages + known.documents_tried as f32, pages_read + known.documents_read);
        (all > 0.0 || self.indexed_so_far().is_none()).then(|| Readable(read / all.max(1.0)))
    }

    /// About how many pages it has that are meant to be read, and how many of those can be. A damaged one cannot.
    fn sample_pages(&self) -> (f32, f32) {
        let count = self.page_count();
        let step = count.div_ceil(PAGES_SAMPLED).max(1);
        let (mut seen, mut tried, mut read) = (0_u16, 0_u16, 0_u16);
        for first in 0..step.min(MOST_SWEEPS) {
            for number in (first..count).step_by(step as usize) {
                seen += 1;
                let Some(path) = self.path_of_page(number).transpose() else { continue };
                tried += 1;
                read += u16::from(path.and_then(|path| self.document(&path)).is_ok_and(|page| page.is_some()));
            }
            if u32::from(tried) >= PAGES_SAMPLED / 2 {
                break;
            }
        }
        let each_stands_for = count as f32 / f32::from(seen.max(1));
        (f32::from(tried) * each_stands_for, f32::from(read) * each_stands_for)
    }

    /// The pages in its index, or else its titles, which count redirects too.
    pub fn page_count(&self) -> u32 {
        self.text_index.as_ref().map_or(self.titles.count(), |index| index.documents())
    }

    /// None for a list of tags, a picture or the like, and for a document, since those are counted as they are indexed.
    fn path_of_page(&self, number: u32) -> Result<Option<String>> {
        let entry = match &self.text_index {
            Some(index) => self.zim.page(&index.path(number + 1)?)?,
            None => self.titles.get(&self.zim, number)?.map(|entry| self.zim.resolve(entry)).transpose()?,
        };
        let pages = entry.filter(|entry| self.zim.is_page(entry) && !self.is_frame(entry));
        Ok(pages.map(|entry| entry.path).filter(|path| self.about.site.kind_of(path).is_some()))
    }
}
