//! Text as the tokens of numbers, units and dates, and a cursor with which their grammars read them.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::words::pattern;

/// Stands for a hyphen or an "x" with a figure right beside it on each side, as in "1939-45" and "2x4".
pub const TIGHT_DASH: &str = "‐";
pub const TIGHT_CROSS: &str = "⨯";

/// Lower-case words, figures and signs. "1,000.5", "3/4", "4th", "3:05", "2025-03-14" and "km/h" are one token each.
pub fn tokens(text: &str) -> Vec<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+(?:/[0-9]+)+|[0-9]+:[0-9]{2}|[0-9]+(?:st|nd|rd|th)\b",
            r"|(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+|k?m[23]\b|\pL+(?:['/]\pL+)*|\S",
        ))
    });
    let text = with_plain_fractions(&text.to_lowercase()).replace('’', "'").replace('−', "-");
    let text = text.replace("m²", "m2").replace("m³", "m3");
    let token = |found: regex::Match<'_>| {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let is_between = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
        match found.as_str() {
            "-" | "–" if is_between(char::is_numeric) => Some(TIGHT_DASH.to_owned()),
            "x" if is_between(char::is_numeric) => Some(TIGHT_CROSS.to_owned()),
            "-" if is_between(char::is_alphanumeric) && after.starts_with(char::is_alphabetic) => None,
            token => Some(token.to_owned()),
        }
    };
    TOKEN.find_iter(&text).filter_map(token).collect()
}

/// "1 1/2" for "1½".
pub fn with_plain_fractions(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if matches!(c, '¼'..='¾' | '⅐'..='⅞') {
            if plain.ends_with(|before: char| before.is_ascii_digit()) {
                plain.push(' ');
            }
            plain.extend(c.nfkd());
        } else {
            plain.push(c);
        }
    }
    plain.replace('⁄', "/")
}

/// The tokens that are still to be read. A rule that fails may leave it anywhere, so alternatives use `attempt`.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(&'a [String]);

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [String]) -> Self {
        Self(tokens)
    }

    /// Reads the next token if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (first, rest) = self.0.split_first()?;
        read(first).inspect(|_| self.0 = rest)
    }

    /// Reads the longest of some phrases, which have bars between them.
    pub fn expect(&mut self, phrases: &str) -> Option<()> {
        let length = |phrase: &str| {
            let words = phrase.split(' ').enumerate();
            words.map(|(at, word)| (self.0.get(at)? == word).then_some(1)).sum::<Option<usize>>()
        };
        self.0 = &self.0[phrases.split('|').filter_map(length).max()?..];
        Some(())
    }

    /// Reads one of some phrases if it comes next, and says whether it did.
    pub fn skip(&mut self, phrases: &str) -> bool {
        self.expect(phrases).is_some()
    }

    pub fn sees(mut self, phrases: &str) -> bool {
        self.skip(phrases)
    }

    /// Reads the longest phrase of a table, and gives what it stands for.
    pub fn choose<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        self.longest(table.iter().copied())
    }

    pub fn longest<'p, T>(&mut self, choices: impl Iterator<Item = (&'p str, T)>) -> Option<T> {
        let after = |(phrases, meaning): (&str, T)| {
            let mut after = *self;
            after.expect(phrases).map(|()| (after, meaning))
        };
        let (after, meaning) = choices.filter_map(after).min_by_key(|(after, _)| after.0.len())?;
        *self = after;
        Some(meaning)
    }

    /// Applies a rule, and stays in place if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        rule(&mut copy).inspect(|_| *self = copy)
    }

    /// Whether a rule would succeed here.
    pub fn is_at<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        rule(&mut self).is_some()
    }

    /// Applies a rule that must read all that is left.
    pub fn read_all<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        rule(&mut self).filter(|_| self.is_done())
    }

    /// What a rule reads wherever it applies, from left to right.
    pub fn find_all<T>(mut self, rule: impl Fn(&mut Self) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        while !self.is_done() {
            match self.attempt(&rule) {
                Some(one) => found.push(one),
                None => self.0 = &self.0[1..],
            }
        }
        found
    }

    pub fn is_done(self) -> bool {
        self.0.is_empty()
    }
}
