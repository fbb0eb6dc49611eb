//! What the gate concluded, and why. None of it is evidence.

use std::sync::Arc;

use serde::Serialize;

use super::answer::Answer;
use super::candidate::Candidate;
use super::citation::Citation;
use crate::evidence::{Document, Excerpt};

#[derive(Debug, Default)]
pub struct Judgement {
    pub answer: Option<Answer>,
    /// With no answer, the closest documents, best first.
    pub leads: Vec<Lead>,
    /// Everything that was weighed, for `--explain` and the audit log.
    pub candidates: Vec<Candidate>,
    /// The deadline passed before everything was weighed.
    pub cut_short: bool,
    /// Two sources passed and disagree.
    pub disputed: bool,
}

/// A document that may help, but proved nothing.
#[derive(Clone, Debug)]
pub struct Lead {
    pub document: Arc<Document>,
    pub excerpt: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Supported,
    Contradicted,
    Unknown,
}

#[derive(Debug)]
pub struct Verification {
    pub verdict: Verdict,
    pub support: f32,
    /// The quote that supports or contradicts the claim.
    pub citation: Option<Citation>,
    pub candidates: Vec<Candidate>,
}
