//! "What is a fuse": the opening sentence of the page on that very thing says so.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use regex::Regex;

use super::inquiry::Inquiry;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::{Block, Window, blocks};
use crate::english::words::{self, pattern};
use crate::evidence::{Body, Document};

/// The statement is nearly the sentence itself, so anything short of certainty means that it was misread.
const BAR: Bar = Bar::fixed(0.9);
const LONGEST_WORDS: usize = 25;

static DEFINING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<subject>(?:[^()]|\((?:[^()]|\([^()]*\))*\))+?),? (?<verb>is|are|was|were|refers to) (?<meaning>(?:an?|the|any|one of) .+)$",
    )
});

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let Some(term) = inquiry.question.defined_term() else { return Ok(()) };
    let keys = words::keys(term);
    let on_term = |title: &str| !keys.is_empty() && words::keys(title) == keys;
    let articles = || documents.iter().filter(|document| matches!(document.body, Body::Article(_)));
    // "Mercury (planet)" will do only where no other page has a claim to the name.
    let claimants: Vec<_> = articles().filter(|page| on_term(page.source.bare_title())).collect();
    let sole = claimants.first().copied().filter(|_| claimants.len() == 1);
    let page = articles().find(|page| on_term(&page.source.title)).or(sole);
    if let Some(window) = page.and_then(opening)
        && let Some(weighed) = entail(inquiry, term, &window)?
    {
        inquiry.settle(vec![weighed], |_, _| true);
    }
    Ok(())
}

fn opening(document: &Arc<Document>) -> Option<Window> {
    let lead = blocks(document).into_iter().find(Block::is_prose)?;
    lead.windows(document).into_iter().next().filter(Window::is_in_lead)
}

fn entail(inquiry: &Inquiry<'_>, term: &str, window: &Window) -> Result<Option<Weighed>> {
    let Some(sentence) = window.sentences().into_iter().next() else { return Ok(None) };
    let Some(parts) = DEFINING.captures(&window.text[sentence.clone()]) else { return Ok(None) };
    let (subject, meaning) = (words::keys(&parts["subject"]), shortened(&parts["meaning"]));
    // "The capital of Peru is a city that ..." describes what was asked for, and does not name it.
    let asks_which = inquiry.question.text().to_lowercase().contains(&format!("the {term}")) && term.contains(" of ");
    if asks_which || !words::keys(term).iter().all(|key| subject.contains(key)) {
        return Ok(None);
    }
    let statement = format!("{} {} {meaning}.", window.document.source.bare_title(), &parts["verb"]);
    let premise = window.premise(sentence.clone());
    let support = inquiry.gate.compare(&premise, &statement)?.entailed;
    let outcome = Ok(Proposal::quoting(meaning, Quote::entailing(window, sentence, support), support, BAR));
    let candidate = window.candidate().entailed(meaning, statement, support);
    Ok(Some(Weighed { candidate, outcome }))
}

/// A long definition ends where its last clause that fits does.
fn shortened(meaning: &str) -> &str {
    let meaning = meaning.trim_end_matches('.');
    let Some((limit, _)) = meaning.match_indices(' ').nth(LONGEST_WORDS - 1) else { return meaning };
    let clause_ends = ["; ", ", which ", ", who ", ", where ", ", and ", ", with ", ", such as ", ", including ", " ("];
    let end =
        clause_ends.iter().filter_map(|mark| meaning.match_indices(mark).map(|m| m.0).filter(|&at| at <= limit).last());
    &meaning[..end.max().unwrap_or(meaning.len())]
}
