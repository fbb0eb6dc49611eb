//! Asking and verifying.

use axum::Json;
use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::climb::{self, ClimbEvent};
use super::{Answer, Routes, Visit};
use crate::clock::Deadline;
use crate::config::VoiceDoor;
use crate::gateway::{AskOptions, Only};
use crate::ladder::{Reply, Report};
use crate::role::Caller;
use crate::server::{Failure, Input};
use crate::understand::Question;
use crate::workflows::conversation::{Thread, Utterance};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(ask)).routes(routes!(ask_stream)).routes(routes!(converse)).routes(routes!(verify))
}

#[derive(Deserialize, ToSchema)]
struct Asking {
    /// At most 2,000 characters.
    question: String,
    /// Whether to open a ticket when nothing proves an answer. True unless given.
    escalate: Option<bool>,
    /// Ask one rung and no other.
    only: Option<Only>,
    /// Add what each rung offered and how each candidate scored.
    #[serde(default)]
    explain: bool,
}

impl Asking {
    /// Refuses a bad question here, so that it takes no place in the queue.
    fn options(&self, caller: &Caller) -> Result<AskOptions, Failure> {
        Question::new(&self.question)?;
        let escalate = self.escalate.unwrap_or(true);
        Ok(AskOptions { escalate, only: self.only, explain: self.explain, ..AskOptions::new(caller.clone()) })
    }
}

/// Ask a question
///
/// "I don't know" is a 200 too: read `status`.
#[utoipa::path(post, path = "/v1/ask", tag = "ask", request_body = Asking, responses((status = OK, body = Reply)))]
async fn ask(visit: Visit, Input(asking): Input<Asking>) -> Answer<Reply> {
    let options = asking.options(&visit.caller)?;
    let question = asking.question.clone();
    visit.app.hear(&asking.question, move |gateway| gateway.ask_with(&question, &options)).await.map(Json)
}

/// Ask a question and watch the climb
///
/// Sends a line of JSON as each rung is reached and left, then the reply with the whole text of its sources.
#[utoipa::path(
    post, path = "/v1/ask/stream", tag = "ask", request_body = Asking,
    responses((status = OK, body = ClimbEvent, content_type = "application/x-ndjson"))
)]
async fn ask_stream(visit: Visit, Input(asking): Input<Asking>) -> Result<Response, Failure> {
    let options = asking.options(&visit.caller)?;
    climb::stream(visit.app, asking.question.clone(), move |gateway, watcher| {
        let reply = gateway.ask_with(&asking.question, &AskOptions { watcher: Some(watcher), ..options })?;
        Ok(vec![reply.into()])
    })
    .await
}

#[derive(Deserialize, ToSchema)]
struct Saying {
    /// At most 2,000 characters.
    text: String,
    /// Any name that is hard to guess. Turns with the same one follow on from each other, for an hour.
    conversation: Option<String>,
}

/// Take a turn in a conversation
///
/// As `/v1/ask/stream`, but "when did he die" follows on from the turn before, and the last line is `turn`. Nothing is
/// written to the chronicle.
#[utoipa::path(
    post, path = "/v1/converse", tag = "ask", request_body = Saying,
    responses((status = OK, body = ClimbEvent, content_type = "application/x-ndjson"))
)]
async fn converse(visit: Visit, Input(Saying { text, conversation }): Input<Saying>) -> Result<Response, Failure> {
    Question::new(&text)?;
    climb::stream(visit.app, text.clone(), move |gateway, watcher| {
        let utterance = Utterance {
            text,
            caller: Caller { relayed: true, ..visit.caller },
            door: VoiceDoor::Chat,
            thread: Thread { id: conversation, ..Thread::default() },
            deadline: Deadline::after(gateway.settings().ask.deadline()),
        };
        gateway.converse_on_screen(&utterance, watcher).map(ClimbEvent::of_turn)
    })
    .await
}

#[derive(Deserialize, ToSchema)]
struct Verifying {
    /// The text to check. `claim` is accepted too, as in a batch file.
    #[serde(alias = "claim")]
    text: String,
    /// Check against this text in place of the ladder.
    evidence: Option<String>,
}

/// Check a text, sentence by sentence
#[utoipa::path(
    post, path = "/v1/verify", tag = "ask", request_body = Verifying, responses((status = OK, body = Report))
)]
async fn verify(visit: Visit, Input(Verifying { text, evidence }): Input<Verifying>) -> Answer<Report> {
    visit.work(move |gateway, caller| gateway.verify(&text, evidence.as_deref(), caller)).await
}
