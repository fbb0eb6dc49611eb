//! The layers that BERT, RoBERTa and DeBERTa have in common. The state between them is `[tokens, width]`.

use anyhow::Result;

use super::checkpoint::{Checkpoint, Linear};
use super::graph::{Graph, Value};
use super::linear;
use super::onnx::Attribute;
use super::relative::RelativePositions;
use crate::models::catalog::Architecture;
use crate::models::runtime::{SEGMENTS_INPUT, WORDS_INPUT};

/// RoBERTa counts positions from after its padding token's id.
const ROBERTA_FIRST_POSITION: i64 = 2;

/// Whose final state the head reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Tokens {
    All,
    /// A classifier reads the first alone, which spares most of the last layer.
    First,
}

struct Transformer<'a> {
    graph: &'a mut Graph,
    checkpoint: &'a Checkpoint<'a>,
    relative: Option<RelativePositions>,
}

pub fn encode(graph: &mut Graph, checkpoint: &Checkpoint, wanted: Tokens) -> Result<Value> {
    let words = graph.input::<f32>(WORDS_INPUT);
    let segments = graph.input::<i64>(SEGMENTS_INPUT);
    let length = graph.apply("Shape", &[segments]);
    let relative = match checkpoint.architecture {
        Architecture::Deberta => Some(RelativePositions::new(graph, checkpoint, length)?),
        Architecture::Bert | Architecture::Roberta => None,
    };
    let mut transformer = Transformer { graph, checkpoint, relative };
    let mut state = transformer.embed(words, segments, length)?;
    let layers = checkpoint.config.num_hidden_layers;
    for layer in 0..layers {
        let wanted = if layer + 1 == layers { wanted } else { Tokens::All };
        state = transformer.layer(state, &format!("encoder.layer.{layer}"), wanted)?;
    }
    Ok(state)
}

impl Transformer<'_> {
    fn embed(&mut self, words: Value, segments: Value, length: Value) -> Result<Value> {
        let first_position = match self.checkpoint.architecture {
            Architecture::Bert => 0,
            Architecture::Roberta => ROBERTA_FIRST_POSITION,
            Architecture::Deberta => return self.normalise(words, "embeddings"),
        };
        let (segment_table, position_table) = (self.table("token_type")?, self.table("position")?);
        let segments = self.graph.apply("Gather", &[segment_table, segments]);
        let start = self.graph.vector(&[first_position]);
        let end = self.graph.apply("Add", &[start, length]);
        let positions = self.graph.slice(position_table, 0, start, end);
        let sum = self.graph.apply("Add", &[words, segments]);
        let sum = self.graph.apply("Add", &[sum, positions]);
        self.normalise(sum, "embeddings")
    }

    fn table(&mut self, kind: &str) -> Result<Value> {
        let elements = self.checkpoint.floats(&format!("embeddings.{kind}_embeddings.weight"))?;
        let width = self.checkpoint.config.hidden_size;
        Ok(self.graph.constant(&[elements.len() / width, width], &elements))
    }

    fn layer(&mut self, mut state: Value, name: &str, wanted: Tokens) -> Result<Value> {
        let weights = |part: &str| self.checkpoint.linear(&format!("{name}.{part}.dense"));
        let (mix, widen, narrow) = (weights("attention.output")?, weights("intermediate")?, weights("output")?);

        let mut attended = self.attend(state, &format!("{name}.attention.self"))?;
        if wanted == Tokens::First {
            attended = self.graph.first(attended, 0);
            state = self.graph.first(state, 0);
        }
        let change = linear::int8(self.graph, attended, &mix);
        let state = self.graph.apply("Add", &[state, change]);
        let state = self.normalise(state, &format!("{name}.attention.output"))?;

        let wide = linear::int8(self.graph, state, &widen);
        let wide = self.graph.apply("Gelu", &[wide]);
        let change = linear::int8(self.graph, wide, &narrow);
        let state = self.graph.apply("Add", &[state, change]);
        self.normalise(state, &format!("{name}.output"))
    }

    fn attend(&mut self, state: Value, name: &str) -> Result<Value> {
        let config = &self.checkpoint.config;
        let (width, heads) = (config.hidden_size as i64, config.num_attention_heads as i64);
        let head_width = width / heads;
        // DeBERTa's score is the sum of three terms, and is scaled down accordingly.
        let (suffix, terms) = if self.relative.is_some() { ("_proj", 3) } else { ("", 1) };
        let weights = |part: &str| self.checkpoint.linear(&format!("{name}.{part}{suffix}"));
        let (to_query, to_key, to_value) = (weights("query")?, weights("key")?, weights("value")?);
        let graph = &mut *self.graph;

        let projected = linear::int8(graph, state, &Linear::joined(&[&to_query, &to_key, &to_value]));
        let projected = graph.reshape(projected, &[-1, 3 * heads, head_width]);
        let by_head = graph.transpose(projected, &[1, 0, 2]);
        let [queries, keys, values] = graph.split(by_head);

        let scale = ((head_width * terms) as f32).sqrt().recip();
        let attributes = [Attribute::of_int("transB", 1), Attribute::of_float("alpha", scale)];
        let compare =
            |graph: &mut Graph, left, right| graph.apply_with("com.microsoft.FusedMatMul", &[left, right], &attributes);
        let mut scores = compare(graph, queries, keys);
        if let Some(relative) = &self.relative {
            let distance_keys = relative.projected(graph, &to_key);
            let distance_queries = relative.projected(graph, &to_query);
            for (left, right, bucket_axis) in [(queries, distance_keys, 2), (distance_queries, keys, 1)] {
                let by_bucket = compare(graph, left, right);
                let by_pair = relative.pick(graph, by_bucket, bucket_axis);
                scores = graph.apply("Add", &[scores, by_pair]);
            }
        }
        let attention = graph.apply("Softmax", &[scores]);
        let attended = graph.apply("MatMul", &[attention, values]);
        let by_token = graph.transpose(attended, &[1, 0, 2]);
        Ok(graph.reshape(by_token, &[-1, width]))
    }

    fn normalise(&mut self, state: Value, name: &str) -> Result<Value> {
        let gains = self.graph.vector(&self.checkpoint.floats(&format!("{name}.LayerNorm.weight"))?);
        let offsets = self.graph.vector(&self.checkpoint.floats(&format!("{name}.LayerNorm.bias"))?);
        let epsilon = Attribute::of_float("epsilon", self.checkpoint.config.layer_norm_eps);
        Ok(self.graph.apply_with("LayerNormalization", &[state, gains, offsets], &[epsilon]))
    }
}
