//! What memory knows: facts, proposals, and each record's history.

use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Answer, Paging, Routes, Visit, Words};
use crate::assistant::History;
use crate::gateway::Gateway;
use crate::server::{Input, Parameters};
use crate::sources::memory::{Forgotten, NewFact, Proposed, Recalled, Record, Remembered, Written};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(facts, remember))
        .routes(routes!(recall))
        .routes(routes!(history, forget))
        .routes(routes!(wrong))
        .routes(routes!(proposals, propose))
        .routes(routes!(confirm))
        .routes(routes!(reject))
}

const USUAL_RECALL: usize = 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    query: String,
    /// Ten unless given.
    limit: Option<usize>,
}

#[derive(Deserialize, ToSchema)]
struct Mistake {
    /// The question whose last answer was wrong; without it, the last question that was answered.
    question: Option<String>,
}

/// The answer that will not be given again.
#[derive(Serialize, ToSchema)]
struct MarkedWrong {
    question: String,
    answer: String,
    /// Where it came from.
    path: String,
}

#[derive(Deserialize, ToSchema)]
struct Confirmation {
    #[serde(default)]
    private: bool,
}

/// List the facts, newest first
#[utoipa::path(
    get, path = "/v1/memory/facts", tag = "facts", params(Paging),
    responses((status = OK, body = Vec<Record>))
)]
async fn facts(visit: Visit, Parameters(paging): Parameters<Paging>) -> Answer<Vec<Record>> {
    visit.quick_work(move |gateway, caller| gateway.facts(caller, paging.into())).await
}

/// Store or correct a fact
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/memory/facts", tag = "facts", request_body = NewFact,
    responses((status = OK, body = Remembered))
)]
async fn remember(visit: Visit, Input(fact): Input<NewFact>) -> Answer<Remembered> {
    visit.work(move |gateway, caller| gateway.remember(caller, &fact)).await
}

/// Search all of memory
///
/// Each record states its standing. Similarity is not proof: to get an answer, ask.
#[utoipa::path(
    get, path = "/v1/memory/recall", tag = "facts", params(Search),
    responses((status = OK, body = Vec<Recalled>))
)]
async fn recall(visit: Visit, Parameters(search): Parameters<Search>) -> Answer<Vec<Recalled>> {
    visit.work(move |gateway, caller| gateway.recall(caller, &search.query, search.limit.unwrap_or(USUAL_RECALL))).await
}

/// Read a record with its history
#[utoipa::path(get, path = "/v1/memory/records/{id}", tag = "facts", responses((status = OK, body = History)))]
async fn history(visit: Visit, Path(id): Path<String>) -> Answer<History> {
    visit.quick_work(move |gateway, caller| gateway.history(caller, &id)).await
}

/// Erase a record and all that was made from it
///
/// For a person only.
#[utoipa::path(delete, path = "/v1/memory/records/{id}", tag = "facts", responses((status = OK, body = Forgotten)))]
async fn forget(visit: Visit, Path(id): Path<String>) -> Answer<Forgotten> {
    visit.quick_work(move |gateway, caller| gateway.forget(caller, &id)).await
}

/// Mark an answer wrong, so that it is not given again
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/wrong", tag = "facts", request_body = Mistake,
    responses((status = OK, body = MarkedWrong))
)]
async fn wrong(visit: Visit, Input(mistake): Input<Mistake>) -> Answer<MarkedWrong> {
    let given = visit.work(move |gateway, caller| gateway.mark_wrong(caller, mistake.question.as_deref())).await?.0;
    Ok(axum::Json(MarkedWrong { question: given.question, answer: given.answer, path: given.path }))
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
    visit.work(move |gateway, caller| gateway.confirm(caller, &id, confirmation.private)).await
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
