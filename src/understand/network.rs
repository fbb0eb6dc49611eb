//! The fitted network: one hidden layer over an utterance's features. `calibration/fit_utterances.py` writes it.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use crate::models::{FittedOn, Model};

const WEIGHTS: &[u8] = include_bytes!("../../calibration/utterances.safetensors");

pub struct Network {
    outputs: Vec<String>,
    /// The row of each n-gram that is common enough to have one.
    vocabulary: HashMap<String, usize>,
    ngrams: Matrix,
    hidden: Matrix,
    hidden_bias: Matrix,
    output: Matrix,
    output_bias: Matrix,
}

#[derive(Deserialize)]
struct About {
    models: FittedOn,
    outputs: Vec<String>,
    vocabulary: Vec<String>,
    scales: HashMap<String, f32>,
}

struct Matrix {
    rows: Vec<&'static [i8]>,
    scale: f32,
}

impl Network {
    /// Fails if the weights were fitted on other encoders than this build's.
    pub fn load() -> Result<Self> {
        let (_, header) = SafeTensors::read_metadata(WEIGHTS)?;
        let about = header.metadata().as_ref().and_then(|metadata| metadata.get("about"));
        let About { models, outputs, vocabulary, scales } =
            serde_json::from_str(about.context("the weights have no metadata")?)?;
        models.check([Model::Embedder, Model::MultilingualEmbedder])?;
        let tensors = SafeTensors::deserialize(WEIGHTS)?;
        let matrix = |name: &str| {
            let tensor = tensors.tensor(name)?;
            ensure!(tensor.dtype() == Dtype::I8 && tensor.shape().len() == 2, "{name} is no matrix of bytes");
            let rows = bytemuck::cast_slice(tensor.data()).chunks(tensor.shape()[1]).collect();
            Ok(Matrix { rows, scale: *scales.get(name).with_context(|| format!("{name} has no scale"))? })
        };
        Ok(Self {
            outputs,
            vocabulary: vocabulary.into_iter().zip(0..).collect(),
            ngrams: matrix("ngrams")?,
            hidden: matrix("hidden")?,
            hidden_bias: matrix("hidden_bias")?,
            output: matrix("output")?,
            output_bias: matrix("output_bias")?,
        })
    }

    /// Each output's logit, by its name. `vectors` is the two encoders' side by side.
    pub fn logits(&self, vectors: &[f32], ngrams: &BTreeSet<String>) -> HashMap<&str, f32> {
        let each = (ngrams.len() as f32).sqrt().recip();
        let grammar = self.ngrams.sum(ngrams.iter().filter_map(|ngram| Some((*self.vocabulary.get(ngram)?, each))));
        let mut hidden = self.hidden.apply(&[vectors, &grammar].concat(), &self.hidden_bias);
        hidden.iter_mut().for_each(|value| *value = value.max(0.0));
        self.outputs.iter().map(String::as_str).zip(self.output.apply(&hidden, &self.output_bias)).collect()
    }
}

impl Matrix {
    /// The sum of some rows, each multiplied by its factor.
    fn sum(&self, rows: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut sums = vec![0.0; self.rows[0].len()];
        for (row, factor) in rows {
            let factor = factor * self.scale;
            sums.iter_mut().zip(self.rows[row]).for_each(|(sum, &weight)| *sum += factor * f32::from(weight));
        }
        sums
    }

    fn apply(&self, inputs: &[f32], bias: &Self) -> Vec<f32> {
        let sums = self.sum(inputs.iter().copied().enumerate());
        sums.iter().zip(bias.rows[0]).map(|(sum, &weight)| sum + bias.scale * f32::from(weight)).collect()
    }
}
