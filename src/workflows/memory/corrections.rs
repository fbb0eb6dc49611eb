//! Deciding what a new fact replaces. In doubt both are kept, and a person is told.

use crate::english::words;
use crate::gate::Gate;
use crate::sources::memory::language::Echo;
use crate::sources::memory::language::claim::{Claim, Clash};
use crate::sources::memory::{FactDraft, Neighbours, Ruling};
use crate::understand::speech_acts;

const CONTRADICTED: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bearing {
    Apart,
    Agrees,
    Doubtful,
    Corrects,
}

pub fn rule(gate: &Gate, draft: &FactDraft, neighbours: Neighbours) -> Ruling {
    let mut ruling = Ruling::default();
    for fact in neighbours.facts {
        if draft.supersedes(&fact) {
            ruling.replaces.push(fact);
            continue;
        }
        match bearing(gate, draft, &fact.statement, fact.speaker.as_deref()) {
            Bearing::Corrects => ruling.replaces.push(fact),
            Bearing::Doubtful => ruling.conflicts.push(fact),
            Bearing::Apart | Bearing::Agrees => {}
        }
    }
    for said in neighbours.said {
        let turn = said.record();
        let mut strongest = Bearing::Apart;
        for sentence in speech_acts::statements(&turn.text) {
            strongest = strongest.max(bearing(gate, draft, sentence, turn.speaker.as_deref()));
        }
        match strongest {
            Bearing::Corrects => ruling.overrules.push(said),
            Bearing::Agrees => ruling.sources.push(said),
            Bearing::Apart | Bearing::Doubtful => {}
        }
    }
    ruling
}

fn bearing(gate: &Gate, draft: &FactDraft, old: &str, old_speaker: Option<&str>) -> Bearing {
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
        Clash::Certain => Bearing::Corrects,
        Clash::Likely if contradicts() => Bearing::Corrects,
        Clash::Likely => Bearing::Doubtful,
        Clash::Possible if contradicts() => Bearing::Doubtful,
        _ if Echo::of(new).is_in(old) && words::is_negated(new) == words::is_negated(old) => Bearing::Agrees,
        _ => Bearing::Apart,
    }
}
