//! The health of each rung, and the library.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, Visit};
use crate::gateway::Gateway;
use crate::gateway::library::Inventory;
use crate::gateway::status::Overview;
use crate::server::{Failure, Parameters};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(overview)).routes(routes!(probe)).routes(routes!(library)).routes(routes!(picture))
}

/// See how each rung stands, and who you are taken for
///
/// It reports what is known already, and contacts nothing.
#[utoipa::path(get, path = "/v1/status", tag = "sources", responses((status = OK, body = Overview)))]
async fn overview(visit: Visit) -> Answer<Overview> {
    visit.quick_work(|gateway, caller| Ok(gateway.overview(caller))).await
}

/// Try SearXNG and the language model now
///
/// For a person only.
#[utoipa::path(post, path = "/v1/status/probe", tag = "sources", responses((status = OK, body = Overview)))]
async fn probe(visit: Visit) -> Answer<Overview> {
    visit.work(Gateway::probe).await
}

/// List the archives, and the files that could not be opened
#[utoipa::path(get, path = "/v1/library", tag = "sources", responses((status = OK, body = Inventory)))]
async fn library(visit: Visit) -> Answer<Inventory> {
    visit.quick_work(|gateway, _| Ok(gateway.library())).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PictureAddress {
    /// A citation's `archive`.
    archive: String,
    /// The picture's path in that archive.
    path: String,
}

/// Fetch a guide's picture from its archive
#[utoipa::path(
    get, path = "/v1/library/picture", tag = "sources", params(PictureAddress),
    responses((status = OK, description = "The picture", content_type = "image/*"))
)]
async fn picture(visit: Visit, Parameters(address): Parameters<PictureAddress>) -> Result<impl IntoResponse, Failure> {
    let picture = visit.app.quick_work(move |gateway| gateway.archive_picture(&address.archive, &address.path)).await?;
    Ok(([(CONTENT_TYPE, picture.mime_type)], picture.bytes))
}
