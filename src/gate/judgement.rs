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
    /// What memory holds on the health of somebody whom a dangerous question names.
    pub precautions: Option<Answer>,
    /// With no answer, the closest documents, best first.
    pub leads: Vec<Lead>,
    /// Everything that was weighed, for `--explain` and the audit log.
    pub candidates: Vec<Candidate>,
    /// The deadline passed before everything was weighed.
    pub cut_short: bool,
    /// What can be said where no one answer can.
    pub inconclusive: Option<Inconclusive>,
}

/// How hard the gate tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Before giving up: more windows, and no early screens.
    Thorough,
}

/// No answer, but something that passed the gate's checks all the same.
#[derive(Clone, Debug)]
pub enum Inconclusive {
    /// The question fits two things of one name, and each has its answer.
    Namesakes(Vec<Answer>),
    /// Each of these is supported, and they cannot all be right.
    Disagreement(Vec<Answer>),
    /// A passage bears on the question, and gives no Yes, No or amount that could be proved.
    Related(Answer),
    /// A guide or thread that may be the one wanted. Only the asker can tell.
    Offer(Answer),
    /// The answer for a name that sounds like the one in the question.
    IfMeant { name: String, answer: Answer },
}

impl Inconclusive {
    /// Whether no further source could end it.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Namesakes(_) | Self::Disagreement(_))
    }

    /// Of two passages that settle nothing, the likelier is read.
    pub(super) fn gives_way_to(&self, other: &Answer) -> bool {
        matches!(self, Self::Related(own) if own.confidence() < other.confidence())
    }

    pub fn answers(&self) -> &[Answer] {
        match self {
            Self::Namesakes(answers) | Self::Disagreement(answers) => answers,
            Self::Related(answer) | Self::Offer(answer) | Self::IfMeant { answer, .. } => std::slice::from_ref(answer),
        }
    }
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
