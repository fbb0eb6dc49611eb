//! Home Assistant's ways in: Wyoming, and the Ollama and OpenAI chat APIs.

mod chat;
mod discovery;
pub mod frame;
mod ollama;
mod openai;
mod wyoming;

use std::sync::Arc;

use anyhow::Result;
use axum::Router;

pub use self::wyoming::listen;
use super::{App, Failure};
use crate::clock::Deadline;
use crate::config::VoiceDoor;
use crate::gateway::Gateway;
use crate::role::{Caller, Role};
use crate::understand::Question;
use crate::workflows::conversation::{Spoken, Thread, Utterance};

pub fn routes() -> Router<Arc<App>> {
    ollama::routes().merge(openai::routes())
}

/// Whoever speaks through a door is an agent, unless the settings trust that door.
fn role_at(app: &App, door: VoiceDoor) -> Role {
    let is_trusted = app.gateway.settings().voice.trusted.contains(&door);
    if is_trusted { app.door.highest_role() } else { Role::Agent }
}

/// Starts the listener's wait. Words past the limit are refused here, so that they take no place in the queue.
fn utterance(app: &App, door: VoiceDoor, caller: Caller, text: String, thread: Thread) -> Result<Utterance, Failure> {
    if text.contains(char::is_alphanumeric) {
        Question::new(&text)?;
    }
    let deadline = Deadline::after(app.gateway.time_for_the_ladder());
    Ok(Utterance { text, caller: Caller { overheard: true, relayed: true, ..caller }, door, thread, deadline })
}

/// Runs a turn, and has something to say by the deadline whatever becomes of it. A cry for help never queues behind
/// questions, and is never turned away without its warning.
async fn in_time<T: Send + 'static>(
    app: &App,
    utterance: &Utterance,
    turn: impl FnOnce(&Gateway, &Utterance) -> Result<T> + Send + 'static,
) -> Result<T, Excuse> {
    let (warning, for_the_job) = (app.warning_for(&utterance.text).await, utterance.clone());
    let allowed = app.gateway.settings().voice.deadline_seconds.0;
    let allowed = allowed - app.gateway.time_for_the_ladder() + utterance.deadline.left();
    let running = app.work_by_urgency(warning.is_some(), move |gateway| turn(gateway, &for_the_job));
    let (words, failure) = match tokio::time::timeout(allowed, running).await {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(failure)) if failure.is_busy() => {
            ("I'm busy with other questions. Ask me again in a moment.", Some(failure))
        }
        Ok(Err(_)) => ("Something went wrong, so I couldn't do that. Rungs doctor may say why.", None),
        Err(_) => ("I couldn't look that up in time. Ask me again in a moment.", None),
    };
    let spoken = warning.as_deref().into_iter().chain([words]).collect::<Vec<_>>().join(" ").into();
    Err(Excuse { spoken, busy: failure.filter(|_| warning.is_none()) })
}

/// What is said in place of a reply.
struct Excuse {
    spoken: Spoken,
    /// For a protocol that has a status for a full queue.
    busy: Option<Failure>,
}
