//! The daily backups, and going back to one.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Gateway;
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::store::sql::value;
pub use crate::store::{Backup, BackupKind};
use crate::store::{BackupFolder, Millis};
use crate::workflows::memory as workflow;
pub use crate::workflows::memory::Restored;

impl Gateway {
    /// The backups that Rungs made by itself, newest first.
    pub(crate) fn backups(&self, caller: &Caller) -> Result<Vec<Backup>> {
        caller.person()?;
        self.backup_folder().list()
    }

    /// For a server to call every hour.
    pub(crate) fn back_up_if_due(&self) -> Result<()> {
        let most = self.settings.memory.daily_backups.into();
        let first = "SELECT at FROM memories ORDER BY at LIMIT 1";
        if most > 0
            && let Some(Millis(first)) = self.store.read(|db| value(db, first, []))?
            && let days = (self.clock.local(first).date()..=self.today())
            && let Some(path) = self.backup_folder().keep_daily(&self.store, days, most)?
        {
            tracing::info!("made the backup {}", path.display());
        }
        Ok(())
    }

    pub(crate) fn restore_backup(&self, caller: &Caller, from: &Path) -> Result<Restored> {
        let person = caller.person()?;
        let lock = self.server_lock()?;
        let running = "a server is running on this home; stop `rungs serve` and `rungs mcp`, then restore";
        ensure!(lock.try_lock().is_ok(), Refusal::Invalid(running.into()));
        workflow::restore(&self.store, &self.memory, &self.backup_folder(), person, from, &self.clock.local_now())
    }

    /// No backup is restored until this is dropped. A home that cannot be written is served all the same.
    pub(crate) fn mark_as_serving(&self) -> Option<File> {
        self.server_lock().ok().filter(|lock| lock.lock_shared().is_ok())
    }

    /// With the home's own, which may hold backups from before another was named.
    pub(super) fn backup_folders(&self) -> Vec<BackupFolder> {
        let (current, own) = (self.backup_folder(), BackupFolder::new(&self.paths.home, None));
        let real = |folder: &BackupFolder| folder.path().canonicalize().ok();
        let is_another = own.path().exists() && real(&own) != real(&current);
        [current].into_iter().chain(is_another.then_some(own)).collect()
    }

    fn backup_folder(&self) -> BackupFolder {
        BackupFolder::new(&self.paths.home, self.settings.memory.backup_folder.as_deref())
    }

    fn server_lock(&self) -> Result<File> {
        let lock = fs::create_dir_all(&self.paths.home).and_then(|()| File::create(self.paths.server_lock()));
        lock.with_context(|| format!("cannot write to {}", self.paths.home.display()))
    }
}
