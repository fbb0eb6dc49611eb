//! The library: every archive that can be found, searched as one.

mod indexing;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use parking_lot::{Mutex, RwLock};

use super::catalog::Set;
use super::files::{self, Files};
use super::indexer;
use super::inventory::{Changes, Fault, Inventory, Listing};
use super::own_index::OwnIndex;
use super::reader::{Archive, Caches, Picture};
use super::region::Region;
use super::search;
use crate::config::LibrarySettings;
use crate::refusal::Refusal;
use crate::sources::misheard::SoundAlike;
use crate::sources::{Finding, Request, Rung};

static SAMPLE: &[u8] = include_bytes!("../../../../kiwix/sample.zim");

/// A file in the home folder. Once it is there, an empty library is one that has vanished and not a new one.
const OWN_ARCHIVES_MARK: &str = "had-archives";
const GET_ONE: &str = "`rungs library search` shows archives to download";
const FIND_IT: &str = "check the path and its permissions, and that its disk is mounted";

pub struct Library {
    settings: LibrarySettings,
    /// The folder for archives in the home folder, which need not exist. None when places were named for this run.
    own_folder: Option<PathBuf>,
    /// Files and folders that the user named, and that must therefore exist.
    places: Vec<PathBuf>,
    /// The folder for indexes of our own. Without one, an archive is searched only by what it carries.
    indexes: Option<PathBuf>,
    is_indexed_in_background: AtomicBool,
    caches: Arc<Caches>,
    shelf: RwLock<Arc<Shelf>>,
    /// Lets one refresh run at a time, while searches go on with the old shelf.
    refreshing: Mutex<()>,
}

#[derive(Default)]
struct Shelf {
    open: Vec<Shelved>,
    faults: Vec<Fault>,
}

#[derive(Clone)]
struct Shelved {
    /// None for the sample.
    files: Option<Files>,
    archive: Arc<Archive>,
}

impl Library {
    /// Opens `home/archives` and the paths in the settings, or `instead` if that names any.
    ///
    /// Only a fault in `instead` is an error. A configured library that cannot be read is an unavailable rung, so that
    /// the others still answer.
    pub fn open(
        settings: &LibrarySettings,
        home: &Path,
        instead: &[PathBuf],
        indexes: Option<PathBuf>,
    ) -> Result<Self> {
        let (own_folder, places) = match instead {
            [] => (Some(home.join("archives")), settings.places(home)),
            _ => (None, instead.to_vec()),
        };
        for place in instead {
            if let Err(error) = files::find(place) {
                let cure = "give a .zim file, or a folder that holds some";
                bail!(Refusal::NotFound(format!("{} cannot be read ({error}); {cure}", place.display())));
            }
        }
        let library = Self {
            settings: settings.clone(),
            own_folder,
            places,
            indexes,
            is_indexed_in_background: AtomicBool::new(false),
            caches: Caches::new(settings),
            shelf: RwLock::default(),
            refreshing: Mutex::default(),
        };
        let shelf = library.survey(&Shelf::default());
        if !instead.is_empty() && shelf.open.is_empty() {
            bail!(Refusal::Invalid(shelf.why_empty()));
        }
        library.install(shelf);
        Ok(library)
    }

    /// Notices archives that were added, replaced or removed. Of those that were not, only size and time are read.
    pub fn refresh(&self) -> Changes {
        let _only_one = self.refreshing.lock();
        let before = self.shelf();
        let after = self.survey(&before);
        let missing_from = |shelf: &Shelf, other: &Shelf| -> Vec<String> {
            let own = other.open.iter().map(|shelved| &shelved.archive).filter(|archive| !archive.is_sample);
            own.filter(|archive| shelf.find(&archive.about.id).is_none()).map(|new| new.about.title.clone()).collect()
        };
        let changes = Changes { added: missing_from(&before, &after), removed: missing_from(&after, &before) };
        self.install(after);
        changes
    }

    pub fn inventory(&self) -> Inventory {
        let shelf = self.shelf();
        let listing = |shelved: &Shelved| Listing::new(&shelved.archive, shelved.files.as_ref().map(Files::path));
        Inventory { archives: shelf.open.iter().map(listing).collect(), faults: shelf.faults.clone() }
    }

