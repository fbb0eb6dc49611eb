//! What is stored from the language rules: wordings, statements, stems, the text that was embedded, and saved pages' words.

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::Transaction;

use crate::human;
use crate::sources::{memory, web};
use crate::store::{Derivation, Store};

/// Every release derives anew. Between releases, raise the last number with any change to what the rules store.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/4");

/// The database, with all that was derived by other rules than today's derived again at first use.
pub fn store(path: impl Into<PathBuf>) -> Store {
    Store::deriving(path, Some(Derivation { version: VERSION, derive }))
}

fn derive(db: &Transaction<'_>) -> Result<()> {
    memory::derive(db)?;
    web::index_again(db)?;
    human::derive_wordings(db)
}
