//! A SentencePiece vocabulary as one sorted list, which loads in milliseconds.
//! The `tokenizers` crate builds a trie of it, which takes over 100 MB for DeBERTa's alone.

use anyhow::Result;
use prost::Message;
use serde::Deserialize;
use tokenizers::Token;

/// How much worse than the rarest piece an unknown character scores, as in SentencePiece.
const UNKNOWN_PENALTY: f64 = 10.0;

/// The model as `tokenizer.json` has it: a piece's id is its place in the list.
#[derive(Deserialize)]
pub struct Listing {
    vocab: Vec<(String, f64)>,
    unk_id: u32,
}

/// The lists run in parallel, in the order of the pieces' bytes.
#[derive(Message)]
pub struct Unigram {
    /// All pieces, end to end.
    #[prost(bytes, tag = "1")]
    text: Vec<u8>,
    #[prost(uint32, repeated, tag = "2")]
    ends: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    ids: Vec<u32>,
    #[prost(double, repeated, tag = "4")]
    scores: Vec<f64>,
    #[prost(uint32, tag = "5")]
    unknown_id: u32,
    #[prost(double, tag = "6")]
    unknown_score: f64,
}

/// The last piece of the best split of a word up to some byte.
#[derive(Clone, Copy, Default)]
struct Step {
    start: usize,
    id: u32,
    total: f64,
}

impl Unigram {
    /// The markers are left out, so that a text cannot spell one.
    pub fn new(listing: &Listing, markers: &[String]) -> Result<Self> {
        let rarest = listing.vocab.iter().map(|(_, score)| *score).fold(f64::INFINITY, f64::min);
        let mut unigram =
            Self { unknown_id: listing.unk_id, unknown_score: rarest - UNKNOWN_PENALTY, ..Self::default() };
        let mut pieces: Vec<_> = (0..).zip(&listing.vocab).filter(|(_, (piece, _))| !markers.contains(piece)).collect();
        pieces.sort_by_key(|(_, (piece, _))| piece);
        for (id, (piece, score)) in pieces {
            unigram.text.extend(piece.bytes());
            unigram.ends.push(unigram.text.len().try_into()?);
            unigram.ids.push(id);
            unigram.scores.push(*score);
        }
        Ok(unigram)
    }

    /// The likeliest split of a word. Unknown characters in a row become one token.
    pub fn tokenize(&self, word: &str) -> Vec<Token> {
        let steps = self.best_steps(word);
        let mut tokens: Vec<Token> = Vec::new();
        let mut end = word.len();
        while let Some(step) = steps[end].filter(|_| end > 0) {
            match tokens.last_mut() {
                Some(next) if next.id == self.unknown_id && step.id == self.unknown_id => next.offsets.0 = step.start,
                _ => tokens.push(Token::new(step.id, String::new(), (step.start, end))),
            }
            end = step.start;
        }
        tokens.reverse();
        tokens
    }

    fn best_steps(&self, word: &str) -> Vec<Option<Step>> {
        let mut steps: Vec<Option<Step>> = vec![None; word.len() + 1];
        for (start, character) in word.char_indices() {
            let so_far = steps[start].unwrap_or_default().total;
            let mut offer = |length: usize, id: u32, score: f64| {
                let (best, total) = (&mut steps[start + length], so_far + score);
                if best.is_none_or(|best| total > best.total) {
                    *best = Some(Step { start, id, total });
                }
            };
            let mut known = false;
            for index in self.pieces_starting(&word.as_bytes()[start..]) {
                let length = self.piece(index).len();
                known |= length == character.len_utf8();
                offer(length, self.ids[index], self.scores[index]);
            }
            if !known {
                offer(character.len_utf8(), self.unknown_id, self.unknown_score);
            }
        }
        steps
    }

    /// The places of the pieces with which `text` starts.
    fn pieces_starting(&self, text: &[u8]) -> Vec<usize> {
        let mut found = Vec::new();
        for length in 1..=text.len() {
            let prefix = &text[..length];
            let index = self.first_not_before(prefix);
            if index == self.ends.len() || !self.piece(index).starts_with(prefix) {
                break;
            }
            if self.piece(index).len() == length {
                found.push(index);
            }
        }
        found
    }

    fn first_not_before(&self, text: &[u8]) -> usize {
        let (mut low, mut high) = (0, self.ends.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.piece(middle) < text {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    fn piece(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..self.ends[index] as usize]
    }
}
