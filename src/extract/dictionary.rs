//! A Wiktionary page as senses. Its second-level headings are languages, and each numbered list is a part of speech's.

use scraper::ElementRef;

use super::text::{self, Text};
use crate::evidence::Sense;

pub fn read(page: ElementRef<'_>) -> Vec<Sense> {
    let (mut language, mut part_of_speech) = (None::<String>, None::<String>);
    let mut senses = Vec::new();
    for element in text::select(page, "h2, h3, h4, h5, ol:not(.references, li ol, table ol) > li") {
        let heading = || Some(text::line(element)).filter(|heading| text::can_repeat(heading));
        match (element.value().name(), &language, &part_of_speech) {
            ("h2", ..) => (language, part_of_speech) = (heading(), None),
            ("li", Some(language), Some(part_of_speech)) => senses.extend(meaning(element).map(|meaning| Sense {
                language: language.clone(),
                part_of_speech: part_of_speech.clone(),
                meaning,
            })),
            ("li", ..) => {}
            _ => part_of_speech = heading().filter(|heading| !is_commentary(heading)),
        }
    }
    senses
}

/// Sections that may have a numbered list too.
fn is_commentary(heading: &str) -> bool {
    ["Etymology", "Pronunciation", "Usage notes", "Notes", "References", "Further reading", "Quotations"]
        .iter()
        .any(|name| heading.starts_with(name))
}

/// Without the examples and quotations that are listed under it, which come from novels as often as not.
fn meaning(item: ElementRef<'_>) -> Option<String> {
    let is_a_list = |name| matches!(name, "ul" | "ol" | "dl");
    let mut text = Text::default();
    for child in item.children().take_while(|child| !child.value().as_element().is_some_and(|it| is_a_list(it.name())))
    {
        text.add(child, 0);
    }
    Some(text.take_lines().join(" ")).filter(|meaning| !meaning.is_empty())
}
