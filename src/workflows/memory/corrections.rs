//! Deciding what a new fact replaces. In doubt both are kept, and a person is told.

use crate::english::words;
use crate::gate::Gate;
use crate::sources::memory::language::Echo;
use crate::sources::memory::language::claim::{Claim, Clash};
use crate::sources::memory::{FactDraft, Neighbours, Revision};
use crate::understand::speech_acts;

const CONTRADICTED: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Apart,
    Agrees,
    Doubtful,
    Corrects,
}

pub fn revision(gate: &Gate, draft: &FactDraft, neighbours: Neighbours) -> Revision {
    let mut revision = Revision::default();
    for fact in neighbours.facts {
        if draft.supersedes(&fact) {
            revision.replaces.push(fact);
            continue;
        }
        match relation(gate, draft, &fact.statement, fact.speaker.as_deref()) {
            Relation::Corrects => revision.replaces.push(fact),
            Relation::Doubtful => revision.conflicts.push(fact),
            Relation::Apart | Relation::Agrees => {}
        }
    }
    for said in neighbours.said {
        let turn = said.record();
        let mut strongest = Relation::Apart;
        for sentence in speech_acts::statements(&turn.text) {
            strongest = strongest.max(relation(gate, draft, sentence, turn.speaker.as_deref()));
        }
        match strongest {
            Relation::Corrects => revision.overrules.push(said),
            Relation::Agrees => revision.sources.push(said),
            Relation::Apart | Relation::Doubtful => {}
        }
    }
    revision
}

fn relation(gate: &Gate, draft: &FactDraft, old: &str, old_speaker: Option<&str>) -> Relation {
    let new = draft.statement();
    let claims = Claim::parse(new, draft.speaker()).zip(Claim::parse(old, old_speaker));
    // A person's word is stored even when the model cannot run. That is doubt, so nothing is replaced.
    let contradicts = || match gate.compare(old, new) {
        Ok(entailment) => entailment.contradicted >= CONTRADICTED,
        Err(error) => {
            tracing::warn!("the fact could not be compared with an earlier one: {error:#}");
            false
        }
    };
    match claims.map_or(Clash::None, |(new, old)| new.clash(&old)) {
        Clash::Certain => Relation::Corrects,
        Clash::Likely if contradicts() => Relation::Corrects,
        Clash::Likely => Relation::Doubtful,
        Clash::Possible if contradicts() => Relation::Doubtful,
        _ if Echo::of(new).is_in(old) && words::is_negated(new) == words::is_negated(old) => Relation::Agrees,
        _ => Relation::Apart,
    }
}