    /// The same, with the share of each archive that can be read.
    pub fn sampled_inventory(&self) -> Inventory {
        let mut inventory = self.inventory();
        for listing in &mut inventory.archives {
            if let Ok(archive) = self.archive(&listing.about.id) {
                listing.add_sample_of(&archive);
            }
        }
        inventory
    }

    /// Why nothing can be searched, if that is so.
    pub fn unavailable(&self) -> Option<String> {
        let shelf = self.shelf();
        shelf.open.is_empty().then(|| shelf.why_empty())
    }

    /// One of a step's pictures, by the id in its source's standing.
    pub fn picture(&self, archive: &str, path: &str) -> Result<Picture> {
        let found = self.archive(archive)?.picture(path)?;
        Ok(found.ok_or_else(|| Refusal::NotFound(format!("the archive has no picture at {path:?}")))?)
    }

    /// Fails if an archive is damaged. A quick check reads a few pages; else `progress` is told of all bytes read.
    pub fn check(&self, archive: &str, quick: bool, progress: &dyn Fn(u64)) -> Result<()> {
        let archive = self.archive(archive)?;
        archive.try_pages()?;
        if quick { Ok(()) } else { archive.verify_checksum(progress) }
    }

    fn archive(&self, id: &str) -> Result<Arc<Archive>> {
        let found = self.shelf().find(id).cloned();
        Ok(found.ok_or_else(|| Refusal::NotFound("that archive is no longer in the library".into()))?)
    }

    fn shelf(&self) -> Arc<Shelf> {
        Arc::clone(&self.shelf.read())
    }

    fn install(&self, shelf: Shelf) {
        let before = self.shelf();
        for fault in shelf.faults.iter().filter(|fault| !before.faults.contains(fault)) {
            tracing::warn!("{fault}");
        }
        *self.shelf.write() = Arc::new(shelf);
    }

    fn survey(&self, before: &Shelf) -> Shelf {
        let mut shelf = Shelf::default();
        // A link to a disk that is not mounted counts as being there, so that it is reported.
        let own_folder = self.own_folder.iter().filter(|folder| folder.symlink_metadata().is_ok());
        for place in own_folder.chain(&self.places) {
            match files::find(place) {
                Ok(found) if found.is_empty() && self.places.contains(place) => {
                    shelf.faults.push(Fault::new(place, "it holds no .zim file", FIND_IT));
                }
                Ok(found) => found.into_iter().for_each(|files| self.shelve(files, before, &mut shelf)),
                Err(error) => shelf.faults.push(Fault::new(place, error, FIND_IT)),
            }
        }
        if let Some(folder) = &self.own_folder {
            self.settle_sample(folder, before, &mut shelf);
        }
        shelf
    }

    fn shelve(&self, files: Files, before: &Shelf, shelf: &mut Shelf) {
        let kept = before.open.iter().find(|shelved| shelved.files.as_ref() == Some(&files));
        match kept.map_or_else(|| self.open_files(&files), |kept| Ok(Arc::clone(&kept.archive))) {
            Ok(copy) if shelf.find(&copy.about.id).is_some() => {}
            Ok(archive) => shelf.open.push(Shelved { files: Some(files), archive }),
            Err(fault) => shelf.faults.push(fault),
        }
    }

    fn open_files(&self, files: &Files) -> Result<Arc<Archive>, Fault> {
        let fault = |error: anyhow::Error, remedy| Fault::new(files.path(), format!("{error:#}"), remedy);
        let file = Region::of_files(&files.parts).map_err(|error| fault(error, FIND_IT))?;
        let archive = Archive::open(file, &files.stem(), &self.settings, &self.caches);
        let mut archive = archive.map_err(|error| fault(error, "download it again, or remove it"))?;
        let needs_one = indexer::takes_pages(&archive) || indexer::takes_documents(&archive);
        archive.own_index = self.indexes.as_ref().filter(|_| needs_one).map(|it| OwnIndex::of(&archive.about, it));
        Ok(Arc::new(archive))
    }

