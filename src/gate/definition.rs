//! "What is a fuse": the opening sentence of the page on that very thing says so.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use regex::Regex;

use super::citation::Check;
use super::inquiry::Inquiry;
use super::judgement::Inconclusive;
use super::namesakes::{self, are_namesakes};
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::{Window, opening};
use crate::english::verbs;
use crate::english::words::{self, pattern};
use crate::evidence::{Body, Document};

/// The statement is nearly the sentence itself, so anything short of certainty means that it was misread.
const BAR: Bar = Bar::fixed(0.9);
const BEARS_ON_IT: Bar = Bar::fixed(0.8);
const MOST_NAMESAKES: usize = 3;
const SENTENCES_TOLD: usize = 3;
const LONGEST_WORDS: usize = 25;

static DEFINING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<subject>(?:[^()]|\((?:[^()]|\([^()]*\))*\))+?),? (?<verb>is|are|was|were|refers to) (?<meaning>.+)$")
});

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let Some(term) = inquiry.question.defined_term() else { return Ok(()) };
    let keys = words::keys(term);
    let on_term = |title: &str| !keys.is_empty() && words::keys(title) == keys;
    let articles = || documents.iter().filter(|document| matches!(document.body, Body::Article(_)));
    // "Mercury (planet)" will do only where no page has the name to itself.
    let pages: Vec<_> = match articles().find(|page| on_term(&page.source.title)) {
        Some(page) => vec![page],
        None => articles().filter(|page| namesakes::is_named(term, page)).take(MOST_NAMESAKES).collect(),
    };
    let mut weighed = Vec::new();
    for window in pages.iter().copied().filter_map(opening) {
        weighed.extend(entail(inquiry, term, &window)?);
    }
    let admitted = weighed.iter().filter_map(|entry| inquiry.admit(entry.outcome.as_ref().ok()?).ok());
    let answers: Vec<_> = admitted.collect();
    // Two editions of one archive have the same page.
    let is_one_page = pages.iter().all(|page| page.source.title == pages[0].source.title);
    if answers.len() > 1 && are_namesakes(pages[0], pages[1]) {
        inquiry.dispute(answers);
    } else if is_one_page {
        inquiry.settle(weighed, |_, _| true);
    }
    Ok(())
}

/// "Is a whale a fish": where no Yes or No was proved, the sentence that says what a whale is, if it bears on that.
pub fn of_the_subject(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let ranking = inquiry.rank(documents)?;
    let Some(window) = ranking.all().find(|listed| listed.opens_subject).map(|listed| &listed.window) else {
        return Ok(());
    };
    let Some((sentence, statement)) = window.sentences().into_iter().next().zip(inquiry.question.statement("yes"))
    else {
        return Ok(());
    };
    let support = 1.0 - inquiry.gate.compare(&window.premise(sentence.clone()), &statement)?.neutral;
    let quote = Quote { check: Check::Passage, ..Quote::entailing(window, sentence, support) };
    let outcome = Ok(Proposal::quoting(quote.text().to_owned(), quote, support, BEARS_ON_IT));
    inquiry.mention(Weighed { candidate: window.candidate(), outcome }, Inconclusive::Related);
    Ok(())
}

fn entail(inquiry: &Inquiry<'_>, term: &str, window: &Window) -> Result<Option<Weighed>> {
    let Some(sentence) = window.sentences().into_iter().next() else { return Ok(None) };
    let Some(parts) = DEFINING.captures(&window.text[sentence.clone()]) else { return Ok(None) };
    let name = namesakes::name(&window.document);
    let (subject, meaning) = (words::keys(&parts["subject"]), shortened(&parts["meaning"]));
    // "The capital of Peru is a city that ..." describes what was asked for, and does not name it.
    let asks_which = inquiry.question.text().to_lowercase().contains(&format!("the {term}")) && term.contains(" of ");
    // "A fuse is blown by" defines nothing, and a plural has no article to show that it does.
    let first = words::split(meaning).next().unwrap_or_default();
    let is_a_kind = matches!(first, "a" | "an" | "the" | "any" | "one")
        || &parts["verb"] == "are" && !verbs::is_participle(first) && !words::PREPOSITIONS.has(first);
    if asks_which || !is_a_kind || !words::keys(name).iter().all(|key| subject.contains(key)) {
        return Ok(None);
    }
    let statement = format!("{name} {} {meaning}.", &parts["verb"]);
    let premise = window.premise(sentence.clone());
    let support = inquiry.gate.compare(&premise, &statement)?.entailed;
    let quote = Quote::entailing(window, sentence, support);
    let outcome = Ok(if inquiry.question.asks_to_be_told() {
        let quote = with_what_follows(quote);
        Proposal::quoting(quote.text().to_owned(), quote, support, BAR)
    } else {
        Proposal::quoting(meaning, quote, support, BAR)
    });
    let candidate = window.candidate().entailed(meaning, statement, support);
    Ok(Some(Weighed { candidate, outcome }))
}

/// "Tell me about" wants the page's first few sentences.
fn with_what_follows(quote: Quote) -> Quote {
    let end = quote.window.sentences().iter().take(SENTENCES_TOLD).next_back().map_or(quote.part.end, |last| last.end);
    Quote { part: quote.part.start..end, check: Check::Passage, ..quote }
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
