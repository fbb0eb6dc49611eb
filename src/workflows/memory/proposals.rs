//! An agent's claim becomes a fact when a person confirms it, or when a person's own words entail it.

use anyhow::Result;
use serde::Serialize;
use utoipa::ToSchema;

use super::{ENTAILED, corrections};
use crate::gate::{Gate, Stated};
use crate::role::{Caller, Person};
use crate::sources::memory::language::{Echo, personal};
use crate::sources::memory::{Confirmation, Memory, NewFact, ProposalStatus, Proposed, Record, Remembered};
use crate::understand::speech_acts;

pub fn propose(memory: &Memory, gate: &Gate, caller: &Caller, claim: &str) -> Result<Proposed> {
    match settle(memory, gate, caller, claim)? {
        Some(settled) => Ok(settled),
        None => memory.queue_proposal(caller, claim),
    }
}

/// Weighs again the waiting proposals whose words a person has just used, and gives the ids of those now stored.
pub fn reconsider_proposals(memory: &Memory, gate: &Gate, caller: &Caller, said: &str) -> Result<Vec<String>> {
    let mut stored = Vec::new();
    for proposal in memory.proposals(caller)?.into_iter().filter(|proposal| Echo::of(&proposal.text).is_in(said)) {
        if settle(memory, gate, caller, &proposal.text)?.is_some_and(|now| now.status == ProposalStatus::Stored) {
            stored.push(proposal.id);
        }
    }
    Ok(stored)
}

pub fn confirm(
    memory: &Memory,
    gate: &Gate,
    person: Person,
    id: &str,
    confirmation: &Confirmation,
) -> Result<Remembered> {
    let draft = memory.draft_confirmed(person, id, confirmation)?;
    let (draft, revision) = corrections::revise(memory, gate, person, draft, None)?;
    memory.confirm(person, id, &draft, revision)
}

/// What confirming a proposal would do. Nothing is stored.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Consequences {
    pub replaces: Vec<Record>,
    /// What may disagree with it. Both would be kept.
    pub conflicts: Vec<Record>,
}

pub fn consequences(
    memory: &Memory,
    gate: &Gate,
    person: Person,
    id: &str,
    confirmation: &Confirmation,
) -> Result<Consequences> {
    let draft = memory.draft_confirmed(person, id, confirmation)?;
    let (draft, mut revision) = corrections::revise(memory, gate, person, draft, None)?;
    revision.replaces.retain(|old| old.id != draft.id());
    Ok(Consequences { replaces: revision.replaces, conflicts: revision.may_change })
}

/// Nothing, if the claim must wait for a person.
fn settle(memory: &Memory, gate: &Gate, caller: &Caller, claim: &str) -> Result<Option<Proposed>> {
    let draft =
        memory.draft_fact(&NewFact { text: claim.to_owned(), ..NewFact::default() }, caller.speaker.as_deref())?;
    if let Some(settled) = memory.settled_claim(caller, &draft)? {
        return Ok(Some(settled));
    }
    // A private word must have no say, or an agent could test its guesses against it.
    let mut neighbours = memory.neighbours(memory.public_view(), &draft)?;
    let may_settle = |word: &Record| !personal::is_first_person(claim) || word.speaker.as_deref() == draft.speaker();
    // Without this, each rewording of one statement would become a fact of its own.
    for fact in neighbours.facts.iter().filter(|fact| may_settle(fact)) {
        if entails(gate, [fact.statement.as_str()].into_iter(), fact.speaker.as_deref(), draft.statement())? {
            return Ok(Some(Proposed { id: fact.id.clone(), status: ProposalStatus::Known }));
        }
    }
    neighbours.said.retain(|said| may_settle(said.record()));
    let mut witnesses = Vec::new();
    for said in &neighbours.said {
        let turn = said.record();
        if entails(gate, speech_acts::statements(&turn.text), turn.speaker.as_deref(), draft.statement())? {
            witnesses.push(said.clone());
        }
    }
    let Some(first) = witnesses.pop() else { return Ok(None) };
    let revision = corrections::judge(gate, Stated { text: draft.statement(), speaker: draft.speaker() }, &neighbours);
    if !(revision.replaces.is_empty() && revision.may_change.is_empty() && revision.overrules.is_empty()) {
        return Ok(None);
    }
    Ok(memory
        .adopt(claim, &first, witnesses, revision.adds_to)?
        .map(|id| Proposed { id, status: ProposalStatus::Stored }))
}

/// The claim may bring no word of its own: the model alone would let a changed name or number through.
fn entails<'a>(
    gate: &Gate,
    sentences: impl Iterator<Item = &'a str>,
    speaker: Option<&str>,
    claim: &str,
) -> Result<bool> {
    for sentence in sentences {
        let premise = match speaker {
            Some(name) if personal::is_first_person(sentence) => format!("{name} says: {sentence}"),
            _ => sentence.to_owned(),
        };
        if Echo::of(claim).is_in(&premise) && gate.compare(&premise, claim)?.entailed >= ENTAILED {
            return Ok(true);
        }
    }
    Ok(false)
}
