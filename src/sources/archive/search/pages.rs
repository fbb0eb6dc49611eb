//! Unpacking and parsing the chosen pages, which is most of a search's time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::choice::Offer;
use crate::clock::Deadline;
use crate::evidence::Document;
use crate::sources::archive::reader::Archive;

/// What came of each offer, in their order. Two threads read, so one also works while the other waits for the disk.
pub fn read(archives: &[&Archive], offers: &[Offer], deadline: Deadline) -> Vec<Result<Option<Arc<Document>>>> {
    let pages: Vec<OnceLock<_>> = offers.iter().map(|_| OnceLock::new()).collect();
    let (next, has_one) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = || {
        // One page is read even late, since all the work so far is worth nothing without it.
        while !(has_one.load(Relaxed) && deadline.passed()) {
            let at = next.fetch_add(1, Relaxed);
            let Some(Offer { archive, candidate }) = offers.get(at) else { break };
            let page = pages[at].get_or_init(|| archives[*archive].document(&candidate.path));
            has_one.fetch_or(matches!(page, Ok(Some(_))), Relaxed);
        }
    };
    std::thread::scope(|scope| {
        if offers.len() > 1 {
            scope.spawn(work);
        }
        work();
    });
    pages.into_iter().map(|page| page.into_inner().unwrap_or(Ok(None))).collect()
}
