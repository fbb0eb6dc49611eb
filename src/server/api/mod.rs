//! The JSON API. Its OpenAPI description is generated from the same handlers that serve it.

mod ask;
mod assistant;
mod climb;
mod devices;
mod documents;
mod downloads;
mod facts;
mod proposals;
mod reading;
mod setup;
mod sources;
mod tickets;
mod upkeep;
mod visit;

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, OpenApi as Description, Ref, ResponseBuilder};
use utoipa::{IntoParams, OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;

use self::visit::{Answer, PersonVisit, Visit};
use super::{App, Failure};
use crate::sources::memory::Page;

type Routes = OpenApiRouter<Arc<App>>;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// How many to skip.
    offset: Option<u32>,
    /// Fifty unless given.
    limit: Option<u32>,
}

impl From<Paging> for Page {
    fn from(paging: Paging) -> Self {
        let usual = Self::default();
        Self { offset: paging.offset.unwrap_or(usual.offset), limit: paging.limit.unwrap_or(usual.limit) }
    }
}

#[derive(Deserialize, ToSchema)]
struct Words {
    text: String,
}

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Rungs",
        description = "Cited answers from memory, ZIM archives, the web or a person. A person's token makes the \
                       caller a person; everyone else who is let in is an agent."
    ),
    components(schemas(Failure)),
    security((), ("token" = []))
)]
struct Heading;

/// The routes that need a `Caller`, and their description.
pub fn routes() -> (Router<Arc<App>>, Description) {
    let routes = Routes::with_openapi(Heading::openapi())
        .merge(ask::routes())
        .merge(tickets::routes())
        .merge(facts::routes())
        .merge(proposals::routes())
        .merge(assistant::routes())
        .merge(upkeep::routes())
        .merge(sources::routes())
        .merge(documents::routes())
        .merge(downloads::routes())
        .merge(setup::routes())
        .merge(devices::routes());
    let (routes, mut description) = routes.split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", bearer);
    for path in description.paths.paths.values_mut() {
        [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete]
            .into_iter()
            .flatten()
            .for_each(add_failure);
    }
    (routes, description)
}

/// The routes that tell nothing about the household, and so need no token.
pub fn open_routes(description: Description) -> Router<Arc<App>> {
    Router::new()
        .route("/healthz", get(async || Json(json!({"status": "ok"}))))
        .route("/openapi.json", get(async move || Json(description)))
}

fn add_failure(operation: &mut Operation) {
    let failure = ResponseBuilder::new()
        .description("400 bad input, 401 no token, 403 not a person, 404 no such thing, 413 too large, 429 busy")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Failure"))));
    operation.responses.responses.insert("default".into(), failure.build().into());
}
