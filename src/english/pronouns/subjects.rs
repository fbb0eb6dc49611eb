//! Who or what each sentence of a text is about. "It lies on the coast" is true of something in every library, so it
//! cannot be looked up until "it" has a name.

use super::{DEMONSTRATIVES, POSSESSIVES, THIRD_PERSON};
use crate::english::verbs;
use crate::english::words::{self, Lexicon, is_stop_word};

/// After "it", these may open a sentence in which "it" stands for nothing: "it is safe to", "it takes an hour to".
static IMPERSONAL: Lexicon = Lexicon::new(
    "safe unsafe dangerous best better wise possible impossible legal illegal important necessary normal easy hard \
     true false recommended advisable takes costs",
);
/// In words.
const LONGEST_SUBJECT: usize = 6;

#[derive(Debug, PartialEq, Eq)]
pub enum Reading {
    /// The sentence names its own subject.
    AsWritten,
    /// The sentence with an earlier one's subject in place of its pronoun.
    Guessed(String),
    /// It points at something that the text has not named.
    Dangling,
}

pub fn readings(sentences: &[String]) -> Vec<Reading> {
    let mut subject = None;
    sentences.iter().map(|sentence| read(sentence, &mut subject)).collect()
}

fn read<'a>(sentence: &'a str, subject: &mut Option<&'a str>) -> Reading {
    let (first, rest) = sentence.split_once(' ').unwrap_or((sentence, ""));
    let opening = words::fold(first);
    let is_possessive = POSSESSIVES.has(&opening);
    // "His Majesty" and "It Happened One Night" are names.
    let is_name = rest.starts_with(char::is_uppercase);
    if DEMONSTRATIVES.has(&opening) && !is_name {
        *subject = None;
        return Reading::Dangling;
    }
    if !(THIRD_PERSON.has(&opening) || is_possessive) || is_name || opening == "it" && is_impersonal(rest) {
        *subject = subject_of(sentence);
        return Reading::AsWritten;
    }
    let ending = if is_possessive || first.ends_with("'s") || first.ends_with("’s") { "'s" } else { "" };
    subject.map_or(Reading::Dangling, |subject| Reading::Guessed(format!("{subject}{ending} {rest}")))
}

fn is_impersonal(after_it: &str) -> bool {
    let mut words = words::split(after_it);
    words.by_ref().take(3).any(|word| IMPERSONAL.has(word)) && words.any(|word| matches!(word, "to" | "that"))
}

/// The words before the first verb, if they are few and open no clause of their own.
fn subject_of(sentence: &str) -> Option<&str> {
    let mut end = 0;
    let mut previous = "";
    for word in sentence.split(' ').take(LONGEST_SUBJECT + 1) {
        let may_be_a_verb = end > 0 && !is_stop_word(&previous.to_lowercase()) && word.starts_with(char::is_lowercase);
        if may_be_a_verb && (verbs::is_auxiliary(word) || verbs::is_finite(word)) {
            return Some(&sentence[..end - 1]).filter(|subject| !subject.contains(','));
        }
        (end, previous) = (end + word.len() + 1, word);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::english::text::sentences;

    fn last_reading(text: &str) -> Reading {
        readings(&sentences(text).map(str::to_owned).collect::<Vec<_>>()).pop().unwrap()
    }

    #[test]
    fn a_pronoun_takes_the_last_subject_that_was_named() {
        for (text, guess) in [
            ("Canberra is the capital. It lies on the coast.", "Canberra lies on the coast."),
            ("A fuse melts when hot. It is cheap. Its rating is printed.", "A fuse's rating is printed."),
            ("Ray Charles was a singer. He died in 2004.", "Ray Charles died in 2004."),
        ] {
            assert_eq!(last_reading(text), Reading::Guessed(guess.into()));
        }
        for text in ["It was invented in 1800.", "A fuse melts when hot. This can start a fire."] {
            assert_eq!(last_reading(text), Reading::Dangling, "{text}");
        }
        for text in ["It is never safe to run a generator indoors.", "It Happened One Night won five Oscars."] {
            assert_eq!(last_reading(text), Reading::AsWritten, "{text}");
        }
    }
}
