//! A word's letters. There is no dictionary here: they are those of the word as it arrived.

use super::Worked;
use crate::english::tokens::Cursor;
use crate::english::words;

pub fn question(words: &mut Cursor<'_>) -> Option<Worked> {
    let is_count = words.skip("how many letters in|how many letters are in|how many letters are there in");
    let is_passive = !is_count && words.skip("how is");
    if !is_count && !is_passive {
        words.expect(
            "spell|spell out|how do you spell|how do i spell|how to spell|how would you spell|what is the spelling of",
        )?;
    }
    let is_named = words.skip("the word|the name");
    words.skip("\"|'|“");
    // "How do you spell it" speaks of another word.
    let word = words.take(|word| {
        let is_a_word = word.chars().all(char::is_alphabetic) && word.chars().count() <= 45;
        (is_a_word && (is_named || !words::is_stop_word(word))).then_some(word)
    })?;
    words.skip("\"|'|”");
    if is_passive {
        words.expect("spelled|spelt")?;
    }
    words.skip("for me");
    let letters: Vec<String> = word.chars().map(|letter| letter.to_uppercase().to_string()).collect();
    let answer = match letters.len() {
        count @ 2.. if is_count => format!("{count} letters"),
        2.. => letters.join(", "),
        _ => return None,
    };
    Some(Worked { problem: format!("the letters of \"{word}\""), answer })
}
