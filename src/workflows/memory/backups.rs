//! Going back to a backup, without undoing what has been done since for safety's sake.

use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::ZonedDateTime;
use serde::Serialize;

use crate::role::Person;
use crate::sources::memory::Memory;
use crate::store::sql::{count, run};
use crate::store::{BackupFolder, Millis, Store};

#[derive(Debug, Serialize)]
pub struct Restored {
    pub from: PathBuf,
    /// How many facts are current in it.
    pub facts: u32,
    /// How many tokens were carried over. None if the replaced database could not say which were still good.
    pub tokens: Option<usize>,
    /// Where the replaced database is kept.
    pub replaced: Option<PathBuf>,
}

pub fn restore(
    store: &Store,
    memory: &Memory,
    backups: &BackupFolder,
    _: Person,
    from: &Path,
    now: &ZonedDateTime,
) -> Result<Restored> {
    let draft = store.draft_from(from)?;
    let had_one = store.path().exists();
    let tokens = store.hand_rows_to(&draft, "tokens")?;
    let mut last_ticket = 0;
    if had_one {
        memory.in_copy(draft.0.clone()).keep_secrets_of(memory)?;
        store.hand_rows_to(&draft, "copies")?;
        let select = "SELECT seq FROM sqlite_sequence WHERE name = 'tickets'";
        last_ticket = store.read(|db| count(db, select, [])).unwrap_or_default();
    }
    let facts = draft.0.write(|db| {
        let at = [Millis(now.timestamp())];
        // Yesterday's emergency must not be sent again, nor a late reply land on another question.
        run(db, "UPDATE notices SET stale_at = ?1 WHERE stale_at > ?1", at)?;
        if run(db, "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'tickets'", [last_ticket])? == 0 {
            run(db, "INSERT INTO sqlite_sequence VALUES ('tickets', ?)", [last_ticket])?;
        }
        count(db, "SELECT count(*) FROM evidence JOIN facts USING (id) WHERE coalesce(expires > ?, 1)", at)
    })?;

    let is_unreadable = had_one && store.check().is_err();
    let keep = || if is_unreadable { store.move_aside() } else { backups.keep_before_restore(store, now) };
    let replaced = had_one.then(keep).transpose()?;
    store.replace_with(&draft)?;
    // `forget` cannot reach into these, so it is to name them.
    let is_ours = backups
        .list()
        .is_ok_and(|ours| ours.iter().any(|ours| ours.path.canonicalize().ok() == from.canonicalize().ok()));
    let copies = [(!is_ours).then_some(from), replaced.as_deref().filter(|_| is_unreadable)];
    copies.into_iter().flatten().for_each(|copy| memory.note_copy(copy));
    Ok(Restored { from: from.to_owned(), facts, tokens, replaced })
}
