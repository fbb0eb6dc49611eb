//! What memory knows: facts, and each record's history.

use axum::extract::Path;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Paging, Routes, Visit};
use crate::assistant::History;
use crate::gateway::Gateway;
use crate::gateway::wrong::{MarkedWrong, Mistake};
use crate::server::{Input, Parameters};
use crate::sources::memory::{
    Conflict, FactEdit, Forgotten, GivenAnswer, NewFact, Page, Recalled, Record, Remembered, Settlement, Spread,
};
use crate::workflows::memory::list::Item;
use crate::workflows::memory::{Listed, NewList};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(facts, remember))
        .routes(routes!(remember_list))
        .routes(routes!(past_facts))
        .routes(routes!(edit))
        .routes(routes!(restore))
        .routes(routes!(conflicts))
        .routes(routes!(settle))
        .routes(routes!(recall))
        .routes(routes!(history, forget))
        .routes(routes!(marks, wrong))
        .routes(routes!(lift))
        .routes(routes!(preview_list))
        .routes(routes!(find))
        .routes(routes!(spread))
}

const USUAL_RECALL: usize = 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    query: String,
    /// Ten unless given.
    limit: Option<usize>,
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

/// Store a list or a table
///
/// For a person only. It gives what became of each line that is not blank.
#[utoipa::path(
    post, path = "/v1/memory/list", tag = "facts", request_body = NewList,
    responses((status = OK, body = Vec<Listed>))
)]
async fn remember_list(visit: Visit, Input(list): Input<NewList>) -> Answer<Vec<Listed>> {
    visit.work(move |gateway, caller| gateway.remember_list(caller, &list)).await
}

/// See the facts that a list would become
///
/// Nothing is stored.
#[utoipa::path(
    post, path = "/v1/memory/list/preview", tag = "facts", request_body = NewList,
    responses((status = OK, body = Vec<Item>))
)]
async fn preview_list(visit: Visit, Input(list): Input<NewList>) -> Answer<Vec<Item>> {
    visit.quick_work(move |_, _| Ok(list.items())).await
}

/// List the replaced and expired facts, newest first
#[utoipa::path(
    get, path = "/v1/memory/past-facts", tag = "facts", params(Paging),
    responses((status = OK, body = Vec<Record>))
)]
async fn past_facts(visit: Visit, Parameters(paging): Parameters<Paging>) -> Answer<Vec<Record>> {
    visit.quick_work(move |gateway, caller| gateway.past_facts(caller, paging.into())).await
}

/// Change a fact's words, privacy or expiry
///
/// For a person only.
#[utoipa::path(
    patch, path = "/v1/memory/facts/{id}", tag = "facts", request_body = FactEdit,
    responses((status = OK, body = Remembered))
)]
async fn edit(visit: Visit, Path(id): Path<String>, Input(edit): Input<FactEdit>) -> Answer<Remembered> {
    visit.work(move |gateway, caller| gateway.edit_fact(caller, &id, &edit)).await
}

/// Undo the replacement of a fact
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/memory/facts/{id}/restore", tag = "facts",
    responses((status = OK, body = Remembered))
)]
async fn restore(visit: Visit, Path(id): Path<String>) -> Answer<Remembered> {
    visit.quick_work(move |gateway, caller| gateway.restore(caller, &id)).await
}

/// List the pairs of facts that may disagree
#[utoipa::path(
    get, path = "/v1/memory/conflicts", tag = "facts", params(Paging),
    responses((status = OK, body = Vec<Conflict>))
)]
async fn conflicts(visit: Visit, Parameters(paging): Parameters<Paging>) -> Answer<Vec<Conflict>> {
    visit.work(move |gateway, caller| gateway.conflicts(caller, paging.into())).await
}

/// Settle a fact's conflict with another
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/memory/facts/{id}/settle", tag = "facts", request_body = Settlement,
    responses((status = OK, body = Remembered))
)]
async fn settle(visit: Visit, Path(id): Path<String>, Input(settlement): Input<Settlement>) -> Answer<Remembered> {
    visit.quick_work(move |gateway, caller| gateway.settle(caller, &id, &settlement)).await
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

/// Search memory as a search field does
///
/// Part of a word is enough. What holds the words comes before what is close in meaning.
#[utoipa::path(get, path = "/v1/memory/search", tag = "facts", params(Search), responses((status = OK, body = Vec<Record>)))]
async fn find(visit: Visit, Parameters(search): Parameters<Search>) -> Answer<Vec<Record>> {
    let limit = Page { offset: 0, limit: search.limit.unwrap_or(USUAL_RECALL).try_into().unwrap_or(u32::MAX) }.size();
    visit.work(move |gateway, caller| gateway.find(caller, &search.query, limit)).await
}

/// See what would be forgotten with a record, and what would stay
///
/// For a person only.
#[utoipa::path(get, path = "/v1/memory/records/{id}/spread", tag = "facts", responses((status = OK, body = Spread)))]
async fn spread(visit: Visit, Path(id): Path<String>) -> Answer<Spread> {
    visit.quick_work(move |gateway, caller| gateway.spread(caller, &id)).await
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
    visit.work(move |gateway, caller| gateway.mark_wrong(caller, &mistake)).await
}

/// List the answers that are marked wrong
///
/// For a person only.
#[utoipa::path(get, path = "/v1/wrong", tag = "facts", responses((status = OK, body = Vec<GivenAnswer>)))]
async fn marks(visit: Visit) -> Answer<Vec<GivenAnswer>> {
    visit.quick_work(Gateway::marked_answers).await
}

/// Take a mark back
///
/// For a person only.
#[utoipa::path(delete, path = "/v1/wrong/{id}", tag = "facts", responses((status = OK, body = GivenAnswer)))]
async fn lift(visit: Visit, Path(id): Path<String>) -> Answer<GivenAnswer> {
    visit.quick_work(move |gateway, caller| gateway.lift_mark(caller, &id)).await
}
