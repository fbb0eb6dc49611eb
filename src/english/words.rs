//! Words, and the keys by which two forms of one word are matched.

use std::sync::LazyLock;

use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use super::lexicon::Lexicon;
use super::verbs;

impl Lexicon {
    /// Whether any word of the text is listed.
    pub fn occurs_in(&self, text: &str) -> bool {
        split(text).any(|word| self.has(&fold(word)))
    }
}

/// A regular expression that is written in the source, and so cannot be at fault.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A [`pattern`] that takes no notice of capitals.
pub fn any_case(source: &str) -> Regex {
    pattern(&format!("(?i){source}"))
}

static STOP_WORDS: Lexicon = Lexicon::new(
    "a an the of in on at to for by with from as and or is are was were be been being am do does did has have had what \
     which who whom whose when where why how many much can could would should will shall i me my we our you your it its \
     this that these those he she him his her they them their there s if into about i'm i've it's you're they're",
);

pub static PREPOSITIONS: Lexicon = Lexicon::new(
    "about above across after against along among around as at before behind below beneath beside between by during for \
     from in inside into near of on onto outside over since through throughout to toward towards under until upon with \
     within without",
);

/// The prepositions and adverbs that say where a thing is.
pub static PLACING: Lexicon = Lexicon::new(
    "in on at under behind inside outside with by beside near above below beneath next upstairs downstairs underneath",
);

/// Articles and possessives, after which a word is a noun.
pub static DETERMINERS: Lexicon = Lexicon::new("a an the my our your his her their its");

pub static QUESTION_WORDS: Lexicon = Lexicon::new("who whom whose what which when where why how");

static NEGATIONS: Lexicon = Lexicon::new("not no never none neither nor cannot without nobody nothing");

const CARDINALS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const ORDINALS: [&str; 21] = [
    "zeroth",
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
];
/// From two up: a lone "I", "V" or "X" is more often a word or a letter.
const ROMAN: [(&str, usize); 7] = [("ii", 2), ("iii", 3), ("iv", 4), ("vi", 6), ("vii", 7), ("viii", 8), ("ix", 9)];
const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// Words that name one thing, each with the word that stands for it.
const VARIANTS: [(&str, &str); 15] = [
    ("kids", "child"),
    ("movie", "film"),
    ("movies", "film"),
    ("tv", "television"),
    ("colour", "color"),
    ("litre", "liter"),
    ("metre", "meter"),
    ("children", "child"),
    ("men", "man"),
    ("women", "woman"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("mice", "mouse"),
    ("death", "die"),
    ("fridge", "refrigerator"),
];

pub fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.has(word)
}

/// "Tallest", "first", "most": a word that picks one out of many.
pub fn is_superlative(word: &str) -> bool {
    let word = fold(word);
    matches!(word.as_str(), "first" | "last" | "most" | "least" | "best" | "worst")
        || word.len() > 5 && word.ends_with("est")
}

pub fn is_negated(text: &str) -> bool {
    split(text).map(fold).any(|word| NEGATIONS.has(&word) || word.ends_with("n't"))
}

/// Runs of letters and digits. An apostrophe within a word, and a point or comma within a number, do not end one.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(char::is_alphanumeric)?..];
        let mut previous = ' ';
        let ends_word = |&(at, c): &(usize, char)| {
            let before = std::mem::replace(&mut previous, c);
            let after = || rest[at + c.len_utf8()..].chars().next().unwrap_or(' ');
            match c {
                '\'' | '’' => !after().is_alphabetic(),
                '.' | ',' => !(before.is_ascii_digit() && after().is_ascii_digit()),
                _ => !(c.is_alphanumeric() || is_combining_mark(c)),
            }
        };
        let end = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
        let (word, after) = rest.split_at(end);
        rest = after;
        Some(word)
    })
}

/// Lower-cased, without accents or a possessive ending.
pub fn fold(word: &str) -> String {
    let mut folded = if word.is_ascii() {
        word.to_ascii_lowercase()
    } else {
        word.to_lowercase().replace('’', "'").nfkd().filter(|&c| !is_combining_mark(c)).collect()
    };
    if folded.ends_with("'s") {
        folded.truncate(folded.len() - 2);
    }
    folded
}

/// The same for "wrote", "writes" and "writer", and for "six", "sixth", "6th" and "6".
pub fn key(word: &str) -> String {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    let word = fold(word);
    if let Some(number) = number(&word) {
        return number;
    }
    if let Some((_, value)) = ROMAN.iter().find(|(numeral, _)| *numeral == word) {
        return value.to_string();
    }
    let variant = VARIANTS.iter().find(|(variant, _)| *variant == word).map(|(_, usual)| *usual);
    let base = variant.or_else(|| verbs::irregular_base(&word)).or_else(|| verbs::done_by(&word));
    STEMMER.stem(base.unwrap_or(&word)).into_owned()
}

/// The keys of the words that carry meaning.
pub fn keys(text: &str) -> Vec<String> {
    split(text).filter(|word| !is_stop_word(&fold(word))).map(key).collect()
}

/// Every word whose key may differ from its own spelling in its first letters, with that key.
pub fn irregular_words() -> impl Iterator<Item = (&'static str, &'static str)> {
    static KEYED: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
        let numbers = CARDINALS.into_iter().chain(ORDINALS).chain(TENS).chain(ROMAN.map(|(numeral, _)| numeral));
        let words = numbers.chain(VARIANTS.map(|(variant, _)| variant)).chain(verbs::irregular_forms());
        words.map(|word| (word, key(word))).collect()
    });
    KEYED.iter().map(|(word, key)| (*word, key.as_str()))
}

/// A folded word's value in digits, if it is a number.
pub fn number(word: &str) -> Option<String> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
        return digits.chars().all(|c| c.is_ascii_digit() || ".,".contains(c)).then(|| digits.replace(',', ""));
    }
    let place = |list: &[&str]| list.iter().position(|listed| *listed == word);
    place(&CARDINALS).or(place(&ORDINALS)).or(place(&TENS).map(|tens| 30 + 10 * tens)).map(|value| value.to_string())
}

/// The one word for a number, if it has one.
pub fn cardinal(value: usize) -> Option<&'static str> {
    let tens = || TENS.get((value / 10).checked_sub(3)?).filter(|_| value.is_multiple_of(10));
    CARDINALS.get(value).or_else(tens).copied()
}

pub fn is_cardinal(word: &str) -> bool {
    CARDINALS.contains(&word) || TENS.contains(&word)
}

pub fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

pub fn starts_upper(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

pub fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_contractions_stay_whole() {
        let words: Vec<_> = split("Don't pay 1,000.50, e.g. for Tom’s 10W-30 'oil'.").collect();
        assert_eq!(words, ["Don't", "pay", "1,000.50", "e", "g", "for", "Tom’s", "10W", "30", "oil"]);
    }

    #[test]
    fn forms_of_one_word_share_a_key() {
        for (a, b) in [("wrote", "Writes"), ("sixth", "6"), ("6th", "six"), ("Café's", "cafe"), ("1,000", "1000")] {
            assert_eq!(key(a), key(b), "{a} and {b}");
        }
        assert_ne!(key("grandma"), key("grandpa"));
    }
}
