//! The slow models' turn: a second reader, then entailment. Each is asked only while it can still change the outcome.

use std::ops::Range;

use anyhow::Result;

use super::proposal::{Proposal, as_question};
use crate::gate::confidence::log_odds;
use crate::gate::inquiry::{Inquiry, LEAST_SUPPORT, Weighed, reaches};
use crate::gate::{Answer, Candidate, checks};
use crate::models::Entailment;
use crate::understand::Question;

/// The statement's second form is tried when the first leaves the confidence this close to the bar.
const DOUBT_ABOVE_BAR: f32 = 0.09;
const DOUBT_BELOW_BAR: f32 = 0.15;
/// In log odds. How far below this the contradiction lies tells more than how far above.
const FAINT_CONTRADICTION: f32 = -4.0;

pub fn prove(inquiry: &Inquiry<'_>, proposal: &mut Proposal<'_>) -> Result<Weighed> {
    let (calibration, window) = (&inquiry.gate.calibration, proposal.window());
    if let Some(screen) = &calibration.second_screen {
        proposal.read_again(inquiry)?;
        if let Err(reason) =
            reaches("its promise", screen.confidence(&proposal.signals), screen.bar(inquiry.gate.caution))
        {
            return Ok(Weighed::failed(proposal.candidate(), reason));
        }
    }
    let Some(statement) = Question::new(&proposal.asked)?.statement(&proposal.answer) else {
        return Ok(Weighed::failed(proposal.candidate(), "it makes no statement"));
    };
    let (part, stated) = in_sentence_or_window(inquiry, proposal, &statement)?;
    proposal.signals.entailment(["statement_entails", "statement_contradicts"], stated);
    proposal.signals.set("statement_undisputed", (FAINT_CONTRADICTION - log_odds(stated.contradicted)).max(0.0));

    let bar = calibration.fact.bar(inquiry.caution());
    let so_far = calibration.fact.confidence(&proposal.signals);
    let is_sure = stated.entailed >= LEAST_SUPPORT && so_far >= bar + DOUBT_ABOVE_BAR;
    let is_hopeless = stated.is_denial() || so_far < bar - DOUBT_BELOW_BAR;
    let support = if is_sure || is_hopeless { stated.entailed } else { echo(inquiry, proposal, stated)? };

    let confidence = calibration.fact.confidence(&proposal.signals);
    let outcome = reaches("entailment", support, LEAST_SUPPORT)
        .and_then(|()| inquiry.check_hazard(&proposal.ranked.listed, &proposal.premise()))
        .and_then(|()| reaches("confidence", confidence, bar))
        .map(|()| {
            let is_limit = inquiry.hazardous && checks::tells_quantity(&proposal.answer);
            let text = if is_limit { &window.text[proposal.sentence()] } else { &proposal.answer };
            Answer { text: text.to_owned(), confidence, citation: window.cite(part, Some(&proposal.answer), support) }
        });
    let candidate = Candidate { statement: Some(statement), confidence: Some(confidence), ..proposal.candidate() };
    Ok(Weighed { candidate, outcome })
}

/// The part of the window to quote, and its verdict on the statement. "He" and "it" may need the sentences around them.
fn in_sentence_or_window(
    inquiry: &Inquiry<'_>,
    proposal: &Proposal<'_>,
    statement: &str,
) -> Result<(Range<usize>, Entailment)> {
    let (window, sentence) = (proposal.window(), proposal.sentence());
    let narrow = inquiry.gate.compare(&proposal.premise(), statement)?;
    if narrow.entailed < LEAST_SUPPORT && sentence != window.whole() {
        let wide = inquiry.gate.compare(&window.framed(), statement)?;
        if wide.entailed >= LEAST_SUPPORT {
            return Ok((window.whole(), wide));
        }
    }
    Ok((sentence, narrow))
}

/// The rules that make a statement stumble over some questions, and this second form needs no grammar. Notes how far
/// its verdict is from the first, and gives the better support of the two.
fn echo(inquiry: &Inquiry<'_>, proposal: &mut Proposal<'_>, stated: Entailment) -> Result<f32> {
    let statement = format!("The answer to \"{}\" is {}.", as_question(&proposal.asked), proposal.answer);
    let echoed = inquiry.gate.compare(&proposal.premise(), &statement)?;
    proposal.signals.set("echo_contradicts_more", log_odds(echoed.contradicted) - log_odds(stated.contradicted));
    Ok(stated.entailed.max(echoed.entailed))
}
