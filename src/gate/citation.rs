//! A quote, with what showed that it supports an answer.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::evidence::{Document, Excerpt, Source};

/// What showed that the quote supports the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Check {
    Entailment,
    /// A person replied to this very wording.
    PersonReply,
    Calculation,
    /// A guide for the same task on the same thing.
    SameTask,
    /// A thread that asks the same question.
    SameQuestion,
    /// The answer is the source's own sentences, which the models found to answer the question.
    Passage,
}

/// Its fields are private, so only the gate makes one.
#[derive(Clone, Debug)]
pub struct Citation {
    pub(super) document: Option<Arc<Document>>,
    pub(super) excerpt: Excerpt,
    pub(super) mark: Option<Range<usize>>,
    pub(super) check: Check,
    pub(super) support: f32,
}

impl Citation {
    /// The whole document that the quote stands in. A calculation has none.
    pub fn document(&self) -> Option<&Arc<Document>> {
        self.document.as_ref()
    }

    pub fn source(&self) -> Option<&Source> {
        self.document.as_deref().map(|document| &document.source)
    }

    pub fn excerpt(&self) -> &Excerpt {
        &self.excerpt
    }

    /// The bytes of the excerpt's text that hold the answer.
    pub fn mark(&self) -> Option<Range<usize>> {
        self.mark.clone()
    }

    pub fn check(&self) -> Check {
        self.check
    }

    pub fn support(&self) -> f32 {
        self.support
    }
}
