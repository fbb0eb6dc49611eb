//! "Tell me more": the page that gave the last answer, a few sentences at a time.

use std::sync::Arc;

use crate::english::aloud::aloud;
use crate::english::text::sentences;
use crate::evidence::{Authority, Body, Content, Document};
use crate::gate::Check;
use crate::ladder::Reply;
use crate::ladder::speech::{plain, sentence};

const SENTENCES_AT_A_TIME: usize = 3;

#[derive(Clone)]
pub struct Reading {
    page: Arc<Document>,
    /// How many of its sentences lie before the next to be read.
    place: usize,
}

impl Reading {
    /// Begins after the reply's quote, if that stands in an article of a reference work.
    pub fn after(reply: &Reply) -> Option<Self> {
        let cited =
            reply.citations.first().filter(|cited| matches!(cited.check, Check::Entailment | Check::Passage))?;
        let page = cited.document.clone().filter(|page| page.authority() == Authority::Reference)?;
        let is_last_read = |sentence: &str| cited.quote.ends_with(sentence);
        let place = prose(&page).position(is_last_read).map_or(0, |at| at + 1);
        Some(Self { page, place })
    }

    pub fn go_on(&mut self) -> String {
        let next: Vec<&str> = prose(&self.page).skip(self.place).take(SENTENCES_AT_A_TIME).collect();
        self.place += next.len();
        let title = plain(&self.page.source.title);
        if next.is_empty() {
            return format!("That is all that the page {title} says.");
        }
        aloud(&format!("The page {title} goes on: {}", sentence(&next.join(" "))))
    }
}

fn prose(page: &Document) -> impl Iterator<Item = &str> {
    let passages = if let Body::Article(passages) = &page.body { passages.as_slice() } else { &[] };
    let texts = passages.iter().filter_map(|passage| match &passage.content {
        Content::Prose(text) | Content::Item(text) => Some(text),
        Content::Field(_) | Content::Row(_) => None,
    });
    texts.flat_map(|text| sentences(text))
}
