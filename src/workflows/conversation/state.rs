//! What is kept between turns. It lives in memory only: the chronicle is the lasting record.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use lru::LruCache;
use parking_lot::Mutex;

use super::awake::Awake;
use super::guide::Walk;
use super::reading::Reading;
use super::topics::Topic;
use super::{Thread, Utterance};
use crate::english::pronouns::reference::Reference;
use crate::gate::Answer;
use crate::ladder::{Lead, Only, Reply};
use crate::role::Caller;
use crate::store::Store;
use crate::understand::{Intent, Question, Understanding};

/// Past this many, the conversation that was idle longest loses its follow-ups.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(512).unwrap();
/// Longer than Home Assistant's five minutes, since a step of a repair can take a while.
const LAPSE: SignedDuration = SignedDuration::from_mins(60);

#[derive(Clone, Default)]
pub struct Conversation {
    /// Its name in the chronicle.
    pub id: String,
    pub last: Option<Exchange>,
    pub topics: Vec<Topic>,
    /// What Rungs asked at the end of its last turn.
    pub pending: Option<Pending>,
    pub walk: Option<Walk>,
    pub reading: Option<Reading>,
    pub again: Again,
    pub emergency: Option<Ongoing>,
}

impl Conversation {
    /// What the words mean here. In other words than the usual, a reply or a move is one only where it has a use.
    pub fn intent_of(&self, said: &Question, understanding: &Understanding) -> Intent {
        match (Intent::of(said), understanding.intent) {
            (Intent::Other, Some(Intent::Yes | Intent::No)) if self.pending.is_none() => Intent::Other,
            (Intent::Other, Some(Intent::Guide(_))) if self.walk.is_none() && self.last.is_none() => Intent::Other,
            (Intent::Other, Some(meant)) => meant.clone(),
            (usual, _) => usual,
        }
    }
}

/// An emergency that is not over yet.
#[derive(Clone)]
pub struct Ongoing {
    /// The words that first raised it.
    pub cry: Question,
    pub warning: String,
    pub raised: Timestamp,
}

#[derive(Clone)]
pub struct Exchange {
    pub question: Question,
    pub reply: Arc<Reply>,
    /// The one rung that the question was kept to.
    pub only: Option<Only>,
}

#[derive(Clone)]
pub enum Pending {
    Offer(Box<Lead>),
    /// A guide or thread, or the answer for a name that sounds alike.
    Guess(Answer),
    Choice(Reference, Vec<Topic>),
}

/// How to repeat the last turn. What came from memory is looked up anew, since it may have been forgotten.
#[derive(Clone, Default)]
pub enum Again {
    #[default]
    Nothing,
    Say(String),
    Ask,
    AnyReply,
    Recount(String),
    /// The language model spoke last.
    Model {
        asked_back: bool,
    },
}

/// What a conversation can be found by.
#[derive(Hash)]
enum Mark<'a> {
    Id(&'a str),
    Satellite(&'a str),
    After(&'a str, &'a str),
}

pub struct Conversations {
    hasher: RandomState,
    held: Mutex<LruCache<u64, (Timestamp, Conversation)>>,
    pub awake: Awake,
}

impl Conversations {
    pub fn new(store: Store) -> Self {
        Self { hasher: RandomState::new(), held: Mutex::new(LruCache::new(REMEMBERED)), awake: Awake::new(store) }
    }

    /// The conversation that an utterance continues, or a new one. A new one on the same satellite keeps its place in a guide.
    pub(super) fn resume(&self, utterance: &Utterance, now: Timestamp) -> Conversation {
        let Thread { id, satellite, previous } = &utterance.thread;
        let find = |key: u64| {
            let mut held = self.held.lock();
            held.get(&key).filter(|(at, _)| now.duration_since(*at) < LAPSE).map(|(_, found)| found.clone())
        };
        let by_history = previous
            .as_ref()
            .and_then(|(said, reply)| find(self.key(utterance, Mark::After(said.trim(), reply.trim()))));
        by_history.or_else(|| find(self.key(utterance, Mark::Id(id.as_ref()?)))).unwrap_or_else(|| Conversation {
            id: format!("voice-{:016x}", self.hasher.hash_one((now, &utterance.text, id))),
            walk: satellite
                .as_ref()
                .and_then(|name| find(self.key(utterance, Mark::Satellite(name)))?.walk)
                .map(Walk::left),
            ..Conversation::default()
        })
    }

    pub(super) fn keep(&self, utterance: &Utterance, speech: &str, conversation: &Conversation, now: Timestamp) {
        let Thread { id, satellite, .. } = &utterance.thread;
        let keys = [
            Some(self.key(utterance, Mark::After(utterance.text.trim(), speech.trim()))),
            id.as_ref().map(|id| self.key(utterance, Mark::Id(id))),
            satellite.as_ref().map(|name| self.key(utterance, Mark::Satellite(name))),
        ];
        let mut held = self.held.lock();
        for key in keys.into_iter().flatten() {
            held.put(key, (now, conversation.clone()));
        }
    }

    /// A conversation is never continued through another door, or by another speaker.
    fn key(&self, utterance: &Utterance, mark: Mark<'_>) -> u64 {
        let Caller { role, speaker, overheard, .. } = &utterance.caller;
        self.hasher.hash_one((utterance.door, overheard, role.is_person(), speaker, mark))
    }
}
