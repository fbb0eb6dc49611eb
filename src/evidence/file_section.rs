//! Where a document stands in one of the household's own files, and what that file is about.

use std::ops::Range;

use super::body::Guide;

/// The document is an article with the section's passages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileSection {
    pub private: bool,
    /// The page of each passage, counted from 1.
    pub pages: Vec<Option<u32>>,
    /// The passages that the search found. The others are their context.
    pub found: Range<usize>,
    /// The passages that the file itself marks as warnings.
    pub warnings: Vec<usize>,
    /// The numbered steps that the found passages are among, or lead into.
    pub procedure: Option<Guide>,
    pub vocabulary: Vocabulary,
}

/// How a whole file uses words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vocabulary {
    /// The things that it names most often.
    pub subject: Vec<String>,
    /// How many parts it is searched in.
    pub parts: u32,
    /// Each word that was searched for, in lower case, with the number of parts that hold it.
    pub counts: Vec<(String, u32)>,
}

impl Vocabulary {
    /// The share of the parts that hold the word.
    pub fn share(&self, word: &str) -> f32 {
        let count = self.counts.iter().find(|(counted, _)| counted == word).map_or(0, |(_, count)| *count);
        count as f32 / self.parts.max(1) as f32
    }
}
