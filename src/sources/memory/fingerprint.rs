//! Recognising a memory in other texts, so that it can be erased from them or hidden with them.

use std::collections::BTreeSet;

use super::language::Echo;
use crate::english::text::{sentences, spaced, stems};
use crate::english::words;
use crate::understand::speech_acts;

/// A phrase shorter than this turns up by chance.
const FEWEST_WORDS: usize = 3;
/// So does a number with fewer digits than this.
const FEWEST_DIGITS: usize = 7;

/// What gives away one or more memories.
#[derive(Default)]
pub struct Fingerprint {
    echoes: Vec<Echo>,
    /// Whole texts and codes, as [`spaced`] writes them.
    phrases: Vec<String>,
    /// Codes that are short numbers, as [`spaced`] writes them.
    numbers: Vec<String>,
    /// The texts in lower case.
    written: String,
}

impl Fingerprint {
    /// Its very words, each thing that it states in any order of words, and any code in it even by itself.
    pub fn of_fact(statement: &str) -> Self {
        let mut fingerprint = Self::of_remark(statement);
        fingerprint.echoes.push(Echo::of(statement));
        fingerprint
    }

    /// As a fact, but a question or a greeting is matched only in its very words.
    pub fn of_remark(text: &str) -> Self {
        let mut fingerprint = Self::of_wording(text);
        fingerprint.echoes.extend(speech_acts::statements(text).map(Echo::of));
        let tokens = text.split_whitespace().map(|token| token.trim_matches(|c: char| !c.is_alphanumeric()));
        for code in tokens.filter(|token| is_code(token)) {
            let is_short_number = code.len() < FEWEST_DIGITS && code.chars().all(|c| c.is_ascii_digit());
            if is_short_number { &mut fingerprint.numbers } else { &mut fingerprint.phrases }.push(spaced(code));
        }
        fingerprint
    }

    pub fn of_wording(text: &str) -> Self {
        let is_distinctive = words::split(text).count() >= FEWEST_WORDS;
        let phrases = is_distinctive.then(|| spaced(text)).into_iter().collect();
        Self { phrases, written: text.to_lowercase(), ..Self::default() }
    }

    pub fn extend(&mut self, other: Self) {
        self.echoes.extend(other.echoes);
        self.phrases.extend(other.phrases);
        self.numbers.extend(other.numbers);
        self.written = format!("{} {}", self.written, other.written);
    }

    pub fn is_in(&self, text: &str) -> bool {
        let words = spaced(text);
        self.phrases.iter().any(|phrase| words.contains(phrase))
            || self.echoes.iter().any(|echo| echo.is_in(text))
            || self.has_number(text)
                && sentences(text).any(|sentence| self.has_number(sentence) && !self.is_about_something_else(sentence))
    }

    /// As [`Self::is_in`], or it has one of the numbers whatever it says. Hiding too much can be borne; erasing cannot.
    pub fn may_be_in(&self, text: &str) -> bool {
        self.has_number(text) || self.is_in(text)
    }

    fn has_number(&self, text: &str) -> bool {
        self.numbers.iter().any(|number| text.contains(number.trim()) && spaced(text).contains(number))
    }

    /// "Invoice 4471 was paid" has a subject of its own, and "Try 4471" has none.
    fn is_about_something_else(&self, sentence: &str) -> bool {
        let mut own = stems(sentence);
        own.retain(|stem| !words::has_digit(stem));
        own.len() >= 2 && own.is_disjoint(&stems(&self.written))
    }

    /// The text with `gap` for each sentence that gives it away; nothing if that leaves no sentence, or not enough goes.
    pub fn struck_from(&self, text: &str, gap: &str) -> Option<String> {
        let kept: Vec<&str> =
            sentences(text).map(|sentence| if self.is_in(sentence) { gap } else { sentence }).collect();
        let is_partial = kept.contains(&gap) && kept.iter().any(|sentence| *sentence != gap);
        Some(kept.join(" ")).filter(|rest| is_partial && !self.is_in(rest))
    }

    /// Lower-case ASCII, of which a text must hold one piece to be worth a closer look. A piece may be empty.
    pub fn needles(&self) -> BTreeSet<&str> {
        let in_phrases =
            self.phrases.iter().chain(&self.numbers).map(|phrase| self.longest_written(phrase.split([' ', '\''])));
        in_phrases.chain(self.echoes.iter().map(|echo| self.longest_written(echo.stems()))).collect()
    }

    /// "Keep" is not written in "kept", nor "cafe" in "café".
    fn longest_written<'a>(&self, pieces: impl Iterator<Item = &'a str>) -> &'a str {
        let written = pieces.filter(|piece| piece.is_ascii() && self.written.contains(piece));
        written.max_by_key(|piece| piece.len()).unwrap_or_default()
    }
}

/// A password, a PIN or a serial number, as against a year, a date, a time, a round number or a measure.
fn is_code(token: &str) -> bool {
    let digits = token.chars().take_while(char::is_ascii_digit).count();
    let unit = &token[digits..];
    let is_measure = digits > 0 && (1..=3).contains(&unit.len()) && unit.chars().all(char::is_alphabetic);
    let is_usual = token.parse::<u32>().is_ok_and(|number| (1900..2100).contains(&number) || number % 100 == 0);
    let is_time = token.contains([':', '/']) || token.parse::<jiff::civil::Date>().is_ok() && token.contains('-');
    let is_amount = token.contains(['.', ',']) && !token.contains(char::is_alphabetic);
    token.len() >= 4 && words::has_digit(token) && !(is_measure || is_usual || is_time || is_amount)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_gives_a_fact_away_and_a_year_or_a_dose_does_not() {
        let fingerprint = Fingerprint::of_fact("Since 2024 the safe code is 4471 and Ida takes 500mg at 18:30.");
        assert!(fingerprint.is_in("Try 4471."));
        assert!(fingerprint.is_in("I opened the safe with 4471 last night."));
        assert!(fingerprint.may_be_in("Invoice 4471 was paid."));
        for other in
            ["Invoice 4471 was paid.", "We moved in 2024.", "Ben takes 500mg.", "Dinner is at 18:30.", "Call 554471."]
        {
            assert!(!fingerprint.is_in(other), "{other}");
        }
    }

    #[test]
    fn a_question_is_matched_only_in_its_own_words() {
        let fingerprint = Fingerprint::of_remark("Where is the fuse box?");
        assert!(fingerprint.is_in("so where is the Fuse Box"));
        assert!(!fingerprint.is_in("The fuse box is in the garage."));
    }
}
