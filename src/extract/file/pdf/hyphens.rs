//! Joins lines, and tells a word that was broken from one that has a hyphen by how the file spells it elsewhere.

use std::collections::HashSet;

use super::line::Page;

const SOFT_HYPHEN: char = '\u{ad}';
const HYPHENS: [char; 3] = ['-', '‐', SOFT_HYPHEN];

/// The words that stand whole within a line.
pub struct Spelling(HashSet<String>);

impl Spelling {
    pub fn of(pages: &[Page]) -> Self {
        let (mut words, mut was_broken) = (HashSet::new(), false);
        for line in pages.iter().flat_map(|page| &page.lines) {
            let whole = line.text.split(' ').skip(usize::from(was_broken)).filter(|word| !word.ends_with(HYPHENS));
            words.extend(whole.map(bare));
            was_broken = line.text.ends_with(HYPHENS);
        }
        Self(words)
    }

    pub fn append(&self, text: &mut String, next: &str) {
        let broken = text.strip_suffix(HYPHENS).filter(|start| start.ends_with(char::is_alphanumeric));
        match broken {
            Some(start) if text.ends_with(SOFT_HYPHEN) || self.is_one_word(start, next) => drop(text.pop()),
            None if !text.is_empty() => text.push(' '),
            _ => {}
        }
        text.push_str(next);
    }

    fn is_one_word(&self, start: &str, next: &str) -> bool {
        let head = bare(start.rsplit(' ').next().unwrap_or_default());
        let tail = bare(next.split(' ').next().unwrap_or_default());
        let is_a_word = |word: &String| word.len() > 2 && self.0.contains(word);
        let is_compound = self.0.contains(&format!("{head}-{tail}")) || is_a_word(&head) && is_a_word(&tail);
        let is_lettered = start.ends_with(char::is_alphabetic) && next.starts_with(char::is_lowercase);
        self.0.contains(&format!("{head}{tail}")) && start.ends_with(char::is_alphabetic) || is_lettered && !is_compound
    }
}

fn bare(word: &str) -> String {
    word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase()
}
