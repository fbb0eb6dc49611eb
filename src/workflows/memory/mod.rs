//! What spans memory and the gate: corrections, proposals, forgetting paraphrases, and rewording summaries.

mod corrections;
mod facts;
pub mod list;
mod proposals;
mod rewording;

use anyhow::Result;

pub use self::corrections::compare_waiting;
pub use self::facts::{Listed, NewList, edit, remember, remember_line, remember_reply};
pub use self::proposals::{confirm, propose, reconsider_proposals};
pub use self::rewording::reword;
use crate::gate::Gate;
use crate::human;
use crate::role::Person;
use crate::sources::memory::{Forgotten, Memory, Record};

/// How sure the entailment model must be that one text says what another does.
const ENTAILED: f32 = 0.9;

/// Erases a memory from memory, the audit log, tickets and the outbox.
pub fn forget(memory: &Memory, gate: &Gate, person: Person, id: &str) -> Result<Forgotten> {
    let target = memory.to_forget(person, id)?;
    memory.forget(person, &target, &paraphrases(memory, gate, &target)?, |db, doomed, fingerprint| {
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
