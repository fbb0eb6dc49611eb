//! Making again, from people's own words, all that the language rules made of them.

use anyhow::Result;
use rusqlite::{Transaction, params};

use super::{draft, index};
use crate::store::sql::{column, rows, run};
use crate::understand::Question;
use crate::understand::speech_acts;

pub fn derive(db: &Transaction<'_>) -> Result<()> {
    derive_replies(db)?;
    derive_wordings(db)?;
    for (id, text) in
        rows(db, "SELECT id, text FROM turns JOIN memories USING (id)", [], |row| <(String, String)>::try_from(row))?
    {
        let asserts = speech_acts::statements(&text).next().is_some();
        run(db, "UPDATE turns SET asserts = ?1 WHERE id = ?2 AND asserts != ?1", params![asserts, id])?;
    }
    column::<String>(db, "SELECT id FROM entries ORDER BY key", [])?.iter().try_for_each(|id| index::refile(db, id))
}

/// A reply whose question is known only by its wording keeps its statement, which has the capitals of the question.
fn derive_replies(db: &Transaction<'_>) -> Result<()> {
    let select = "SELECT id, text, coalesce(question, asked), question IS NOT NULL
                  FROM facts JOIN memories USING (id) WHERE asked IS NOT NULL";
    for (id, reply, asked, is_as_asked) in rows(db, select, [], |row| <(String, String, String, bool)>::try_from(row))?
    {
        let Ok(question) = Question::new(&asked) else { continue };
        let statement = is_as_asked.then(|| draft::joined(&question, &reply));
        let update = "UPDATE facts SET asked = ?, statement = coalesce(?, statement) WHERE id = ?";
        run(db, update, params![question.wording(), statement, id])?;
    }
    Ok(())
}

fn derive_wordings(db: &Transaction<'_>) -> Result<()> {
    for table in ["answers_given", "wrong_answers"] {
        let select = format!("SELECT rowid, coalesce(question, wording) FROM {table}");
        for (row, asked) in rows(db, &select, [], |row| <(i64, String)>::try_from(row))? {
            let Ok(question) = Question::new(&asked) else { continue };
            run(
                db,
                &format!("UPDATE OR IGNORE {table} SET wording = ? WHERE rowid = ?"),
                params![question.wording(), row],
            )?;
        }
    }
    Ok(())
}
