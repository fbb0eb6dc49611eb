//! A manual for one device does not answer for another. No list says what a device is: the things that the question
//! hangs on must be in the section, or be what the whole file is about.

use std::collections::{BTreeMap, BTreeSet};

use crate::english::words::{self, DETERMINERS, PREPOSITIONS};
use crate::english::{synonyms, text, verbs};
use crate::evidence::{Document, Vocabulary};
use crate::gate::asked::Asked;
use crate::gate::lists::{borrowed, dot};
use crate::gate::window::{blocks, matched_in};

/// A word that this share of a file's parts hold names what the file is about, or a main part of that.
pub const USUAL_SHARE: f32 = 0.15;
/// A thing this important, beside the question's most important word, is one that it hangs on.
const KEY_THING: f32 = 0.3;
/// The cosine at which two single words name one thing, such as "fridge" and "refrigerator".
const SAME_THING: f32 = 0.72;
const MOST_COMPARED: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Named {
    /// "My car" is what is asked about, however little the word adds to the question's meaning.
    AsOwned,
    InPassing,
}

/// It passes any document that is not from one of the household's files.
pub fn is_about_the_thing_asked(asked: &Asked<'_>, document: &Document) -> Result<(), String> {
    let Some(section) = document.source.file_section() else { return Ok(()) };
    let (met, things) = (matched_in(&asked.terms, document), things(&asked.text, &section.vocabulary));
    let is_missing = |at: usize, word: &str| !met.has(at) && things.contains_key(&words::key(word));
    let missing: Vec<_> = asked.terms.iter().enumerate().filter(|(at, term)| is_missing(*at, &term.word)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let failed = |error: anyhow::Error| format!("{error:#}");
    let importance = asked.importance().map_err(failed)?;
    let least = KEY_THING * importance.iter().copied().fold(0.0, f32::max);
    let is_key = |at: usize, key: &str| things[key] == Named::AsOwned || importance.get(at) >= Some(&least);
    for (_, term) in missing.into_iter().filter(|(at, term)| is_key(*at, &term.key)) {
        if !has_another_word_for(asked, &term.word, document, &section.vocabulary).map_err(failed)? {
            return Err(format!("the document is not about the {}", term.word));
        }
    }
    Ok(())
}

/// The keys of the words in the noun phrases that open with an article or a possessive: "our old dishwasher". What
/// follows the file's own subject is a part of that, and "the steps to" or "the use of" only leads up to a thing.
fn things(question: &str, file: &Vocabulary) -> BTreeMap<String, Named> {
    let said: Vec<String> = words::split(question).map(words::fold).collect();
    let mut things = BTreeMap::new();
    for (at, opening) in said.iter().enumerate().filter(|(_, word)| DETERMINERS.has(word) || *word == "this") {
        let rest = &said[at + 1..];
        let goes_on = |(place, word): &(usize, &String)| {
            let is_grammar = words::is_stop_word(word) || PREPOSITIONS.has(word) || words::is_negated(word);
            !is_grammar && (*place == 0 || !verbs::is_verb(word))
        };
        let (phrase, after) = rest.split_at(rest.iter().enumerate().take_while(goes_on).count());
        let opens_the_question = at <= 3 && !said[..at].iter().any(|word| ["i", "we", "to"].contains(&word.as_str()));
        let leads_up = opens_the_question && after.first().is_some_and(|next| ["to", "of", "for"].contains(&&**next));
        if !(opening == "the" && leads_up) {
            let foreign = phrase.iter().take_while(|word| file.share(word) < USUAL_SHARE);
            let named = if ["my", "our"].contains(&opening.as_str()) { Named::AsOwned } else { Named::InPassing };
            things.extend(foreign.map(|word| (words::key(word), named)));
        }
    }
    things
}

fn has_another_word_for(asked: &Asked<'_>, word: &str, page: &Document, file: &Vocabulary) -> anyhow::Result<bool> {
    let blocks = blocks(page);
    let found = page.source.file_section().and_then(|section| blocks.get(section.found.clone())).unwrap_or_default();
    let texts = found.iter().flat_map(|block| block.heading.into_iter().chain(block.texts()));
    let named = words::split(&page.source.title).map(words::fold).chain(file.subject.iter().cloned());
    let mut seen = BTreeSet::new();
    let own = named.chain(texts.flat_map(text::topics)).filter(|own| seen.insert(own.clone()));
    let own: Vec<String> = own.take(MOST_COMPARED).collect();
    if own.iter().any(|own| synonyms::are_synonyms(&words::key(own), &words::key(word))) {
        return Ok(true);
    }
    let vector = asked.gate.models.embed(&[&words::fold(word)])?.remove(0);
    Ok(asked.gate.models.embed(&borrowed(&own))?.iter().any(|other| dot(&vector, other) >= SAME_THING))
}
