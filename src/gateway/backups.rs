//! The daily backups, and going back to one.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Gateway;
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::store::BackupFolder;
use crate::store::sql::exists;
pub use crate::store::{Backup, BackupKind};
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
        // An empty database, as after a lost one, must not push the backups out.
        if most > 0
            && self.store.read(|db| exists(db, "SELECT 1 FROM memories", []))?
            && let Some(path) = self.backup_folder().keep_daily(&self.store, self.today(), most)?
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

    pub(super) fn backup_folder(&self) -> BackupFolder {
        BackupFolder::new(&self.paths.home, self.settings.memory.backup_folder.as_deref())
    }

    fn server_lock(&self) -> Result<File> {
        let lock = fs::create_dir_all(&self.paths.home).and_then(|()| File::create(self.paths.server_lock()));
        lock.with_context(|| format!("cannot write to {}", self.paths.home.display()))
    }
}
