//! What is said of an answer that code worked out.

use super::{dated, sentence};
use crate::english::aloud::{aloud, result_aloud};
use crate::english::words;
use crate::gate::THEREFORE;
use crate::ladder::Cited;
use crate::understand::{Freshness, Understanding};

pub fn of(answer: &str) -> String {
    let is_a_time = answer.contains(':');
    let is_spelling = answer.split(", ").all(|letter| letter.chars().count() == 1) && answer.contains(',');
    let opening = if is_a_time {
        "It is "
    } else if is_spelling {
        // There is no dictionary behind it.
        "As the word reached me, it is spelled "
    } else if words::starts_upper(answer) {
        ""
    } else {
        "That is "
    };
    sentence(&format!("{opening}{}", result_aloud(answer)))
}

/// The answer, and then its premises, so that a listener can hear a mismatch. The working is the first citation.
pub fn from_premises(answer: &str, citations: &[Cited], understanding: &Understanding) -> String {
    let needs_date = understanding.freshness != Freshness::Lasting;
    let mut sources: Vec<String> = Vec::new();
    for source in citations.iter().filter_map(|cited| Some(&cited.document.as_deref()?.source)) {
        let name = if source.origin.is_remembered() { "what I was told".into() } else { dated(source, needs_date) };
        if !sources.contains(&name) {
            sources.push(name);
        }
    }
    let premises = citations[0].quote.split(THEREFORE).next().unwrap_or_default();
    let answer = sentence(&words::capitalize(answer));
    aloud(&format!("{answer} I worked that out from {}: {}", sources.join(" and "), sentence(premises)))
}
