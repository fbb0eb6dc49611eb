//! Putting a backup in the database's place.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::sql::{exists, rows, run};
use super::{Store, backups, connection};
use crate::refusal::Refusal;

/// A sound copy of a backup, in today's format, that is being made ready. It is deleted when dropped.
pub struct Draft(pub Store);

impl Drop for Draft {
    fn drop(&mut self) {
        self.0.close();
        backups::remove(self.0.path()).ok();
    }
}

impl Store {
    /// The backup itself is only read.
    pub fn draft_from(&self, backup: &Path) -> Result<Draft> {
        let refuse = |cause: &str| Refusal::Invalid(format!("{} {cause}; nothing was changed", backup.display()));
        ensure!(backup.is_file(), refuse("is no file; `rungs memory backups` lists the backups"));
        ensure!(fs::canonicalize(backup).ok() != fs::canonicalize(self.path()).ok(), refuse("is the database itself"));
        let source = connection::open_to_read(backup).with_context(|| refuse("cannot be read"))?;
        let is_ours = "SELECT 1 FROM sqlite_schema WHERE name = 'trust_never_rises'";
        let not_ours = "is damaged or is no backup of Rungs (an export is for `rungs memory import`)";
        ensure!(exists(&source, is_ours, []).unwrap_or_default(), refuse(not_ours));

        let draft = Draft(Self::deriving(self.path().with_file_name("restoring.db"), self.0.derivation));
        backups::remove(draft.0.path())?;
        connection::create(draft.0.path())?;
        let copied = connection::copy(&source, draft.0.path()).and_then(|()| draft.0.open());
        copied.with_context(|| refuse("could not be copied and opened"))?;
        ensure!(draft.0.check().is_ok(), refuse("is damaged; try another backup"));
        Ok(draft)
    }

    /// Gives `draft` this database's rows of `table` in place of its own, and says how many.
    /// If they cannot be read it gets none, and nothing is said.
    pub fn hand_rows_to(&self, Draft(draft): &Draft, table: &str) -> Result<Option<usize>> {
        let whole = |row: &rusqlite::Row<'_>| (0..row.as_ref().column_count()).map(|at| row.get(at)).collect();
        let read = |db: &Connection| rows::<Vec<Value>>(db, &format!("SELECT * FROM {table}"), [], whole);
        let current = self.path().exists().then(|| self.read(read).ok()).flatten();
        draft.write(|db| {
            run(db, &format!("DELETE FROM {table}"), [])?;
            for row in current.iter().flatten() {
                let blanks = vec!["?"; row.len()].join(", ");
                run(db, &format!("INSERT INTO {table} VALUES ({blanks})"), params_from_iter(row))?;
            }
            Ok(current.as_ref().map(Vec::len))
        })
    }

    /// Takes the draft's content in one transaction.
    pub fn replace_with(&self, Draft(draft): &Draft) -> Result<()> {
        let _turn = self.0.writing.lock();
        draft.read(|from| {
            self.connected(|to| {
                to.pragma_update(None, "synchronous", "FULL")?;
                ensure!(Backup::new(from, to)?.step(-1)? == StepResult::Done, "the database is busy; try again");
                Ok(())
            })
        })
    }

    /// Renames a database that cannot be read, with its log, so that a new one can be made.
    pub fn move_aside(&self) -> Result<PathBuf> {
        self.close();
        let mut names = (1..).map(|number| self.path().with_file_name(format!("unreadable-{number}.db")));
        let aside = names.find(|name| !name.exists()).expect("there is no last number");
        for (from, to) in connection::files(self.path()).iter().zip(connection::files(&aside)) {
            if from.exists() {
                fs::rename(from, to).with_context(|| format!("could not move {} aside", from.display()))?;
            }
        }
        Ok(aside)
    }

    fn close(&self) {
        self.0.idle.lock().clear();
    }
}
