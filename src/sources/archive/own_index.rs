//! An index of our own, for what an archive's leaves out: its documents, and its pages if it came with no index.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::about::About;
use crate::extract::file::Contents;
use crate::sources::text_index::{Entry, Hit, TextIndex};

/// The key under which the progress is kept, so that it is written together with the texts. No path has a line feed.
const PROGRESS: &str = "\nprogress";
/// The database needs room more than any index does.
const LEAST_FREE_BYTES: u64 = 300 << 20;

pub struct OwnIndex {
    texts: TextIndex,
    /// Without an extension. Its name is the archive's id.
    place: PathBuf,
    pub plan: OnceLock<Plan>,
}

/// What is to be indexed.
pub struct Plan {
    /// The entries' numbers: pages, and then documents. The order is always the same, so a count says which are done.
    pub entries: Vec<u32>,
    pub pages: usize,
    /// A collection's videos and the like.
    pub other_files: usize,
    /// What a collection calls its documents, by the names of their files.
    pub titles: HashMap<String, String>,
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
    /// Nothing is read or written yet.
    pub fn of(archive: &About, folder: &Path) -> Self {
        let place = folder.join(&archive.id);
        Self { texts: TextIndex::at(place.with_extension("db")), place, plan: OnceLock::new() }
    }

    /// Keeps other processes from indexing for as long as the file is held. None if one is doing so just now.
    pub fn take_turn(&self) -> Result<Option<File>> {
        let folder = self.place.parent().context("the index has no folder")?;
        let turn = fs::create_dir_all(folder).and_then(|()| File::create(self.place.with_extension("lock")));
        let turn = turn.with_context(|| format!("{} cannot be written to", folder.display()))?;
        let has_room = fs4::available_space(folder)? >= LEAST_FREE_BYTES;
        ensure!(has_room, "the disk of {} is nearly full; make room", folder.display());
        Ok((!matches!(turn.try_lock(), Err(TryLockError::WouldBlock))).then_some(turn))
    }

    pub fn add(&self, mut texts: Vec<Entry>, progress: Progress) -> Result<()> {
        let stamp = serde_json::to_string(&progress)?;
        texts.push(Entry { key: PROGRESS.into(), stamp, title: String::new(), contents: Ok(Contents::default()) });
        self.texts.put(&texts)
    }

    /// None until the indexing has begun.
    pub fn progress(&self) -> Result<Option<Progress>> {
        Ok(self.texts.record(PROGRESS)?.and_then(|record| serde_json::from_str(&record.stamp).ok()))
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
    for file in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if kept.iter().all(|about| file.file_stem() != Some(about.id.as_ref()))
            && let Err(error) = fs::remove_file(&file)
        {
            tracing::debug!("{} was not deleted: {error}", file.display());
        }
    }
}
