//! What our own index of an archive offers: pages to be read like any others, and sections of documents.

use std::sync::Arc;

use anyhow::Result;

use super::candidates::Candidate;
use super::pages::Offer;
use super::query::{Query, TitleMatcher};
use super::score::{LEAST_COVERAGE, TextMatch};
use crate::evidence::{Body, Document, Origin, Source};
use crate::extract::file::Section;
use crate::sources::archive::about::{About, PageKind};
use crate::sources::archive::index::words;
use crate::sources::archive::reader::Archive;
use crate::sources::text_index::{Hit, Record};
use crate::understand::Form;

const MOST_HITS: usize = 20;
/// In words, for the scores to be like those of pages.
const USUAL_SECTION: f64 = 200.0;

/// `number` is the archive's place in the list that is searched.
pub fn offers(number: usize, archive: &Archive, query: &Query, form: Form) -> Result<Vec<Offer>> {
    let Some(index) = &archive.own_index else { return Ok(Vec::new()) };
    let matcher = TitleMatcher::new(query, archive.analyzer());
    let searched: Vec<String> = query.words.iter().map(|word| word.text.clone()).collect();
    let mut offers: Vec<Offer> = Vec::new();
    for hit in index.search(&searched, MOST_HITS)? {
        let Hit { record, section, .. } = &hit;
        let is_a_page = archive.zim.page(&record.key)?.is_some_and(|entry| archive.zim.is_page(&entry));
        let kind = if is_a_page { archive.about.site.kind_of(&record.key) } else { Some(PageKind::Section) };
        let text = text_match(archive, query, record, section);
        let Some(kind) = kind.filter(|_| text.coverage >= LEAST_COVERAGE) else { continue };
        let title = matcher.compare(section.heading.as_deref().filter(|_| !is_a_page).unwrap_or(&record.title));
        let offer = || Offer::new(number, Candidate { path: record.key.clone(), kind, text, title: title.clone() });
        let new: Vec<Offer> = if is_a_page {
            vec![offer()]
        } else {
            let forms =
                guide(archive, &hit).filter(|_| form == Form::HowTo).into_iter().chain([article(archive, &hit)]);
            forms.map(|document| Offer { page: Ok(Some(Arc::new(document))).into(), ..offer() }).collect()
        };
        for offer in new {
            // Several parts of one page or section may have been found.
            if offers.iter().all(|it| it.candidate.path != offer.candidate.path || it.document() != offer.document()) {
                offers.push(offer);
            }
        }
    }
    Ok(offers)
}

fn text_match(archive: &Archive, query: &Query, record: &Record, section: &Section) -> TextMatch {
    let heading = section.heading.as_deref().unwrap_or_default();
    let held = words(&format!("{} {heading} {}", record.title, section.text_of(0..section.blocks.len())));
    let mut text = TextMatch::default();
    for word in &query.words {
        let stem = archive.analyzer().stem(&word.text);
        // Stemming is slow, and leaves a word's first letter as it is.
        let alike = held.iter().filter(|other| other.chars().next() == stem.chars().next());
        let count = alike.filter(|other| archive.analyzer().stem(other) == stem).count();
        text.add(word.weight, count as u32, held.len() as f64 / USUAL_SECTION);
    }
    text
}

fn article(archive: &Archive, Hit { record, section, .. }: &Hit) -> Document {
    let pages = section.blocks.iter().map(|block| block.page).collect();
    Document { source: source(archive, record, &record.title, pages), body: Body::Article(section.passages()) }
}

/// A section's numbered steps, as a guide to what its heading says.
fn guide(archive: &Archive, Hit { record, section, blocks }: &Hit) -> Option<Document> {
    let (guide, heading) = (section.procedure(blocks)?, section.heading.as_deref()?);
    let page = section.blocks.iter().find(|block| block.is_a_step())?.page;
    Some(Document { source: source(archive, record, heading, vec![page]), body: Body::Guide(guide) })
}

/// A document is spoken of by its own name and date: a collection has many authors, and books that are decades old.
fn source(archive: &Archive, record: &Record, title: &str, pages: Vec<Option<u32>>) -> Source {
    let About { id, title: name, date, .. } = archive.about.clone();
    let publisher = format!("the document {}", record.title);
    Source {
        name,
        title: title.to_owned(),
        path: record.key.clone(),
        date: record.date.into_iter().chain(date).min(),
        origin: Origin::Archive { id, publisher, leads_only: archive.leads_only, sample: false, pages },
    }
}
