//! Text into the tokens that a model reads.

mod unigram;
mod vocabulary;

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokenizers::{Normalizer, NormalizerWrapper, OffsetType, PreTokenizedString, PreTokenizer, PreTokenizerWrapper};

use self::vocabulary::Vocabulary;
use super::catalog::TokenizerSpec;

/// The longest sequence that any of the models reads, markers included.
const MAX_SEQUENCE_TOKENS: usize = 512;
/// No more of a text is looked at. Ordinary text fills a sequence with an eighth of this.
const MAX_TEXT_BYTES: usize = 16 * 1024;

const PIPELINE_FILE: &str = "tokenizer.json";
const VOCABULARY_FILE: &str = "vocabulary.bin";

pub struct Tokenizer {
    spec: &'static TokenizerSpec,
    pipeline: Pipeline,
    vocabulary: Vocabulary,
    opening: u32,
    separator: u32,
}

/// What is kept of `tokenizer.json` beside its vocabulary.
#[derive(Serialize, Deserialize)]
struct Pipeline {
    normalizer: Option<NormalizerWrapper>,
    pre_tokenizer: PreTokenizerWrapper,
    #[serde(rename = "added_tokens")]
    markers: Vec<Marker>,
}

#[derive(Serialize, Deserialize)]
struct Marker {
    id: u32,
    content: String,
}

/// The start of a text, as tokens.
pub struct Tokens {
    ids: Vec<u32>,
    /// The bytes of the text that each stands for.
    ranges: Vec<Range<usize>>,
    /// Whether the rest of the text was left out.
    pub is_cut: bool,
}

/// One or two texts between their markers.
pub struct Sequence {
    pub ids: Vec<u32>,
    pub segments: Vec<i64>,
    /// Where the second text's tokens start, and the bytes of that text that each stands for.
    pub second_start: usize,
    pub second_ranges: Vec<Range<usize>>,
}

impl Tokenizer {
    /// Writes a checkpoint's tokenizer in the form that `load` reads.
    pub fn compile(spec: &TokenizerSpec, source: &Path, folder: &Path) -> Result<()> {
        let mut published: Value = serde_json::from_slice(&fs::read(source)?)?;
        let model = published["model"].take();
        let pipeline = Pipeline::deserialize(&published)?;
        let markers: Vec<String> = pipeline.markers.iter().map(|marker| marker.content.clone()).collect();
        fs::write(folder.join(VOCABULARY_FILE), Vocabulary::compile(spec.algorithm, model, &markers)?)?;
        Ok(fs::write(folder.join(PIPELINE_FILE), serde_json::to_vec(&pipeline)?)?)
    }

    pub fn load(spec: &'static TokenizerSpec, folder: &Path) -> Result<Self> {
        let pipeline: Pipeline = serde_json::from_slice(&fs::read(folder.join(PIPELINE_FILE))?)?;
        let vocabulary = Vocabulary::load(spec.algorithm, &fs::read(folder.join(VOCABULARY_FILE))?)?;
        let id = |content: &str| {
            let marker = pipeline.markers.iter().find(|marker| marker.content == content);
            marker.map(|marker| marker.id).with_context(|| format!("the tokenizer has no {content}"))
        };
        Ok(Self { spec, opening: id(spec.opening)?, separator: id(spec.separator)?, pipeline, vocabulary })
    }

    /// Up to `limit` tokens. A marker spelled out in the text, such as `[SEP]`, stays text.
    pub fn tokens(&self, text: &str, limit: usize) -> Result<Tokens> {
        let start = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let encoding = self.split(start).map_err(anyhow::Error::from_boxed)?;
        Ok(Tokens {
            ids: encoding.get_ids().iter().take(limit).copied().collect(),
            ranges: encoding.get_offsets().iter().take(limit).map(|&(start, end)| start..end).collect(),
            is_cut: encoding.len() > limit || start.len() < text.len(),
        })
    }

    /// As much of a text as fits into one sequence with `other`.
    pub fn tokens_beside(&self, text: &str, other: &Tokens) -> Result<Tokens> {
        let markers = 2 + self.spec.separators_between;
        self.tokens(text, MAX_SEQUENCE_TOKENS.saturating_sub(markers + other.ids.len()))
    }

    pub fn single(&self, text: &Tokens) -> Sequence {
        let ids = [&[self.opening], text.ids.as_slice(), &[self.separator]].concat();
        Sequence { segments: vec![0; ids.len()], second_start: ids.len(), second_ranges: Vec::new(), ids }
    }

    pub fn pair(&self, first: &Tokens, second: &Tokens) -> Sequence {
        let mut ids = [&[self.opening], first.ids.as_slice()].concat();
        ids.extend(std::iter::repeat_n(self.separator, self.spec.separators_between));
        let second_start = ids.len();
        ids.extend(&second.ids);
        ids.push(self.separator);

        let mut segments = vec![0; ids.len()];
        if self.spec.marks_second_segment {
            segments[second_start..].fill(1);
        }
        Sequence { ids, segments, second_start, second_ranges: second.ranges.clone() }
    }

    fn split(&self, text: &str) -> tokenizers::Result<tokenizers::Encoding> {
        let mut words = PreTokenizedString::from(text);
        if let Some(normalizer) = &self.pipeline.normalizer {
            words.normalize(|text| normalizer.normalize(text))?;
        }
        self.pipeline.pre_tokenizer.pre_tokenize(&mut words)?;
        words.tokenize(|word| self.vocabulary.tokenize(word.get()))?;
        words.into_encoding(None, 0, OffsetType::Byte)
    }
}
