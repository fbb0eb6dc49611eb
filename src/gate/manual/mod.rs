//! The household's own documents. They are mostly manuals, which are asked how to do a thing or why it will not work,
//! so the answer is a short part of one in its own words, or its numbered steps.

mod calibration;
mod part;
mod signals;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

pub use self::calibration::Calibration;
use self::part::Part;
use super::answer::Answer;
use super::candidate::Candidate;
use super::citation::Check;
use super::inquiry::Inquiry;
use super::judgement::Inconclusive;
use super::lists::{best, borrowed};
use super::own_files::is_about_the_thing_asked;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::{agree, matched_in};
use super::{advice, checks, fact};
use crate::config::Caution;
use crate::english::words;
use crate::evidence::Document;
use crate::understand::{Danger, Form};

const MOST_RANKED: usize = 10;
const MOST_WEIGHED: usize = 2;
/// The ranker's logit below which a part is not weighed, and how far behind the best it may lie.
const LEAST_RANK: f32 = -7.0;
const WIDEST_GAP: f32 = 4.0;
/// The logit from which a part is worth pointing to.
const LEAST_LEAD_RANK: f32 = 0.0;
/// A part less likely than this to answer is not read for a phrase.
const LEAST_CONFIDENCE_FOR_A_PHRASE: f32 = 0.45;

/// A question that wants an amount, a date or a name gets a phrase, if one can be proved from the best part.
pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    if inquiry.out_of_time() {
        return Ok(());
    }
    let parts = ranked(inquiry, documents)?;
    let (mut weighed, mut promising) = (Vec::new(), Vec::new());
    for part in likeliest(inquiry, &parts) {
        if part.rank >= LEAST_LEAD_RANK {
            inquiry.lead(&part.window.document, part.window.excerpt(part.window.whole()));
        }
        let entry = weigh(inquiry, part, &parts[0])?;
        if entry.candidate.confidence >= Some(LEAST_CONFIDENCE_FOR_A_PHRASE) {
            promising.push(Arc::clone(&part.window.document));
        }
        weighed.push(entry);
    }
    let wants_a_phrase = inquiry.question.form() == Form::Fact && !inquiry.question.asks_to_be_told();
    if wants_a_phrase && inquiry.danger != Danger::Permission {
        fact::answer(inquiry, &promising)?;
    }
    if inquiry.is_settled() {
        weighed.into_iter().for_each(|entry| inquiry.reject(entry.candidate, "a better source says the same"));
        return Ok(());
    }
    let weighed = best(weighed, usize::MAX, |entry| entry.candidate.confidence.unwrap_or(0.0));
    let likeliest = weighed.first().and_then(|entry| Some((entry.candidate.clone(), entry.outcome.clone().ok()?)));
    inquiry.settle(weighed, are_one_answer);
    // A passage that only probably answers is still worth hearing, as what it is.
    if let Some((candidate, proposal)) = likeliest.filter(|_| !inquiry.hazardous && !inquiry.is_settled()) {
        let bar = Bar::fixed(inquiry.gate.manual.part.bar(Caution::Eager));
        let candidate = Candidate { scores: BTreeMap::new(), ..candidate };
        inquiry.mention(Weighed { candidate, outcome: Ok(Proposal { bar, ..proposal }) }, Inconclusive::Related);
    }
    Ok(())
}

/// Best first.
fn ranked(inquiry: &Inquiry<'_>, documents: &[Arc<Document>]) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = documents.iter().take(MOST_RANKED).filter_map(Part::of).collect();
    let framed: Vec<String> = parts.iter().map(|part| part.window.framed()).collect();
    let ranks = inquiry.gate.models.rank(&inquiry.text, &borrowed(&framed))?;
    for (part, rank) in parts.iter_mut().zip(ranks) {
        part.rank = rank;
        if rank >= LEAST_RANK && !part.heading().is_empty() {
            part.heading_likeness = inquiry.likeness(part.own_heading())?;
        }
    }
    Ok(best(parts, usize::MAX, Part::priority))
}

/// The few best that are about the thing that was asked.
fn likeliest<'p>(inquiry: &mut Inquiry<'_>, parts: &'p [Part]) -> Vec<&'p Part> {
    let mut fit: Vec<&Part> = Vec::new();
    for part in parts.iter().filter(|part| part.rank >= LEAST_RANK) {
        if fit.len() == MOST_WEIGHED || part.priority() < parts[0].priority() - WIDEST_GAP {
            break;
        }
        match may_answer(inquiry, part) {
            Ok(()) => fit.push(part),
            Err(reason) => inquiry.reject(part.candidate(), reason),
        }
    }
    fit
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
    let is_a_name = |word: &str| words::starts_upper(word) && !inquiry.text.starts_with(word);
    let exact = inquiry.terms.unmet(met).map(|term| &term.word).filter(|it| words::has_digit(it) || is_a_name(it));
    let mut missing = exact.filter(|word| !part.is_the_files_own(word));
    missing.next().map_or(Ok(()), |word| Err(format!("it does not mention {word}")))
}

fn weigh(inquiry: &Inquiry<'_>, part: &Part, best: &Part) -> Result<Weighed> {
    let window = part.answer(inquiry)?;
    let signals = signals::of(inquiry, part, &window, best)?;
    let classifier = &inquiry.gate.manual.part;
    let confidence = classifier.confidence(&signals)?;
    let (text, quote) = match part.section.procedure.as_ref().filter(|_| inquiry.question.form() == Form::HowTo) {
        Some(guide) => {
            let lines = guide.steps.iter().flat_map(|step| &step.lines).map(|line| line.text.as_str());
            let window = part.window.listing(&lines.collect::<Vec<_>>());
            (advice::steps(guide), Quote::whole(window, Check::SameTask, confidence))
        }
        None => {
            let quote = Quote::whole(window, Check::Passage, confidence);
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
