//! What the classifier sees of an utterance: two sentence vectors for its meaning, and n-grams for its grammar.
//!
//! The weights are fitted on exactly these, so any change here needs `calibration/fit_utterances.py` run again.

use std::collections::BTreeSet;

use super::Question;
use crate::english::words::{self, PREPOSITIONS};

/// Without capitals or punctuation, which speech recognisers give or leave out as they please.
pub fn normalized(question: &Question) -> String {
    words::split(question.text()).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A sentence vector hardly tells "my" from "the", or an order from a question. These do: each word, each pair of
/// words, and each run of two to four with all but the words of grammar blanked, as in "where is _'s _".
pub fn ngrams(normalized: &str) -> BTreeSet<String> {
    let words: Vec<&str> = ["^"].into_iter().chain(normalized.split(' ')).chain(["$"]).collect();
    let mut skeleton: Vec<&str> = words.iter().map(|word| blanked(word)).collect();
    skeleton.dedup();
    let runs = words.windows(1).chain(words.windows(2)).chain((2..=4).flat_map(|length| skeleton.windows(length)));
    runs.map(|run| run.join(" ")).collect()
}

fn blanked(word: &str) -> &str {
    match word {
        "^" | "$" => word,
        _ if words::is_stop_word(word) || PREPOSITIONS.has(word) || word.ends_with("n't") => word,
        _ if word.ends_with("'s") => "_'s",
        _ => "_",
    }
}
