//! Finding, downloading and removing archives.

use anyhow::Result;
use axum::extract::Path;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Answer, PersonVisit, Routes};
use crate::gateway::Gateway;
use crate::gateway::downloads::Downloading;
use crate::gateway::library::{Inventory, Offering};
use crate::role::Person;
use crate::server::{Input, Parameters};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(catalog))
        .routes(routes!(downloads, download))
        .routes(routes!(pause))
        .routes(routes!(discard))
        .routes(routes!(remove))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct CatalogSearch {
    /// With no words, the suggested archives.
    #[serde(default)]
    query: String,
    /// A three-letter code. `eng` unless given.
    language: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct Wanted {
    /// The archive's name in the catalog.
    name: String,
}

/// Search the Kiwix catalog
///
/// For a person only. The whole catalog is fetched, so the words stay at home.
#[utoipa::path(
    get, path = "/v1/library/catalog", tag = "sources", params(CatalogSearch),
    responses((status = OK, body = Vec<Offering>))
)]
async fn catalog(visit: PersonVisit, Parameters(search): Parameters<CatalogSearch>) -> Answer<Vec<Offering>> {
    let words: Vec<String> = search.query.split_whitespace().map(String::from).collect();
    visit.work(move |gateway, _| gateway.search_catalog(&words, search.language.as_deref().or(Some("eng")))).await
}

/// List the archives that have not arrived whole
///
/// For a person only.
#[utoipa::path(get, path = "/v1/library/downloads", tag = "sources", responses((status = OK, body = Vec<Downloading>)))]
async fn downloads(visit: PersonVisit) -> Answer<Vec<Downloading>> {
    visit.quick_work(listed).await
}

/// Begin or resume a download
///
/// For a person only. It goes on in the background.
#[utoipa::path(
    post, path = "/v1/library/downloads", tag = "sources", request_body = Wanted,
    responses((status = OK, body = Vec<Downloading>))
)]
async fn download(visit: PersonVisit, Input(wanted): Input<Wanted>) -> Answer<Vec<Downloading>> {
    visit.work(move |gateway, person| gateway.start_download(person, &wanted.name).and(listed(gateway, person))).await
}

/// Pause a download
///
/// For a person only. Its id is its `file`.
#[utoipa::path(
    post, path = "/v1/library/downloads/{id}/pause", tag = "sources",
    responses((status = OK, body = Vec<Downloading>))
)]
async fn pause(visit: PersonVisit, Path(id): Path<String>) -> Answer<Vec<Downloading>> {
    let job = move |gateway: &Gateway, person| {
        gateway.pause_download(person, &id);
        listed(gateway, person)
    };
    visit.quick_work(job).await
}

/// Stop a download, and delete what has arrived
///
/// For a person only.
#[utoipa::path(
    delete, path = "/v1/library/downloads/{id}", tag = "sources",
    responses((status = OK, body = Vec<Downloading>))
)]
async fn discard(visit: PersonVisit, Path(id): Path<String>) -> Answer<Vec<Downloading>> {
    visit.quick_work(move |gateway, person| gateway.discard_download(person, &id).and(listed(gateway, person))).await
}

/// Delete an archive from the home's own folder
///
/// For a person only.
#[utoipa::path(delete, path = "/v1/library/archives/{id}", tag = "sources", responses((status = OK, body = Inventory)))]
async fn remove(visit: PersonVisit, Path(id): Path<String>) -> Answer<Inventory> {
    visit.quick_work(move |gateway, person| gateway.remove_archive(person, &id).map(|()| gateway.library())).await
}

fn listed(gateway: &Gateway, person: Person) -> Result<Vec<Downloading>> {
    Ok(gateway.downloads(person))
}
