//! Reading a request. What is wrong with it is refused in the same form as everything else.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Query, Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use serde::de::DeserializeOwned;

use super::{App, Failure, LARGEST_BODY, LARGEST_UPLOAD, UPLOADS};
use crate::role::Caller;

const TIME_FOR_AN_UPLOAD: Duration = Duration::from_secs(15 * 60);

/// Takes in the whole body before any handler sees it, so that no route can be without limits of size and time.
pub async fn receive(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response, Failure> {
    let is_person = request.extensions().get::<Caller>().is_some_and(|caller| caller.role.is_person());
    let usual_time = app.gateway.settings().server.client_timeout();
    let (limit, time) = if is_person && UPLOADS.contains(&request.uri().path()) {
        (LARGEST_UPLOAD, usual_time.max(TIME_FOR_AN_UPLOAD))
    } else {
        (LARGEST_BODY, usual_time)
    };
    if request.body().size_hint().lower() > limit as u64 {
        return Err(Failure::too_large(limit));
    }
    let (head, body) = request.into_parts();
    let mut arriving = Request::from_parts(head.clone(), body);
    DefaultBodyLimit::max(limit).apply(&mut arriving);
    let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time");
    let body = tokio::time::timeout(time, read(arriving, limit)).await.map_err(late)??;
    Ok(next.run(Request::from_parts(head, body.into())).await)
}

async fn read(request: Request, limit: usize) -> Result<Bytes, Failure> {
    Bytes::from_request(request, &()).await.map_err(|refused| match refused.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Failure::too_large(limit),
        status => Failure::new(status, refused.body_text()),
    })
}

/// A body as text.
pub struct Text(pub String);

impl<S: Send + Sync> FromRequest<S> for Text {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let body = read(request, LARGEST_UPLOAD).await?;
        Ok(Self(encoding_rs::UTF_8.decode(&body).0.into_owned()))
    }
}

/// A JSON body, whatever its `Content-Type` says. Another site's form cannot abuse that: its `Origin` is refused first.
pub struct Input<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Input<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let Text(text) = Text::from_request(request, state).await?;
        let text = if text.trim().is_empty() { "{}" } else { &text };
        serde_json::from_str(text).map(Self).map_err(|error| {
            let advice = format!("the body is not the JSON that this route takes ({error}); see /openapi.json");
            Failure::new(StatusCode::BAD_REQUEST, advice)
        })
    }
}

/// A query string.
pub struct Parameters<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Parameters<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|Query(read)| Self(read)).map_err(|refused| Failure::new(refused.status(), refused.body_text()))
    }
}
