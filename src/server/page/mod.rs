//! The web page, embedded in the binary.

mod reply;

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use axum::routing::get;

use super::App;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = embed![
    "adding.js",
    "api.js",
    "app.js",
    "archives.js",
    "ask.css",
    "ask.js",
    "backup.js",
    "base.css",
    "conversation.js",
    "devices.js",
    "documents.js",
    "dom.js",
    "fact.js",
    "facts.js",
    "format.js",
    "guide.js",
    "health.js",
    "household.css",
    "icon.svg",
    "inbox.js",
    "ladder.js",
    "live.js",
    "proposals.js",
    "reader.js",
    "records.js",
    "reply.js",
    "session.js",
    "setup.js",
    "sleep.js",
    "sources.js",
    "ticket.js",
    "timeline.js",
    "trends.js",
    "wording.js",
];

/// None of these holds anything of the household's without a secret, so none needs a token.
pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(Html(include_str!("index.html"))))
        .route("/assets/{name}", get(asset))
        .route("/reply/{secret}", get(reply::show).post(reply::submit))
}

async fn asset(Path(wanted): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let (name, text) = ASSETS.iter().find(|(name, _)| *name == wanted).ok_or(StatusCode::NOT_FOUND)?;
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, content_type)], *text))
}
