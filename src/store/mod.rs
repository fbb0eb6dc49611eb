//! One SQLite file, shared by the command line and a server.

pub mod audit;
mod backups;
mod columns;
mod connection;
mod derivation;
mod format;
mod redate;
mod restore;
pub mod sql;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use self::backups::{Backup, BackupFolder, BackupKind};
pub use self::columns::{Json, Millis, Named, rounded};
pub use self::connection::is_damage;
pub use self::derivation::Derivation;
pub use self::format::FORMAT;
pub use self::redate::{Stamp, redate};
use crate::refusal::Refusal;

/// More connections are opened under load, and closed afterwards.
const IDLE_CONNECTIONS: usize = 4;

/// A handle on the database; clones share its connections.
///
/// The file is opened at first use and tried again after a failure, so a bad disk costs only the work that needs it.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    path: PathBuf,
    derivation: Option<Derivation>,
    idle: Mutex<Vec<Connection>>,
    /// What is read while a file of an older format is on a full or read-only disk.
    migrated_copy: Mutex<Option<Connection>>,
    /// Threads queue here, which is fairer and quicker than SQLite's sleeping and polling.
    writing: Mutex<()>,
}

impl Store {
    #[cfg(any(test, feature = "internals"))]
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::deriving(path, None)
    }

    /// A store whose derived rows are brought up to date when it is opened.
    pub fn deriving(path: impl Into<PathBuf>, derivation: Option<Derivation>) -> Self {
        Self(Arc::new(Shared {
            path: path.into(),
            derivation,
            idle: Mutex::default(),
            migrated_copy: Mutex::default(),
            writing: Mutex::default(),
        }))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Creates or migrates the file now, for those who want to hear of trouble early.
    pub fn open(&self) -> Result<()> {
        self.connected(|_| Ok(()))
    }

    /// Runs `work` on one snapshot. It waits for no writer, and still works on a full or read-only disk.
    pub fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let on_snapshot = |connection: &mut Connection| {
            let snapshot = connection.transaction_with_behavior(TransactionBehavior::Deferred)?;
            work(&snapshot)
        };
        match self.take() {
            Ok(connection) => self.lend(connection, on_snapshot),
            Err(error) => match connection::open_frozen(self.path(), &error) {
                Some(mut frozen) if format::is_current(&frozen)? => on_snapshot(&mut frozen),
                Some(frozen) => {
                    let kept = self.0.migrated_copy.lock().take();
                    let mut copy =
                        kept.map_or_else(|| connection::migrated_copy(&frozen).map(|copy| self.derived(copy)), Ok)?;
                    let done = on_snapshot(&mut copy);
                    *self.0.migrated_copy.lock() = Some(copy);
                    done
                }
                None => Err(error),
            },
        }
    }

    /// Runs `work` in one transaction, which is on the disk when this returns. An error undoes all of it.
    ///
    /// There is one writer at a time: `work` must not call `write` again, run a model or use the network.
    pub fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.commit("FULL", work)
    }

    /// As [`Self::write`] without waiting for the disk, for logs and counters: a power cut may undo it, whole.
    pub fn write_unsynced<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.commit("NORMAL", work)
    }

    /// Rewrites the file and empties its write-ahead log, so that deleted text is left in neither.
    pub fn scrub(&self) -> Result<()> {
        let _turn = self.0.writing.lock();
        self.connected(|connection| {
            connection.execute_batch("PRAGMA synchronous = FULL; VACUUM")?;
            let busy: bool = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            ensure!(!busy, "another program is reading the database, so its log could not be emptied");
            Ok(())
        })
    }

    /// Writes a whole, consistent copy to a new file.
    pub fn backup(&self, to: &Path) -> Result<()> {
        if to.exists() {
            return Err(Refusal::Invalid(format!("{} already exists; name a new file", to.display())).into());
        }
        let failed = || format!("could not write the backup {}", to.display());
        let folder = std::path::absolute(to)?.parent().with_context(failed)?.to_owned();
        let draft = tempfile::NamedTempFile::new_in(folder).with_context(failed)?;
        self.read(|connection| connection::copy(connection, draft.path())).with_context(failed)?;
        draft.as_file().sync_all().with_context(failed)?;
        draft.persist_noclobber(to).with_context(failed)?;
        Ok(())
    }

    /// Runs SQLite's check of the whole file.
    pub fn check(&self) -> Result<()> {
        let finding: String = self.read(|db| Ok(db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?))?;
        ensure!(
            finding == "ok",
            "{} is damaged ({finding}); `rungs memory restore` brings back a backup",
            self.path().display()
        );
        Ok(())
    }

    fn commit<T>(&self, synchronous: &str, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        let _turn = self.0.writing.lock();
        self.connected(|connection| {
            connection.pragma_update(None, "synchronous", synchronous)?;
            let transaction = connection.transaction()?;
            let done = work(&transaction)?;
            transaction.commit()?;
            Ok(done)
        })
    }

    fn connected<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        self.lend(self.take()?, work)
    }

    fn take(&self) -> Result<Connection> {
        let idle = self.0.idle.lock().pop();
        idle.map_or_else(|| self.connect(), Ok).map_err(|error| connection::explain(error, self.path()))
    }

    fn connect(&self) -> Result<Connection> {
        connection::open(self.path()).map(|connection| self.derived(connection))
    }

    fn derived(&self, mut connection: Connection) -> Connection {
        // On a full disk, rows from older rules are better than no memory.
        if let Some(Err(error)) = self.0.derivation.map(|derivation| derivation.bring_up_to_date(&mut connection)) {
            tracing::warn!("the index is left as an earlier release made it: {error:#}");
        }
        connection
    }

    fn lend<T>(&self, mut connection: Connection, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        // A connection that failed is closed: one opened on a read-only disk would stay read-only after the cure.
        let done = work(&mut connection).map_err(|error| connection::explain(error, self.path()))?;
        let mut idle = self.0.idle.lock();
        if idle.len() < IDLE_CONNECTIONS {
            idle.push(connection);
        }
        Ok(done)
    }
}
