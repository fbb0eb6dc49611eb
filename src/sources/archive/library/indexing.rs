//! When the archives that need an index of our own are given one.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Library, Shelved};
use crate::clock::Deadline;
use crate::sources::archive::about::About;
use crate::sources::archive::{indexer, own_index};

const BETWEEN_LOOKS: Duration = Duration::from_secs(3);
/// With no server to do it, each question gives this long to indexing. A document that was begun is finished.
const FOR_A_QUESTION: Duration = Duration::from_secs(5);

/// Is told an archive's title, and the share of it that has been indexed.
type Watcher<'a> = &'a dyn Fn(&str, f32);

impl Library {
    /// Indexes on a thread of its own, for as long as anything else holds the library.
    pub fn index_in_background(self: &Arc<Self>) {
        self.is_indexed_in_background.store(true, Relaxed);
        let library = Arc::downgrade(self);
        let log = |title: &str, share| {
            if share == 1.0 {
                tracing::info!("indexed the archive {title}");
            }
        };
        thread::spawn(move || {
            let mut last_trouble = None;
            while let Some(library) = library.upgrade() {
                let time = Deadline::after(BETWEEN_LOOKS);
                let trouble = library.index_until(time, &log).err().map(|error| format!("{error:#}"));
                drop(library);
                if let Some(new) = trouble.as_ref().filter(|_| trouble != last_trouble) {
                    tracing::warn!("{new}");
                }
                last_trouble = trouble;
                thread::sleep(time.left());
            }
        });
    }

    /// Indexes for a few seconds, unless a thread is doing so. Says whether there was anything to do.
    pub fn catch_up(&self) -> bool {
        let is_due = !self.is_indexed_in_background.load(Relaxed) && self.shelf().open.iter().any(is_unfinished);
        if is_due && let Err(error) = self.index_until(Deadline::after(FOR_A_QUESTION), &|_, _| {}) {
            tracing::warn!("{error:#}");
        }
        is_due
    }

    /// Returns when all is indexed, by this process or by a server beside it.
    pub fn index_all(&self, watcher: Watcher<'_>) -> Result<()> {
        while self.shelf().open.iter().any(is_unfinished) {
            self.index_until(Deadline::after(BETWEEN_LOOKS), watcher)?;
        }
        Ok(())
    }

    /// The ids of the archives in which everything can be found that ever will be.
    pub fn fully_searched(&self) -> Vec<String> {
        let shelf = self.shelf();
        shelf.open.iter().filter(|shelved| !is_unfinished(shelved)).map(|it| it.archive.about.id.clone()).collect()
    }

    /// The smallest first, to answer while a large one is still being read. One that fails holds up no other.
    fn index_until(&self, deadline: Deadline, watcher: Watcher<'_>) -> Result<()> {
        let shelf = self.shelf();
        let mut waiting: Vec<&Shelved> = shelf.open.iter().filter(|shelved| is_unfinished(shelved)).collect();
        waiting.sort_by_key(|shelved| shelved.archive.zim.size());
        let mut outcome = Ok(());
        for shelved in waiting {
            let indexed = self.index_one(shelved, deadline, watcher);
            outcome = outcome.and(indexed.with_context(|| format!("could not index {}", shelved.archive.about.title)));
        }
        outcome
    }

    fn index_one(&self, Shelved { files, archive }: &Shelved, deadline: Deadline, watcher: Watcher<'_>) -> Result<()> {
        const WAIT_FOR_A_TURN: Duration = Duration::from_millis(200);

        let Some(index) = &archive.own_index else { return Ok(()) };
        while !deadline.passed() {
            // What is read from a file that was overwritten would be kept under the wrong name.
            anyhow::ensure!(files.iter().all(|files| files.are_unchanged()), "its file has changed or gone");
            if !indexer::advance(archive, index)? {
                thread::sleep(WAIT_FOR_A_TURN);
            }
            let unfinished = index.unfinished();
            watcher(&archive.about.title, unfinished.unwrap_or(1.0));
            if unfinished.is_none() {
                self.prune_indexes();
                break;
            }
        }
        Ok(())
    }

    /// Those of earlier editions go, unless an archive is out of reach or only some were named for this run.
    fn prune_indexes(&self) {
        let shelf = self.shelf();
        if let Some(folder) = self.indexes.as_ref().filter(|_| self.own_folder.is_some() && shelf.faults.is_empty()) {
            let kept: Vec<&About> = shelf.open.iter().map(|shelved| &shelved.archive.about).collect();
            own_index::prune(folder, &kept);
        }
    }
}

fn is_unfinished(shelved: &Shelved) -> bool {
    shelved.archive.indexed_so_far().is_some()
}
