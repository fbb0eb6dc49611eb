//! "What does potable mean": a dictionary's first senses of that word, in the language that is meant.

use std::sync::Arc;

use anyhow::Result;

use super::citation::Check;
use super::inquiry::Inquiry;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::Window;
use crate::english::words::{self, Lexicon};
use crate::evidence::{Body, Document, Sense};
use crate::understand::AskedWord;

/// The statement is nearly the sense itself, so anything short of certainty means that it defines nothing.
const BAR: Bar = Bar::fixed(0.9);
/// Nothing tells which sense is meant, so the first few are given.
const SENSES_TOLD: usize = 3;
/// The labels of senses that are told only of a word that has no others.
static SELDOM_MEANT: Lexicon = Lexicon::new("obsolete archaic dated rare dialectal slang vulgar offensive derogatory");

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let Some(AskedWord { word, language }) = AskedWord::of(inquiry.question) else { return Ok(()) };
    let on_word = documents.iter().filter(|page| page.source.title.to_lowercase() == word.to_lowercase());
    let pages: Vec<_> = on_word.map(|page| (page, senses_of(page))).collect();
    let language = language.unwrap_or_else(|| sole_language(pages.iter().flat_map(|(_, senses)| *senses)));
    let Some((page, told)) = pages.iter().find_map(|(page, senses)| Some((page, first_few(senses, language)?))) else {
        return Ok(());
    };
    let (title, Sense { language, meaning, .. }) = (&page.source.title, told[0]);
    let meanings = told.iter().map(|sense| sense.meaning.as_str()).collect::<Vec<_>>().join("\n");
    let statement = format!("In {language}, \"{title}\" means: {meaning}");
    let window = Window::reworded(page, format!("Meaning in {language}: {meaning}"), meanings.clone());
    let support = inquiry.gate.compare(&window.framed(), &statement)?.entailed;
    let candidate = window.candidate().entailed(meaning, statement, support);
    let outcome = Ok(Proposal::quoting(meanings, Quote::whole(window, Check::Passage, support), support, BAR));
    inquiry.settle(vec![Weighed { candidate, outcome }], |_, _| true);
    Ok(())
}

fn senses_of(page: &Document) -> &[Sense] {
    if let Body::Dictionary(senses) = &page.body { senses } else { &[] }
}

/// The only language that has the word. Where several have, English is meant or nothing is answered.
fn sole_language<'a>(mut senses: impl Iterator<Item = &'a Sense>) -> &'a str {
    let first = senses.next().filter(|first| senses.all(|sense| sense.language == first.language));
    first.map_or("English", |sense| &sense.language)
}

fn first_few<'a>(senses: &'a [Sense], language: &str) -> Option<Vec<&'a Sense>> {
    let in_language = senses.iter().filter(|sense| sense.language.eq_ignore_ascii_case(language));
    let (seldom, usual): (Vec<_>, Vec<_>) = in_language.partition(|sense| is_seldom_meant(sense));
    let mut told = if usual.is_empty() { seldom } else { usual };
    told.truncate(SENSES_TOLD);
    (!told.is_empty()).then_some(told)
}

fn is_seldom_meant(sense: &Sense) -> bool {
    let labels = sense.meaning.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    labels.is_some_and(|(labels, _)| words::split(labels).any(|label| SELDOM_MEANT.has(label)))
}
