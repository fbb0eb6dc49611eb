//! Vectors as they are stored: a byte a dimension for scoring, and a bit a dimension for scanning.

use anyhow::Result;
use rusqlite::Row;

use crate::models::{Embed, Models};

/// The model reads only the start of a text, so the rest need not be tokenized.
const READ_CHARACTERS: usize = 2_000;

#[derive(Clone, Debug)]
pub struct Embedding {
    model: String,
    values: Vec<i8>,
}

impl Embedding {
    pub fn of_each(models: &Models, texts: &[&str]) -> Result<Vec<Self>> {
        let starts: Vec<&str> = texts.iter().map(|text| &text[..text.floor_char_boundary(READ_CHARACTERS)]).collect();
        Ok(models.embed(&starts)?.iter().map(|vector| Self::quantized(models.embedder_name(), vector)).collect())
    }

    /// From a row that starts with an entry's `model` and `vector`.
    pub(super) fn stored(row: &Row<'_>) -> rusqlite::Result<Option<Self>> {
        let (model, bytes) = (row.get(0)?, row.get_ref(1)?.as_blob_or_null()?);
        Ok(bytes.map(|bytes| Self { model, values: bytemuck::cast_slice(bytes).to_vec() }))
    }

    pub fn quantized(model: &str, vector: &[f32]) -> Self {
        let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        let values = vector.iter().map(|value| (value / largest * 127.0).round() as i8).collect();
        Self { model: model.to_owned(), values }
    }

    pub fn model(&self) -> &str {
        &self.model
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.values)
    }

    pub fn signs(&self) -> Vec<u8> {
        self.values
            .chunks(8)
            .map(|eight| eight.iter().fold(0, |bits, &value| bits << 1 | u8::from(value > 0)))
            .collect()
    }

    /// The cosine of the two. Vectors from two models cannot be compared.
    pub fn similarity(&self, other: &Self) -> Option<f64> {
        let dot =
            |a: &[i8], b: &[i8]| f64::from(a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>());
        let (a, b) = (&self.values, &other.values);
        (self.model == other.model).then(|| dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1.0))
    }
}
