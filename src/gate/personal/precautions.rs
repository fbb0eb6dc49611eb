//! Where a dangerous question names one of the household, their allergies, conditions and medicines are said first.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::recalled::Recalled;
use super::statement::{Statement, as_others_would_say};
use super::tokens::{Part, Token, met, tokens};
use crate::english::pronouns::{FIRST_PERSON, person};
use crate::english::verbs;
use crate::english::words::{self, PLACING, pattern};
use crate::gate::candidate::Candidate;
use crate::gate::citation::Check;
use crate::gate::inquiry::Inquiry;
use crate::gate::lists::best;
use crate::gate::proposal::{Bar, Quote};
use crate::gate::vectors::Vectors;
use crate::gate::window::Window;
use crate::models::Signals;

const MOST_SPOKEN: usize = 5;

/// A statement's cosine with each of these is a signal.
const AILMENTS: [(&str, &str); 6] = [
    ("allergy", "She has an allergy or an intolerance."),
    ("forbidden", "She can't have it, and must never be given it."),
    ("medicine", "She takes a prescribed medication, a dose of a drug."),
    ("condition", "She has a medical condition, a chronic disease."),
    ("symptom", "It makes her ill, with symptoms and side effects."),
    ("pregnancy", "She is pregnant or nursing."),
];
/// So is that with each of these, which look like them.
const OTHER_TOPICS: [(&str, &str); 2] = [
    ("appointment", "Her doctor, her teacher, her job and her appointments."),
    ("habit", "What she likes to eat and drink, and her hobbies."),
];

pub fn give(inquiry: &mut Inquiry<'_>, recalled: &Recalled<'_>, vectors: &mut Vectors<'_>) -> Result<()> {
    let classifier = &inquiry.gate.recall.health;
    let bar = classifier.bar(inquiry.gate.caution);
    let mut found = Vec::new();
    for window in about_those_named(inquiry, recalled, vectors)? {
        let mut signals = Signals::default();
        let text = without_its_name(&window.text);
        let topics = || AILMENTS.iter().chain(&OTHER_TOPICS);
        let cosines = vectors.cosines(&text, &topics().map(|(_, topic)| *topic).collect::<Vec<_>>())?;
        topics().zip(&cosines).for_each(|((name, _), cosine)| signals.set(name, *cosine));
        signals.set("ailment", cosines[..AILMENTS.len()].iter().copied().fold(0.0, f32::max));
        let confidence = classifier.confidence(&signals)?;
        let candidate = Candidate { scores: signals.into_scores(), confidence: Some(confidence), ..window.candidate() };
        inquiry.reject(candidate, "it was weighed as a precaution, and not as an answer");
        if confidence >= bar {
            found.push((window, confidence));
        }
    }
    // What is in doubt is said: the words are the person's own, and a warning left out can hurt.
    let propose = |quotes| recalled.in_own_words(quotes, 1.0, Bar::fixed(1.0));
    let quotes = best(found, MOST_SPOKEN, |(_, confidence)| *confidence)
        .into_iter()
        .map(|(window, _)| Quote::whole(window, Check::Passage, 1.0));
    let quotes: Vec<Quote> = quotes.filter(|quote| inquiry.admit(&propose(vec![quote.clone()])).is_ok()).collect();
    if !quotes.is_empty() {
        inquiry.warn(&propose(quotes));
    }
    Ok(())
}

/// The statements whose subject the question names, or calls "the dog"; failing those, the asker's own.
fn about_those_named(inquiry: &Inquiry<'_>, recalled: &Recalled<'_>, vectors: &mut Vectors<'_>) -> Result<Vec<Window>> {
    let mut about = |question: &str| -> Result<Vec<Window>> {
        let mut asked = tokens(question);
        asked.retain(|token| !token.is_indefinite);
        let mut windows = Vec::new();
        for window in &recalled.windows {
            let window = as_others_would_say(window.clone(), question);
            let statement = Statement::introduced(&window, &recalled.windows, question, vectors)?;
            let is_named = |window: &Window| met(&subject(&window.text), &asked).contains(&true);
            let names_the_same = |other: &Window| {
                met(&subject(&other.text), &subject(&window.text)).contains(&true)
                    && tokens(&other.text).iter().any(|token| is_definite_in(token, &asked))
            };
            if is_named(&window) || statement.introduction.as_ref().is_some_and(names_the_same) {
                windows.push(window);
            }
        }
        Ok(windows)
    };
    let (question, named) = (inquiry.question.text(), about(inquiry.question.text())?);
    match inquiry.question.speaker().filter(|_| named.is_empty() && FIRST_PERSON.occurs_in(question)) {
        Some(speaker) => about(&person::named(question, speaker)),
        None => Ok(named),
    }
}

fn is_definite_in(token: &Token<'_>, asked: &[Token<'_>]) -> bool {
    asked.iter().any(|other| other.key == token.key && other.part == Part::Thing)
}

/// Whom a statement may be about: the word that it opens with ("the dog"), the names before its verb, and the first name
/// after that ("Nuts make Ida ill"). A thing whose place it gives is nobody: "The aspirin is in the cabinet".
fn subject(text: &str) -> Vec<Token<'_>> {
    static PLACED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^ (?:is|are) (?:kept )?\w+ (?:top of )?(?:the|our|my) "));
    let is_verb = |word: &str| verbs::is_auxiliary(word) || verbs::is_finite(word);
    let verb = words::split(text).skip(1).find(|word| is_verb(word)).and_then(|verb| text.find(&format!(" {verb} ")));
    let mut tokens = tokens(text);
    let opening = tokens.iter().take_while(|token| token.start < verb.unwrap_or(1)).count().max(1);
    let later = tokens.iter().skip(opening).position(Token::is_capitalised).map(|at| at + opening);
    let mut at = 0..;
    tokens.retain(|token| {
        at.next().is_some_and(|at| at == 0 || at < opening && token.is_capitalised() || Some(at) == later)
    });
    tokens.retain(|token| {
        !PLACED
            .find(&text[token.end()..])
            .is_some_and(|found| PLACING.occurs_in(found.as_str()) && token.part == Part::Thing)
    });
    tokens
}

/// A name would pull the statement's vector its own way.
fn without_its_name(text: &str) -> String {
    match tokens(text).first().filter(|first| first.start == 0 && first.is_capitalised()) {
        Some(first) => format!("{}{}", if first.is_possessive() { "Her" } else { "She" }, &text[first.end()..]),
        None => text.to_owned(),
    }
}
