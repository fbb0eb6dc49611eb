//! The library of archives.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Gateway;
use crate::role::Person;
use crate::sources::archive::{self, Catalog};
pub use crate::sources::archive::{Changes, Inventory, Listing, Offering, Picture, Readable, Set};

impl Gateway {
    /// The archives that are open, and the files and folders that could not be used.
    pub(crate) fn library(&self) -> Inventory {
        self.library.inventory()
    }

    /// The same, with the share of each that can be read. That reads some dozens of pages of each.
    pub(crate) fn sampled_library(&self) -> Inventory {
        self.library.sampled_inventory()
    }

    /// Picks up archives that were added, replaced or removed. Cheap enough to call every few seconds.
    pub(crate) fn refresh_library(&self) -> Changes {
        self.library.refresh()
    }

    /// From now on, indexes in the background what archives' own indexes leave out.
    pub(crate) fn index_archives_in_background(&self) {
        self.library.index_in_background();
    }

    /// Returns when that is all done. `progress` is told an archive's title and the share of it that is.
    pub(crate) fn index_archives(&self, progress: &dyn Fn(&str, f32)) -> Result<()> {
        self.library.index_all(progress)
    }

    /// Where nothing indexes in the background, reads new documents and some more of new archives. Says whether it did.
    pub(super) fn catch_up_on_reading(&self) -> bool {
        self.documents.catch_up() | self.library.catch_up()
    }

    pub(crate) fn archive_picture(&self, archive: &str, path: &str) -> Result<Picture> {
        self.library.picture(archive, path)
    }

    /// Fails if the archive is damaged. Unless `quick`, every byte is read, and `progress` is told of each run of them.
    pub(crate) fn check_archive(&self, archive: &str, quick: bool, progress: &dyn Fn(u64)) -> Result<()> {
        self.library.check(archive, quick, progress)
    }

    /// With no words, the suggested sets, whatever the language.
    pub(crate) fn search_catalog(&self, words: &[String], language: Option<&str>) -> Result<Vec<Offering>> {
        let language = language.filter(|_| !words.is_empty());
        Ok(Catalog::fetch(&self.settings.library.catalog_url, language)?.search(words))
    }

    /// Downloads archives into `folder`, or else the home's own. It adds evidence, so only a person may.
    pub(crate) fn get_archives(&self, _: Person, names: &[String], folder: Option<&Path>) -> Result<Vec<PathBuf>> {
        let catalog = Catalog::fetch(&self.settings.library.catalog_url, None)?;
        let mut offerings = names.iter().map(|name| catalog.named(name)).collect::<Result<Vec<_>, _>>()?;
        // The small ones can answer questions while a large one is still on its way.
        offerings.sort_by(|a, b| (a.bytes, &a.file).cmp(&(b.bytes, &b.file)));
        offerings.dedup_by(|a, b| a.file == b.file);
        let files = archive::fetch(&offerings, folder.unwrap_or(&self.paths.archives()), &Default::default())?;
        self.library.refresh();
        Ok(files)
    }
}
