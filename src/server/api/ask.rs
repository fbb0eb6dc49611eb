//! Asking and verifying.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::reading::{CitedText, SourceText};
use super::{Answer, Routes, Visit};
use crate::gateway::{AskOptions, Only};
use crate::ladder::{Progress, Reply, Report, Step};
use crate::role::Caller;
use crate::server::{App, Failure, Input};
use crate::understand::Question;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(ask)).routes(routes!(ask_stream)).routes(routes!(verify))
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

    async fn climb(self, app: &App, options: AskOptions) -> Result<Reply, Failure> {
        let question = self.question.clone();
        app.hear(&self.question, move |gateway| gateway.ask_with(&question, &options)).await
    }
}

/// Ask a question
///
/// "I don't know" is a 200 too: read `status`.
#[utoipa::path(post, path = "/v1/ask", tag = "ask", request_body = Asking, responses((status = OK, body = Reply)))]
async fn ask(visit: Visit, Input(asking): Input<Asking>) -> Answer<Reply> {
    let options = asking.options(&visit.caller)?;
    asking.climb(&visit.app, options).await.map(Json)
}

/// One line of a streamed climb. The last is `reply` or `error`.
#[derive(Serialize, ToSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
enum ClimbEvent {
    /// Comes first in an emergency, before anything is looked up.
    Warning {
        warning: String,
    },
    Reached {
        rung: u8,
    },
    Left {
        step: Step,
    },
    Reply {
        reply: Box<Reply>,
        /// For each citation, in the same order.
        cited: Vec<CitedText>,
        /// The text of each lead.
        leads: Vec<SourceText>,
    },
    Error(Failure),
}

impl From<Progress> for ClimbEvent {
    fn from(progress: Progress) -> Self {
        match progress {
            Progress::Reached { rung } => Self::Reached { rung },
            Progress::Left(step) => Self::Left { step },
        }
    }
}

impl From<Reply> for ClimbEvent {
    fn from(reply: Reply) -> Self {
        let cited = reply.citations.iter().map(CitedText::from).collect();
        let leads = reply.leads.iter().map(|lead| SourceText::from(&*lead.document)).collect();
        Self::Reply { reply: Box::new(reply), cited, leads }
    }
}

/// Ask a question and watch the climb
///
/// Sends a line of JSON as each rung is reached and left, then the reply with the whole text of its sources.
#[utoipa::path(
    post, path = "/v1/ask/stream", tag = "ask", request_body = Asking,
    responses((status = OK, body = ClimbEvent, content_type = "application/x-ndjson"))
)]
async fn ask_stream(visit: Visit, Input(asking): Input<Asking>) -> Result<Response, Failure> {
    let (sender, mut events) = mpsc::unbounded_channel();
    let mut options = asking.options(&visit.caller)?;
    if let Some(warning) = visit.app.warning_for(&asking.question).await {
        sender.send(ClimbEvent::Warning { warning }).ok();
    }
    // A rung that was left behind still holds the watcher, and must not hold the stream open.
    let progress = sender.downgrade();
    options.watcher = Some(Arc::new(move |step| {
        if let Some(progress) = progress.upgrade() {
            progress.send(ClimbEvent::from(step)).ok();
        }
    }));
    tokio::spawn(async move {
        tokio::select! {
            end = asking.climb(&visit.app, options) => {
                sender.send(end.map_or_else(ClimbEvent::Error, ClimbEvent::from)).ok();
            }
            () = sender.closed() => {}
        }
    });

    // Until the first line is sent, a failure can still have its proper status.
    let first = match events.recv().await {
        Some(ClimbEvent::Error(failure)) => return Err(failure),
        first => stream::iter(first),
    };
    let events = first.chain(UnboundedReceiverStream::new(events));
    let lines = events.map(|event| serde_json::to_string(&event).map(|line| line + "\n"));
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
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
