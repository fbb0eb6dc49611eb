//! The household's own files: manuals, leases, notes. They are rung 3, before the archives, and never leave the house.

mod files;
mod folder;
mod indexing;
mod listing;
mod rung;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use self::files::{File, Place};
pub use self::folder::DocumentFile;
pub use self::listing::{DocumentListing, DocumentState};
use super::text_index::TextIndex;
use crate::config::{LibrarySettings, Paths};
use crate::models::Models;
use crate::role::Caller;

pub struct Documents {
    places: Vec<Place>,
    /// Where a file that is added goes. There is none if other places were given for this run.
    folder: Option<PathBuf>,
    shared: TextIndex,
    /// It is apart, so that not even a word's weight in an agent's search depends on it.
    private: TextIndex,
    models: Arc<Models>,
    /// What the last look at the places found.
    seen: Mutex<Option<Arc<Vec<File>>>>,
    /// By file, why it could not be read for a reason that may pass, such as its permissions.
    setbacks: Mutex<BTreeMap<PathBuf, String>>,
    /// Held while the index is brought up to date.
    indexing: Mutex<()>,
    /// A thread keeps the index up to date, so no question need.
    is_watched: AtomicBool,
}

impl Documents {
    /// Any `given` files and folders replace the standing ones, and have an index of their own. Nothing is read yet.
    pub fn new(settings: &LibrarySettings, paths: &Paths, given: &[PathBuf], models: Arc<Models>) -> Result<Self> {
        let (mut places, mut name) = (Vec::new(), Sha256::new());
        for path in given {
            ensure!(path.exists(), "{} does not exist; give --documents a file or a folder", path.display());
            let path = std::path::absolute(path)?;
            name.update(path.as_os_str().as_encoded_bytes());
            places.push(Place { path, is_the_homes: false });
        }
        let name = if given.is_empty() { "documents".into() } else { hex::encode(&name.finalize()[..8]) };
        if given.is_empty() {
            places.push(Place { path: paths.documents(), is_the_homes: true });
            places.extend(settings.documents(&paths.home).into_iter().map(|path| Place { path, is_the_homes: false }));
        }
        Ok(Self {
            places,
            folder: given.is_empty().then(|| paths.documents()),
            shared: TextIndex::at(paths.indexes().join(format!("{name}.db"))),
            private: TextIndex::at(paths.indexes().join(format!("{name}-private.db"))),
            models,
            seen: Mutex::default(),
            setbacks: Mutex::default(),
            indexing: Mutex::default(),
            is_watched: AtomicBool::new(false),
        })
    }

    fn look(&self) -> Arc<Vec<File>> {
        let files = Arc::new(files::find(&self.places));
        *self.seen.lock() = Some(Arc::clone(&files));
        files
    }

    fn index(&self, private: bool) -> &TextIndex {
        if private { &self.private } else { &self.shared }
    }
}

/// The values of `private` whose files this caller may know of.
fn open_to(caller: &Caller) -> &'static [bool] {
    if caller.may_see_private() { &[false, true] } else { &[false] }
}
