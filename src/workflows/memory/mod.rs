//! What spans memory and the gate: corrections, proposals, forgetting paraphrases, and rewording summaries.

mod backups;
mod corrections;
mod facts;
pub mod list;
mod proposals;
mod rewording;

use anyhow::Result;

pub use self::backups::{Restored, restore};
pub use self::corrections::compare_waiting;
pub use self::facts::{Listed, NewList, edit, remember, remember_line, remember_reply};
pub use self::proposals::{Consequences, confirm, consequences, propose, reconsider_proposals};
pub use self::rewording::reword;
use super::derivation;
use crate::gate::Gate;
use crate::human;
use crate::role::Person;
use crate::sources::memory::{Erasure, Forgotten, Memory, Record};
use crate::store::{BackupFolder, is_damage};

/// How sure the entailment model must be that one text says what another does.
const ENTAILED: f32 = 0.9;

/// Erases a memory from memory, the audit log, tickets, the outbox, and the backups that Rungs made by itself.
pub fn forget(memory: &Memory, gate: &Gate, folders: &[BackupFolder], person: Person, id: &str) -> Result<Forgotten> {
    let mut erasure = memory.to_forget(person, id)?;
    erasure.paraphrases = paraphrases(memory, gate, &erasure.target)?;
    // The backups come first, so that a `forget` that is cut short can be run again. None is made meanwhile.
    let _turns: Vec<_> = folders.iter().map(BackupFolder::lock).collect();
    let (mut erased_from, mut unreached) = (0, Vec::new());
    let list =
        |folder: &BackupFolder| folder.list().inspect_err(|_| unreached.push(folder.path().display().to_string()));
    for backup in folders.iter().flat_map(list).flatten().collect::<Vec<_>>() {
        let erased = erase(&memory.in_copy(derivation::store(&backup.path)), person, &erasure);
        // A damaged one restores nothing, and its words can still be read.
        match erased.map(drop).or_else(|error| if is_damage(&error) { Ok(backup.remove()?) } else { Err(error) }) {
            Ok(()) => erased_from += 1,
            Err(_) => unreached.push(backup.path.display().to_string()),
        }
    }
    let mut forgotten = erase(memory, person, &erasure)?;
    forgotten.copies.extend(unreached);
    Ok(Forgotten { backups: erased_from, ..forgotten })
}

fn erase(memory: &Memory, person: Person, erasure: &Erasure) -> Result<Forgotten> {
    memory.forget(person, erasure, |db, doomed, fingerprint| {
        doomed.iter().try_for_each(|record| human::erase(db, &record.id, &record.text))?;
        human::erase_holding(db, |text| fingerprint.is_in(text))
    })
}

/// The turns and notes that say what `target` says in other words. Forgetting must not wait on a model, so if none
/// can run there are none.
fn paraphrases(memory: &Memory, gate: &Gate, target: &Record) -> Result<Vec<String>> {
    let mut ids = Vec::new();
    for alike in memory.alike(target)? {
        match gate.compare(&alike.text, &target.statement) {
            Ok(entailment) if entailment.entailed >= ENTAILED => ids.push(alike.id),
            Ok(_) => {}
            Err(error) => {
                tracing::warn!("only what repeats the memory's own words is erased: {error:#}");
                break;
            }
        }
    }
    Ok(ids)
}
