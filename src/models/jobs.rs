//! What models do for the rest of Rungs, whichever models they are. Each job gives one result for each text, in order.

use anyhow::Result;

use super::catalog::{Judge, Reader};
use super::reading::Reading;
use crate::config::Profile;

pub trait Embed {
    /// Unit vectors, each of the start of its English text.
    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>>;

    /// Unit vectors of short texts in any common language. They cannot be compared with those of `embed`.
    /// The model is optional, so a caller must have a safe side to fall to when this fails.
    fn embed_multilingual(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>>;
}

pub trait Rank {
    /// A rough logit for each passage, in a fraction of the time that ranking takes.
    fn skim(&self, question: &str, passages: &[&str]) -> Result<Vec<f32>>;

    /// A logit for each passage.
    fn rank(&self, question: &str, passages: &[&str]) -> Result<Vec<f32>>;
}

pub trait Read {
    fn read(&self, reader: Reader, question: &str, passages: &[&str]) -> Result<Vec<Reading>>;
}

pub trait Entail {
    /// Each pair is a premise and a statement. A long premise loses its end. A long statement is refused,
    /// since a verdict on its start would pass for one on the whole.
    fn entail(&self, judge: Judge, pairs: &[(&str, &str)]) -> Result<Vec<Entailment>>;
}

/// All the jobs.
pub trait Jobs: Embed + Rank + Read + Entail + Send + Sync {
    /// Which models do them, and so which calibration fits their scores.
    fn profile(&self) -> Profile;
}

/// Three probabilities that add up to one.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Entailment {
    pub entailed: f32,
    pub neutral: f32,
    pub contradicted: f32,
}

impl Entailment {
    /// Whether contradiction is the likeliest of the three.
    pub fn is_denial(self) -> bool {
        self.contradicted > self.entailed.max(self.neutral)
    }
}
