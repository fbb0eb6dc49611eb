//! Deciding what a new statement replaces. In doubt both are kept and linked, and a person is told.

use anyhow::Result;

use crate::english::words;
use crate::gate::{Change, Gate, Stated};
use crate::role::Person;
use crate::sources::memory::language::Echo;
use crate::sources::memory::{FactDraft, Kind, Memory, Neighbours, Record, Revision};
use crate::understand::speech_acts;

/// What a person's draft does to what is stored, and the draft with what it inherits from a fact that it corrects.
pub fn revise(
    memory: &Memory,
    gate: &Gate,
    person: Person,
    mut draft: FactDraft,
    named: Option<Record>,
) -> Result<(FactDraft, Revision)> {
    if let Some(named) = &named {
        draft = memory.inherit(draft, named, true)?;
    }
    let mut neighbours = memory.neighbours(memory.full_view(), &draft)?;
    if let Some(same) = neighbours.facts.iter().find(|old| named.is_none() && draft.repeats_reply(old)) {
        return Ok((memory.inherit(draft, same, false)?, Revision::default()));
    }
    let is_corrected =
        |old: &mut Record| draft.supersedes(old) || named.as_ref().is_some_and(|named| named.id == old.id);
    let superseded: Vec<Record> = neighbours.facts.extract_if(.., is_corrected).collect();
    let mut revision = judge(gate, Stated { text: draft.statement(), speaker: draft.speaker() }, &neighbours);
    revision.replaces.splice(..0, superseded);
    match (named, revision.replaces.first()) {
        (Some(named), _) => revision.replaces.push(named),
        (None, Some(old)) => draft = memory.inherit(draft, old, false)?,
        (None, None) => {}
    }
    if let Some(question) = draft.question().filter(|_| revision.replaces.is_empty()) {
        revision.touches_a_secret |= memory.private_answer(person, question)?.is_some();
    }
    revision.touches_a_secret |= draft.question().is_some() && memory.gives_away_a_secret(person, draft.statement())?;
    Ok((draft, revision))
}

/// Links up to `most` statements that were stored without it, or just the one with this id.
pub fn compare_waiting(memory: &Memory, gate: &Gate, only: Option<&str>, most: u32) -> Result<()> {
    for waiting in memory.uncompared(only, most)? {
        let neighbours = if waiting.evidence { memory.earlier_neighbours(&waiting)? } else { Neighbours::default() };
        let mut revision = Revision::default();
        for text in statements(&waiting) {
            add_judgement(&mut revision, gate, Stated { text, speaker: waiting.speaker.as_deref() }, &neighbours);
        }
        if revision.is_provisional {
            break;
        }
        memory.link(&waiting, revision)?;
    }
    Ok(())
}

pub fn judge(gate: &Gate, new: Stated<'_>, neighbours: &Neighbours) -> Revision {
    let mut revision = Revision::default();
    add_judgement(&mut revision, gate, new, neighbours);
    revision
}

fn add_judgement(revision: &mut Revision, gate: &Gate, new: Stated<'_>, neighbours: &Neighbours) {
    // Each group has its own share of the model's time, so that no turn or secret can crowd out a public fact.
    for private in [false, true] {
        let facts: Vec<&Record> = neighbours.facts.iter().filter(|fact| fact.private == private).collect();
        for (fact, change) in facts.iter().zip(changes(revision, gate, new, &facts, neighbours)) {
            revision.touches_a_secret |= private && (change >= Change::LikelyChanges || change == Change::Restates);
            match change {
                Change::Replaces => revision.replaces.push((*fact).clone()),
                change => keep_both(revision, fact, change),
            }
        }
        let said: Vec<_> = neighbours.said.iter().filter(|said| said.record().private == private).collect();
        let turns: Vec<&Record> = said.iter().map(|said| said.record()).collect();
        for (said, change) in said.into_iter().zip(changes(revision, gate, new, &turns, neighbours)) {
            let agrees =
                |old: &str| Echo::of(new.text).is_in(old) && words::is_negated(new.text) == words::is_negated(old);
            match change {
                Change::Replaces => revision.overrules.push(said.clone()),
                _ if statements(said.record()).into_iter().any(agrees) => revision.sources.push(said.clone()),
                change => keep_both(revision, said.record(), change),
            }
        }
    }
}

fn keep_both(revision: &mut Revision, old: &Record, change: Change) {
    match change {
        Change::Unrelated | Change::Restates => {}
        Change::AddsTo => revision.adds_to.push(old.clone()),
        Change::PossiblyChanges | Change::LikelyChanges | Change::Replaces => revision.may_change.push(old.clone()),
    }
}

/// The most that `new` does to any statement of each record. A person's word is stored even when no model can run.
fn changes(
    revision: &mut Revision,
    gate: &Gate,
    new: Stated<'_>,
    records: &[&Record],
    neighbours: &Neighbours,
) -> Vec<Change> {
    let (mut owners, mut earlier) = (Vec::new(), Vec::new());
    for (at, record) in records.iter().enumerate() {
        for text in statements(record) {
            owners.push(at);
            earlier.push((Stated { text, speaker: record.speaker.as_deref() }, neighbours.cosine(record)));
        }
    }
    let judged = gate.changes(new, &earlier).unwrap_or_else(|error| {
        tracing::warn!("the statement is compared with earlier ones by its words alone, for now: {error:#}");
        revision.is_provisional = true;
        earlier.iter().map(|&(old, _)| Change::by_words_alone(old, new)).collect()
    });
    let mut changes = vec![Change::Unrelated; records.len()];
    for (at, change) in owners.into_iter().zip(judged) {
        changes[at] = changes[at].max(change);
    }
    changes
}

fn statements(record: &Record) -> Vec<&str> {
    if record.kind == Kind::Turn { speech_acts::statements(&record.text).collect() } else { vec![&record.statement] }
}
