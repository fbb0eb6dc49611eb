//! Patterns that the rules share.

use std::sync::OnceLock;

use regex::Regex;

use crate::english::words;

/// Alternative patterns over lower-case English, compiled on first use.
pub struct Phrases {
    patterns: &'static [&'static str],
    compiled: OnceLock<Regex>,
}

impl Phrases {
    pub const fn new(patterns: &'static [&'static str]) -> Self {
        Self { patterns, compiled: OnceLock::new() }
    }

    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            // Unicode's word classes take far longer to compile than a one-shot question should wait.
            let pattern = self.patterns.join("|").replace(r"\w", "[a-z0-9'À-ž-]").replace(r"\b", r"(?-u:\b)");
            words::pattern(&pattern)
        })
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }
}

/// Titles are full of "my", "tonight" and "on fire", and mean none of it.
pub static ABOUT_A_WORK: Phrases = Phrases::new(&[
    r"^who (?:originally |first )?(?:sang|sings|sung|wrote|plays|played|directed|composed|starred|performed|recorded)\b",
    r"\b(?:lyrics|true story|the (?:song|movie|film|album|novel|musical) \w+ \w+|(?:season|episode) [0-9]+)\b",
    r"\b(?:ends? up (?:with|together|getting married)|still on (?:tv|the air)|filmed|the voice of|actor|actress|sequel)\b",
]);
