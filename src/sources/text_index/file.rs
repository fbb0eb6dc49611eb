//! The index's SQLite file. One that is damaged, or that another version made, is thrown away.

use std::fs::{self, DirBuilder};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use rusqlite::{Connection, TransactionBehavior};

use crate::models::Model;
use crate::store::is_damage;
use crate::store::sql::value;

/// Raise it with any change to the schema, or to what the readers make of a file.
const VERSION: u32 = 1;
const PATIENCE: Duration = Duration::from_secs(60);

pub struct IndexFile {
    path: PathBuf,
    idle: Mutex<Vec<Connection>>,
}

impl IndexFile {
    pub fn at(path: PathBuf) -> Self {
        Self { path, idle: Mutex::default() }
    }

    /// Gives the default, and makes no file, if there is none.
    pub fn read<T: Default>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if !self.path.exists() {
            self.idle.lock().clear();
            return Ok(T::default());
        }
        self.with(|db| work(&*db.transaction()?))
    }

    pub fn write<T>(&self, work: impl FnOnce(&rusqlite::Transaction<'_>) -> Result<T>) -> Result<T> {
        self.with(|db| {
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let done = work(&transaction)?;
            transaction.commit()?;
            Ok(done)
        })
    }

    /// Empties the log, which may still hold what was removed.
    pub fn scrub(&self) -> Result<()> {
        self.with(|db| Ok(db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?))
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let idle = self.idle.lock().pop().filter(|_| self.path.exists());
        let done = idle.map_or_else(|| self.open(), Ok).and_then(|mut db| {
            let done = work(&mut db)?;
            self.idle.lock().push(db);
            Ok(done)
        });
        if done.as_ref().is_err_and(is_damage) {
            self.discard();
        }
        done.context("the index cannot be used; check that its disk is not full or read-only")
    }

    fn open(&self) -> Result<Connection> {
        match self.open_as_it_is() {
            Ok(Some(db)) => Ok(db),
            Err(error) if !is_damage(&error) => Err(error),
            _ => {
                self.discard();
                self.open_as_it_is()?.context("another version of Rungs is using it")
            }
        }
    }

    /// Nothing, if another version made it.
    fn open_as_it_is(&self) -> Result<Option<Connection>> {
        let mut folder = DirBuilder::new();
        // It holds the text of private files.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(self.path.parent().context("it has no folder")?)?;
        let mut db = Connection::open(&self.path)?;
        db.busy_timeout(PATIENCE)?;
        db.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000",
        )?;
        let maker = format!("{VERSION} {}", Model::Embedder.name());
        let is_new = |db: &Connection| db.table_exists(None, "maker").map(|exists| !exists);
        if is_new(&db)? {
            // If another process is making this switch, it is made all the same.
            db.pragma_update(None, "journal_mode", "WAL").ok();
            let making = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if is_new(&making)? {
                making.execute_batch(include_str!("schema.sql"))?;
                making.execute("INSERT INTO maker VALUES (?)", [&maker])?;
            }
            making.commit()?;
        }
        Ok((value(&db, "SELECT name FROM maker", [])? == Some(maker)).then_some(db))
    }

    fn discard(&self) {
        self.idle.lock().clear();
        for ending in ["", "-wal", "-shm"] {
            let mut name = self.path.clone().into_os_string();
            name.push(ending);
            fs::remove_file(name).ok();
        }
    }
}
