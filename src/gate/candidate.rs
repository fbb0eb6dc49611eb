//! The record of one thing that was weighed, for `--explain` and for fitting.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::evidence::Document;

#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    pub title: String,
    pub path: String,
    pub passage: String,
    pub answer: Option<String>,
    /// What the entailment model was asked to confirm.
    pub statement: Option<String>,
    pub scores: BTreeMap<&'static str, f32>,
    pub confidence: Option<f32>,
    /// Why it was not cited; none for the one that was.
    pub failure: Option<String>,
}

impl Candidate {
    pub(super) fn of(document: &Document, passage: String) -> Self {
        Self {
            title: document.source.title.clone(),
            path: document.source.path.clone(),
            passage,
            answer: None,
            statement: None,
            scores: BTreeMap::new(),
            confidence: None,
            failure: None,
        }
    }

    /// One that entailment alone decides.
    pub(super) fn entailed(self, answer: &str, statement: String, support: f32) -> Self {
        Self {
            answer: Some(answer.to_owned()),
            statement: Some(statement),
            scores: [("entailment", support)].into(),
            confidence: Some(support),
            ..self
        }
    }
}
