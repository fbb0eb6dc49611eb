//! Adding, removing and handing out whole files.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files::{File, lies_in_private};
use super::{DocumentListing, Documents, open_to, rung};
use crate::evidence::{Body, Document, FileSection};
use crate::extract::file::{Format, LARGEST_FILE, Section, Unreadable};
use crate::refusal::Refusal;
use crate::role::{Caller, Person, Role};

/// In bytes. File systems allow little more.
const LONGEST_NAME: usize = 200;

pub struct DocumentFile {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

impl Documents {
    /// Keeps the file whole or not at all, and never in place of another. `name` may have folders, such as `private/`.
    pub fn add(&self, person: Person, name: &str, bytes: &[u8]) -> Result<DocumentListing> {
        let invalid = |why: &str| Refusal::Invalid(format!("{name:?} was not added: {why}"));
        let folder = self.folder.as_ref().ok_or_else(|| invalid("this run reads only what --documents names"))?;
        let is_odd = |letter: char| letter.is_control() || "\\:".contains(letter);
        let is_plain = |piece: &str| !piece.is_empty() && !piece.starts_with(['.', '~']) && !piece.contains(is_odd);
        if name.len() > LONGEST_NAME || !name.split('/').all(is_plain) {
            bail!(invalid("give it a short, plain name, such as generator.pdf or private/lease.pdf"));
        }
        Format::of(Path::new(name)).ok_or_else(|| invalid(&Unreadable::Format.to_string()))?;
        if bytes.len() as u64 > LARGEST_FILE {
            bail!(Refusal::TooLarge(invalid(&Unreadable::TooLarge.to_string()).to_string()));
        }
        let path = folder.join(name);
        match write_new(&path, bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!(invalid("there is a document of that name; remove that first, or rename this one"))
            }
            written => written.with_context(|| format!("could not write {}; is its disk full?", path.display()))?,
        }
        let added = self.list(&Caller::new(Role::Person(person)))?.into_iter().find(|listing| listing.path == name);
        added.with_context(|| format!("{} was written, but is not among the documents", path.display()))
    }

    /// Deletes the file. Its words leave the index at the next look, and no longer answer before that.
    pub fn remove(&self, person: Person, name: &str) -> Result<()> {
        self.with_file(&Caller::new(Role::Person(person)), name, |file| {
            if !file.is_the_homes {
                let cure = "delete it there, or take its folder out of library.documents";
                bail!(Refusal::Invalid(format!("{name:?} lies outside Rungs's own folder; {cure}")));
            }
            fs::remove_file(&file.path).with_context(|| format!("could not delete {}", file.path.display()))
        })
    }

    /// Whether a citation's path is that of a private document, or of one that was.
    pub fn is_private(&self, name: &str) -> bool {
        let was_in_private = !name.contains("://") && Path::new(name).parent().is_some_and(lies_in_private);
        was_in_private || self.look().iter().any(|file| file.name == name && file.private)
    }

    pub fn file(&self, caller: &Caller, name: &str) -> Result<DocumentFile> {
        self.with_file(caller, name, |file| {
            let format = file.format.as_ref().map_err(|problem| Refusal::Invalid(format!("{name:?}: {problem}")))?;
            let bytes = fs::read(&file.path).with_context(|| format!("could not read {name:?}"))?;
            Ok(DocumentFile { bytes, media_type: format.media_type() })
        })
    }

    /// All that was read of it, as one article, with each passage's page.
    pub fn text(&self, caller: &Caller, name: &str) -> Result<(Document, Vec<Option<u32>>)> {
        self.with_file(caller, name, |file| {
            let index = self.index(file.private);
            let record = index.records()?.into_iter().find(|it| it.key == name && it.stamp == file.stamp());
            let unread = |why: &str| Refusal::NotFound(format!("{name:?} has no text to show: {why}"));
            let record =
                record.ok_or_else(|| unread(file.format.as_ref().err().map_or("it is not read yet", |it| it)))?;
            if let Some(problem) = &record.problem {
                bail!(unread(problem));
            }
            let sections = index.sections(name)?;
            let pages: Vec<_> = sections.iter().flat_map(|section| &section.blocks).map(|block| block.page).collect();
            let whole = FileSection { private: file.private, pages: pages.clone(), ..FileSection::default() };
            let body = Body::Article(sections.iter().flat_map(Section::passages).collect());
            Ok((Document { source: rung::source(file, &record, whole), body }, pages))
        })
    }

    /// The name is only compared with those that are listed, so it can lead nowhere else.
    fn with_file<T>(&self, caller: &Caller, name: &str, work: impl FnOnce(&File) -> Result<T>) -> Result<T> {
        let files = self.look();
        let file = files.iter().find(|file| file.name == name && open_to(caller).contains(&file.private));
        let missing = || Refusal::NotFound(format!("there is no document {name:?}; `rungs library list` shows them"));
        work(file.ok_or_else(missing)?)
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
