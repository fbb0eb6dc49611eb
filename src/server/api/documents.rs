//! The household's own documents.

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::reading::SourceText;
use super::{Answer, PersonVisit, Routes, Visit};
use crate::gateway::Gateway;
use crate::gateway::documents::DocumentListing;
use crate::role::Caller;
use crate::server::{Failure, Parameters};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(documents)).routes(routes!(file, add, remove)).routes(routes!(text))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Named {
    /// As the list or a citation gives it. One that starts with `private/` is private.
    path: String,
}

/// List the documents, with how far each has been read
///
/// Only a person is told of the private ones.
#[utoipa::path(get, path = "/v1/documents", tag = "documents", responses((status = OK, body = Vec<DocumentListing>)))]
async fn documents(visit: Visit) -> Answer<Vec<DocumentListing>> {
    visit.quick_work(Gateway::documents).await
}

/// Fetch a document's file
#[utoipa::path(
    get, path = "/v1/documents/file", tag = "documents", params(Named),
    responses((status = OK, description = "The file", content_type = "*/*"))
)]
async fn file(visit: Visit, Parameters(named): Parameters<Named>) -> Result<impl IntoResponse, Failure> {
    let file = visit.quick_work(move |gateway, caller| gateway.document_file(caller, &named.path)).await?.0;
    Ok(([(CONTENT_TYPE, file.media_type)], file.bytes))
}

/// Read all of a document's text, with a block where each page begins
#[utoipa::path(get, path = "/v1/documents/text", tag = "documents", params(Named), responses((status = OK, body = SourceText)))]
async fn text(visit: Visit, Parameters(named): Parameters<Named>) -> Answer<SourceText> {
    let read = move |gateway: &Gateway, caller: &Caller| {
        let (document, pages) = gateway.document_text(caller, &named.path)?;
        Ok(SourceText::paged(&document, &pages))
    };
    visit.quick_work(read).await
}

/// Add a document
///
/// For a person only. The body is the file, of at most 256 MiB.
#[utoipa::path(
    post, path = "/v1/documents/file", tag = "documents", params(Named),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = OK, body = DocumentListing))
)]
async fn add(visit: PersonVisit, Parameters(named): Parameters<Named>, file: Bytes) -> Answer<DocumentListing> {
    visit.quick_work(move |gateway, person| gateway.add_document(person, &named.path, &file)).await
}

/// Remove a document
///
/// For a person only. It gives those that are left.
#[utoipa::path(
    delete, path = "/v1/documents/file", tag = "documents", params(Named),
    responses((status = OK, body = Vec<DocumentListing>))
)]
async fn remove(
    PersonVisit { visit, person }: PersonVisit,
    Parameters(named): Parameters<Named>,
) -> Answer<Vec<DocumentListing>> {
    let remove = move |gateway: &Gateway, caller: &Caller| {
        gateway.remove_document(person, &named.path)?;
        gateway.documents(caller)
    };
    visit.quick_work(remove).await
}
