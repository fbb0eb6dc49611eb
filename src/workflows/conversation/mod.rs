//! A conversation with a voice, a chat client or the web page. Wyoming, Ollama and OpenAI only translate to and from this.

mod asking;
mod assistant;
mod awake;
mod choices;
mod emergency;
mod guide;
mod household;
mod reading;
pub mod recount;
mod screen;
mod side_question;
mod state;
mod talk;
mod topics;
mod turn;
mod utterance;

use std::sync::Arc;

use anyhow::Result;

pub use self::assistant::Chat;
pub use self::screen::Shown;
pub use self::state::Conversations;
pub use self::turn::{Setting, Turn};
pub use self::utterance::{Thread, Utterance};
use crate::clock::Deadline;
use crate::evidence::Document;
use crate::gate::Answer;
use crate::ladder::{Only, Reply, Watcher};
use crate::llm::ToolCall;
use crate::role::Caller;
use crate::sources::memory::{NewTurn, Proposed};
use crate::understand::{Danger, Question, Understanding};

#[derive(Clone, Debug, Default)]
pub struct Spoken {
    pub speech: String,
    /// What the user's language model wants the client to do.
    pub tool_calls: Vec<ToolCall>,
}

impl Spoken {
    /// A satellite then listens again without its wake word. Over the chat APIs, Home Assistant goes by the same sign.
    pub fn expects_reply(&self) -> bool {
        self.speech.ends_with('?')
    }
}

impl<T: Into<String>> From<T> for Spoken {
    fn from(speech: T) -> Self {
        Self { speech: speech.into(), tool_calls: Vec::new() }
    }
}

/// How a question is to be taken up the ladder.
#[derive(Clone)]
pub struct Asking {
    pub escalate: bool,
    pub only: Option<Only>,
    pub deadline: Deadline,
    /// Somebody watches the climb on a screen, and so can wait while models load.
    pub watcher: Option<Watcher>,
}

/// What a conversation needs of the gateway. Each call has the caller's rights and no more.
pub trait Services {
    fn understand(&self, caller: &Caller, question: &Question, deadline: Deadline) -> Understanding;
    fn ask(&self, caller: &Caller, question: &str, asking: Asking) -> Result<Reply>;
    /// The sentence of a guide that answers a question asked at one of its steps, and the number of its own step.
    fn consult(
        &self,
        question: &Question,
        danger: Danger,
        place: (&Arc<Document>, usize),
    ) -> Result<Option<(usize, Answer)>>;
    /// Gives an answer that took no climb its `answer_id`, by which it can be marked wrong, and audits it.
    fn record(&self, question: &Question, reply: &mut Reply, deadline: Deadline);
    /// Writes to the chronicle. A slow disk may finish after the deadline, and a full one costs only the record.
    fn log(&self, caller: &Caller, turns: Vec<NewTurn>, deadline: Deadline);
    fn propose(&self, caller: &Caller, text: &str) -> Result<Proposed>;
    fn remember(&self, caller: &Caller, text: &str) -> Result<()>;
}

pub fn in_openai_form(call: &ToolCall) -> serde_json::Value {
    let function = serde_json::json!({"name": call.name, "arguments": call.arguments.to_string()});
    serde_json::json!({"id": call.id, "type": "function", "function": function})
}
