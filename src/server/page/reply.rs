//! The form that a notification's link opens. The link is a person's door to its own ticket, and to nothing else.

use std::sync::Arc;

use askama::Template;
use axum::extract::{FromRequest, Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::{Form, Json};
use serde::Deserialize;

use crate::human::{Matter, State as TicketState, Ticket};
use crate::role::{Caller, Person};
use crate::server::{App, Failure, Input};
use crate::workflows::tickets::TicketReply;

#[derive(Default, Template)]
#[template(path = "reply.html")]
struct ReplyPage {
    ticket: Option<Ticket>,
    /// Shown in place of the form, once there is nothing more to do.
    news: Option<&'static str>,
    problem: Option<String>,
    /// Put back in the form after a failure.
    typed: Typed,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Typed {
    text: String,
    once: bool,
    private: bool,
    public: bool,
    dismiss: bool,
}

pub async fn show(State(app): State<Arc<App>>, Path(secret): Path<String>) -> Result<Response, Failure> {
    render(&app, secret, StatusCode::OK, ReplyPage::default()).await
}

/// Takes the page's own form, or JSON from an automation, and answers in kind.
pub async fn submit(
    State(app): State<Arc<App>>,
    Path(secret): Path<String>,
    request: Request,
) -> Result<Response, Failure> {
    let person = Caller::new(app.door.highest_role()).person()?;
    let content_type = request.headers().get(CONTENT_TYPE).map(|value| value.as_bytes()).unwrap_or_default();
    if !content_type.starts_with(b"application/x-www-form-urlencoded") {
        let Input(reply) = Input::<TicketReply>::from_request(request, &()).await?;
        return Ok(
            Json(app.quick_work(move |gateway| gateway.reply_by_link(person, &secret, &reply)).await?).into_response()
        );
    }

    let form = Form::<Typed>::from_request(request, &()).await;
    let Form(typed) = form.map_err(|refused| Failure::new(refused.status(), refused.body_text()))?;
    match act(&app, person, secret.clone(), typed.clone()).await {
        Ok(news) => render(&app, secret, StatusCode::OK, ReplyPage { news: Some(news), ..ReplyPage::default() }).await,
        Err(Failure { status, error }) => {
            render(&app, secret, status, ReplyPage { problem: Some(error), typed, ..ReplyPage::default() }).await
        }
    }
}

async fn act(app: &App, person: Person, secret: String, typed: Typed) -> Result<&'static str, Failure> {
    let reply = TicketReply { text: typed.text, once: typed.once, private: typed.private, public: typed.public };
    let replied = app.quick_work(move |gateway| {
        if typed.dismiss {
            gateway.dismiss_by_link(person, &secret)
        } else {
            gateway.reply_by_link(person, &secret, &reply)
        }
    });
    Ok(replied.await?.in_words())
}

async fn render(app: &App, secret: String, mut status: StatusCode, mut page: ReplyPage) -> Result<Response, Failure> {
    let role = app.door.highest_role();
    match app.quick_work(move |gateway| gateway.open_reply_link(role, &secret)).await {
        Ok(ticket) => {
            page.news = page.news.or(how_it_closed(ticket.state));
            page.ticket = Some(ticket);
        }
        Err(failure) => (status, page.problem) = (failure.status, Some(failure.error)),
    }
    Ok((status, Html(page.render().map_err(anyhow::Error::from)?)).into_response())
}

fn occasion(ticket: &Ticket) -> &'static str {
    match ticket.matter {
        Matter::Emergency => "Someone at home may be in danger. They said",
        Matter::Dispute => "Someone says that an answer to this was wrong",
        Matter::Proposal => "Someone asked Rungs to remember",
        Matter::Requested | Matter::Household | Matter::Public => "Someone at home asked",
    }
}

fn how_it_closed(state: TicketState) -> Option<&'static str> {
    Some(match state {
        TicketState::Open => return None,
        TicketState::Answered | TicketState::Unanswered => "Someone has replied to this already.",
        TicketState::Found => "Rungs has found the answer in a source since.",
        TicketState::Dismissed => "This was dismissed.",
        TicketState::Lapsed => "Nobody replied in time, so this has closed.",
    })
}
