//! What speaks for and against an answer from a part. None of it depends on how large the file is.

use anyhow::Result;

use super::part::Part;
use crate::gate::asked::Asked;
use crate::gate::window::Window;
use crate::models::Signals;

/// In words. Up to here a passage is on one thing.
const USUAL_PASSAGE: f32 = 30.0;

pub fn of(asked: &Asked<'_>, part: &Part, answer: &Window, best: &Part) -> Result<Signals> {
    let mut signals = Signals::default();
    signals.set("rank", part.rank);
    signals.set("behind_best", best.priority() - part.priority());
    signals.set("heading_likeness", part.heading_likeness);
    signals.set("heading_asked", asked.terms.share_of(part.own_heading()));
    signals.set("answer_likeness", asked.likeness(&answer.text)?);
    let headed = format!("{}: {}", part.own_heading(), answer.text);
    signals.set("answer_rank", asked.gate.models.rank(&asked.text, &[&headed])?[0]);
    signals.set("importance_in_answer", importance_in(asked, part, answer)?);
    // A long passage under another heading often has the question's words beside the answer to something else.
    let length = (answer.text.split(' ').count() as f32 / USUAL_PASSAGE).ln().max(0.0);
    signals.set("buried", length * (1.0 - part.heading_likeness));
    Ok(signals)
}

/// The share of the question's meaning whose words stand in the answer. The device's name stands everywhere in its
/// manual, so only the other words count.
fn importance_in(asked: &Asked<'_>, part: &Part, answer: &Window) -> Result<f32> {
    let met = asked.terms.met_in(&answer.framed());
    let (mut held, mut all) = (0.0, 0.0);
    for (at, (term, importance)) in asked.terms.iter().zip(asked.importance()?).enumerate() {
        if !part.is_the_files_own(&term.word) {
            all += importance;
            held += if met.has(at) { *importance } else { 0.0 };
        }
    }
    Ok(if all > 0.0 { held / all } else { 0.5 })
}
