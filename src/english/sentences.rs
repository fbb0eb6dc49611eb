//! Where sentences end.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::words::Lexicon;

static ABBREVIATIONS: Lexicon = Lexicon::new(
    "mr mrs ms dr prof st mt ft jr sr gen col lt sgt capt rev gov sen hon vs no vol inc co corp ltd bros approx ca cf al \
     jan feb aug sept oct nov dec",
);

/// The bytes of each sentence, without the space around it. An initial, an abbreviation or an open bracket ends none.
pub fn ranges(text: &str) -> Vec<Range<usize>> {
    let mut sentences: Vec<Range<usize>> = Vec::new();
    for (at, piece) in text.split_sentence_bound_indices() {
        let start = at + piece.len() - piece.trim_start().len();
        let end = start + piece.trim().len();
        match sentences.last_mut() {
            _ if start == end => {}
            Some(last) if runs_on(&text[last.clone()], &text[start..end]) => last.end = end,
            _ => sentences.push(start..end),
        }
    }
    sentences
}

fn runs_on(sentence: &str, next: &str) -> bool {
    /// A bracket that is never closed must not swallow the rest of the text.
    const LONGEST_ASIDE: usize = 400;
    let in_brackets = sentence.rfind('(').is_some_and(|at| {
        let aside = &sentence[at..];
        aside.len() < LONGEST_ASIDE && !aside.contains(')')
    });
    let abbreviated = sentence.strip_suffix('.').is_some_and(|body| {
        let word = body.rsplit([' ', '.', '(', '"']).next().unwrap_or_default();
        let initial = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
        initial || ABBREVIATIONS.has(&word.to_lowercase())
    });
    in_brackets || abbreviated || next.starts_with(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    #[test]
    fn initials_abbreviations_and_brackets_end_no_sentence() {
        let text = "Dr. J. Smith (b. 1901. Leeds) sang \"Help!\" in the U.S. Army. It took 2.5 h.  \nWhy? Nobody knows";
        let found: Vec<_> = super::ranges(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found[0], "Dr. J. Smith (b. 1901. Leeds) sang \"Help!\" in the U.S. Army.");
        assert_eq!(found.last(), Some(&"Nobody knows"));
    }
}
