//! Text into the terms that an index's writer made of it.

use std::collections::HashSet;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Each stemmer with its language's two-letter and three-letter codes.
const STEMMERS: [(&str, &str, Algorithm); 19] = [
    ("ar", "ara", Algorithm::Arabic),
    ("da", "dan", Algorithm::Danish),
    ("de", "deu", Algorithm::German),
    ("el", "ell", Algorithm::Greek),
    ("en", "eng", Algorithm::English),
    ("es", "spa", Algorithm::Spanish),
    ("fi", "fin", Algorithm::Finnish),
    ("fr", "fra", Algorithm::French),
    ("hu", "hun", Algorithm::Hungarian),
    ("it", "ita", Algorithm::Italian),
    ("nb", "nob", Algorithm::Norwegian),
    ("nl", "nld", Algorithm::Dutch),
    ("no", "nor", Algorithm::Norwegian),
    ("pt", "por", Algorithm::Portuguese),
    ("ro", "ron", Algorithm::Romanian),
    ("ru", "rus", Algorithm::Russian),
    ("sv", "swe", Algorithm::Swedish),
    ("ta", "tam", Algorithm::Tamil),
    ("tr", "tur", Algorithm::Turkish),
];

/// Beginnings that Xapian 2's English stemmer never cuts into. Older stemmers do that for [`ALWAYS_KEPT`] alone.
const NEWLY_KEPT: [&str; 6] = ["emerg", "inter", "later", "organ", "past", "univers"];
const ALWAYS_KEPT: &str = "gener";

pub struct Analyzer {
    algorithm: Option<Algorithm>,
    unindexed: HashSet<String>,
}

impl Analyzer {
    /// `stop_words` are those that the writer left out, one a line.
    pub fn new(language: &str, stop_words: &str) -> Self {
        let language = language.split([',', '-', '_']).next().unwrap_or_default();
        let stemmer = STEMMERS.iter().find(|(short, long, _)| language == *short || language == *long);
        Self {
            algorithm: stemmer.map(|(.., algorithm)| *algorithm),
            unindexed: words(stop_words).into_iter().collect(),
        }
    }

    pub fn leaves_out(&self, word: &str) -> bool {
        self.unindexed.contains(word)
    }

    pub fn stem(&self, word: &str) -> String {
        self.algorithm.map_or_else(|| word.to_owned(), |algorithm| Stemmer::create(algorithm).stem(word).into_owned())
    }

    /// The stem in an index written by Xapian 2, for the few English words where that differs. No index says which
    /// version wrote it.
    pub fn newer_stem(&self, word: &str) -> Option<String> {
        if self.algorithm != Some(Algorithm::English) {
            return None;
        }
        let older = self.stem(word);
        let kept = NEWLY_KEPT.iter().find_map(|kept| Some((kept, word.strip_prefix(kept)?)));
        let newer = if let Some((kept, rest)) = kept {
            self.stem(&format!("{ALWAYS_KEPT}{rest}")).replacen(ALWAYS_KEPT, kept, 1)
        } else if older.ends_with("ogist") {
            older.strip_suffix("ist")?.to_owned()
        } else if let [b'a' | b'e' | b'o', second, third, _, ..] = word.as_bytes()
            && second == third
            && older.len() == 2
        {
            // "added" keeps its double letter.
            word.get(..3)?.to_owned()
        } else if word.starts_with("evening") {
            "evening".to_owned()
        } else {
            return None;
        };
        (newer != older).then_some(newer)
    }
}

/// The words of `text`, in lower case and without accents, cut where Xapian cuts them.
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.to_lowercase().nfd().filter(|&letter| !is_combining_mark(letter)).nfc().collect();
    let mut words = Vec::new();
    let mut rest = letters.as_slice();
    while let Some(&first) = rest.first() {
        let mut len = 1;
        if is_unspaced(first) {
            words.push(first.to_string());
            if let Some(&second) = rest.get(1).filter(|&&second| is_unspaced(second)) {
                words.push(String::from_iter([first, second]));
            }
        } else if is_word_letter(first) {
            len = word_length(rest);
            words.push(rest[..len].iter().map(|&letter| if letter == '’' { '\'' } else { letter }).collect());
        }
        rest = &rest[len..];
    }
    words
}

fn word_length(letters: &[char]) -> usize {
    let continues_at = |at: usize| letters.get(at).copied().is_some_and(is_word_letter);
    let joins = |at: usize| match letters.get(at - 1..=at + 1) {
        Some([_, '\'' | '’' | '&', after]) => is_word_letter(*after),
        Some([before, '.' | ',', after]) => before.is_numeric() && after.is_numeric(),
        _ => false,
    };
    let mut len = 1;
    while continues_at(len) || joins(len) {
        len += 1;
    }
    // As in "c++" and "c#".
    let signs = letters[len..].iter().take(4).take_while(|letter| matches!(letter, '+' | '#')).count();
    if signs <= 3 && !continues_at(len + signs) { len + signs } else { len }
}

fn is_word_letter(letter: char) -> bool {
    (letter.is_alphanumeric() || letter == '_') && !is_unspaced(letter)
}

/// Chinese, Japanese and Korean, which are indexed as single characters and pairs.
fn is_unspaced(letter: char) -> bool {
    let is_in_block = matches!(
        letter,
        '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{2FA1F}'
    );
    is_in_block && letter.is_alphanumeric()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_cut_as_the_index_cuts_them() {
        for (text, expected) in [
            ("C++, C# and AT&T don’t", "c++ c# and at&t don't"),
            ("3.14 of 1,000 foo_bar.", "3.14 of 1,000 foo_bar"),
            ("e-mail node.js U.S.A. a+b", "e mail node js u s a a b"),
            ("Crème BRÛLÉE", "creme brulee"),
            ("東京都 ok", "東 東京 京 京都 都 ok"),
        ] {
            assert_eq!(words(text).join(" "), expected);
        }
    }

    #[test]
    fn both_generations_of_english_stems_are_known() {
        let english = Analyzer::new("eng", "");
        for (word, older, newer) in [
            ("international", "intern", Some("internat")),
            ("emergency", "emerg", Some("emergenc")),
            ("geologists", "geologist", Some("geolog")),
            ("added", "ad", Some("add")),
            ("kettles", "kettl", None),
        ] {
            assert_eq!((english.stem(word).as_str(), english.newer_stem(word).as_deref()), (older, newer));
        }
        assert_eq!(Analyzer::new("bel", "").stem("kettles"), "kettles");
    }
}
