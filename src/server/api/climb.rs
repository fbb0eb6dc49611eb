//! A climb as lines of JSON, sent while it goes on.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use utoipa::ToSchema;

use super::reading::{CitedText, SourceText};
use crate::gateway::Gateway;
use crate::ladder::{Progress, Reply, Step, Watcher};
use crate::server::{App, Failure};
use crate::workflows::conversation::Shown;

/// One line of a streamed climb. The last is `reply`, `turn` or `error`.
#[derive(Serialize, ToSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum ClimbEvent {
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
    /// Ends a turn of a conversation, after its `reply` if it has one.
    Turn {
        speech: String,
        /// The ticket that the turn opened or joined.
        ticket: Option<String>,
        /// Whom to call, if an earlier emergency goes on.
        ongoing: Option<String>,
        /// `speech` may hold the household's words, so do not keep it unless a `reply` came with it.
        from_household: bool,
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

impl ClimbEvent {
    pub fn of_turn(Shown { speech, reply, ticket, warning, from_household }: Shown) -> Vec<Self> {
        let reply = reply.map(|reply| Self::from(Arc::unwrap_or_clone(reply)));
        reply.into_iter().chain([Self::Turn { speech, ticket, ongoing: warning, from_household }]).collect()
    }
}

/// Runs `job` on what somebody `said`. It gives the last lines.
pub async fn stream(
    app: Arc<App>,
    said: String,
    job: impl FnOnce(&Gateway, Watcher) -> Result<Vec<ClimbEvent>> + Send + 'static,
) -> Result<Response, Failure> {
    let (sender, mut events) = mpsc::unbounded_channel();
    let warning = app.warning_for(&said).await;
    let is_urgent = warning.is_some();
    if let Some(warning) = warning {
        sender.send(ClimbEvent::Warning { warning }).ok();
    }
    // A rung that was left behind still holds the watcher, and must not hold the stream open.
    let progress = sender.downgrade();
    let watcher: Watcher = Arc::new(move |step| {
        if let Some(progress) = progress.upgrade() {
            progress.send(ClimbEvent::from(step)).ok();
        }
    });
    tokio::spawn(async move {
        tokio::select! {
            end = app.work_by_urgency(is_urgent, move |gateway| job(gateway, watcher)) => {
                for event in end.unwrap_or_else(|failure| vec![ClimbEvent::Error(failure)]) {
                    sender.send(event).ok();
                }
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
