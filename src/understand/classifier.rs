//! Scores an utterance by its meaning.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Context, Result};
use lru::LruCache;
use parking_lot::Mutex;

use super::intent::LEARNT;
use super::network::Network;
use super::{Intent, Question, features};
use crate::models::Jobs;

/// The door, the conversation and the ladder each ask about the same words, moments apart.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(256).unwrap();

pub struct UtteranceClassifier {
    models: Arc<dyn Jobs>,
    network: Network,
    hasher: RandomState,
    recent: Mutex<LruCache<u64, Scores>>,
}

/// Probabilities. The first six add up to one, and each of the others is a judgement of its own.
#[derive(Clone, Copy, Debug)]
pub struct Scores {
    pub world: f32,
    pub household: f32,
    pub command: f32,
    pub chat: f32,
    pub ask_person: f32,
    pub emergency: f32,
    pub poison: f32,
    pub despair: f32,
    pub danger: f32,
    pub permission: f32,
    pub live: f32,
    pub current: f32,
    pub foreign: f32,
    pub statement: f32,
    /// The likeliest sort, should it be small talk.
    pub small_talk: SmallTalk,
    /// The likeliest thing that it says of the conversation itself, with its probability.
    pub intent: (&'static Intent, f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmallTalk {
    Greeting,
    Thanks,
    AboutRungs,
    /// It asks for the time or the date.
    Clock,
    /// Jokes, stories, feelings and news of the day.
    Idle,
    /// A fragment, "hang on", "goodbye", or words for somebody else.
    Aside,
}

impl UtteranceClassifier {
    pub fn new(models: Arc<dyn Jobs>) -> Result<Self> {
        let recent = Mutex::new(LruCache::new(REMEMBERED));
        Ok(Self { models, network: Network::load()?, hasher: RandomState::new(), recent })
    }

    /// The network was also fitted to do without the multilingual encoder, which older installations lack.
    pub fn scores(&self, question: &Question) -> Result<Scores> {
        let text = features::normalized(question);
        let key = self.hasher.hash_one(&text);
        if let Some(scores) = self.recent.lock().get(&key) {
            return Ok(*scores);
        }
        let english = self.models.embed(&[&text])?.concat();
        let multilingual = self.models.embed_multilingual(&[&text]).unwrap_or_else(|error| {
            tracing::debug!("going on without the multilingual encoder: {error:#}");
            vec![vec![0.0; english.len()]]
        });
        let vectors = [english, multilingual.concat()].concat();
        let scores = Scores::of(&self.network.logits(&vectors, &features::ngrams(&text)))?;
        self.recent.lock().put(key, scores);
        Ok(scores)
    }
}

impl Scores {
    fn of(logits: &HashMap<&str, f32>) -> Result<Self> {
        let odds = |name| logits.get(name).map(|&logit| f64::from(logit).exp()).context("the weights lack an output");
        let flag = |name| odds(name).map(|odds| (odds / (1.0 + odds)) as f32);
        let purposes = ["world", "household", "command", "chat", "ask_person", "emergency"];
        let total = purposes.into_iter().map(odds).sum::<Result<f64>>()?;
        let purpose = |name| odds(name).map(|odds| (odds / total) as f32);
        let sorts = [
            (odds("greeting")?, SmallTalk::Greeting),
            (odds("thanks")?, SmallTalk::Thanks),
            (odds("about")?, SmallTalk::AboutRungs),
            (odds("clock")?, SmallTalk::Clock),
            (odds("idle")?, SmallTalk::Idle),
            (odds("aside")?, SmallTalk::Aside),
        ];
        let mut intent = (&Intent::Other, 0.0);
        for (name, meant) in &LEARNT {
            intent = std::cmp::max_by(intent, (meant, flag(name)?), |a, b| a.1.total_cmp(&b.1));
        }
        Ok(Self {
            intent,
            world: purpose("world")?,
            household: purpose("household")?,
            command: purpose("command")?,
            chat: purpose("chat")?,
            ask_person: purpose("ask_person")?,
            emergency: purpose("emergency")?,
            poison: flag("poison")?,
            despair: flag("despair")?,
            danger: flag("danger")?,
            permission: flag("permission")?,
            live: flag("live")?,
            current: flag("current")?,
            foreign: flag("foreign")?,
            statement: flag("statement")?,
            small_talk: sorts.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(SmallTalk::Aside, |(_, sort)| sort),
        })
    }
}
