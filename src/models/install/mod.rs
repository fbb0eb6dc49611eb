//! Fills the cache: from the user's folder or bundle where they have one, and otherwise from the network.

mod bundle;
mod wheel;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use url::Url;

use super::cache::{Cache, Part};
use super::catalog::{HubFile, Model};
use super::compile::{Sources, compile};
use super::platform::Platform;
use crate::net::{Download, sha256_of};

pub use bundle::{holds, write as write_bundle};

const HUB: &str = "https://huggingface.co";

pub struct Installer<'a> {
    pub cache: &'a Cache,
    /// A folder or a bundle that is looked in first.
    pub local: Option<&'a Path>,
    pub may_download: bool,
}

impl Installer<'_> {
    /// Adds the parts that are missing.
    pub fn add(&self, parts: &[Part]) -> Result<()> {
        self.install_unless(parts, |part| self.cache.package(part).exists())
    }

    /// Adds the parts that are missing, and replaces those that are damaged.
    pub fn mend(&self, parts: &[Part]) -> Result<()> {
        self.install_unless(parts, |part| self.cache.package(part).verify().is_ok())
    }

    pub fn megabytes_to_download(&self, parts: &[Part]) -> u32 {
        let megabytes = |part: &Part| match *part {
            Part::Model(model) if !self.local.is_some_and(|local| holds(local, model)) => model.entry().megabytes,
            _ => 0,
        };
        if self.may_download { parts.iter().map(megabytes).sum() } else { 0 }
    }

    fn install_unless(&self, parts: &[Part], is_ready: impl Fn(Part) -> bool) -> Result<()> {
        let mut wanted: Vec<Part> = parts.iter().copied().filter(|part| !is_ready(*part)).collect();
        if wanted.is_empty() {
            return Ok(());
        }
        if let Some(local) = self.local {
            ensure!(local.exists(), "{} does not exist; name a folder of models or a bundle", local.display());
        }
        let _lock = self.cache.lock()?;
        // Another process may have done the work while this one waited for the lock.
        wanted.retain(|part| !is_ready(*part));
        let root = self.cache.root().display();
        if let megabytes @ 1.. = self.megabytes_to_download(&wanted) {
            eprintln!("Set-up downloads about {megabytes} MB of models, once. If it is interrupted, it resumes.");
        }
        for (number, &part) in (1..).zip(&wanted) {
            eprintln!("One-time set-up, {number} of {}: {}", wanted.len(), part.name());
            let created = self.cache.package(part).create(|folder| self.fill(part, folder));
            ensure!(
                !created.as_ref().is_err_and(is_disk_full),
                "the disk that holds {root} is full; make room, or set RUNGS_CACHE to a folder on another"
            );
            created.with_context(|| format!("cannot set up {} in {root}", part.name()))?;
        }
        Ok(())
    }

    fn fill(&self, part: Part, folder: &Path) -> Result<()> {
        if let Some(local) = self.local
            && bundle::copy_package(local, part, folder)?
        {
            return Ok(());
        }
        let downloads = self.cache.downloads().join(part.name());
        match part {
            Part::Runtime(platform) => self.unpack_runtime(platform, &downloads, folder)?,
            Part::Model(model) => self.compile_model(model, &downloads, folder)?,
        }
        if downloads.exists() {
            fs::remove_dir_all(downloads)?;
        }
        Ok(())
    }

    fn unpack_runtime(&self, platform: Platform, downloads: &Path, folder: &Path) -> Result<()> {
        let wheel = match self.find_local(Path::new(&platform.wheel_name()), platform.wheel_sha256)? {
            Some(wheel) => wheel,
            None => wheel::download(platform, downloads)?,
        };
        wheel::unpack(platform, &wheel, folder)
    }

    fn compile_model(&self, model: Model, downloads: &Path, folder: &Path) -> Result<()> {
        let sources = Sources {
            config: self.obtain(&model.config(), downloads)?,
            tokenizer: self.obtain(&model.tokenizer(), downloads)?,
            weights: self.obtain(&model.weights(), downloads)?,
        };
        eprintln!("Compiling {}", model.name());
        compile(model, &sources, folder)
    }

    pub fn obtain(&self, file: &HubFile, downloads: &Path) -> Result<PathBuf> {
        let relative = Path::new(file.folder()).join(file.name);
        if let Some(path) = self.find_local(&relative, file.sha256)? {
            return Ok(path);
        }
        let destination = downloads.join(file.name);
        // What an interrupted set-up left behind may have been damaged since.
        if destination.exists() && sha256_of(&destination)? != file.sha256 {
            fs::remove_file(&destination)?;
        }
        let label = relative.display().to_string();
        Download {
            url: &hub_url(file)?,
            destination: &destination,
            sha256: file.sha256,
            label: &label,
            stop: &Default::default(),
        }
        .run()?;
        Ok(destination)
    }

    /// `None` means that the file is to be downloaded.
    fn find_local(&self, relative: &Path, sha256: &str) -> Result<Option<PathBuf>> {
        let Some(path) = self.local.map(|local| local.join(relative)).filter(|path| path.exists()) else {
            match self.local {
                Some(local) => ensure!(self.may_download, "{} holds no {}", local.display(), relative.display()),
                None => ensure!(self.may_download, "`download` is off under [models]"),
            }
            return Ok(None);
        };
        ensure_checksum(&path, sha256)?;
        Ok(Some(path))
    }
}

fn is_disk_full(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::StorageFull)
}

fn ensure_checksum(path: &Path, expected: &str) -> Result<()> {
    let actual = sha256_of(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        actual == expected,
        "{} is damaged or of another version: its SHA-256 checksum is {actual}, not {expected}; fetch it again",
        path.display()
    );
    Ok(())
}

fn hub_url(file: &HubFile) -> Result<Url> {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|endpoint| !endpoint.is_empty());
    let endpoint = mirror.as_deref().unwrap_or(HUB).trim_end_matches('/');
    let url = Url::parse(&format!("{endpoint}/{}/resolve/{}/{}", file.repository, file.commit, file.name));
    url.ok().filter(Url::has_host).with_context(|| format!("HF_ENDPOINT must be an address such as {HUB}"))
}
