//! The passages of a section that a search found.

use std::sync::Arc;

use super::subject::USUAL_SHARE;
use crate::english::words;
use crate::evidence::{Document, FileSection};
use crate::gate::candidate::Candidate;
use crate::gate::window::{Block, Window, blocks};

pub struct Part {
    pub window: Window,
    pub section: Arc<FileSection>,
    /// Its place in what the search found.
    pub place: usize,
    /// The ranker's logit.
    pub rank: f32,
}

impl Part {
    pub fn of((place, document): (usize, &Arc<Document>)) -> Option<Self> {
        let section = Arc::clone(document.source.file_section()?);
        let blocks = blocks(document);
        let found = blocks.get(section.found.clone())?;
        let first = found.first()?.windows(document).into_iter().next()?;
        let lines: Vec<&str> = found.iter().flat_map(Block::texts).collect();
        let window = if found[0].is_prose() && lines != [&first.text] { first.listing(&lines) } else { first };
        Some(Self { window, section, place, rank: 0.0 })
    }

    pub fn heading(&self) -> &str {
        self.window.heading().unwrap_or_default()
    }

    /// Whether the whole file uses the word often, as it does its model's number.
    pub fn is_the_files_own(&self, word: &str) -> bool {
        self.section.vocabulary.share(&words::fold(word)) >= USUAL_SHARE
    }

    pub fn candidate(&self) -> Candidate {
        Candidate { scores: [("rank", self.rank)].into(), ..self.window.candidate() }
    }
}
