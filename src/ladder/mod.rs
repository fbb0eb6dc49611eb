//! The router: it climbs the rungs and keeps the trail.

pub mod claims;
mod climb;
mod context;
mod misheard;
mod numbers;
mod plan;
mod reply;
mod report;
pub mod speech;
mod time;
mod trail;
mod visit;

use std::sync::Arc;

pub use self::climb::{Climb, WrongAnswerFilter};
pub use self::context::RequestContext;
pub use self::numbers::{ARCHIVES, LANGUAGE_MODEL, MEMORY, Only, PERSON, WEB};
pub use self::plan::Plan;
pub use self::reply::{Alarm, Cited, Lead, Reply, Status};
pub use self::report::{Report, SentenceReport};
pub use self::time::{Allowance, Stopwatch, Workers};
pub use self::trail::{Explanation, Outcome, Progress, Step, Watcher};
use self::visit::RungRunner;
use crate::gate::Gate;
use crate::llm::LanguageModel;
use crate::sources::Rung;

pub struct Ladder {
    gate: Arc<Gate>,
    rungs: Vec<RungRunner>,
    language_model: Option<Arc<LanguageModel>>,
}

impl Ladder {
    /// The rungs are asked in the order given.
    pub fn new(gate: Arc<Gate>, rungs: Vec<Arc<dyn Rung>>, language_model: Option<Arc<LanguageModel>>) -> Self {
        Self { gate, rungs: rungs.into_iter().map(RungRunner::new).collect(), language_model }
    }

    fn rungs_for<'a>(&'a self, context: &'a RequestContext) -> impl Iterator<Item = &'a RungRunner> {
        self.rungs.iter().filter(|runner| runner.rung.exists_for(&context.caller))
    }
}
