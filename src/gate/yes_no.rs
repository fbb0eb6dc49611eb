//! Questions of yes or no. Yes needs a quote that entails the statement, and no needs one that contradicts it.

use std::sync::Arc;

use anyhow::Result;

use super::answer::LEAST_SUPPORT;
use super::candidate::Candidate;
use super::checks::{self, reaches};
use super::inquiry::Inquiry;
use super::proposal::{Proposal, Quote, Weighed};
use super::ranked::Ranked;
use crate::english::casing;
use crate::english::words;
use crate::evidence::Document;
use crate::models::{Judge, Signals};
use crate::understand::Question;

const WINDOWS_ENTAILED: usize = 2;
const LEAST_RANK: f32 = 4.0;
/// Unless the window entails or contradicts the statement this clearly, no more is asked of the model.
const LEAST_DECISIVE: f32 = 0.85;
/// A second window is heard only if it ranks this close to the first.
const WIDEST_RANK_GAP: f32 = 1.5;
/// The model takes what is said of two-dollar bills to deny what was asked of thousand-dollar ones.
const LEAST_OF_TITLE_FOR_NO: f32 = 0.5;

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let ranking = inquiry.rank(documents)?;
    let ranked = &ranking.ranked;
    let least = ranked.first().map_or(LEAST_RANK, |top| LEAST_RANK.max(top.rank - WIDEST_RANK_GAP));
    let mut weighed: Vec<Weighed> = Vec::new();
    for (place, entry) in ranked.iter().enumerate() {
        let may_dispute = weighed.first().is_none_or(|first| inquiry.would_admit(first));
        weighed.push(if place < WINDOWS_ENTAILED && entry.rank >= least && may_dispute && !inquiry.out_of_time() {
            entail(inquiry, entry)?
        } else {
            Weighed::failed(entry.candidate(), "it ranked too low to be read")
        });
    }
    inquiry.settle(weighed, |one, other| one.text() == other.text());
    Ok(())
}

fn entail(inquiry: &Inquiry<'_>, entry: &Ranked) -> Result<Weighed> {
    let (question, terms, window) = (inquiry.question, &inquiry.terms, &entry.listed.window);
    let framed = window.framed();
    let statement = Question::new(&casing::restore(question.text(), &framed))?.statement("yes").unwrap_or_default();
    let is_ambiguous = question.text().contains(" or ") || words::is_negated(question.text());
    let fit = checks::evidence(question, terms, &framed, entry.listed.in_document)
        .and_then(|()| checks::same_in_series(question, &window.document.source.title))
        .and_then(|()| if is_ambiguous { Err("yes or no would be ambiguous".into()) } else { Ok(()) });
    if let Err(reason) = fit {
        return Ok(Weighed::failed(entry.candidate(), reason));
    }

    let models = &inquiry.gate.models;
    let closest = window.closest_sentence(terms);
    let sentence = window.premise(closest.clone());
    let wide = inquiry.gate.compare(&framed, &statement)?;
    if let Err(reason) = reaches("entailment or contradiction", wide.entailed.max(wide.contradicted), LEAST_DECISIVE) {
        return Ok(Weighed::failed(Candidate { statement: Some(statement), ..entry.candidate() }, reason));
    }
    let is_yes = wide.entailed >= wide.contradicted;
    if !is_yes && terms.share_of(window.document.source.bare_title()) < LEAST_OF_TITLE_FOR_NO {
        return Ok(Weighed::failed(entry.candidate(), "the page is about something else, so it cannot say no"));
    }
    // A contradiction holds both ways, and the model often sees it in only one.
    let scores = models.entail(Judge::Careful, &[(&sentence, &statement), (&statement, &sentence)])?;
    let (narrow, reverse) = (scores[0], scores[1]);
    let mut signals = Signals::default();
    entry.note(terms, &mut signals);
    signals.set("terms_in_sentence", terms.share(terms.met_in(&sentence)));
    signals.entailment(["sentence_entails", "sentence_contradicts"], narrow);
    signals.entailment(["window_entails", "window_contradicts"], wide);
    signals.entailment(["reverse_entails", "reverse_contradicts"], reverse);
    let weakest = narrow.contradicted.min(wide.contradicted).min(reverse.contradicted);
    signals.flag("denied_outright", weakest >= LEAST_DECISIVE && words::is_negated(&sentence));

    let calibration = &inquiry.gate.calibration;
    let (text, scale, [narrow, wide]) = if is_yes {
        ("Yes", &calibration.yes, [narrow.entailed, wide.entailed])
    } else {
        ("No", &calibration.no, [narrow.contradicted, wide.contradicted])
    };
    // The sentence is quoted, unless the whole window is clearly better.
    let (part, support) =
        if narrow >= LEAST_SUPPORT.max(wide - 0.1) { (closest, narrow) } else { (window.whole(), wide) };
    let confidence = scale.confidence(&signals)?;
    let outcome = Ok(Proposal::quoting(text, Quote::entailing(window, part, support), confidence, inquiry.bar(scale)));
    let candidate = Candidate {
        answer: Some(text.to_owned()),
        statement: Some(statement),
        scores: signals.into_scores(),
        confidence: Some(confidence),
        ..window.candidate()
    };
    Ok(Weighed { candidate, outcome })
}
