//! Whole texts: their sentences, stems and topics, and their form on one line.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::words::Lexicon;
use super::{sentences, verbs, words};

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    sentences::ranges(text).into_iter().map(|range| &text[range])
}

/// The stems of the words that carry meaning.
pub fn stems(text: &str) -> BTreeSet<String> {
    words::keys(text).into_iter().collect()
}

/// The words that could name what a text is about, in lower case.
pub fn topics(text: &str) -> impl Iterator<Item = String> {
    static EMPTY: Lexicon = Lexicon::new(
        "today tomorrow yesterday tonight please thanks again really very just some any all not now next good much more \
         promise thing things time week day",
    );
    words::split(text).map(words::fold).filter(|word| {
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && !(words::is_stop_word(word) || words::PREPOSITIONS.has(word) || verbs::is_verb(word) || EMPTY.has(word))
    })
}

/// The text on one line, with single spaces and composed accents, and without a terminal's codes.
pub fn one_line(text: &str) -> String {
    let plain: String = anstream::adapter::strip_str(text).flat_map(str::chars).nfc().collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text on one line, cut to `most` characters with an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    let line = one_line(text);
    if line.chars().nth(most).is_none() {
        return line;
    }
    let kept: String = line.chars().take(most.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}

/// The words in lower case, each between spaces, so that one such text contains another only by whole words.
pub fn spaced(text: &str) -> String {
    words::split(text).fold(" ".to_owned(), |so_far, word| so_far + &words::fold(word) + " ")
}
