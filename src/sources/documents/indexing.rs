//! Keeps the index like the files: their words first, so that they answer soon, and then their meaning.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Documents;
use super::files::File;
use crate::english::text::one_line;
use crate::extract::file::{self, Format, Unreadable};
use crate::models::Model;
use crate::sources::text_index::Entry;

const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// A question waits for the vectors of this many parts, which is about 200 pages. More are left for later.
const MOST_EMBEDDED_FOR_A_QUESTION: usize = 1_000;

impl Documents {
    /// Keeps the index up to date on a thread of its own, for as long as anything else holds the documents.
    pub fn watch(self: &Arc<Self>) {
        self.is_watched.store(true, Relaxed);
        let documents = Arc::downgrade(self);
        thread::spawn(move || {
            let mut last_trouble = None;
            while let Some(documents) = documents.upgrade() {
                let began = Instant::now();
                let done = documents.read_changes(&ProgressBar::hidden()).and_then(|_| {
                    while began.elapsed() < BETWEEN_LOOKS && documents.embed_more()? > 0 {}
                    Ok(())
                });
                drop(documents);
                let trouble = done.err().map(|error| format!("{error:#}"));
                if let Some(new) = trouble.as_ref().filter(|_| trouble != last_trouble) {
                    tracing::warn!("could not index the documents: {new}");
                }
                last_trouble = trouble;
                thread::sleep(BETWEEN_LOOKS.saturating_sub(began.elapsed()));
            }
        });
    }

    /// Reads what has changed, unless a thread is watching for that. Says whether it took any time.
    pub fn catch_up(&self) -> bool {
        if self.is_watched.load(Relaxed) {
            return false;
        }
        let done = self.read_changes(&bar("Reading documents")).and_then(|read| {
            if read > 0 && self.parts_to_embed()? <= MOST_EMBEDDED_FOR_A_QUESTION {
                self.embed_all()?;
            }
            Ok(read > 0)
        });
        done.inspect_err(|error| tracing::warn!("could not index the documents: {error:#}")).unwrap_or(true)
    }

    pub fn read_words(&self) -> Result<()> {
        self.read_changes(&bar("Reading documents")).map(drop)
    }

    /// By words and by meaning, however long it takes.
    pub fn index_all(&self) -> Result<()> {
        self.read_words()?;
        self.embed_all()
    }

    /// Reads the words of what has changed, with no thought for meaning yet, and says how many files that was.
    fn read_changes(&self, progress: &ProgressBar) -> Result<usize> {
        let _turn = self.indexing.lock();
        let files = self.look();
        let mut changed = Vec::new();
        for private in [false, true] {
            let records = self.index(private).records()?;
            let stamps: HashMap<&str, &str> = records.iter().map(|it| (&*it.key, &*it.stamp)).collect();
            let here = files.iter().filter(|file| file.private == private);
            let here: Vec<(&File, Format)> =
                here.filter_map(|file| Some((file, *file.format.as_ref().ok()?))).collect();
            let names: HashSet<&str> = here.iter().map(|(file, _)| &*file.name).collect();
            let gone: Vec<&str> = stamps.keys().copied().filter(|key| !names.contains(key)).collect();
            self.index(private).remove(&gone)?;
            changed.extend(here.into_iter().filter(|(file, _)| stamps.get(&*file.name) != Some(&&*file.stamp())));
        }
        // The small ones answer while a large one is still being read.
        changed.sort_by_key(|(file, _)| file.bytes);
        progress.set_length(changed.iter().map(|(file, _)| file.bytes).sum());
        let mut read = 0;
        for (file, format) in changed {
            read += usize::from(self.read(file, format)?);
            progress.inc(file.bytes);
        }
        Ok(read)
    }

    /// Says whether the index now holds the file, or the reason why it never can.
    fn read(&self, file: &File, format: Format) -> Result<bool> {
        let setback = |problem: String| {
            if self.setbacks.lock().insert(file.path.clone(), problem.clone()).is_none() {
                warn(file, &problem);
            }
            Ok(false)
        };
        let contents = match std::fs::read(&file.path).map(|bytes| file::read(format, bytes)) {
            Err(error) => return setback(format!("it cannot be opened: {error}; check its disk and its permissions")),
            Ok(Err(problem @ Unreadable::NoReader(_))) => return setback(problem.to_string()),
            Ok(contents) => contents.map_err(|problem| problem.to_string()).inspect_err(|problem| warn(file, problem)),
        };
        self.setbacks.lock().remove(&file.path);
        let title = file.title(contents.as_ref().ok().and_then(|contents| contents.title.as_deref()));
        self.index(file.private).put(&[Entry { key: file.name.clone(), stamp: file.stamp(), title, contents }])?;
        Ok(true)
    }

    fn embed_all(&self) -> Result<()> {
        let progress = bar("Indexing by meaning");
        progress.set_length(self.parts_to_embed()? as u64);
        loop {
            match self.embed_more()? {
                0 => return Ok(()),
                more => progress.inc(more as u64),
            }
        }
    }

    /// No model is fetched for this.
    fn embed_more(&self) -> Result<usize> {
        if !self.models.is_set_up(Model::Embedder) {
            return Ok(0);
        }
        Ok(self.shared.embed_more(&*self.models)? + self.private.embed_more(&*self.models)?)
    }

    fn parts_to_embed(&self) -> Result<usize> {
        let left = |private| {
            let index = self.index(private);
            Ok(index.parts_to_embed(&index.records()?)?.iter().sum::<usize>())
        };
        [false, true].into_iter().map(left).sum()
    }
}

/// An agent may be reading the log, so a private file is not named there.
fn warn(file: &File, problem: &str) {
    if !file.private {
        tracing::warn!("the document {} was not read: {problem}", one_line(&file.name));
    }
}

/// It is drawn only on a terminal, and only once it moves.
fn bar(message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
}
