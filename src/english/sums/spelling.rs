//! A word's letters. There is no dictionary here: they are those of the word as it arrived.

use super::Worked;
use crate::english::tokens::Cursor;
use crate::english::words::{self, Lexicon};

/// The words of a request, none of which changes what is asked: "I don't know how to", "what is the right way to".
static REQUESTING: Lexicon = Lexicon::new(
    "i i'm you me we how what do does don't can can't could would should is am to the a not know need want tell give \
     help sure forget forgot remember right correct proper way",
);

pub fn question(words: &mut Cursor<'_>) -> Option<Worked> {
    let (word, answer) = words.attempt(counted).or_else(|| {
        let word = words.attempt(to_be_spelled).or_else(|| spelled_how(words))?;
        Some((word, word.chars().map(|letter| letter.to_uppercase().to_string()).collect::<Vec<_>>().join(", ")))
    })?;
    Some(Worked { problem: format!("the letters of \"{word}\""), answer })
}

/// "How many letters are in elephant", "how many r's in restaurant".
fn counted<'a>(words: &mut Cursor<'a>) -> Option<(&'a str, String)> {
    words.expect("how many")?;
    let letter = if words.skip("letters") { None } else { Some(words.take(|token| token.strip_suffix("'s"))?) };
    words.expect("in|are in|are there in")?;
    let word = named_word(words)?;
    match letter {
        None => Some((word, format!("{} letters", word.chars().count()))),
        Some(letter) => (letter.len() == 1).then(|| (word, word.matches(letter).count().to_string())),
    }
}

/// A spell check and a spelling bee are things, so the word before must make a verb of it.
fn to_be_spelled<'a>(words: &mut Cursor<'a>) -> Option<&'a str> {
    let mut last = None;
    while let Some(word) = words.take(|word| REQUESTING.has(word).then_some(word)) {
        last = Some(word);
    }
    match last {
        None | Some("to" | "you" | "i" | "me" | "we") => words.expect("spell|spell out")?,
        Some("help") => words.expect("spelling")?,
        Some(_) => words.expect("spelling of|spelling for")?,
    }
    named_word(words)
}

fn spelled_how<'a>(words: &mut Cursor<'a>) -> Option<&'a str> {
    let is_inverted = words.skip("how is");
    let word = named_word(words)?;
    words.expect(if is_inverted { "spelled|spelt" } else { "is spelled how|is spelt how" }).map(|()| word)
}

fn named_word<'a>(words: &mut Cursor<'a>) -> Option<&'a str> {
    let is_named = words.skip("the word|the name");
    words.skip(":");
    words.skip("\"|'|“");
    // "How do you spell it" speaks of another word.
    let word = words.take(|word| {
        let is_a_word = word.chars().all(char::is_alphabetic) && (2..=45).contains(&word.chars().count());
        (is_a_word && (is_named || !words::is_stop_word(word))).then_some(word)
    })?;
    words.skip("\"|'|”");
    Some(word)
}
