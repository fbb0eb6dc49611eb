//! Names that a source holds, and that some words of a question may be a mishearing or misspelling of.

use std::ops::Range;

use crate::english::sounds::Sounds;
use crate::english::words;

const LONGEST_NAME: usize = 4;
/// Names are looked for among this many of the question's words.
const MOST_WORDS: usize = 16;

#[derive(Clone, Debug)]
pub struct SoundAlike {
    /// The bytes of the question that it would replace.
    pub place: Range<usize>,
    pub name: String,
    /// What the source says of it, so that the gate can tell what kind of thing it is. None if it is only the
    /// same words in signs.
    pub description: Option<String>,
    /// So close, to words that mean nothing as they stand, that no other name can be meant.
    pub is_certain: bool,
}

/// A run of a question's words that could be a name.
pub struct Span<'a> {
    pub place: Range<usize>,
    pub text: &'a str,
    pub sounds: Sounds,
}

impl<'a> Span<'a> {
    /// None opens the question, holds a number, or is all grammar.
    pub fn all(question: &'a str) -> Vec<Self> {
        let said: Vec<&str> = words::split(question).take(MOST_WORDS).skip(1).collect();
        let start = |word: &str| word.as_ptr().addr() - question.as_ptr().addr();
        let may_be_a_name = |run: &&[&str]| {
            let is_grammar = |word: &str| words::is_stop_word(&words::fold(word)) && !words::starts_upper(word);
            !run.iter().all(|word| is_grammar(word)) && !run.iter().any(|word| words::has_digit(word))
        };
        let span = |run: &[&str]| {
            let last = run[run.len() - 1];
            let place = start(run[0])..start(last) + last.strip_suffix("'s").unwrap_or(last).len();
            Self { text: &question[place.clone()], sounds: Sounds::of(&question[place.clone()]), place }
        };
        (1..=LONGEST_NAME).flat_map(|length| said.windows(length)).filter(may_be_a_name).map(span).collect()
    }
}
