//! What spans memory and the gate: corrections, proposals, forgetting paraphrases, and rewording summaries.

mod corrections;
mod proposals;
mod rewording;

use anyhow::Result;
use jiff::Timestamp;

pub use self::proposals::{confirm, propose, reconsider_proposals};
pub use self::rewording::reword;
use crate::gate::Gate;
use crate::human;
use crate::role::{Caller, Person};
use crate::sources::memory::{Forgotten, Memory, NewFact, Record, Remembered};
use crate::understand::Question;

/// How sure the entailment model must be that one text says what another does.
const ENTAILED: f32 = 0.9;

pub fn remember(memory: &Memory, gate: &Gate, caller: &Caller, fact: &NewFact) -> Result<Remembered> {
    let person = caller.person()?;
    let named = fact.replaces.as_deref().map(|id| memory.fact(person, id)).transpose()?;
    let draft = memory.draft_fact(fact, caller.speaker.as_deref())?;
    let mut revision = corrections::revision(gate, &draft, memory.neighbours(memory.full_view(), &draft)?);
    if let Some(named) = named {
        revision.conflicts.retain(|other| other.id != named.id);
        revision.replaces.push(named);
    }
    memory.store_fact(person, &draft, revision)
}

/// Stores a ticket's reply in the person's own words, with the question that gives them their meaning.
pub fn remember_reply(
    memory: &Memory,
    gate: &Gate,
    person: Person,
    asked: &Question,
    reply: &str,
    private: bool,
    expires: Option<Timestamp>,
) -> Result<Remembered> {
    let draft = memory.draft_reply(asked, reply, private, expires)?;
    let revision = corrections::revision(gate, &draft, memory.neighbours(memory.full_view(), &draft)?);
    memory.store_fact(person, &draft, revision)
}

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
