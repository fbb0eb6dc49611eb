//! Adding archives to a running server, and removing them. Both change the evidence, so only a person may.

use anyhow::Result;

use super::Gateway;
use crate::refusal::Refusal;
use crate::role::Person;
use crate::sources::archive::Catalog;
pub use crate::sources::archive::Downloading;

impl Gateway {
    pub(crate) fn downloads(&self, _: Person) -> Vec<Downloading> {
        self.downloads.list()
    }

    /// It goes on in the background, and the library's watch finds the archive once it is whole.
    pub(crate) fn start_download(&self, _: Person, name: &str) -> Result<()> {
        self.downloads.start(Catalog::fetch(&self.settings.library.catalog_url, None)?.named(name)?);
        Ok(())
    }

    pub(crate) fn pause_download(&self, _: Person, file: &str) {
        self.downloads.pause(file);
    }

    pub(crate) fn discard_download(&self, _: Person, file: &str) -> Result<()> {
        self.downloads.discard(file)
    }

    pub(crate) fn remove_archive(&self, _: Person, id: &str) -> Result<()> {
        let archive = self.library().archives.into_iter().find(|archive| archive.about.id == id);
        self.downloads
            .remove(&archive.ok_or_else(|| Refusal::NotFound("that archive is not in the library".into()))?)?;
        self.library.refresh();
        Ok(())
    }

    /// By its name in the catalog.
    pub(crate) fn archive_was_removed(&self, name: &str) -> bool {
        self.downloads.was_removed(name)
    }
}
