//! Checks a sentence that somebody else wrote against the documents.

use std::sync::Arc;

use anyhow::Result;

use super::answer::{LEAST_SUPPORT, admit};
use super::asked::Asked;
use super::candidate::Candidate;
use super::change::{Change, Stated};
use super::judgement::{Verdict, Verification};
use super::lists::{best, borrowed};
use super::proposal::{Proposal, Quote};
use super::shortlist::shortlist;
use super::terms::Terms;
use super::window::{Window, blocks};
use super::{Gate, danger, personal};
use crate::clock::Deadline;
use crate::english::words;
use crate::evidence::{Authority, Document, Origin};
use crate::models::Signals;
use crate::understand::{Danger, Question, Wanted};

const WINDOWS_RANKED: usize = 8;
const WINDOWS_ENTAILED: usize = 2;
const LEAST_RANK: f32 = 0.0;
/// Supplied evidence up to this many words is read as one.
const WHOLE_EVIDENCE: usize = 180;
/// The model also "contradicts" a claim with a passage on something else, so both a high score and the claim's words
/// are needed.
const LEAST_CONTRADICTION: f32 = 0.9;
const LEAST_SHARED_TO_CONTRADICT: f32 = 0.6;

pub fn verify(
    gate: &Gate,
    claim: &str,
    danger: Danger,
    documents: &[Arc<Document>],
    deadline: Deadline,
) -> Result<Verification> {
    let question = Question::new(claim)?;
    let asked = Asked::new(gate, &question, danger, &|_, _| false);
    let mut found = Vec::new();
    for window in closest(gate, claim, &asked.terms, documents)? {
        if found.is_empty() || !deadline.passed() {
            found.push(against(&asked, claim, &window)?);
        }
    }
    let candidates = found.iter_mut().flat_map(|one| std::mem::take(&mut one.candidates)).collect();
    let any = |verdict| found.iter().any(|one| one.verdict == verdict);
    let disputed = any(Verdict::Supported) && any(Verdict::Contradicted);
    let support = found.iter().map(|one| one.support).fold(0.0, f32::max);
    Ok(match found.into_iter().find(|one| one.verdict != Verdict::Unknown && !disputed) {
        Some(decided) => Verification { candidates, ..decided },
        None => Verification { verdict: Verdict::Unknown, support, citation: None, candidates },
    })
}

fn closest(gate: &Gate, claim: &str, terms: &Terms, documents: &[Arc<Document>]) -> Result<Vec<Window>> {
    if let [document] = documents
        && document.source.origin == Origin::Supplied
    {
        let text = blocks(document).iter().flat_map(|block| block.texts()).collect::<Vec<_>>().join("\n");
        if text.split_whitespace().nth(WHOLE_EVIDENCE).is_none() {
            return Ok(vec![Window::reworded(document, text.clone(), text)]);
        }
    }
    let citable = |document: &&Arc<Document>| document.authority() != Authority::None;
    let (remembered, others): (Vec<_>, Vec<_>) =
        documents.iter().filter(citable).cloned().partition(|document| document.source.origin.is_remembered());
    let mut windows: Vec<Window> = remembered.iter().flat_map(personal::windows).collect();
    windows.extend(shortlist(terms, Wanted::Anything, &others, WINDOWS_RANKED).into_iter().map(|entry| entry.window));
    if windows.is_empty() {
        return Ok(windows);
    }
    let framed: Vec<String> = windows.iter().map(Window::framed).collect();
    let ranked =
        windows.into_iter().zip(gate.models.rank(claim, &borrowed(&framed))?).filter(|(_, rank)| *rank >= LEAST_RANK);
    Ok(best(ranked.collect(), WINDOWS_ENTAILED, |(_, rank)| *rank).into_iter().map(|(window, _)| window).collect())
}

fn against(asked: &Asked<'_>, claim: &str, window: &Window) -> Result<Verification> {
    let (gate, terms, premise) = (asked.gate, &asked.terms, window.framed());
    let careful = gate.compare(&premise, claim)?;
    let met = terms.met_in(&premise);
    let unmet = |test: &dyn Fn(&str) -> bool| terms.unmet(met).any(|term| test(&term.word));
    let name_unmet = unmet(&|word| word.starts_with(char::is_uppercase));
    let mut signals = Signals::default();
    signals.entailment(["window_entails", "window_contradicts"], careful);
    let entailed = careful.entailed >= LEAST_SUPPORT;
    if entailed {
        // A contradiction holds both ways, and the model often sees it in only one.
        let reverse = gate.compare(claim, &premise)?;
        signals.entailment(["reverse_entails", "reverse_contradicts"], reverse);
    }

    let classifier = &gate.calibration.claim;
    let confidence = entailed.then(|| classifier.confidence(&signals)).transpose()?;
    // To support a claim is to say Yes to it, so it meets every check that a Yes does.
    let is_admitted = |confidence| {
        let quote = Quote::entailing(window, window.whole(), careful.entailed);
        admit(asked, &Proposal::quoting("Yes", quote, confidence, gate.bar(classifier))).is_ok()
    };
    let is_another_amount = (asked.danger.is_present() || danger::gives_a_dose(claim)) && unmet(&words::has_digit);
    let supplied = window.document.source.origin == Origin::Supplied;
    let on_topic = supplied || terms.share(met) >= LEAST_SHARED_TO_CONTRADICT && !name_unmet;
    let (verdict, score) = if !is_another_amount && confidence.is_some_and(is_admitted) {
        (Verdict::Supported, Some(careful.entailed))
    } else if on_topic && careful.contradicted >= LEAST_CONTRADICTION && !may_both_hold(asked, claim, window)? {
        (Verdict::Contradicted, Some(careful.contradicted))
    } else {
        (Verdict::Unknown, None)
    };
    let candidate = Candidate {
        statement: Some(claim.to_owned()),
        scores: signals.into_scores(),
        confidence,
        failure: score.is_none().then(|| "it neither supports nor contradicts the claim clearly enough".to_owned()),
        ..window.candidate()
    };
    let citation = score.map(|score| Quote::entailing(window, window.whole(), score).cite(None));
    Ok(Verification { verdict, support: careful.entailed, citation, candidates: vec![candidate] })
}

/// To the entailment model one allergy contradicts another. The household's word contradicts a claim only if the claim,
/// told as a fact, would change it and not add to it.
fn may_both_hold(asked: &Asked<'_>, claim: &str, window: &Window) -> Result<bool> {
    let is_denial = words::is_negated(claim) != words::is_negated(&window.text);
    let is_all_met = asked.terms.unmet(asked.terms.met_in(&window.text)).all(|term| words::is_negated(&term.word));
    if !window.document.source.origin.is_remembered() || is_denial && is_all_met {
        return Ok(false);
    }
    let [new, old] = [claim, &window.text].map(|text| Stated { text, speaker: None });
    Ok(asked.gate.changes(new, &[(old, asked.likeness(&window.text)?)])?[0] < Change::LikelyChanges)
}
