//! Leaves out the other languages of a manual, whether they take whole chapters or alternate by the paragraph.

use whatlang::Lang;

use super::contents::Section;
use crate::english::words;

/// English prose has about twice this share of its own function words, and other languages have under half of it.
const SHARE_OF_FUNCTION_WORDS: f32 = 0.22;
/// In words.
const SHORTEST_JUDGED: usize = 4;
const LONGEST_SAMPLE: usize = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    English,
    Other,
    /// Too short to tell, or a list of names and numbers.
    Unclear,
}

pub fn keep_english(sections: &mut Vec<Section>) {
    sections.retain_mut(|section| {
        let languages: Vec<Language> = section.blocks.iter().map(|block| language(&block.text())).collect();
        if !languages.contains(&Language::English) {
            let text = section.text_of(0..section.blocks.len());
            if language(&format!("{} {text}", section.heading.as_deref().unwrap_or_default())) == Language::Other {
                return false;
            }
        }
        let mut languages = languages.into_iter();
        section.blocks.retain(|_| languages.next() != Some(Language::Other));
        !section.blocks.is_empty()
    });
}

fn language(text: &str) -> Language {
    let sample: Vec<&str> = words::split(text).filter(|word| !words::has_digit(word)).take(LONGEST_SAMPLE).collect();
    if sample.len() < SHORTEST_JUDGED && text.is_ascii() {
        return Language::Unclear;
    }
    // Single letters, and "on" and "in", are words of most languages in this alphabet.
    let is_english = |word: &&&str| word.len() > 1 && words::is_stop_word(&word.to_ascii_lowercase());
    if sample.iter().filter(is_english).count() as f32 > SHARE_OF_FUNCTION_WORDS * sample.len() as f32 {
        return Language::English;
    }
    match whatlang::detect(&sample.join(" ")).filter(whatlang::Info::is_reliable).map(|found| found.lang()) {
        Some(Lang::Eng) => Language::English,
        Some(_) => Language::Other,
        None => Language::Unclear,
    }
}
