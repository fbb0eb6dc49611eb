//! The formats of the database, and the way from each to the next. A released format's files are never edited.

use anyhow::{Result, ensure};
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

const STEPS: &[M<'static>] = &[
    M::up(concat!(
        include_str!("migrations/1/memory.sql"),
        include_str!("migrations/1/audit.sql"),
        include_str!("migrations/1/tickets.sql"),
        include_str!("migrations/1/web.sql"),
    )),
    M::up(concat!(include_str!("migrations/2/tokens.sql"), include_str!("migrations/2/voice.sql"))),
    M::up(include_str!("migrations/3/living.sql")),
    M::up(include_str!("migrations/4/changes.sql")),
    M::up(concat!(include_str!("migrations/5/web.sql"), include_str!("migrations/5/notifiers.sql"))),
];

/// The format that this release writes.
pub const FORMAT: usize = STEPS.len();

/// Refuses a database from a newer release. It only reads.
pub(super) fn is_current(connection: &Connection) -> Result<bool> {
    let found: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(
        found as usize <= FORMAT,
        "the database has format {found}, from a newer release, and this one reads up to format {FORMAT}; \
         upgrade Rungs. The file was not changed"
    );
    Ok(found as usize == FORMAT)
}

/// Applies every missing step in one transaction.
pub(super) fn migrate(connection: &mut Connection) -> Result<()> {
    match Migrations::from_slice(STEPS).to_latest(connection) {
        Ok(()) => Ok(()),
        // Another process got there between our look at the version and our turn to write.
        Err(_) if is_current(connection)? => Ok(()),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(err.into()),
        Err(error) => Err(error.into()),
    }
}
