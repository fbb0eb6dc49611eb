//! Memory over time: the timeline, sleep, and moving it elsewhere.

use axum::body::Body;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use tokio_util::io::ReaderStream;
use utoipa_axum::routes;

use super::{Answer, Paging, Routes, Visit};
use crate::assistant::{Calibration, Imported, Moment, SleepReport, Stats, Trends};
use crate::gateway::Gateway;
use crate::gateway::backups::Backup;
use crate::server::{Failure, Parameters, Text};
use crate::sources::memory::Written;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(timeline))
        .routes(routes!(trends))
        .routes(routes!(sleep_reports, sleep))
        .routes(routes!(keep))
        .routes(routes!(approve, withdraw_approval))
        .routes(routes!(calibrate))
        .routes(routes!(stats))
        .routes(routes!(backups))
        .routes(routes!(backup))
        .routes(routes!(export))
        .routes(routes!(import))
}

/// List what was said and done, newest first
#[utoipa::path(
    get, path = "/v1/memory/timeline", tag = "upkeep", params(Paging),
    responses((status = OK, body = Vec<Moment>))
)]
async fn timeline(visit: Visit, Parameters(paging): Parameters<Paging>) -> Answer<Vec<Moment>> {
    visit.quick_work(move |gateway, caller| gateway.timeline(caller, paging.into())).await
}

/// See which notes and episodes are rising and fading
#[utoipa::path(get, path = "/v1/memory/trends", tag = "upkeep", responses((status = OK, body = Trends)))]
async fn trends(visit: Visit) -> Answer<Trends> {
    visit.quick_work(Gateway::trends).await
}

/// List the reports of past sleeps, newest first
#[utoipa::path(
    get, path = "/v1/memory/sleep", tag = "upkeep", params(Paging),
    responses((status = OK, body = Vec<SleepReport>))
)]
async fn sleep_reports(visit: Visit, Parameters(paging): Parameters<Paging>) -> Answer<Vec<SleepReport>> {
    visit.quick_work(move |gateway, caller| gateway.sleep_reports(caller, paging.into())).await
}

/// Sleep now
#[utoipa::path(post, path = "/v1/memory/sleep", tag = "upkeep", responses((status = OK, body = SleepReport)))]
async fn sleep(visit: Visit) -> Answer<SleepReport> {
    visit.work(Gateway::sleep).await
}

/// Mark a memory as a keeper
///
/// For a person only.
#[utoipa::path(post, path = "/v1/memory/records/{id}/keep", tag = "upkeep", responses((status = OK, body = Written)))]
async fn keep(visit: Visit, Path(id): Path<String>) -> Answer<Written> {
    visit.quick_work(move |gateway, caller| gateway.keep(caller, &id)).await
}

/// Allow a memory to be published
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/memory/records/{id}/approve", tag = "upkeep",
    responses((status = OK, body = Written))
)]
async fn approve(visit: Visit, Path(id): Path<String>) -> Answer<Written> {
    visit.quick_work(move |gateway, caller| gateway.approve(caller, &id)).await
}

/// Take back the leave to publish a memory
///
/// For a person only.
#[utoipa::path(delete, path = "/v1/memory/records/{id}/approve", tag = "upkeep", responses((status = OK, body = Written)))]
async fn withdraw_approval(visit: Visit, Path(id): Path<String>) -> Answer<Written> {
    visit.quick_work(move |gateway, caller| gateway.withdraw_approval(caller, &id)).await
}

/// Fit sleep's weights to the keepers
///
/// For a person only.
#[utoipa::path(post, path = "/v1/memory/calibrate", tag = "upkeep", responses((status = OK, body = Calibration)))]
async fn calibrate(visit: Visit) -> Answer<Calibration> {
    visit.work(Gateway::calibrate).await
}

/// Count what memory holds
#[utoipa::path(get, path = "/v1/memory/stats", tag = "upkeep", responses((status = OK, body = Stats)))]
async fn stats(visit: Visit) -> Answer<Stats> {
    visit.quick_work(Gateway::memory_stats).await
}

/// List the backups that Rungs has made by itself, newest first
///
/// For a person only.
#[utoipa::path(get, path = "/v1/memory/backups", tag = "upkeep", responses((status = OK, body = Vec<Backup>)))]
async fn backups(visit: Visit) -> Answer<Vec<Backup>> {
    visit.quick_work(Gateway::backups).await
}

/// Fetch a copy of the whole database
///
/// For a person only.
#[utoipa::path(
    get, path = "/v1/memory/backup", tag = "upkeep",
    responses((status = OK, description = "The database", content_type = "application/vnd.sqlite3"))
)]
async fn backup(visit: Visit) -> Result<impl IntoResponse, Failure> {
    let file = tokio::fs::File::from_std(visit.work(Gateway::backup_to_send).await?.0);
    Ok(([(CONTENT_TYPE, "application/vnd.sqlite3")], Body::from_stream(ReaderStream::new(file))))
}

/// Export all of memory as JSON Lines
///
/// For a person only.
#[utoipa::path(
    get, path = "/v1/memory/export", tag = "upkeep",
    responses((status = OK, body = String, content_type = "application/x-ndjson"))
)]
async fn export(visit: Visit) -> Result<impl IntoResponse, Failure> {
    let lines = visit.work(Gateway::export_lines).await?.0;
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], lines))
}

/// Import an export
///
/// For a person only. One of over 256 MiB goes through `rungs memory import`.
#[utoipa::path(
    post, path = "/v1/memory/import", tag = "upkeep",
    request_body(content = String, content_type = "application/x-ndjson"),
    responses((status = OK, body = Imported))
)]
async fn import(visit: Visit, Text(lines): Text) -> Answer<Imported> {
    visit.work(move |gateway, caller| gateway.import_lines(caller, &lines)).await
}
