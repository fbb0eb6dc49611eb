//! The places where evidence is looked for. Each finds documents, and none judges them.

pub mod archive;
pub mod documents;
pub mod memory;
pub mod misheard;
pub mod text_index;
pub mod web;

use std::sync::Arc;

use self::misheard::SoundAlike;
use crate::clock::Deadline;
use crate::evidence::{Document, Source};
use crate::role::Caller;
use crate::understand::{PublicQuery, Question};

/// A place to look for evidence. Rungs know nothing of each other or of the gate.
pub trait Rung: Send + Sync {
    fn number(&self) -> u8;

    /// Whether it is the household's own documents, which share a number with the archives.
    fn is_documents(&self) -> bool {
        false
    }

    /// A rung that holds nothing for this caller is not asked, and leaves no step in the trail.
    fn exists_for(&self, _caller: &Caller) -> bool {
        true
    }

    fn search(&self, request: &Request<'_>) -> Finding;

    /// Names of its own that words of the question may be a mishearing of, the likeliest first.
    fn sound_alikes(&self, _request: &Request<'_>) -> anyhow::Result<Vec<SoundAlike>> {
        Ok(Vec::new())
    }

    /// Told when one of this rung's documents gave an answer.
    fn cited(&self, _source: &Source) {}
}

pub struct Request<'a> {
    pub question: &'a Question,
    /// More words to search for, beside the question's own.
    pub extra_terms: &'a [String],
    /// What may be sent to the web; nothing may without it.
    pub public: Option<&'a PublicQuery>,
    /// The answer changes by the hour, so nothing stored earlier will do.
    pub live: bool,
    /// A wrong answer could hurt somebody.
    pub dangerous: bool,
    pub caller: &'a Caller,
    pub deadline: Deadline,
}

pub enum Finding {
    /// The rung looked. `documents` are best first, or newest first from memory, and may be none.
    Looked {
        documents: Vec<Arc<Document>>,
        /// A line for each place that was searched, for `--explain`.
        offers: Vec<String>,
        /// A part of the rung that could not be searched, and why.
        trouble: Option<String>,
    },
    /// The rung was not meant to look.
    Skipped(String),
    /// The rung could not look.
    Unavailable(String),
}
