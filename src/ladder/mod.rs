//! The router: it climbs the rungs and keeps the trail.

pub mod claims;
mod climb;
mod reply;
mod report;
pub mod speech;
pub mod subjects;
mod time;
mod trail;
mod visit;

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

pub use self::climb::Barring;
pub use self::reply::{Cited, Lead, Reply, Status};
pub use self::report::{Report, SentenceReport};
pub use self::time::{Allowance, Stopwatch, Workers};
pub use self::trail::{Explanation, Outcome, Progress, Step, Watcher};
use self::visit::Stop;
use crate::gate::Gate;
use crate::llm::LanguageModel;
use crate::role::Caller;
use crate::sources::Rung;
use crate::understand::Question;
use crate::understand::scope::Scope;

pub const LANGUAGE_MODEL: u8 = 1;
pub const MEMORY: u8 = 2;
pub const ARCHIVES: u8 = 3;
pub const WEB: u8 = 4;
pub const PERSON: u8 = 5;

pub struct Ladder {
    gate: Arc<Gate>,
    stops: Vec<Stop>,
    language_model: Option<Arc<LanguageModel>>,
}

impl Ladder {
    /// The rungs are asked in the order given.
    pub fn new(gate: Arc<Gate>, rungs: Vec<Arc<dyn Rung>>, language_model: Option<Arc<LanguageModel>>) -> Self {
        Self { gate, stops: rungs.into_iter().map(Stop::new).collect(), language_model }
    }
}

/// One rung, to be asked alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Only {
    Memory = MEMORY,
    Archive = ARCHIVES,
    Web = WEB,
}

/// What is taken up the ladder, and for whom.
pub struct Errand {
    pub question: Question,
    pub scope: Scope,
    pub caller: Caller,
    pub only: Option<Only>,
    /// The web can be reached, so time is kept back for it.
    pub web_is_up: bool,
    pub watcher: Option<Watcher>,
}

impl Errand {
    pub fn tell(&self, progress: Progress) {
        if let Some(watcher) = &self.watcher {
            watcher(progress);
        }
    }

    fn reason_to_skip(&self, rung: u8) -> Option<&'static str> {
        match rung {
            _ if self.only.is_some_and(|only| only as u8 != rung) => Some("only another rung was asked for"),
            ARCHIVES | WEB if !self.scope.archives => Some("household matters stay at home"),
            ARCHIVES if self.scope.is_live() => Some("an archive cannot know what is happening now"),
            WEB if self.scope.public.is_none() => Some("it may be a household matter, so it stays at home"),
            _ => None,
        }
    }

    /// The part of the time left that a rung may take, so that one which hangs leaves some for those after it.
    fn share_for(&self, rung: u8) -> f32 {
        let will_ask = |later| self.reason_to_skip(later).is_none() && (later != WEB || self.web_is_up);
        match rung {
            MEMORY if will_ask(ARCHIVES) || will_ask(WEB) => 0.4,
            ARCHIVES if will_ask(WEB) => 0.65,
            // Saved pages need a little even then.
            ARCHIVES => 0.9,
            _ => 1.0,
        }
    }
}
