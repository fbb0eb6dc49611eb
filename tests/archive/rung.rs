//! Rung 3 by itself, in this process and without the models.

#![allow(dead_code, reason = "the benchmarks use their own parts of this")]

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use rungs::internals::clock::Deadline;
use rungs::internals::config::LibrarySettings;
use rungs::internals::evidence::Document;
use rungs::internals::role::{Caller, Role};
use rungs::internals::sources::archive::{Archive, Caches, Library, Region};
use rungs::internals::sources::{Finding, Request, Rung};
use rungs::internals::understand::Question;

/// An archive, or a folder of them, as `--zim` opens it.
pub fn library(place: impl AsRef<Path>) -> Result<Library> {
    Library::open(&LibrarySettings::default(), Path::new(""), &[place.as_ref().to_owned()], None)
}

/// One file, or the parts that it was split into.
pub fn archive(file: &Path) -> Result<Archive> {
    let parts = ('a'..='z').map(|letter| file.with_extension(format!("zima{letter}"))).filter(|part| part.exists());
    let parts = if file.exists() { vec![file.to_owned()] } else { parts.collect() };
    let settings = LibrarySettings::default();
    Archive::open(Region::of_files(&parts)?, "", &settings, &Caches::new(&settings))
}

pub fn finding(library: &Library, question: &str, allowed: Duration) -> Finding {
    library.search(&Request {
        question: &Question::new(question).unwrap(),
        extra_terms: &[],
        public: None,
        live: false,
        dangerous: false,
        caller: &Caller::new(Role::TEST_PERSON),
        deadline: Deadline::after(allowed),
    })
}

/// The pages found, best first. Any trouble is an error.
pub fn search(library: &Library, question: &str) -> Result<Vec<Arc<Document>>> {
    match finding(library, question, Duration::from_secs(600)) {
        Finding::Looked { documents, trouble: None, .. } => Ok(documents),
        Finding::Looked { trouble: Some(why), .. } | Finding::Skipped(why) | Finding::Unavailable(why) => bail!(why),
    }
}

pub fn titles(library: &Library, question: &str) -> Vec<String> {
    search(library, question).unwrap().iter().map(|document| document.source.title.clone()).collect()
}
