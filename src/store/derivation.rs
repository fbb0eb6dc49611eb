//! Stored results of rules, which are made again when the rules have changed.

use anyhow::Result;
use rusqlite::{Connection, Transaction};

use super::sql::{exists, run};

#[derive(Clone, Copy)]
pub struct Derivation {
    pub version: &'static str,
    /// Remakes all that is derived. It may run no model.
    pub derive: fn(&Transaction<'_>) -> Result<()>,
}

impl Derivation {
    /// With nothing to do it only reads.
    pub(super) fn bring_up_to_date(self, connection: &mut Connection) -> Result<()> {
        let is_current = |db: &Connection| exists(db, "SELECT 1 FROM derivation WHERE version = ?", [self.version]);
        if is_current(connection)? {
            return Ok(());
        }
        let db = connection.transaction()?;
        // Another process may have done it while this one waited for its turn.
        if !is_current(&db)? {
            (self.derive)(&db)?;
            run(&db, "INSERT OR REPLACE INTO derivation VALUES (1, ?)", [self.version])?;
        }
        Ok(db.commit()?)
    }
}
