//! The household's own documents.

use anyhow::Result;

use super::Gateway;
use crate::evidence::Document;
use crate::role::{Caller, Person};
pub use crate::sources::documents::{DocumentFile, DocumentListing, DocumentState};

impl Gateway {
    /// Each file with how far it has been indexed. The private ones are left out for anybody but a person.
    pub(crate) fn documents(&self, caller: &Caller) -> Result<Vec<DocumentListing>> {
        self.documents.list(caller)
    }

    /// Notices new, changed and removed files from now on, and indexes them in the background.
    pub(crate) fn watch_documents(&self) {
        self.documents.watch();
    }

    /// Reads the words of the files that have changed, and returns when they can answer.
    pub(crate) fn read_documents(&self) -> Result<()> {
        self.documents.read_words()
    }

    /// The same, and returns only when they can be found by meaning too.
    pub(crate) fn index_documents(&self) -> Result<()> {
        self.documents.index_all()
    }

    /// It adds evidence, so only a person may.
    pub(crate) fn add_document(&self, person: Person, name: &str, bytes: &[u8]) -> Result<DocumentListing> {
        self.documents.add(person, name, bytes)
    }

    pub(crate) fn remove_document(&self, person: Person, path: &str) -> Result<()> {
        self.documents.remove(person, path)
    }

    /// For anybody but a person, a private one does not exist.
    pub(crate) fn document_file(&self, caller: &Caller, path: &str) -> Result<DocumentFile> {
        self.documents.file(caller, path)
    }

    /// All that was read of it, as one article, with each passage's page.
    pub(crate) fn document_text(&self, caller: &Caller, path: &str) -> Result<(Document, Vec<Option<u32>>)> {
        self.documents.text(caller, path)
    }
}
