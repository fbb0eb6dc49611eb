//! Which of a question's words a text holds.

use crate::english::words;

/// Further words are ignored, so that a set of them fits in a number.
const MOST_TERMS: usize = 64;

pub struct Term {
    /// As it was asked.
    pub word: String,
    pub key: String,
    /// It follows "the" or "our", so it is a noun whatever else it could be: "the safe", "the light".
    pub is_a_thing: bool,
}

/// The distinct words of a question that carry meaning.
pub struct Terms {
    terms: Vec<Term>,
    /// A word that opens with none of these matches no term, which spares stemming nearly all of a long page.
    openings: Vec<String>,
}

/// Some of a question's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchedTerms(u64);

impl MatchedTerms {
    pub fn has(self, term: usize) -> bool {
        self.0 >> term & 1 == 1
    }

    pub fn holds(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How a text holds the terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scan {
    pub met: MatchedTerms,
    pub repeated: MatchedTerms,
    /// Those that stand right after the term before them, as in the question.
    pub adjacent: MatchedTerms,
}

impl Terms {
    pub fn of(text: &str) -> Self {
        let mut terms: Vec<Term> = Vec::new();
        let mut is_a_thing = false;
        for word in words::split(text) {
            let (folded, key) = (words::fold(word), words::key(word));
            if !words::is_stop_word(&folded) && terms.len() < MOST_TERMS && terms.iter().all(|term| term.key != key) {
                terms.push(Term { word: word.to_owned(), key, is_a_thing });
            }
            is_a_thing = matches!(folded.as_str(), "the" | "a" | "an" | "my" | "our" | "spare") || word.ends_with("'s");
        }
        let irregular = words::irregular_words().filter(|(_, key)| terms.iter().any(|term| term.key == *key));
        let spellings = terms.iter().map(|term| term.key.as_str()).chain(irregular.map(|(word, _)| word));
        let openings = spellings.map(opening).collect();
        Self { terms, openings }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter()
    }

    fn position(&self, word: &str) -> Option<usize> {
        let opens_with = |opening: &String| word.get(..opening.len()).is_some_and(|w| w.eq_ignore_ascii_case(opening));
        if word.is_ascii() && !self.openings.iter().any(opens_with) {
            return None;
        }
        let key = words::key(word);
        self.terms.iter().position(|term| term.key == key)
    }

    pub fn met_in(&self, text: &str) -> MatchedTerms {
        self.scan([text]).met
    }

    pub fn scan<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Scan {
        /// Room for an "of the" between two terms.
        const NEAR: usize = 3;
        let mut scan = Scan::default();
        let mut last: Option<(usize, usize)> = None;
        for (place, word) in texts.into_iter().flat_map(words::split).enumerate() {
            let Some(term) = self.position(word) else { continue };
            scan.repeated.0 |= scan.met.0 & 1 << term;
            scan.met.0 |= 1 << term;
            if last.is_some_and(|(before, at)| before + 1 == term && place - at <= NEAR) {
                scan.adjacent.0 |= 1 << term;
            }
            last = Some((term, place));
        }
        scan
    }

    pub fn share(&self, met: MatchedTerms) -> f32 {
        met.0.count_ones() as f32 / self.len().max(1) as f32
    }

    pub fn unmet(&self, met: MatchedTerms) -> impl Iterator<Item = &Term> {
        self.terms.iter().enumerate().filter(move |(at, _)| !met.has(*at)).map(|(_, term)| term)
    }

    /// The share of the text's own meaningful words that the question holds.
    pub fn share_of(&self, text: &str) -> f32 {
        let keys = words::keys(text);
        let held = keys.iter().filter(|key| self.terms.iter().any(|term| term.key == **key)).count();
        held as f32 / keys.len().max(1) as f32
    }
}

/// The letters that all forms of a word begin with. A stem's last letter may have been changed.
fn opening(key: &str) -> String {
    let length =
        if key.starts_with(|c: char| c.is_ascii_digit()) { 1 } else { key.len().saturating_sub(1).clamp(1, 3) };
    key.chars().take(length).collect()
}

#[cfg(test)]
mod tests {
    use super::Terms;

    #[test]
    fn a_term_is_met_in_any_of_its_forms() {
        let terms = Terms::of("who wrote the 3rd café movie about flies");
        let met = terms.met_in("The third Cafe film was written in a day.");
        assert_eq!(terms.unmet(met).map(|term| term.word.as_str()).collect::<Vec<_>>(), ["flies"]);
        assert_eq!(terms.share(met.or(terms.met_in("A fly."))), 1.0);
    }
}
