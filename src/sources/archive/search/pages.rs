//! Unpacking and parsing the chosen pages, which is most of a search's time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::candidates::Candidate;
use super::choice;
use crate::clock::Deadline;
use crate::evidence::Document;
use crate::sources::archive::reader::Archive;

/// How often the choice is made again. An archive of which nothing can be read costs that many times the usual pages.
const MOST_ROUNDS: usize = 8;

pub struct Offer {
    /// The archive's place in the list that was searched.
    pub archive: usize,
    pub candidate: Candidate,
    /// What came of reading it, if it was read.
    pub page: OnceLock<Result<Option<Arc<Document>>>>,
}

impl Offer {
    pub fn new(archive: usize, candidate: Candidate) -> Self {
        Self { archive, candidate, page: OnceLock::new() }
    }

    pub fn document(&self) -> Option<&Arc<Document>> {
        self.page.get()?.as_ref().ok()?.as_ref()
    }
}

/// Reads the best offers, and gives those that had a page of their own, best first. One that turns out to hold nothing,
/// or to lead to a page that is there already, gives its place to the next.
pub fn read_best<'a>(archives: &[&Archive], offers: &'a [Offer], deadline: Deadline) -> Vec<&'a Offer> {
    let mut standing: Vec<&Offer> = offers.iter().collect();
    standing.sort_by(|a, b| b.candidate.score().total_cmp(&a.candidate.score()));
    let mut found = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let candidates: Vec<&Candidate> = standing.iter().map(|offer| &offer.candidate).collect();
        let chosen: Vec<&Offer> = choice::choose(&candidates).into_iter().map(|at| standing[at]).collect();
        read(archives, &chosen, deadline);
        found.clear();
        let before = standing.len();
        for offer in chosen {
            let is_known = |page: &Arc<Document>| found.iter().any(|known: &&Offer| known.document() == Some(page));
            if offer.document().is_some_and(|page| !is_known(page)) {
                found.push(offer);
            } else {
                standing.retain(|other| !std::ptr::eq(*other, offer));
            }
        }
        if standing.len() == before || deadline.passed() {
            break;
        }
    }
    found
}

/// Two threads read, so one also works while the other waits for the disk.
fn read(archives: &[&Archive], offers: &[&Offer], deadline: Deadline) {
    let (next, has_one) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = || {
        // One page is read even late, since all the work so far is worth nothing without it.
        while !(has_one.load(Relaxed) && deadline.passed()) {
            let Some(offer) = offers.get(next.fetch_add(1, Relaxed)) else { break };
            offer.page.get_or_init(|| archives[offer.archive].document(&offer.candidate.path));
            has_one.fetch_or(offer.document().is_some(), Relaxed);
        }
    };
    std::thread::scope(|scope| {
        if offers.len() > 1 {
            scope.spawn(work);
        }
        work();
    });
}
