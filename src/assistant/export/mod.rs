//! Copies of memory: Markdown with JSON Lines, a static site, and a backup of the database.

mod folder;
mod lines;
mod markdown;
mod site;

use std::path::Path;

use anyhow::{Context, Result};

pub use self::folder::Exported;
use self::folder::Folder;
pub use self::lines::Imported;
use super::Assistant;
use crate::role::Person;

impl Assistant {
    /// Writes the Markdown files and `memory.jsonl`, all from one snapshot.
    pub fn export(&self, _: Person, to: &Path) -> Result<Exported> {
        let mut folder = Folder::prepare(to)?;
        self.memory.note_copy(to);
        self.store.read(|db| {
            self.write_markdown(db, &mut folder)?;
            folder.replace_secret(lines::FILE_NAME, |file| lines::write(db, file)).with_context(|| {
                format!("cannot write {} in {}; check that its disk has room", lines::FILE_NAME, to.display())
            })
        })?;
        folder.finish()
    }

    pub fn export_site(&self, _: Person, to: &Path) -> Result<Exported> {
        let mut folder = Folder::prepare(to)?;
        self.memory.note_copy(to);
        self.store.read(|db| self.write_site(db, &mut folder))?;
        folder.finish()
    }

    /// Copies the whole database, with its tickets, tokens and saved pages.
    pub fn backup(&self, _: Person, to: &Path) -> Result<Exported> {
        self.store.backup(to)?;
        self.memory.note_copy(to);
        Ok(Exported { path: to.display().to_string(), files: 1 })
    }
}
