//! The form that a notification's link opens. The link is a person's door to its own ticket, and to nothing else.

use std::sync::Arc;

use anyhow::Result;
use askama::Template;
use axum::extract::{FromRequest, Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::{Form, Json};
use serde::Deserialize;

use crate::english::words::capitalize;
use crate::gateway::Gateway;
use crate::human::{Matter, State as TicketState, Ticket};
use crate::role::{Caller, Person, Role};
use crate::server::{App, Failure, Input};
use crate::sources::memory::{Confirmation, Record};
use crate::workflows::tickets::TicketReply;

#[derive(Default, Template)]
#[template(path = "reply.html")]
struct ReplyPage {
    ticket: Option<Ticket>,
    /// What the last press of a button did.
    news: Option<&'static str>,
    problem: Option<String>,
    /// Put back in the form after a failure.
    typed: Typed,
    /// When the ticket was last asked, and when its stored reply expires.
    asked: String,
    until: Option<String>,
    emergency_number: Option<String>,
    /// What a proposal would replace, and what it may disagree with.
    replaces: Vec<String>,
    conflicts: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Typed {
    text: String,
    proposal: Option<String>,
    once: bool,
    private: bool,
    public: bool,
    keep: bool,
    correct: bool,
    dismiss: bool,
    reopen: bool,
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
    let (link, sent) = (secret.clone(), typed.clone());
    match app.quick_work(move |gateway| act(gateway, person, &link, sent)).await {
        Ok(news) => render(&app, secret, StatusCode::OK, ReplyPage { news: Some(news), ..ReplyPage::default() }).await,
        Err(Failure { status, error }) => {
            render(&app, secret, status, ReplyPage { problem: Some(plain(&error)), typed, ..ReplyPage::default() })
                .await
        }
    }
}

fn act(gateway: &Gateway, person: Person, secret: &str, typed: Typed) -> Result<&'static str> {
    let Typed { text, proposal, once, private, public, keep, correct, dismiss, reopen } = typed;
    if reopen {
        return gateway.reopen_by_link(person, secret).map(|()| "It is back in the inbox.");
    }
    if dismiss {
        return gateway.dismiss_by_link(person, secret).map(|_| "Dismissed. Nothing was stored.");
    }
    let reply = TicketReply { text, once, private, public, keep, correct, proposal };
    Ok(gateway.reply_by_link(person, secret, &reply)?.in_words())
}

async fn render(app: &App, secret: String, status: StatusCode, page: ReplyPage) -> Result<Response, Failure> {
    let role = app.door.highest_role();
    let (status, page) = match app.quick_work(move |gateway| page.about(gateway, role, &secret)).await {
        Ok(page) => (status, page),
        Err(failure) => (failure.status, ReplyPage { problem: Some(plain(&failure.error)), ..ReplyPage::default() }),
    };
    Ok((status, Html(page.render().map_err(anyhow::Error::from)?)).into_response())
}

impl ReplyPage {
    fn about(mut self, gateway: &Gateway, role: Role, secret: &str) -> Result<Self> {
        let mut ticket = gateway.open_reply_link(role, secret)?;
        let in_words = |at| gateway.clock().local(at).strftime("%-d %B at %H:%M").to_string();
        self.until = ticket.stored.and_then(|stored| stored.expires).map(in_words);
        self.asked = in_words(ticket.last_asked);
        self.emergency_number = gateway.emergency_numbers().number.map(|number| number.to_string());
        // The link has been through a notifier, so it shows no private fact.
        ticket.reply.take_if(|_| ticket.stored.is_some_and(|stored| stored.private));
        if let Some(id) = ticket.proposal_id.as_ref().filter(|_| ticket.state == TicketState::Open) {
            let would = gateway.consequences(&Caller::new(role), id, &Confirmation::default()).unwrap_or_default();
            let shown =
                |fact: Record| if fact.private { "a private fact".into() } else { format!("“{}”", fact.text) };
            [self.replaces, self.conflicts] =
                [would.replaces, would.conflicts].map(|facts| facts.into_iter().map(shown).collect());
        }
        Ok(Self { ticket: Some(ticket), ..self })
    }
}

/// A refusal as a sentence, without the ticket's number or a command to type.
fn plain(refusal: &str) -> String {
    let refusal = refusal.split("; `").next().unwrap_or(refusal);
    let said = match refusal.strip_prefix("ticket ").and_then(|rest| rest.split_once(' ')) {
        Some((_, why)) => format!("This {why}"),
        None => capitalize(refusal),
    };
    format!("{said}.")
}

fn occasion(ticket: &Ticket) -> &'static str {
    match ticket.matter {
        Matter::Emergency => "Someone at home said",
        Matter::Dispute => "Someone says that an answer to this was wrong",
        Matter::Proposal => "Someone asked Rungs to remember",
        Matter::Requested | Matter::Household | Matter::Public => "Someone at home asked",
    }
}

fn reply_label(ticket: &Ticket) -> &'static str {
    if ticket.state == TicketState::Answered { "A better reply" } else { "Your reply" }
}

fn how_it_closed(ticket: &Ticket) -> Option<&'static str> {
    Some(match (ticket.state, ticket.stored) {
        (TicketState::Open, _) => return None,
        (TicketState::Answered, _) if ticket.proposal.is_some() => "This has been confirmed, and is remembered.",
        (TicketState::Answered, Some(stored)) if stored.private => {
            "The reply is stored as private, so it is not shown here."
        }
        (TicketState::Answered, Some(stored)) if stored.holds => "The reply is stored.",
        (TicketState::Answered, Some(_)) => "The reply was stored, and has since expired or been replaced.",
        (TicketState::Answered, None) => "The reply was passed on, and not stored.",
        (TicketState::Unanswered, _) => "Nobody knew, so this was closed.",
        (TicketState::Found, _) => "Rungs has found the answer in a source since.",
        (TicketState::Dismissed, _) => "This was dismissed.",
        (TicketState::Lapsed, _) => "Nobody replied in time, so this has closed.",
    })
}
