//! The folder of the backups that Rungs makes by itself. No other file in it is touched.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::ZonedDateTime;
use jiff::civil::{Date, DateTime};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Store, connection};

const DAILY: &str = "rungs-%Y-%m-%d.db";
const BEFORE_RESTORE: &str = "rungs-%Y-%m-%d-%H%M%S-before-restore.db";
/// A backup has this name until it is whole.
const DRAFT: &str = "rungs-draft.db";
/// No backup is made that would leave less room than this.
const SPARE_BYTES: u64 = 100 << 20;

pub struct BackupFolder {
    path: PathBuf,
    /// The user named it. It is then never made, since its disk may only be unplugged.
    is_named: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Backup {
    #[schema(value_type = String)]
    pub path: PathBuf,
    pub kind: BackupKind,
    /// The day on which it was made.
    pub date: Date,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BackupKind {
    Daily,
    /// What a restore replaced. It stays until it is deleted by hand.
    BeforeRestore,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (kind, date) = match Date::strptime(DAILY, name) {
            Ok(date) => (BackupKind::Daily, date),
            Err(_) => (BackupKind::BeforeRestore, DateTime::strptime(BEFORE_RESTORE, name).ok()?.date()),
        };
        Some(Self { bytes: path.metadata().ok()?.len(), path, kind, date })
    }

    pub fn remove(&self) -> io::Result<()> {
        remove(&self.path)
    }
}

impl BackupFolder {
    pub fn new(home: &Path, named: Option<&Path>) -> Self {
        Self { path: home.join(named.unwrap_or(Path::new("backups"))), is_named: named.is_some() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<Backup>> {
        if !self.is_named && !self.path.exists() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&self.path).with_context(|| self.unreachable())?;
        let mut backups: Vec<Backup> = entries.filter_map(|entry| Backup::at(entry.ok()?.path())).collect();
        backups.sort_by_key(|backup| Reverse(backup.path.with_extension("")));
        Ok(backups)
    }

    /// Keeps other processes from making or changing backups until it is dropped, and clears away a half-made one.
    pub fn lock(&self) -> Result<File> {
        let take = || {
            if !self.is_named && !self.path.exists() {
                fs::create_dir(&self.path)?;
            }
            let lock = File::create(self.path.join("rungs.lock"))?;
            lock.lock()?;
            remove(&self.path.join(DRAFT)).map(|()| lock)
        };
        take().with_context(|| self.unreachable())
    }

    /// Makes today's backup if there is none, and then keeps no more than `most`. Gives the one that it made.
    /// `days` run from the store's first memory to today.
    pub fn keep_daily(&self, store: &Store, days: RangeInclusive<Date>, most: usize) -> Result<Option<PathBuf>> {
        let (_turn, today) = (self.lock()?, *days.end());
        let path = self.path.join(today.strftime(DAILY).to_string());
        let is_due = !path.exists();
        if is_due {
            // A damaged database must not push the sound backups out.
            store.check()?;
            self.add(store, &path)?;
        }
        let mut daily = self.list()?;
        daily.retain(|backup| backup.kind == BackupKind::Daily);
        // Those that a wrong clock dated in the future would otherwise be the newest for good.
        daily.sort_by_key(|backup| backup.date > today);
        // One from before the first memory is of a database that was lost, which a new one must not push out.
        let of_a_lost_one = daily.iter().position(|backup| backup.date < *days.start());
        let surplus = daily.iter().enumerate().skip(most).filter(|(at, _)| Some(*at) != of_a_lost_one);
        surplus.map(|(_, backup)| backup).try_for_each(Backup::remove)?;
        Ok(is_due.then_some(path))
    }

    pub fn keep_before_restore(&self, store: &Store, now: &ZonedDateTime) -> Result<PathBuf> {
        let _turn = self.lock()?;
        let seconds = now.datetime().series(jiff::Span::new().seconds(1));
        let mut paths = seconds.map(|at| self.path.join(at.strftime(BEFORE_RESTORE).to_string()));
        let path = paths.find(|path| !path.exists()).context("no name is free")?;
        self.add(store, &path).map(|()| path)
    }

    fn add(&self, store: &Store, path: &Path) -> Result<()> {
        let needed = connection::files(store.path()).iter().flat_map(fs::metadata).map(|file| file.len()).sum::<u64>();
        ensure!(
            fs4::available_space(&self.path)? > needed + SPARE_BYTES,
            "there is no room for a backup in {}; make some, or set `backup_folder` under [memory]",
            self.path.display()
        );
        let draft = self.path.join(DRAFT);
        let write = || -> Result<()> {
            connection::create(&draft)?;
            store.read(|db| connection::copy(db, &draft))?;
            File::options().write(true).open(&draft)?.sync_all()?;
            Ok(fs::rename(&draft, path)?)
        };
        write().inspect_err(|_| drop(remove(&draft))).with_context(|| format!("could not write {}", path.display()))
    }

    fn unreachable(&self) -> String {
        format!(
            "cannot reach the backups in {}; mount its disk, or see `backup_folder` under [memory]",
            self.path.display()
        )
    }
}

/// Removes a database with its side files, if they exist.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    connection::files(path).iter().filter(|file| file.exists()).try_for_each(fs::remove_file)
}
