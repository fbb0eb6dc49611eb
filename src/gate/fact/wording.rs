//! Signals from where the question's words stand in the sentence that holds an answer.

use crate::english::{verbs, words};
use crate::gate::terms::{MatchedTerms, Terms};

/// A sentence with no word of the question counts as this many words away.
const FARTHEST: usize = 40;

fn is_asked(terms: &Terms, word: &str) -> bool {
    terms.met_in(word) != MatchedTerms::default()
}

/// "One of the tallest" and "the second tallest" are not the tallest.
pub fn is_one_of_several(sentence: &str) -> bool {
    let said: Vec<String> = words::split(sentence).map(words::fold).collect();
    let shares =
        |before: &[String]| before.iter().any(|word| matches!(word.as_str(), "one" | "among" | "second" | "third"));
    (0..said.len()).any(|at| words::is_superlative(&said[at]) && shares(&said[at.saturating_sub(3)..at]))
}

/// The share of the question's words that the sentence has only after a qualifier of its own: "Asian elephant".
pub fn narrowed(terms: &Terms, sentence: &str, answer: &str) -> f32 {
    let said: Vec<&str> = words::split(sentence).collect();
    let qualifies = |word: &str| {
        let folded = words::fold(word);
        let is_grammar = words::is_stop_word(&folded) || words::PREPOSITIONS.has(&folded) || verbs::is_verb(&folded);
        !is_grammar && !is_asked(terms, word) && !answer.contains(word)
    };
    let plain = (0..said.len()).filter(|&at| at == 0 || !qualifies(said[at - 1])).map(|at| said[at]);
    terms.share(terms.met_in(sentence).without(terms.scan(plain).met))
}

/// The logarithm of the mean number of words between the answer and the nearest place of each of the question's.
pub fn distance(terms: &Terms, sentence: &str, answer: &str) -> f32 {
    let (before, after) = sentence.split_once(answer).unwrap_or((sentence, ""));
    let (before, after): (Vec<&str>, Vec<&str>) = (words::split(before).collect(), words::split(after).collect());
    let nearest = |key: &str| {
        let is_it = |word: &&str| words::key(word) == key;
        before.iter().rev().position(is_it).into_iter().chain(after.iter().position(is_it)).min()
    };
    let gaps: Vec<usize> = terms.iter().filter_map(|term| nearest(&term.key)).collect();
    (gaps.iter().sum::<usize>().checked_div(gaps.len()).unwrap_or(FARTHEST).min(FARTHEST) as f32).ln_1p()
}
