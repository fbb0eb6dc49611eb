//! What a proposal is checked against: the question, its terms and its danger.

use std::cell::OnceCell;

use anyhow::Result;

use super::Gate;
use super::lists::{borrowed, dot};
use super::terms::Terms;
use crate::english::words;
use crate::understand::{Danger, Question};

/// Terms past this many count for nothing, so that a long question cannot keep the embedder.
const MOST_WEIGHED: usize = 16;

/// Says whether a person has marked this answer, from the source at this path, as wrong for the question at hand.
pub type Barred<'a> = &'a dyn Fn(&str, &str) -> bool;

pub struct Asked<'a> {
    pub gate: &'a Gate,
    pub question: &'a Question,
    /// What the models are asked. "Tell me about penguins" is put to them as a question.
    pub text: String,
    pub terms: Terms,
    pub danger: Danger,
    pub barred: Barred<'a>,
    meaning: OnceCell<Meaning>,
}

struct Meaning {
    vector: Vec<f32>,
    importance: Vec<f32>,
}

impl<'a> Asked<'a> {
    pub fn new(gate: &'a Gate, question: &'a Question, danger: Danger, barred: Barred<'a>) -> Self {
        let subject = question.defined_term().filter(|_| question.asks_to_be_told());
        let text = subject.map_or_else(|| question.text().to_owned(), |subject| format!("what is {subject}"));
        Self { gate, question, terms: Terms::of(&text), text, danger, barred, meaning: OnceCell::new() }
    }

    /// For each term, how far the question's vector moves when the term is left out. They add up to one.
    pub fn importance(&self) -> Result<&[f32]> {
        Ok(&self.meaning()?.importance)
    }

    /// The share of the question's meaning, by [`Self::importance`], whose words stand in the text.
    pub fn importance_in(&self, text: &str) -> Result<f32> {
        let met = self.terms.met_in(text);
        Ok(self.importance()?.iter().enumerate().filter(|(at, _)| met.has(*at)).map(|(_, share)| share).sum())
    }

    /// The cosine of the question and the text.
    pub fn likeness(&self, text: &str) -> Result<f32> {
        Ok(dot(&self.meaning()?.vector, &self.gate.models.embed(&[text])?.remove(0)))
    }

    fn meaning(&self) -> Result<&Meaning> {
        if let Some(meaning) = self.meaning.get() {
            return Ok(meaning);
        }
        let without =
            |key: &str| words::split(&self.text).filter(|word| words::key(word) != key).collect::<Vec<_>>().join(" ");
        let keys = self.terms.iter().take(MOST_WEIGHED).map(|term| term.key.as_str());
        let texts: Vec<String> = keys.chain([""]).map(without).collect();
        let mut vectors = self.gate.models.embed(&borrowed(&texts))?;
        let vector = vectors.pop().unwrap_or_default();
        let moves: Vec<f32> = vectors.iter().map(|other| (1.0 - dot(&vector, other)).max(f32::EPSILON)).collect();
        let total: f32 = moves.iter().sum();
        Ok(self
            .meaning
            .get_or_init(|| Meaning { importance: moves.iter().map(|moved| moved / total).collect(), vector }))
    }
}
