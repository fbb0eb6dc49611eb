//! Turns a checkpoint into an int8 ONNX graph. Stock exports will not do: their quantisation breaks DeBERTa,
//! and makes a score depend on the processor and on the rest of its batch.
//!
//! A graph takes one text, as the vectors of its words and the segment of each, and gives one tensor of floats.

mod checkpoint;
mod graph;
mod linear;
mod onnx;
mod relative;
mod transformer;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use memmap2::Mmap;

use self::checkpoint::Checkpoint;
use self::graph::{Graph, Value};
use self::transformer::{Tokens, encode};
use super::catalog::{Job, Model};
use super::runtime::OUTPUT;
use super::tokenizer::Tokenizer;
use super::words::WordVectors;

pub use graph::{GRAPH_FILE, with_weights_in_place};

/// Every judge gives its logits in this order, whatever the checkpoint's own.
const VERDICTS: [&str; 3] = ["entailment", "neutral", "contradiction"];

pub struct Sources {
    pub config: PathBuf,
    pub weights: PathBuf,
    pub tokenizer: PathBuf,
}

pub fn compile(model: Model, sources: &Sources, folder: &Path) -> Result<()> {
    let entry = model.entry();
    // SAFETY: the file is only read, and nothing of ours writes to it while the cache is locked.
    let weights = unsafe { Mmap::map(&File::open(&sources.weights)?)? };
    let checkpoint = Checkpoint::parse(entry.architecture, &fs::read(&sources.config)?, &weights)?;

    let mut graph = Graph::default();
    let result = match entry.job {
        Job::Embed { .. } => embedder(&mut graph, &checkpoint)?,
        Job::Rank => ranker(&mut graph, &checkpoint)?,
        Job::Read => reader(&mut graph, &checkpoint)?,
        Job::Entail => judge(&mut graph, &checkpoint)?,
    };
    graph.save(result, OUTPUT, folder)?;
    let words = checkpoint.elements("embeddings.word_embeddings.weight")?;
    WordVectors::save(words, checkpoint.config.hidden_size, folder)?;
    Tokenizer::compile(entry.tokenizer, &sources.tokenizer, folder)
}

/// The mean of the tokens' states, as a unit vector.
fn embedder(graph: &mut Graph, checkpoint: &Checkpoint) -> Result<Value> {
    let states = encode(graph, checkpoint, Tokens::All)?;
    let token_axis = graph.vector(&[0i64]);
    let mean = graph.apply("ReduceMean", &[states, token_axis]);
    Ok(graph.apply("LpNormalization", &[mean]))
}

/// One logit.
fn ranker(graph: &mut Graph, checkpoint: &Checkpoint) -> Result<Value> {
    let pooled = pool(graph, checkpoint, "Tanh")?;
    Ok(linear::exact(graph, pooled, &checkpoint.linear("classifier")?))
}

/// Each token's logit as the answer's start, then each one's as its end.
fn reader(graph: &mut Graph, checkpoint: &Checkpoint) -> Result<Value> {
    let states = encode(graph, checkpoint, Tokens::All)?;
    let logits = linear::exact(graph, states, &checkpoint.linear("qa_outputs")?);
    Ok(graph.transpose(logits, &[1, 0]))
}

/// The probability of each of the `VERDICTS`.
fn judge(graph: &mut Graph, checkpoint: &Checkpoint) -> Result<Value> {
    let position = |verdict: &&str| {
        let found = checkpoint.config.id2label.iter().find(|(_, label)| label == verdict);
        found.map(|(position, _)| *position).with_context(|| format!("the checkpoint has no label {verdict}"))
    };
    let order: Vec<usize> = VERDICTS.iter().map(position).collect::<Result<_>>()?;
    let pooled = pool(graph, checkpoint, "Gelu")?;
    let logits = linear::exact(graph, pooled, &checkpoint.linear("classifier")?.select(&order));
    Ok(graph.apply("Softmax", &[logits]))
}

fn pool(graph: &mut Graph, checkpoint: &Checkpoint, activation: &str) -> Result<Value> {
    let first = encode(graph, checkpoint, Tokens::First)?;
    let pooled = linear::exact(graph, first, &checkpoint.linear("pooler.dense")?);
    Ok(graph.apply(activation, &[pooled]))
}
