//! The slow models' turn: a second reader, then entailment. Each is asked only while it can still change the outcome.

use std::ops::Range;

use anyhow::Result;

use super::extraction::{Extraction, as_question};
use crate::config::Caution;
use crate::english::pronouns::points_elsewhere;
use crate::english::words;
use crate::gate::answer::LEAST_SUPPORT;
use crate::gate::candidate::Candidate;
use crate::gate::checks::reaches;
use crate::gate::inquiry::Inquiry;
use crate::gate::judgement::Effort;
use crate::gate::proposal::{Proposal, Quote, Weighed};
use crate::models::{Entailment, log_odds};
use crate::understand::Question;

/// The statement's second form is tried when the first leaves the confidence this close to the bar.
const DOUBT_ABOVE_BAR: f32 = 0.09;
const DOUBT_BELOW_BAR: f32 = 0.15;
/// In log odds. How far below this the contradiction lies tells more than how far above.
const FAINT_CONTRADICTION: f32 = -4.0;

/// The screening scores that an answer needs to go on to the second reader, and from there to entailment.
#[derive(Clone, Copy)]
pub struct Screens {
    pub first: f32,
    second: f32,
}

impl Screens {
    pub const NONE: Self = Self { first: 0.0, second: 0.0 };

    pub fn of(inquiry: &Inquiry<'_>) -> Self {
        let caution = if inquiry.effort == Effort::Quick { inquiry.gate.caution } else { Caution::Eager };
        let calibration = &inquiry.gate.calibration;
        let second = calibration.second_screen.as_ref().map_or(0.0, |screen| screen.bar(caution));
        Self { first: calibration.screen.bar(caution), second }
    }
}

pub fn prove(inquiry: &Inquiry<'_>, extraction: &mut Extraction<'_>, screens: Screens) -> Result<Weighed> {
    let (calibration, window) = (&inquiry.gate.calibration, extraction.window());
    if let Some(screen) = &calibration.second_screen {
        extraction.read_again(inquiry)?;
        if let Err(reason) = reaches("its screening score", screen.confidence(&extraction.signals)?, screens.second) {
            return Ok(Weighed::failed(extraction.candidate(), reason));
        }
    }
    let Some(statement) = Question::new(&extraction.asked)?.statement(&extraction.answer) else {
        return Ok(Weighed::failed(extraction.candidate(), "it makes no statement"));
    };
    let (part, stated) = in_sentence_or_window(inquiry, extraction, &statement)?;
    extraction.signals.entailment(["statement_entails", "statement_contradicts"], stated);
    extraction.signals.set("statement_undisputed", (FAINT_CONTRADICTION - log_odds(stated.contradicted)).max(0.0));
    extraction.signals.flag("needs_window", part != extraction.sentence());
    extraction.signals.set("importance_in_sentence", inquiry.importance_in(&extraction.premise())?);
    extraction.signals.set("likeness", inquiry.likeness(&extraction.premise())?);
    // Until the second form is tried, it says nothing more than the first.
    extraction.signals.set("echo_contradicts_more", 0.0);

    let bar = inquiry.bar(&calibration.fact).at(inquiry.hazardous);
    let so_far = calibration.fact.confidence(&extraction.signals)?;
    let is_sure = stated.entailed >= LEAST_SUPPORT && so_far >= bar + DOUBT_ABOVE_BAR;
    let is_hopeless = stated.is_denial() || so_far < bar - DOUBT_BELOW_BAR;
    let support = if is_sure || is_hopeless { stated.entailed } else { echo(inquiry, extraction, stated)? };

    let confidence = calibration.fact.confidence(&extraction.signals)?;
    let quote = Quote { focus: extraction.sentence(), ..Quote::entailing(window, part, support) };
    let outcome = Ok(Proposal::quoting(&extraction.answer, quote, confidence, inquiry.bar(&calibration.fact)));
    let candidate = Candidate { statement: Some(statement), confidence: Some(confidence), ..extraction.candidate() };
    Ok(Weighed { candidate, outcome })
}

/// The part of the window to quote, and its verdict on the statement. "He" and "it" may need the sentences around them.
fn in_sentence_or_window(
    inquiry: &Inquiry<'_>,
    extraction: &Extraction<'_>,
    statement: &str,
) -> Result<(Range<usize>, Entailment)> {
    let (window, sentence) = (extraction.window(), extraction.sentence());
    let narrow = inquiry.gate.compare(&extraction.premise(), statement)?;
    // A sentence with no pronoun, no word of the question and a phrase of its own is about something else.
    let leans_on_others = words::split(&window.text[sentence.clone()]).any(|word| points_elsewhere(&words::fold(word)))
        || inquiry.terms.share(inquiry.terms.met_in(&extraction.premise())) > 0.0
        || window.text.matches(&extraction.answer).count() > 1;
    if narrow.entailed < LEAST_SUPPORT && sentence != window.whole() && leans_on_others {
        let wide = inquiry.gate.compare(&window.framed(), statement)?;
        if wide.entailed >= LEAST_SUPPORT {
            return Ok((window.whole(), wide));
        }
    }
    Ok((sentence, narrow))
}

/// The rules that make a statement stumble over some questions, and this second form needs no grammar. Notes how far
/// its verdict is from the first, and gives the better support of the two.
fn echo(inquiry: &Inquiry<'_>, extraction: &mut Extraction<'_>, stated: Entailment) -> Result<f32> {
    let statement = format!("The answer to \"{}\" is {}.", as_question(&extraction.asked), extraction.answer);
    let echoed = inquiry.gate.compare(&extraction.premise(), &statement)?;
    extraction.signals.set("echo_contradicts_more", log_odds(echoed.contradicted) - log_odds(stated.contradicted));
    Ok(stated.entailed.max(echoed.entailed))
}
