//! The household's own documents. They are mostly manuals, which are asked how to do a thing or why it will not work,
//! so the answer is a short part of one in its own words, or its numbered steps.

mod calibration;
mod part;
mod signals;
mod subject;
mod warnings;

use std::sync::Arc;

use anyhow::Result;

pub use self::calibration::Calibration;
use self::part::Part;
pub use self::subject::is_about_the_thing_asked;
pub use self::warnings::marked_warnings;
use super::answer::Answer;
use super::candidate::Candidate;
use super::citation::Check;
use super::inquiry::Inquiry;
use super::lists::{best, borrowed};
use super::proposal::{Proposal, Quote, Weighed};
use super::window::{agree, matched_in};
use super::{advice, checks, fact};
use crate::english::words;
use crate::evidence::Document;
use crate::understand::{Danger, Form};

const MOST_READ_FOR_A_PHRASE: usize = 5;
const MOST_RANKED: usize = 10;
const MOST_WEIGHED: usize = 3;
/// The ranker's logit below which a part is not weighed, and how far behind the best it may lie.
const LEAST_RANK: f32 = -7.0;
const WIDEST_RANK_GAP: f32 = 5.0;
/// The logit from which a part is worth pointing to.
const LEAST_LEAD_RANK: f32 = 0.0;

/// A question that wants an amount, a date or a name gets a phrase if one can be proved.
pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let question = inquiry.question;
    if question.form() == Form::Fact && inquiry.danger != Danger::Permission && !question.asks_to_be_told() {
        let is_fit = |document: &&Arc<Document>| is_about_the_thing_asked(inquiry, document).is_ok();
        let fit: Vec<_> = documents.iter().take(MOST_READ_FOR_A_PHRASE).filter(is_fit).cloned().collect();
        fact::answer(inquiry, &fit)?;
    }
    if inquiry.is_settled() { Ok(()) } else { with_a_part(inquiry, documents) }
}

fn with_a_part(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let mut parts: Vec<Part> = documents.iter().take(MOST_RANKED).enumerate().filter_map(Part::of).collect();
    if parts.is_empty() || inquiry.out_of_time() {
        return Ok(());
    }
    let framed: Vec<String> = parts.iter().map(|part| part.window.framed()).collect();
    let ranks = inquiry.gate.models.rank(&inquiry.text, &borrowed(&framed))?;
    parts.iter_mut().zip(ranks).for_each(|(part, rank)| part.rank = rank);
    let parts = best(parts, usize::MAX, |part| part.rank);

    let least = LEAST_RANK.max(parts[0].rank - WIDEST_RANK_GAP);
    let (mut weighed, mut fit) = (Vec::new(), Vec::new());
    for part in parts.iter().take_while(|part| part.rank >= least) {
        if fit.len() == MOST_WEIGHED {
            break;
        }
        match may_answer(inquiry, part) {
            Ok(()) => fit.push(part),
            Err(reason) => weighed.push(Weighed::failed(part.candidate(), reason)),
        }
    }
    for part in fit {
        if part.rank >= LEAST_LEAD_RANK {
            inquiry.lead(&part.window.document, part.window.excerpt(part.window.whole()));
        }
        if !inquiry.out_of_time() {
            weighed.push(weigh(inquiry, part, &parts)?);
        }
    }
    inquiry.settle(best(weighed, usize::MAX, |entry| entry.candidate.confidence.unwrap_or(0.0)), are_one_answer);
    Ok(())
}

/// Two parts of one file complete each other. Two files are for two things, and only the asker knows which is meant.
fn are_one_answer(one: &Answer, other: &Answer) -> bool {
    let file = |answer: &Answer| answer.citation().source().map(|source| source.path.clone());
    file(one) == file(other) || agree(one.text(), other.text())
}

fn may_answer(inquiry: &Inquiry<'_>, part: &Part) -> Result<(), String> {
    let document = &part.window.document;
    is_about_the_thing_asked(inquiry, document)?;
    checks::same_in_series(inquiry.question, &document.source.title)?;
    let met = matched_in(&inquiry.terms, document);
    match inquiry.terms.unmet(met).find(|term| words::has_digit(&term.word)) {
        Some(number) if !part.is_the_files_own(&number.word) => Err(format!("it does not mention {}", number.word)),
        _ => Ok(()),
    }
}

fn weigh(inquiry: &Inquiry<'_>, part: &Part, all: &[Part]) -> Result<Weighed> {
    let signals = signals::of(inquiry, part, all)?;
    let classifier = &inquiry.gate.manual.part;
    let confidence = classifier.confidence(&signals)?;
    let (text, quote) = match part.section.procedure.as_ref().filter(|_| inquiry.question.form() == Form::HowTo) {
        Some(guide) => {
            let lines = guide.steps.iter().flat_map(|step| &step.lines).map(|line| line.text.as_str());
            let window = part.window.listing(&lines.collect::<Vec<_>>());
            (advice::steps(guide), Quote::whole(window, Check::SameTask, confidence))
        }
        None => {
            let quote = Quote::whole(part.window.clone(), Check::Passage, confidence);
            (quote.text().to_owned(), quote)
        }
    };
    let (answer, scores) = (Some(text.clone()), signals.into_scores());
    let candidate = Candidate { answer, scores, confidence: Some(confidence), ..part.candidate() };
    if inquiry.danger == Danger::Permission && !says_whether_it_is_safe(inquiry, part, &quote)? {
        return Ok(Weighed::failed(candidate, "it says neither that this is safe nor that it is not"));
    }
    Ok(Weighed { candidate, outcome: Ok(Proposal::quoting(text, quote, confidence, inquiry.bar(classifier))) })
}

fn says_whether_it_is_safe(inquiry: &Inquiry<'_>, part: &Part, quote: &Quote) -> Result<bool> {
    let is_marked = part.section.warnings.iter().any(|at| part.section.found.contains(at));
    let kinds = inquiry.gate.kinds_of(quote.sentences())?;
    Ok(is_marked || kinds.iter().any(|kind| kind.is_clear_warning() || kind.is_reassurance()))
}
