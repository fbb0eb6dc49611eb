//! The warnings that belong with a quote: those beside it, and any elsewhere in its page on the same patient.

use std::ops::Range;

use anyhow::Result;

use crate::english::words;
use crate::gate::asked::Asked;
use crate::gate::citation::Check;
use crate::gate::lists::best;
use crate::gate::patient::Patients;
use crate::gate::proposal::Quote;
use crate::gate::window::{Block, Window, blocks};
use crate::understand::Danger;

/// How many sentences after a quote, and how many elsewhere in its page, are looked at.
const MOST_AFTER: usize = 2;
const MOST_ELSEWHERE: usize = 8;

/// In the order in which they are to be read.
pub fn conditions(asked: &Asked<'_>, quote: &Quote) -> Result<Vec<Quote>> {
    let (window, patients) = (&quote.window, Patients::of(&asked.text));
    if !window.is_prose() {
        return Ok(Vec::new());
    }
    let sentences = window.sentences();
    let before = sentences.iter().rfind(|sentence| sentence.end <= quote.part.start);
    let after = sentences.iter().filter(|sentence| sentence.start >= quote.part.end).take(MOST_AFTER);
    // The sentence before a dose is mostly a description, so it must warn beyond doubt.
    let before = before.filter(|before| {
        asked
            .gate
            .kinds_of([&window.text[(*before).clone()]].into_iter())
            .is_ok_and(|kinds| kinds[0].is_grave_warning())
    });
    let beside = after.chain(before).map(|sentence| passage(window, sentence.clone()));
    let beside = beside.filter(|other| !patients.differ_from(&Patients::of(other.text())));

    let mut found: Vec<Quote> = warnings(asked, beside.collect())?.into_iter().map(|(quote, _)| quote).collect();
    let is_new = |other: &Quote| found.iter().chain([quote]).all(|known| !known.text().contains(other.text()));
    let elsewhere = on_the_patient(asked, window, &patients).into_iter().filter(is_new).take(MOST_ELSEWHERE);
    let gravest = best(warnings(asked, elsewhere.collect())?, 1, |(_, warning)| *warning);
    found.extend(gravest.into_iter().map(|(quote, _)| quote));
    Ok(found)
}

/// The page's sentences on these patients, if the page is about what was asked or they say so themselves.
fn on_the_patient(asked: &Asked<'_>, window: &Window, patients: &Patients) -> Vec<Quote> {
    if patients.is_anyone() && asked.danger != Danger::Permission {
        return Vec::new();
    }
    let (document, terms) = (&window.document, &asked.terms);
    let is_subject = terms.share_of(document.source.bare_title()) == 1.0
        && !words::split(&document.source.title).all(|word| patients.are_named_by(word));
    let in_quote = terms.met_in(&window.text);
    let is_on_them = |text: &str| match Patients::of(text) {
        // Whoever asks if "I" may have it could be a child, or pregnant.
        told if patients.is_anyone() => told.are_people_at_risk(),
        told => patients.are_among(&told, true).is_ok(),
    };
    let blocks =
        blocks(document).into_iter().filter(Block::is_prose).filter(|block| is_on_them(&block.texts().concat()));
    let windows = blocks.flat_map(|block| block.windows(document));
    let sentences = windows.flat_map(|window| window.sentences().into_iter().map(move |part| passage(&window, part)));
    let names_it = |text: &str| terms.unmet(terms.met_in(text)).count() <= terms.unmet(in_quote).count();
    sentences.filter(|other| is_on_them(other.text()) && (is_subject || names_it(other.text()))).collect()
}

/// Those that warn, each with how surely.
fn warnings(asked: &Asked<'_>, sentences: Vec<Quote>) -> Result<Vec<(Quote, f32)>> {
    let kinds = asked.gate.kinds_of(sentences.iter().map(Quote::text))?;
    let warns = sentences.into_iter().zip(kinds).filter(|(_, kind)| kind.is_warning());
    Ok(warns.map(|(quote, kind)| (Quote { support: kind.warning, ..quote }, kind.warning)).collect())
}

fn passage(window: &Window, part: Range<usize>) -> Quote {
    Quote { check: Check::Passage, ..Quote::entailing(window, part, 0.0) }
}
