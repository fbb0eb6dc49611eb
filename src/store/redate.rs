//! Moving the times that a wrong clock gave.

use anyhow::Result;
use rusqlite::{Transaction, named_params};

use super::Millis;
use crate::clock::Correction;

/// A table, a column that says when something happened, and a column of a time that was counted from it.
pub type Stamp = (&'static str, &'static str, Option<&'static str>);

pub fn redate(db: &Transaction<'_>, correction: &Correction, stamps: &[Stamp]) -> Result<()> {
    let Correction { from, to, by, at, .. } = *correction;
    for (table, column, follower) in stamps {
        let moved = format!("min({column} + :by, :at)");
        let follows = follower.map(|follower| format!(", {follower} = {follower} + {moved} - {column}"));
        db.execute(
            &format!(
                "UPDATE OR IGNORE {table} SET {column} = {moved}{} WHERE {column} BETWEEN :from AND :to",
                follows.unwrap_or_default()
            ),
            named_params! {
                ":from": Millis(from), ":to": Millis(to), ":by": i64::try_from(by.as_millis())?, ":at": Millis(at),
            },
        )?;
    }
    Ok(())
}
