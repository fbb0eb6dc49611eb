//! A Hugging Face checkpoint: `config.json` and `model.safetensors`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use half::f16;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use crate::models::catalog::Architecture;

#[derive(Deserialize)]
pub struct Config {
    pub hidden_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub layer_norm_eps: f32,
    pub max_position_embeddings: usize,
    #[serde(default)]
    pub position_buckets: usize,
    #[serde(default)]
    pub id2label: BTreeMap<usize, String>,
}

pub struct Checkpoint<'a> {
    pub config: Config,
    pub architecture: Architecture,
    tensors: SafeTensors<'a>,
}

/// A fully connected layer as PyTorch stores it: a row of weights and a bias for each output.
#[derive(Default)]
pub struct Linear {
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
}

impl<'a> Checkpoint<'a> {
    pub fn parse(architecture: Architecture, config: &[u8], weights: &'a [u8]) -> Result<Self> {
        Ok(Self {
            config: serde_json::from_slice(config).context("cannot read config.json")?,
            architecture,
            tensors: SafeTensors::deserialize(weights).context("cannot read model.safetensors")?,
        })
    }

    /// A tensor's elements, one at a time: a table of word vectors is too large to copy on a small machine.
    pub fn elements(&self, name: &str) -> Result<Box<dyn Iterator<Item = f32> + 'a>> {
        // A checkpoint with a head keeps its encoder under the architecture's name.
        let prefix = match self.architecture {
            Architecture::Bert => "bert",
            Architecture::Roberta => "roberta",
            Architecture::Deberta => "deberta",
        };
        let tensor = self.tensors.tensor(&format!("{prefix}.{name}")).or_else(|_| self.tensors.tensor(name));
        let tensor = tensor.with_context(|| format!("the checkpoint has no tensor {name}"))?;
        let data = tensor.data();
        Ok(match tensor.dtype() {
            Dtype::F32 => Box::new(data.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes))),
            Dtype::F16 => Box::new(data.as_chunks().0.iter().map(|bytes| f16::from_le_bytes(*bytes).to_f32())),
            other => bail!("the tensor {name} holds {other}, not floats"),
        })
    }

    pub fn floats(&self, name: &str) -> Result<Vec<f32>> {
        Ok(self.elements(name)?.collect())
    }

    pub fn linear(&self, name: &str) -> Result<Linear> {
        Ok(Linear { weights: self.floats(&format!("{name}.weight"))?, bias: self.floats(&format!("{name}.bias"))? })
    }
}

impl Linear {
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn inputs(&self) -> usize {
        self.weights.len() / self.outputs()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.weights.chunks_exact(self.inputs())
    }

    /// One layer that gives the outputs of all, side by side.
    pub fn joined(layers: &[&Self]) -> Self {
        let mut joined = Self::default();
        for layer in layers {
            joined.weights.extend(&layer.weights);
            joined.bias.extend(&layer.bias);
        }
        joined
    }

    /// A layer that gives these outputs, in this order.
    pub fn select(&self, outputs: &[usize]) -> Self {
        let rows: Vec<&[f32]> = self.rows().collect();
        Self {
            weights: outputs.iter().flat_map(|&output| rows[output]).copied().collect(),
            bias: outputs.iter().map(|&output| self.bias[output]).collect(),
        }
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        self.rows().zip(&self.bias).map(|(row, bias)| dot(row, input) + bias).collect()
    }
}

/// Sums in several lanes, which lets the compiler use vector instructions.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    const LANES: usize = 16;
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum::<f32>()
}
