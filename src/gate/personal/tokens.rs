//! The words of a question or a statement, each with the part that it plays as far as the small words around it tell.

use crate::english::verbs;
use crate::english::words::{self, DETERMINERS, Lexicon, PREPOSITIONS};

/// Particles, conjunctions and adverbs of degree, which name nothing.
static PARTICLES: Lexicon =
    Lexicon::new("up out off down while but so any some still yet ever now again also too not no us");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// It says what kind of answer is wanted: "what *colour*", "how *often*".
    Focus,
    /// It stands in a noun phrase: "the *spare key*", "Ida's *bike*".
    Thing,
    Verb,
    Other,
}

/// A word that carries meaning.
#[derive(Debug)]
pub struct Token<'a> {
    pub typed: &'a str,
    pub folded: String,
    pub key: String,
    pub part: Part,
    /// Its first byte in the text.
    pub start: usize,
    /// Nothing but a space or a hyphen parts it from the token before.
    pub continues: bool,
    /// Its noun phrase opens with "a" or "an".
    pub is_indefinite: bool,
}

impl Token<'_> {
    /// Or an adjective: whatever may name or narrow a thing.
    pub fn is_noun(&self) -> bool {
        matches!(self.part, Part::Thing | Part::Other)
    }

    pub fn is_capitalised(&self) -> bool {
        words::starts_upper(self.typed)
    }

    pub fn is_possessive(&self) -> bool {
        self.typed.ends_with("'s") || self.typed.ends_with("’s")
    }

    pub fn is_number(&self) -> bool {
        words::has_digit(&self.key)
    }

    pub fn end(&self) -> usize {
        self.start + self.typed.len()
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut expected, mut is_indefinite, mut end) = (Part::Other, false, 0);
    for typed in words::split(text) {
        let start = end + text[end..].find(typed).unwrap_or(0);
        end = start + typed.len();
        let folded = words::fold(typed);
        let continues = tokens.last().is_some_and(|last| matches!(&text[last.end()..start], " " | "-"));
        // "The outside tap" is not "the tap".
        let opens_a_thing = expected == Part::Thing && !continues;
        let is_small = words::is_stop_word(&folded)
            || verbs::is_auxiliary(&folded)
            || folded.ends_with("n't")
            || (PREPOSITIONS.has(&folded) || PARTICLES.has(&folded)) && !opens_a_thing;
        if is_small {
            is_indefinite = matches!(folded.as_str(), "a" | "an");
            expected = match folded.as_str() {
                "what" | "which" | "whose" | "how" => Part::Focus,
                "many" | "much" | "of" if expected == Part::Focus => Part::Focus,
                word if DETERMINERS.has(word) => Part::Thing,
                _ => Part::Other,
            };
            continue;
        }
        let is_owned = continues && tokens.last().is_some_and(Token::is_possessive);
        let part = match expected {
            _ if is_owned || opens_a_thing => Part::Thing,
            Part::Focus if !verbs::is_finite(&folded) => Part::Focus,
            _ if verbs::is_verb(&folded) => Part::Verb,
            Part::Thing => Part::Thing,
            _ => Part::Other,
        };
        expected = if part == Part::Verb { Part::Other } else { part };
        is_indefinite &= part == Part::Thing;
        tokens.push(Token { typed, key: words::key(typed), folded, part, start, continues, is_indefinite });
    }
    tokens
}

/// Which of `these` stand among `those`, in any form, and written as one word or as two: "epi pen" and "EpiPen".
pub fn met(these: &[Token<'_>], those: &[Token<'_>]) -> Vec<bool> {
    let compound =
        |pair: &[Token<'_>]| pair[1].continues.then(|| words::key(&(pair[0].folded.clone() + &pair[1].folded)));
    let mut keys: Vec<String> = those.windows(2).filter_map(compound).collect();
    keys.extend(those.iter().map(|token| token.key.clone()));
    let mut met: Vec<bool> = these.iter().map(|token| keys.contains(&token.key)).collect();
    for (at, pair) in these.windows(2).enumerate() {
        if compound(pair).is_some_and(|key| keys.contains(&key)) {
            met[at..=at + 1].fill(true);
        }
    }
    met
}

#[cfg(test)]
mod tests {
    use super::Part::{Focus, Other, Thing, Verb};
    use super::*;

    #[test]
    fn small_words_tell_the_parts_of_the_others() {
        let parts: Vec<_> =
            tokens("what size key does Ida's safe by the outside tap take").iter().map(|token| token.part).collect();
        assert_eq!(parts, [Focus, Focus, Other, Thing, Thing, Thing, Verb]);
    }

    #[test]
    fn a_compound_is_met_by_its_halves() {
        let (asked, told) = (tokens("where is the spare epi pen"), tokens("The EpiPens are upstairs."));
        assert_eq!((met(&asked, &told), met(&told, &asked)), (vec![false, true, true], vec![true, false]));
    }
}
