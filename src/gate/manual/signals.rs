//! What speaks for and against an answer from a part. None of it depends on how large the file is.

use anyhow::Result;

use super::part::Part;
use crate::gate::asked::Asked;
use crate::gate::window::{Window, matched_in};
use crate::models::Signals;

/// In words. Up to here a passage is on one thing.
const USUAL_PASSAGE: f32 = 30.0;

pub fn of(asked: &Asked<'_>, part: &Part, answer: &Window, best: &Part) -> Result<Signals> {
    let mut signals = Signals::default();
    signals.set("rank", part.rank);
    signals.set("behind_best", best.priority() - part.priority());
    signals.set("heading_likeness", part.heading_likeness);
    signals.set("answer_likeness", asked.likeness(&answer.text)?);
    let met = matched_in(&asked.terms, &answer.document);
    let in_section = asked.importance()?.iter().enumerate().filter(|(at, _)| met.has(*at));
    signals.set("importance_in_section", in_section.map(|(_, share)| share).sum());
    // A long passage under another heading often has the question's words beside the answer to something else.
    let length = (answer.text.split(' ').count() as f32 / USUAL_PASSAGE).ln().max(0.0);
    signals.set("buried", length * (1.0 - part.heading_likeness));
    Ok(signals)
}
