//! Closed classes of words.

use std::collections::HashSet;
use std::sync::OnceLock;

/// A fixed set of lower-case words, written as one string.
pub struct Lexicon {
    listed: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl Lexicon {
    pub const fn new(listed: &'static str) -> Self {
        Self { listed, set: OnceLock::new() }
    }

    pub fn first(&self) -> &'static str {
        self.listed.split_whitespace().next().unwrap_or_default()
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.listed.split_whitespace().collect()).contains(word)
    }
}
