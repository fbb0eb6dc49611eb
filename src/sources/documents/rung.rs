//! The documents as a rung.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::files::File;
use super::{DocumentState, Documents, listing, open_to};
use crate::english::words;
use crate::evidence::{Body, Document, FileSection, Origin, Source, Vocabulary};
use crate::models::Embed;
use crate::role::Caller;
use crate::sources::text_index::{Hit, Record};
use crate::sources::{Finding, Request, Rung};

/// From each index.
const MOST_PARTS: usize = 10;

impl Rung for Documents {
    fn number(&self) -> u8 {
        3
    }

    fn is_documents(&self) -> bool {
        true
    }

    fn exists_for(&self, caller: &Caller) -> bool {
        let seen = self.seen.lock().clone();
        seen.unwrap_or_else(|| self.look()).iter().any(|file| open_to(caller).contains(&file.private))
    }

    fn search(&self, request: &Request<'_>) -> Finding {
        self.find(request).unwrap_or_else(|error| Finding::Unavailable(format!("{error:#}")))
    }
}

impl Documents {
    fn find(&self, request: &Request<'_>) -> Result<Finding> {
        let listings = self.list(request.caller)?;
        let files = self.seen.lock().clone().unwrap_or_default();
        let question = request.question.text();
        let mut words: Vec<String> = Vec::new();
        for word in words::split(question).map(words::fold) {
            if !words::is_stop_word(&word) && !words.contains(&word) {
                words.push(word);
            }
        }
        // Without its model the words still find, and the gate reports the fault.
        let vector = self.models.embed(&[question]).ok().and_then(|mut vectors| vectors.pop());

        let mut found = Vec::new();
        for &private in open_to(request.caller) {
            let (index, mut vocabularies) = (self.index(private), BTreeMap::new());
            for (place, hit) in index.search(&words, vector.as_deref(), MOST_PARTS)?.into_iter().enumerate() {
                // The index may be a moment behind a file that was changed, removed or made private.
                let is_it = |file: &&File| file.name == hit.record.key && file.private == private;
                let Some(file) = files.iter().find(is_it).filter(|it| it.stamp() == hit.record.stamp) else { continue };
                if !vocabularies.contains_key(&file.name) {
                    let counts = words.iter().cloned().zip(index.parts_with(&hit.record, &words)?).collect();
                    let (parts, subject) = (hit.record.part_count() as u32, hit.record.subject.clone());
                    vocabularies.insert(&file.name, Vocabulary { subject, parts, counts });
                }
                found.push((place, document(file, hit, vocabularies[&file.name].clone())));
            }
        }
        found.sort_by_key(|(place, _)| *place);

        // A trail is copied into tickets, so it names no file.
        let trouble = if listings.iter().any(|listing| listing.state == DocumentState::Waiting) {
            Some("some of the documents have not been read yet")
        } else if files.iter().any(|file| file.is_out_of_reach && open_to(request.caller).contains(&file.private)) {
            Some("a folder of documents cannot be opened; `rungs doctor` names it")
        } else {
            None
        };
        let unread = listings.iter().filter_map(|it| Some(format!("{}: {}", it.path, it.problem.as_ref()?)));
        let searched = format!("your documents: {} passages from {} files", found.len(), listings.len());
        Ok(Finding::Looked {
            offers: [searched].into_iter().chain(unread).collect(),
            documents: found.into_iter().map(|(_, document)| Arc::new(document)).collect(),
            trouble: trouble.map(String::from),
        })
    }
}

fn document(file: &File, Hit { record, section, blocks }: Hit, vocabulary: Vocabulary) -> Document {
    let place = FileSection {
        private: file.private,
        pages: section.blocks.iter().map(|block| block.page).collect(),
        warnings: (0..section.blocks.len()).filter(|&at| section.blocks[at].is_a_warning()).collect(),
        procedure: section.procedure(&blocks),
        found: blocks,
        vocabulary,
    };
    Document { source: source(file, &record, place), body: Body::Article(section.passages()) }
}

pub fn source(file: &File, record: &Record, section: FileSection) -> Source {
    Source {
        name: file.name.clone(),
        title: record.title.clone(),
        path: file.name.clone(),
        date: listing::date(file, Some(record)),
        origin: Origin::Document(Arc::new(section)),
    }
}
