//! Stands in for the models where a test must decide what they say.

use anyhow::Result;

use super::reading::Span;
use super::{Embed, Entail, Entailment, Jobs, Judge, Rank, Read, Reader, Reading};
use crate::config::Profile;

/// Finds every passage relevant and all texts alike, and is sure of one phrase and one verdict.
pub struct Fake {
    /// What both readers find, wherever it stands.
    pub phrase: &'static str,
    pub verdict: Entailment,
}

pub const ENTAILED: Entailment = Entailment { entailed: 0.998, neutral: 0.0019, contradicted: 0.0001 };
pub const NEUTRAL: Entailment = Entailment { entailed: 0.0019, neutral: 0.998, contradicted: 0.0001 };
pub const CONTRADICTED: Entailment = Entailment { entailed: 0.0001, neutral: 0.0019, contradicted: 0.998 };

const HIGH_LOGIT: f32 = 10.0;

impl Embed for Fake {
    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let width = super::EMBEDDING_WIDTH;
        Ok(vec![vec![(width as f32).sqrt().recip(); width]; texts.len()])
    }

    fn embed_multilingual(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        self.embed(texts)
    }
}

impl Rank for Fake {
    fn skim(&self, question: &str, passages: &[&str]) -> Result<Vec<f32>> {
        self.rank(question, passages)
    }

    fn rank(&self, _question: &str, passages: &[&str]) -> Result<Vec<f32>> {
        Ok(vec![HIGH_LOGIT; passages.len()])
    }
}

impl Read for Fake {
    fn read(&self, _reader: Reader, _question: &str, passages: &[&str]) -> Result<Vec<Reading>> {
        let span = |start| Span { range: start..start + self.phrase.len(), logit: HIGH_LOGIT, probability: 1.0 };
        let reading = |passage: &&str| Reading {
            spans: passage.rfind(self.phrase).map(span).into_iter().collect(),
            no_answer: 0.0,
        };
        Ok(passages.iter().map(reading).collect())
    }
}

impl Entail for Fake {
    fn entail(&self, _judge: Judge, pairs: &[(&str, &str)]) -> Result<Vec<Entailment>> {
        Ok(vec![self.verdict; pairs.len()])
    }
}

impl Jobs for Fake {
    fn profile(&self) -> Profile {
        Profile::Standard
    }
}
