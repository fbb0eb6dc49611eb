//! Pages that share a name, and are told apart by what follows it: "Mercury (planet)", "Graham County, Arizona".

use std::sync::Arc;

use super::terms::Terms;
use crate::english::words;
use crate::evidence::{Body, Document};

/// The name and what qualifies it.
fn parts(document: &Document) -> Option<(&str, &str)> {
    let title = &document.source.title;
    let bracketed = title.strip_suffix(')').and_then(|title| title.split_once(" ("));
    bracketed.or_else(|| title.split_once(", ")).filter(|_| matches!(document.body, Body::Article(_)))
}

pub fn name(document: &Document) -> &str {
    parts(document).map_or(&document.source.title, |(name, _)| name)
}

/// A page with no qualifier is what people mean by the name, so it has no namesake. Two of the household's own files
/// that both answer are for two things that the question does not tell apart.
pub fn are_namesakes(one: &Document, other: &Document) -> bool {
    if one.source.file_section().and(other.source.file_section()).is_some() {
        return one.source.title != other.source.title;
    }
    parts(one).zip(parts(other)).is_some_and(|(one, other)| one.0.eq_ignore_ascii_case(other.0) && one.1 != other.1)
}

/// How much of its qualifier the question has, in words or initials, apart from the name itself.
pub fn share_of_qualifier(terms: &Terms, document: &Document) -> f32 {
    let Some((name, qualifier)) = parts(document) else { return 0.0 };
    let initials: String = words::split(qualifier).filter_map(|word| word.chars().next()).collect();
    let by_initials = if initials.len() > 1 { terms.share_of(&initials) } else { 0.0 };
    let own = words::split(qualifier).filter(|word| !words::keys(name).contains(&words::key(word)));
    terms.share_of(&own.collect::<Vec<_>>().join(" ")).max(by_initials)
}

/// Without the namesakes that the question rules out by naming another.
pub fn meant(terms: &Terms, documents: &[Arc<Document>]) -> Vec<Arc<Document>> {
    let is_outdone = |page: &Document| {
        let mut namesakes = documents.iter().filter(|other| are_namesakes(page, other));
        let own = share_of_qualifier(terms, page);
        namesakes.any(|other| own < 1.0 && share_of_qualifier(terms, other) == 1.0)
    };
    documents.iter().filter(|page| !is_outdone(page)).cloned().collect()
}

/// Whether the term is the page's name, with or without what tells it from its namesakes.
pub fn is_named(term: &str, page: &Document) -> bool {
    let (keys, name) = (words::keys(term), words::keys(self::name(page)));
    keys == name || keys.starts_with(&name) && share_of_qualifier(&Terms::of(term), page) == 1.0
}
