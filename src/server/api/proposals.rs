//! What agents propose that memory should know.

use axum::extract::Path;
use utoipa_axum::routes;

use super::{Answer, Routes, Visit, Words};
use crate::gateway::Gateway;
use crate::server::Input;
use crate::sources::memory::{Confirmation, Proposed, Record, Remembered, Written};
use crate::workflows::memory::Consequences;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(proposals, propose))
        .routes(routes!(confirm))
        .routes(routes!(reject))
        .routes(routes!(preview))
}

/// List the proposals that wait for a person
#[utoipa::path(get, path = "/v1/memory/proposals", tag = "facts", responses((status = OK, body = Vec<Record>)))]
async fn proposals(visit: Visit) -> Answer<Vec<Record>> {
    visit.quick_work(Gateway::proposals).await
}

/// Propose a fact
///
/// It proves nothing until a person confirms it.
#[utoipa::path(
    post, path = "/v1/memory/proposals", tag = "facts", request_body = Words,
    responses((status = OK, body = Proposed))
)]
async fn propose(visit: Visit, Input(words): Input<Words>) -> Answer<Proposed> {
    visit.work(move |gateway, caller| gateway.propose(caller, &words.text)).await
}

/// Make a proposal a fact
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/memory/proposals/{id}/confirm", tag = "facts", request_body = Confirmation,
    responses((status = OK, body = Remembered))
)]
async fn confirm(visit: Visit, Path(id): Path<String>, Input(confirmation): Input<Confirmation>) -> Answer<Remembered> {
    visit.work(move |gateway, caller| gateway.confirm(caller, &id, &confirmation)).await
}

/// Turn a proposal down
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/memory/proposals/{id}/reject", tag = "facts",
    responses((status = OK, body = Written))
)]
async fn reject(visit: Visit, Path(id): Path<String>) -> Answer<Written> {
    visit.quick_work(move |gateway, caller| gateway.reject(caller, &id)).await
}

/// See what confirming a proposal would replace
///
/// For a person only. Nothing is stored.
#[utoipa::path(
    post, path = "/v1/memory/proposals/{id}/preview", tag = "facts", request_body = Confirmation,
    responses((status = OK, body = Consequences))
)]
async fn preview(
    visit: Visit,
    Path(id): Path<String>,
    Input(confirmation): Input<Confirmation>,
) -> Answer<Consequences> {
    visit.work(move |gateway, caller| gateway.consequences(caller, &id, &confirmation)).await
}
