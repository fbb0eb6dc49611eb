//! Downloads that run in the background, and removing what they brought. All of it stays within the home's own folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;

use super::catalog::{Offering, name_and_edition};
use super::fetch::fetch;
use super::inventory::Listing;
use crate::refusal::Refusal;

const PARTIAL: &str = ".part";

pub struct Downloads {
    folder: PathBuf,
    /// By the file's name.
    jobs: Mutex<BTreeMap<String, Arc<Job>>>,
    /// The names of the archives that a person has removed, whose going is no loss.
    removed: Mutex<BTreeSet<String>>,
}

struct Job {
    offering: Offering,
    stop: CancellationToken,
    failure: OnceLock<String>,
}

/// An archive that has not arrived whole.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Downloading {
    pub file: String,
    /// Its name in the catalog.
    pub name: String,
    /// Null for one that was begun before the server started, as is `bytes`.
    pub title: Option<String>,
    pub bytes: Option<u64>,
    pub arrived: u64,
    pub running: bool,
    /// Why it stopped, unless a person paused it.
    pub problem: Option<String>,
}

impl Job {
    fn is_running(&self) -> bool {
        !self.stop.is_cancelled() && self.failure.get().is_none()
    }
}

impl Downloads {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, jobs: Mutex::default(), removed: Mutex::default() }
    }

    /// Begins or resumes one, unless it is running.
    pub fn start(&self, offering: Offering) {
        let mut jobs = self.jobs.lock();
        if jobs.get(&offering.file).is_some_and(|job| job.is_running()) {
            return;
        }
        let job = Arc::new(Job { offering, stop: CancellationToken::new(), failure: OnceLock::new() });
        jobs.insert(job.offering.file.clone(), Arc::clone(&job));
        let folder = self.folder.clone();
        std::thread::spawn(move || match fetch(std::slice::from_ref(&job.offering), &folder, &job.stop) {
            Err(error) if !job.stop.is_cancelled() => drop(job.failure.set(format!("{error}"))),
            _ => job.stop.cancel(),
        });
    }

    pub fn list(&self) -> Vec<Downloading> {
        let mut jobs = self.jobs.lock();
        jobs.retain(|file, _| !self.folder.join(file).exists());
        let on_disk = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let begun = on_disk.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(PARTIAL)?.to_owned()));
        let files: BTreeSet<String> = begun.filter(|file| file.ends_with(".zim")).chain(jobs.keys().cloned()).collect();
        let describe = |file: String| {
            let job = jobs.get(&file);
            Downloading {
                name: name_and_edition(file.trim_end_matches(".zim")).0.to_owned(),
                title: job.map(|job| job.offering.title.clone()),
                bytes: job.map(|job| job.offering.bytes),
                arrived: self.partial(&file).metadata().map_or(0, |partial| partial.len()),
                running: job.is_some_and(|job| job.is_running()),
                problem: job.and_then(|job| job.failure.get().cloned()),
                file,
            }
        };
        files.into_iter().map(describe).collect()
    }

    pub fn pause(&self, file: &str) {
        if let Some(job) = self.jobs.lock().get(file) {
            job.stop.cancel();
        }
    }

    /// Stops one, and deletes what has arrived.
    pub fn discard(&self, file: &str) -> Result<()> {
        let is_listed = self.list().iter().any(|download| download.file == file);
        ensure!(is_listed, Refusal::NotFound("that download has finished, or was cancelled".into()));
        self.pause(file);
        self.jobs.lock().remove(file);
        let partial = self.partial(file);
        if partial.exists() {
            fs::remove_file(partial).context("the download is stopped, but its file cannot be deleted")?;
        }
        Ok(())
    }

    pub fn remove(&self, archive: &Listing) -> Result<()> {
        let file = archive.file.as_deref().map(Path::new);
        let is_own =
            |file: &&Path| file.parent() == Some(&self.folder) && file.extension().is_some_and(|end| end == "zim");
        let elsewhere =
            "Rungs did not download that archive, so it will not delete it; remove the file where you put it";
        let file = file.filter(is_own).ok_or_else(|| Refusal::Invalid(elsewhere.into()))?;
        self.removed.lock().insert(archive.about.name.clone());
        fs::remove_file(file).with_context(|| format!("cannot delete {}", file.display()))
    }

    pub fn was_removed(&self, name: &str) -> bool {
        self.removed.lock().contains(name)
    }

    fn partial(&self, file: &str) -> PathBuf {
        self.folder.join(format!("{file}{PARTIAL}"))
    }
}
