//! An assistant's own memory: turns, notes, lessons, letters and context.

use axum::extract::Path;
use jiff::Timestamp;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Answer, Routes, Visit, Words};
use crate::assistant::{Context, ContextRequest, Lesson, NewLesson, NewLetter, NewNote, Waking, WorkingItem};
use crate::gateway::Gateway;
use crate::server::{Input, Parameters};
use crate::sources::memory::{NewAction, NewTurn, Record, Written};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(wake))
        .routes(routes!(context))
        .routes(routes!(chronicle, log))
        .routes(routes!(journal))
        .routes(routes!(note))
        .routes(routes!(used))
        .routes(routes!(self_notes, note_self))
        .routes(routes!(lessons, lesson))
        .routes(routes!(working, hold))
        .routes(routes!(letter))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Period {
    #[param(value_type = String, format = DateTime)]
    from: Timestamp,
    #[param(value_type = String, format = DateTime)]
    to: Timestamp,
}

#[derive(Deserialize, ToSchema)]
struct WakeRequest {
    /// Waking again for the same conversation delivers the same letters.
    conversation: Option<String>,
}

/// Receive the letter that the last conversation left
#[utoipa::path(
    post, path = "/v1/memory/wake", tag = "assistant", request_body = WakeRequest,
    responses((status = OK, body = Waking))
)]
async fn wake(visit: Visit, Input(request): Input<WakeRequest>) -> Answer<Waking> {
    visit.quick_work(move |gateway, caller| gateway.wake(caller, request.conversation.as_deref())).await
}

/// Get all that fits a message, each part under its true standing
#[utoipa::path(
    post, path = "/v1/memory/context", tag = "assistant", request_body = ContextRequest,
    responses((status = OK, body = Context))
)]
async fn context(visit: Visit, Input(request): Input<ContextRequest>) -> Answer<Context> {
    visit.work(move |gateway, caller| gateway.context(caller, &request)).await
}

/// Read the turns of a period, oldest first
#[utoipa::path(
    get, path = "/v1/memory/log", tag = "assistant", params(Period),
    responses((status = OK, body = Vec<Record>))
)]
async fn chronicle(visit: Visit, Parameters(period): Parameters<Period>) -> Answer<Vec<Record>> {
    visit.quick_work(move |gateway, caller| gateway.chronicle(caller, period.from, period.to)).await
}

/// Log a turn of a conversation
///
/// What an agent logs proves nothing, whichever speaker it names.
#[utoipa::path(
    post, path = "/v1/memory/log", tag = "assistant", request_body = NewTurn,
    responses((status = OK, body = Written))
)]
async fn log(visit: Visit, Input(turn): Input<NewTurn>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.log(caller, &turn)).await
}

/// Record what the assistant did
#[utoipa::path(
    post, path = "/v1/memory/journal", tag = "assistant", request_body = NewAction,
    responses((status = OK, body = Written))
)]
async fn journal(visit: Visit, Input(action): Input<NewAction>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.journal(caller, &action)).await
}

/// Write a note, which fades unless it is used
#[utoipa::path(
    post, path = "/v1/memory/notes", tag = "assistant", request_body = NewNote,
    responses((status = OK, body = Written))
)]
async fn note(visit: Visit, Input(note): Input<NewNote>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.note(caller, &note)).await
}

/// Report that a record was of use
#[utoipa::path(
    post, path = "/v1/memory/records/{id}/used", tag = "assistant",
    responses((status = OK, body = Written))
)]
async fn used(visit: Visit, Path(id): Path<String>) -> Answer<Written> {
    visit.quick_work(move |gateway, caller| gateway.used(caller, &id)).await
}

/// List the assistant's notes on itself
#[utoipa::path(get, path = "/v1/memory/self", tag = "assistant", responses((status = OK, body = Vec<Record>)))]
async fn self_notes(visit: Visit) -> Answer<Vec<Record>> {
    visit.quick_work(Gateway::self_notes).await
}

/// Write a note on the assistant itself
#[utoipa::path(
    post, path = "/v1/memory/self", tag = "assistant", request_body = Words,
    responses((status = OK, body = Written))
)]
async fn note_self(visit: Visit, Input(words): Input<Words>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.note_self(caller, &words.text)).await
}

/// List the lessons
#[utoipa::path(get, path = "/v1/memory/lessons", tag = "assistant", responses((status = OK, body = Vec<Lesson>)))]
async fn lessons(visit: Visit) -> Answer<Vec<Lesson>> {
    visit.quick_work(Gateway::lessons).await
}

/// Add a lesson
#[utoipa::path(
    post, path = "/v1/memory/lessons", tag = "assistant", request_body = NewLesson,
    responses((status = OK, body = Written))
)]
async fn lesson(visit: Visit, Input(lesson): Input<NewLesson>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.lesson(caller, &lesson)).await
}

/// List working memory
#[utoipa::path(get, path = "/v1/memory/working", tag = "assistant", responses((status = OK, body = Vec<WorkingItem>)))]
async fn working(visit: Visit) -> Answer<Vec<WorkingItem>> {
    visit.quick_work(Gateway::working).await
}

/// Put something in working memory, or renew it
#[utoipa::path(
    post, path = "/v1/memory/working", tag = "assistant", request_body = Words,
    responses((status = OK, body = Written))
)]
async fn hold(visit: Visit, Input(words): Input<Words>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.hold(caller, &words.text)).await
}

/// Leave a letter for the next conversation
#[utoipa::path(
    post, path = "/v1/memory/letter", tag = "assistant", request_body = NewLetter,
    responses((status = OK, body = Written))
)]
async fn letter(visit: Visit, Input(letter): Input<NewLetter>) -> Answer<Written> {
    visit.work(move |gateway, caller| gateway.letter(caller, &letter)).await
}