    /// Shelves the sample for a user who has never had an archive, and records it when one has.
    fn settle_sample(&self, folder: &Path, before: &Shelf, shelf: &mut Shelf) {
        let mark = folder.with_file_name(OWN_ARCHIVES_MARK);
        if !shelf.open.is_empty() {
            let note = "While this file exists, Rungs reports an empty library instead of using its sample.\n";
            if !mark.exists() {
                match std::fs::write(&mark, note) {
                    Ok(()) => tracing::warn!("{}", shelf.what_replaces_the_sample()),
                    Err(error) => tracing::debug!("{} was not written: {error}", mark.display()),
                }
            }
        } else if !shelf.faults.is_empty() {
            // Something was meant to be there.
        } else if mark.exists() || before.open.iter().any(|shelved| !shelved.archive.is_sample) {
            let cure = format!("mount their disk or put them back; to use the sample again, delete {}", mark.display());
            shelf.faults.push(Fault::new(folder, "the archives that were there have gone", cure));
        } else if let Some(sample) = before.open.first() {
            shelf.open.push(sample.clone());
        } else {
            match self.open_sample() {
                Ok(sample) => shelf.open.push(Shelved { files: None, archive: Arc::new(sample) }),
                Err(error) => shelf.faults.push(Fault::new(folder, format!("{error:#}"), GET_ONE)),
            }
        }
    }

    fn open_sample(&self) -> Result<Archive> {
        let sample = Archive::open(Region::of_bytes(SAMPLE), "sample", &self.settings, &self.caches);
        let mut sample = sample.context("the built-in sample cannot be opened")?;
        sample.is_sample = true;
        Ok(sample)
    }
}

impl Shelf {
    fn find(&self, id: &str) -> Option<&Arc<Archive>> {
        self.open.iter().map(|shelved| &shelved.archive).find(|archive| archive.about.id == id)
    }

    fn what_replaces_the_sample(&self) -> String {
        let is_for_outages =
            |name: &str| Set::Outage.names().iter().any(|known| known.trim_end_matches("_nopic") == name);
        let abouts = self.open.iter().map(|shelved| &shelved.archive.about);
        let titles: Vec<&str> = abouts.filter(|about| is_for_outages(&about.name)).map(|about| &*about.title).collect();
        let instead = match titles.as_slice() {
            [] => "`rungs library get --outage` downloads libraries on water, food, first aid and medicine".to_owned(),
            titles => format!("you have {}", titles.join(", ")),
        };
        format!(
            "now that you have archives, the sample's advice for outages is no longer searched; in its place, {instead}"
        )
    }

    fn why_empty(&self) -> String {
        let faults: Vec<String> = self.faults.iter().map(Fault::to_string).collect();
        format!("no archive can be read: {}", faults.join("; "))
    }
}

impl Rung for Library {
    fn number(&self) -> u8 {
        3
    }

    fn sound_alikes(&self, request: &Request<'_>) -> Result<Vec<SoundAlike>> {
        let shelf = self.shelf();
        let archives = shelf.open.iter().map(|shelved| &*shelved.archive);
        search::sound_alikes(request.question.text(), archives, request.deadline)
    }

    fn search(&self, request: &Request<'_>) -> Finding {
        if request.live {
            return Finding::Skipped("an archive cannot know what is so right now".into());
        }
        let shelf = self.shelf();
        if shelf.open.is_empty() {
            return Finding::Unavailable(shelf.why_empty());
        }
        let mut troubles: Vec<String> = shelf.faults.iter().map(Fault::to_string).collect();
        let mut archives = Vec::new();
        for Shelved { files, archive } in &shelf.open {
            // What is read from a file that was overwritten since it was opened could be cited under the wrong name.
            match files.as_ref().filter(|files| !files.are_unchanged()) {
                Some(files) => troubles.push(format!("{} has changed or gone", files.path().display())),
                None => archives.push(&**archive),
            }
        }
        let found = search::search(&archives, request);
        troubles.extend(found.troubles);
        if found.documents.is_empty() && found.searched == 0 {
            return Finding::Unavailable(troubles.join("; "));
        }
        let trouble = (!troubles.is_empty()).then(|| troubles.join("; "));
        Finding::Looked { documents: found.documents, offers: found.offers, trouble }
    }
}
