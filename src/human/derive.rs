//! The wordings on which a repeated question joins its open ticket.

use anyhow::Result;
use rusqlite::{Transaction, params};

use crate::store::sql::{rows, run};
use crate::understand::Question;

/// Makes them again by today's rules. If two tickets come to have one wording, the later keeps its old one.
pub fn derive_wordings(db: &Transaction<'_>) -> Result<()> {
    let select = "SELECT id, question FROM tickets WHERE state = 'open' AND matter != 'proposal' ORDER BY id";
    for (id, asked) in rows(db, select, [], |row| <(i64, String)>::try_from(row))? {
        if let Ok(question) = Question::new(&asked) {
            run(db, "UPDATE OR IGNORE tickets SET wording = ? WHERE id = ?", params![question.wording(), id])?;
        }
    }
    Ok(())
}
