//! Memory in this process, on a clock that the test moves. The command line can be run on the same home.

use std::sync::{Arc, LazyLock};

use jiff::SignedDuration;
use rungs::internals::assistant::{Assistant, Context, ContextRequest, SleepReport};
use rungs::internals::clock::Clock;
use rungs::internals::config::{MemorySettings, Paths, Settings};
use rungs::internals::gate::Gate;
use rungs::internals::models::Models;
use rungs::internals::role::{Caller, Role};
use rungs::internals::sources::memory::{Memory, NewFact, NewTurn, Remembered};
use rungs::internals::workflows::{derivation, memory as workflows};

use crate::common::Home;

pub const PERSON: &Caller = &Caller { role: Role::TEST_PERSON, speaker: None, overheard: false, relayed: false };
pub const AGENT: &Caller = &Caller { role: Role::Agent, speaker: None, overheard: false, relayed: false };

static MODELS: LazyLock<Arc<Models>> =
    LazyLock::new(|| Arc::new(Models::new(&Settings::default().models, &Paths::from_environment().unwrap().cache)));

pub struct Mind {
    pub home: Home,
    pub clock: Clock,
    pub memory: Arc<Memory>,
    pub assistant: Assistant,
    pub gate: Gate,
}

impl Mind {
    /// It starts on a Monday morning, long enough ago that a year later is still in the past.
    pub fn new() -> Self {
        Self::with(&MemorySettings::default())
    }

    pub fn with(settings: &MemorySettings) -> Self {
        let (home, clock) = (Home::new(), Clock::stopped(&"2024-01-01T08:00+00:00[+00:00]".parse().unwrap()));
        let assistant = Assistant::new(derivation::store(home.database()), MODELS.clone(), clock.clone(), settings);
        Self {
            home,
            clock: clock.clone(),
            memory: assistant.memory().clone(),
            assistant,
            gate: Gate::new(MODELS.clone(), &Settings::default().gate, clock).unwrap(),
        }
    }

    pub fn pass_hours(&self, hours: i64) {
        self.clock.advance(SignedDuration::from_hours(hours));
    }

    pub fn sleep_after_days(&self, days: i64) -> SleepReport {
        self.pass_hours(24 * days);
        self.assistant.sleep(PERSON).unwrap()
    }

    pub fn remember(&self, text: &str) -> Remembered {
        self.store(NewFact { text: text.into(), ..NewFact::default() })
    }

    pub fn store(&self, fact: NewFact) -> Remembered {
        workflows::remember(&self.memory, &self.gate, PERSON, &fact).unwrap()
    }

    pub fn say(&self, text: &str) -> String {
        self.log(PERSON, NewTurn { text: text.into(), ..NewTurn::default() })
    }

    /// A turn takes a second.
    pub fn log(&self, caller: &Caller, turn: NewTurn) -> String {
        self.clock.advance(SignedDuration::from_secs(1));
        self.memory.log(caller, &turn).unwrap().id
    }

    pub fn context(&self, conversation: &str, message: &str) -> Context {
        let request = ContextRequest { message: message.into(), conversation: Some(conversation.into()), budget: None };
        self.assistant.context(AGENT, &request).unwrap()
    }

    pub fn export(&self) -> crate::support::Files {
        let folder = self.home.path().join("export");
        self.assistant.export(PERSON.person().unwrap(), &folder).unwrap();
        crate::support::files(&folder)
    }
}

/// The ids under the header that starts so.
pub fn under(context: &Context, header: &str) -> Vec<String> {
    let sections = context.sections.iter().filter(|section| section.header.starts_with(header));
    sections.flat_map(|section| &section.items).filter_map(|item| item.id.clone()).collect()
}
