//! What memory holds, as the models read it.

use std::sync::Arc;

use anyhow::Result;
use jiff::civil::Date;

use super::tokens::{Part, Token, met, tokens};
use crate::english::pronouns::person;
use crate::english::words::{self, DETERMINERS, PLACING};
use crate::english::{days, verbs};
use crate::evidence::{Document, Origin};
use crate::gate::fact::as_question;
use crate::gate::vectors::Vectors;
use crate::gate::window::{Window, blocks};
use crate::understand::Question;

/// A reply this short, with no verb, is no statement until it is joined to its question.
const LONGEST_FRAGMENT: usize = 8;
/// In words that carry meaning: "Our plumber is Dale Hutchins".
const LONGEST_EQUATION: usize = 4;
const LONGEST_INTRODUCTION: usize = 8;
/// An introduction is read with a statement if it has a word at least this close to one that the statement lacks.
const LEAST_CLOSENESS: f32 = 0.4;

#[derive(Clone)]
pub struct Statement {
    pub window: Window,
    /// Another that says who or what this one speaks of: "Pickle is our beagle".
    pub introduction: Option<Window>,
}

impl Statement {
    pub fn text(&self) -> String {
        let introduction = self.introduction.iter().map(|window| window.text.trim_end_matches('.').to_owned() + ". ");
        introduction.chain([self.window.text.clone()]).collect()
    }

    /// The window, with the other that best accounts for a word of the question which it lacks.
    pub fn introduced(window: &Window, all: &[Window], question: &str, vectors: &mut Vectors<'_>) -> Result<Self> {
        let (asked, told) = (tokens(question), tokens(&window.text));
        let is_lacking = |(token, met): &(&Token, bool)| !met && token.is_noun();
        let lacking: Vec<_> = asked.iter().zip(met(&asked, &told)).filter(is_lacking).collect();
        let mut best = (None, LEAST_CLOSENESS);
        for other in all.iter().filter(|other| other.text != window.text) {
            let given = tokens(&other.text);
            if !introduces(&other.text, &given, &told, &asked) {
                continue;
            }
            for (token, _) in &lacking {
                let there = vectors.closest(&token.folded, &folded(&given))?;
                if there > best.1 && there > vectors.closest(&token.folded, &folded(&told))? {
                    best = (Some(other.clone()), there);
                }
            }
        }
        Ok(Self { window: window.clone(), introduction: best.0 })
    }
}

pub fn folded<'a>(tokens: &'a [Token<'_>]) -> Vec<&'a str> {
    tokens.iter().map(|token| token.folded.as_str()).collect()
}

/// Whether a text says what a word of the statement stands for, which the question calls otherwise. It does so by "is",
/// as in "Pickle is our beagle", or by putting a name after a noun, as in "our dog Pickle" and "a red Corolla".
fn introduces(text: &str, given: &[Token<'_>], told: &[Token<'_>], asked: &[Token<'_>]) -> bool {
    let is_equation = verbs::BE.occurs_in(text) && given.len() <= LONGEST_EQUATION && !PLACING.occurs_in(text);
    let is_a_link = |token: &Token<'_>| {
        let is_told = told.iter().any(|told| told.key == token.key && told.part != Part::Verb);
        is_told && !token.is_number() && asked.iter().all(|asked| asked.key != token.key)
    };
    let is_described = |at: usize| {
        let after: Vec<&str> = words::split(&text[given[at].end()..]).take(2).collect();
        let is_apposed = at > 0 && given[at].part == Part::Thing && given[at - 1].part == Part::Thing;
        is_apposed || matches!(after[..], ["is", next] if DETERMINERS.has(next) || next.ends_with("'s"))
    };
    let is_introduced = |at: usize| is_equation || given[at].is_capitalised() && is_described(at);
    given.len() <= LONGEST_INTRODUCTION && (0..given.len()).any(|at| is_a_link(&given[at]) && is_introduced(at))
}

pub fn text_of(document: &Document) -> String {
    blocks(document).iter().flat_map(|block| block.texts()).collect::<Vec<_>>().join("\n")
}

/// The question that a person replied to, if the document is such a reply.
pub fn replied_to(document: &Document) -> Option<Question> {
    match &document.source.origin {
        Origin::Fact { asked: Some(asked), .. } => Question::new(asked).ok(),
        _ => None,
    }
}

/// A reply is read together with its question, and quoted alone.
pub fn windows(document: &Arc<Document>) -> Vec<Window> {
    let Some(asked) = replied_to(document) else {
        return blocks(document).iter().flat_map(|block| block.windows(document)).collect();
    };
    let reply = text_of(document);
    let bare = person::without_pronoun(&reply);
    let joined = asked.statement(bare).filter(|_| is_fragment(bare));
    let text = joined.unwrap_or_else(|| format!("{} {}", as_question(asked.text()), words::capitalize(&reply)));
    vec![Window::reworded(document, text, reply)]
}

fn is_fragment(reply: &str) -> bool {
    let has_verb =
        words::split(reply).map(words::fold).any(|word| verbs::is_finite(&word) || verbs::is_auxiliary(&word));
    !has_verb && words::split(reply).count() <= LONGEST_FRAGMENT
}

/// Yesterday's "tomorrow" is today.
pub fn as_of(window: Window, today: Option<Date>) -> Window {
    let text = days::retold(&window.text, window.document.source.date, today);
    if text == window.text { window } else { reworded(&window, text) }
}

fn reworded(window: &Window, text: String) -> Window {
    Window::reworded(&window.document, text, window.sentence(window.whole()).to_owned())
}

/// Sam's "I am allergic to eggs", for a question about Sam.
pub fn as_others_would_say(window: Window, question: &str) -> Window {
    let speaker = &window.document.source.name;
    if words::keys(speaker).is_empty() || !person::is_named_in(question, speaker) {
        return window;
    }
    reworded(&window, person::named(&window.text, speaker))
}
