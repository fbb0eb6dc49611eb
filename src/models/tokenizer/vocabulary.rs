//! Each way of splitting a word into pieces, stored so that it loads several times faster than its JSON.

use anyhow::{Error, Result};
use prost::Message;
use serde::Deserialize;
use serde_json::Value;
use tokenizers::models::bpe::{BPE, Vocab};
use tokenizers::models::wordpiece::WordPiece;
use tokenizers::{Model, Token};

use super::unigram::Unigram;
use crate::models::catalog::Algorithm;

pub enum Vocabulary {
    WordPiece(WordPiece),
    BytePairs(BPE),
    Unigram(Unigram),
}

/// WordPiece or byte pairs, as `tokenizer.json` has them. Their other fields are at the crate's defaults.
#[derive(Deserialize)]
struct Listing {
    vocab: std::collections::BTreeMap<String, u32>,
    #[serde(default)]
    merges: Vec<String>,
}

/// One entry a line. No piece holds white space.
#[derive(Message)]
struct Lists {
    /// In the order of their ids.
    #[prost(string, tag = "1")]
    pieces: String,
    /// Two pieces with a space between.
    #[prost(string, tag = "2")]
    merges: String,
}

impl Vocabulary {
    /// From the `model` of `tokenizer.json` to the bytes that `load` reads.
    pub fn compile(algorithm: Algorithm, model: Value, markers: &[String]) -> Result<Vec<u8>> {
        if algorithm == Algorithm::Unigram {
            return Ok(Unigram::new(&serde_json::from_value(model)?, markers)?.encode_to_vec());
        }
        let Listing { vocab, merges } = serde_json::from_value(model)?;
        let mut pieces: Vec<&str> = vocab.keys().map(String::as_str).collect();
        pieces.sort_by_cached_key(|piece| vocab[*piece]);
        Ok(Lists { pieces: pieces.join("\n"), merges: merges.join("\n") }.encode_to_vec())
    }

    pub fn load(algorithm: Algorithm, bytes: &[u8]) -> Result<Self> {
        if algorithm == Algorithm::Unigram {
            return Ok(Self::Unigram(Unigram::decode(bytes)?));
        }
        let lists = Lists::decode(bytes)?;
        let ids: Vocab = lists.pieces.lines().map(String::from).zip(0..).collect();
        let built = if algorithm == Algorithm::WordPiece {
            WordPiece::builder().vocab(ids).build().map(Self::WordPiece)
        } else {
            let pairs = lists.merges.lines().filter_map(|line| line.split_once(' '));
            let merges = pairs.map(|(left, right)| (left.to_owned(), right.to_owned())).collect();
            BPE::builder().vocab_and_merges(ids, merges).build().map(Self::BytePairs)
        };
        built.map_err(Error::from_boxed)
    }

    pub fn tokenize(&self, word: &str) -> tokenizers::Result<Vec<Token>> {
        match self {
            Self::WordPiece(model) => model.tokenize(word),
            Self::BytePairs(model) => model.tokenize(word),
            Self::Unigram(model) => Ok(model.tokenize(word)),
        }
    }
}
