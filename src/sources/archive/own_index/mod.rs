//! An index of our own, for what an archive's leaves out: its documents, and its pages if it came with no index.

mod building;
mod plan;
mod titles;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use self::plan::Plan;
use super::about::About;
use super::reader::Archive;
use crate::sources::text_index::{Hit, TextIndex};

/// The key under which the progress is kept, so that it is written together with the texts. No path has a line feed.
const PROGRESS: &str = "\nprogress";

pub struct OwnIndex {
    texts: TextIndex,
    /// Without an extension. Its name is the archive's id.
    place: PathBuf,
    plan: OnceLock<Plan>,
}

/// How far the indexing has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// How many pages and documents are to be indexed, and how many of those have been.
    pub planned: usize,
    pub done: usize,
    /// Its documents, with those of a collection that are in no format that Rungs reads.
    pub documents: usize,
    /// Those that have been tried.
    pub documents_tried: usize,
    /// Those that had text. One that is half scanned counts for a half.
    pub documents_read: f32,
}

impl Progress {
    pub fn is_complete(self) -> bool {
        self.done >= self.planned
    }

    pub fn share(self) -> f32 {
        if self.is_complete() { 1.0 } else { self.done as f32 / self.planned as f32 }
    }
}

impl OwnIndex {
    /// None if the archive needs none. Nothing is read or written yet.
    pub fn of(archive: &Archive, folder: &Path) -> Option<Self> {
        let place = folder.join(&archive.about.id);
        let texts = TextIndex::at(place.with_extension("db"));
        (plan::takes_pages(archive) || plan::takes_documents(archive)).then(|| Self {
            texts,
            place,
            plan: OnceLock::new(),
        })
    }

    /// None until the indexing has begun.
    pub fn progress(&self) -> Result<Option<Progress>> {
        Ok(self.texts.record(PROGRESS)?.and_then(|record| serde_json::from_str(&record.stamp).ok()))
    }

    /// Whether it holds the archive's pages, or is to.
    pub fn takes_pages(archive: &Archive) -> bool {
        archive.own_index.is_some() && plan::takes_pages(archive)
    }

    /// The share that is done, unless all is. An index that cannot be read has none done.
    pub fn unfinished(&self) -> Option<f32> {
        match self.progress() {
            Ok(Some(progress)) => (!progress.is_complete()).then(|| progress.share()),
            _ => Some(0.0),
        }
    }

    /// The best parts of its pages and documents, best first. A hit's key is its entry's path.
    pub fn search(&self, words: &[String], most: usize) -> Result<Vec<Hit>> {
        self.texts.search(words, None, most)
    }
}

/// Deletes the indexes of all archives but these.
pub fn prune(folder: &Path, kept: &[&About]) {
    for file in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if kept.iter().all(|about| file.file_stem() != Some(about.id.as_ref()))
            && let Err(error) = std::fs::remove_file(&file)
        {
            tracing::debug!("{} was not deleted: {error}", file.display());
        }
    }
}
