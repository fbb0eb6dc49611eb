//! What happened on each rung.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::gate::Candidate;

/// What happened on one rung.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Step {
    /// 1 a language model, 2 memory, 3 documents and archives, 4 the web, 5 a person.
    pub rung: u8,
    /// This step of rung 3 searched the household's own documents, and not the archives.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub documents: bool,
    /// How it went.
    pub outcome: Outcome,
    /// Why, where that helps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Milliseconds spent on this rung, loading models aside.
    pub ms: u64,
}

/// How a rung went. "Could not look" is never "found nothing".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It proved an answer.
    Answered,
    /// It looked and found nothing.
    Nothing,
    /// It found passages, and none passed the gate.
    Rejected,
    /// It was not meant to look.
    Skipped,
    /// It could not look.
    Unavailable,
    /// A ticket is open.
    Escalated,
}

/// What one rung offered and what the gate made of it.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// None for evidence that the caller supplied.
    pub rung: Option<u8>,
    /// The sentence that was checked, in a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
    pub offers: Vec<String>,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub enum Progress {
    Reached { rung: u8 },
    Left(Step),
}

pub type Watcher = Arc<dyn Fn(Progress) + Send + Sync>;

impl Step {
    pub(crate) fn new(rung: u8, outcome: Outcome, detail: impl ToString) -> Self {
        Self { rung, documents: false, outcome, detail: Some(detail.to_string()), ms: 0 }
    }

    /// Whether the rung is one that finds evidence. Each such step has an `Explanation`.
    pub(crate) fn was_a_search(&self) -> bool {
        (super::MEMORY..=super::WEB).contains(&self.rung)
    }

    pub(crate) fn is_on_archives(&self) -> bool {
        self.rung == super::ARCHIVES && !self.documents
    }

    /// The rung's name in a sentence.
    pub(crate) fn place(&self) -> &'static str {
        match self.rung {
            super::LANGUAGE_MODEL => "the language model",
            super::MEMORY => "memory",
            super::ARCHIVES if self.documents => "the documents",
            super::ARCHIVES => "the archives",
            super::WEB => "the web",
            _ => "a person",
        }
    }
}
