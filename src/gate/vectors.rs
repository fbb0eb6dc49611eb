//! The embeddings that one question needs, each made once. None outlives the question, so none outlives a forgetting.

use std::collections::HashMap;

use anyhow::Result;

use crate::models::Jobs;

pub struct Vectors<'a> {
    models: &'a dyn Jobs,
    made: HashMap<String, Vec<f32>>,
}

impl<'a> Vectors<'a> {
    pub fn new(models: &'a dyn Jobs) -> Self {
        Self { models, made: HashMap::new() }
    }

    /// The cosine of a text with each of the others.
    pub fn cosines(&mut self, text: &str, others: &[&str]) -> Result<Vec<f32>> {
        let mut new: Vec<&str> = others.iter().copied().chain([text]).collect();
        new.retain(|text| !self.made.contains_key(*text));
        new.sort_unstable();
        new.dedup();
        let vectors = self.models.embed(&new)?;
        self.made.extend(new.into_iter().map(str::to_owned).zip(vectors));
        let cosine = |other: &&str| self.made[text].iter().zip(&self.made[*other]).map(|(a, b)| a * b).sum();
        Ok(others.iter().map(cosine).collect())
    }

    /// The cosine of a text with the closest of the others.
    pub fn closest(&mut self, text: &str, others: &[&str]) -> Result<f32> {
        Ok(self.cosines(text, others)?.into_iter().fold(0.0, f32::max))
    }
}
