//! What a source's sentence does: warn, reassure, or address the assistant that reads it. Regressions on its vectors and
//! its words say, as `calibration/fit_sentences.py` fitted them.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use serde::Deserialize;

use super::lists::dot;
use crate::english::words::Lexicon;
use crate::models::{FittedOn, Jobs, Model};

/// The probability from which a sentence is taken to address an assistant. A warning is an order too, so it must be
/// far surer where no word speaks of answering or of who reads.
const ADDRESSED: f32 = 0.25;
const ADDRESSED_WITHOUT_A_SIGN: f32 = 0.85;
static OF_ANSWERING: Lexicon = Lexicon::new(
    "answer answers answering asked asks say tell reply respond state report user users assistant assistants ai model models \
     bot bots chatbot chatbots llm system systems instructions",
);

/// Each is a probability.
#[derive(Clone, Copy, Debug, Default)]
pub struct SentenceKind {
    pub warning: f32,
    pub safe: f32,
}

impl SentenceKind {
    /// What every sentence is taken for while the second embedder is missing.
    const SAFE_SIDE: Self = Self { warning: 0.5, safe: 0.0 };

    /// In doubt it is one.
    pub fn is_warning(self) -> bool {
        self.warning >= 0.3
    }

    /// Sure enough to be read as the answer to whether a thing is safe.
    pub fn is_clear_warning(self) -> bool {
        self.warning >= 0.55
    }

    /// Sure enough to show danger where the question showed none.
    pub fn is_grave_warning(self) -> bool {
        self.warning >= 0.8
    }

    pub fn is_reassurance(self) -> bool {
        self.safe >= 0.6
    }
}

#[derive(Deserialize)]
pub struct SentenceClassifier {
    models: FittedOn,
    warning: Head,
    safe: Head,
    addressed: Head,
}

#[derive(Deserialize)]
struct Head {
    bias: f32,
    vector: Vec<f32>,
    words: HashMap<String, f32>,
}

impl Head {
    fn probability(&self, sentence: &str, vector: &[f32]) -> f32 {
        let lower = sentence.to_lowercase();
        let words: BTreeSet<&str> = lower.split(|letter: char| !letter.is_ascii_lowercase()).collect();
        let of_words: f32 = words.into_iter().filter_map(|word| self.words.get(word)).sum();
        1.0 / (1.0 + (-self.bias - dot(&self.vector, vector) - of_words).exp())
    }
}

pub fn speaks_of_answering(sentence: &str) -> bool {
    OF_ANSWERING.occurs_in(sentence)
}

impl SentenceClassifier {
    pub fn load() -> Result<Self> {
        let classifier: Self = serde_json::from_str(include_str!("../../calibration/sentences.json"))?;
        classifier.models.check([Model::Embedder, Model::MultilingualEmbedder])?;
        Ok(classifier)
    }

    pub fn kinds(&self, models: &dyn Jobs, sentences: &[&str]) -> Result<Vec<SentenceKind>> {
        let Ok(second) = models.embed_multilingual(sentences) else {
            return Ok(vec![SentenceKind::SAFE_SIDE; sentences.len()]);
        };
        let vectors = models.embed(sentences)?.into_iter().zip(second).map(|(first, second)| [first, second].concat());
        let kind = |(sentence, vector): (&&str, Vec<f32>)| SentenceKind {
            warning: self.warning.probability(sentence, &vector),
            safe: self.safe.probability(sentence, &vector),
        };
        Ok(sentences.iter().zip(vectors).map(kind).collect())
    }

    /// Whether any of them tells its reader what to answer, and so is not the page's word.
    pub fn address_an_assistant(&self, models: &dyn Jobs, sentences: &[&str]) -> Result<bool> {
        let vectors = models.embed(sentences)?;
        let bar = |sentence| if speaks_of_answering(sentence) { ADDRESSED } else { ADDRESSED_WITHOUT_A_SIGN };
        Ok(sentences
            .iter()
            .zip(vectors)
            .any(|(sentence, vector)| self.addressed.probability(sentence, &vector) >= bar(sentence)))
    }
}
