//! The questions that wait for a person.

use anyhow::Result;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Answer, PersonVisit, Routes, Visit};
use crate::gateway::Gateway;
use crate::gateway::tickets::TicketStatus;
use crate::human::Ticket;
use crate::role::Caller;
use crate::server::Input;
use crate::workflows::tickets::{Replied, TicketReply};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(inbox))
        .routes(routes!(closed_tickets))
        .routes(routes!(ticket_status))
        .routes(routes!(reply))
        .routes(routes!(dismiss))
        .routes(routes!(dismiss_many))
        .routes(routes!(reopen))
        .routes(routes!(seen))
}

/// List the open tickets
///
/// For a person only.
#[utoipa::path(get, path = "/v1/tickets", tag = "tickets", responses((status = OK, body = Vec<Ticket>)))]
async fn inbox(visit: Visit) -> Answer<Vec<Ticket>> {
    visit.quick_work(Gateway::inbox).await
}

/// List the tickets that closed last
///
/// For a person only.
#[utoipa::path(get, path = "/v1/tickets/closed", tag = "tickets", responses((status = OK, body = Vec<Ticket>)))]
async fn closed_tickets(visit: Visit) -> Answer<Vec<Ticket>> {
    visit.quick_work(Gateway::closed_tickets).await
}

/// See whether a ticket has been answered
///
/// A private reply is left out.
#[utoipa::path(get, path = "/v1/tickets/{id}", tag = "tickets", responses((status = OK, body = TicketStatus)))]
async fn ticket_status(visit: Visit, Path(id): Path<String>) -> Answer<TicketStatus> {
    visit.quick_work(move |gateway, _| gateway.ticket_status(&id)).await
}

/// Answer a ticket
///
/// For a person only. The reply becomes a fact.
#[utoipa::path(
    post, path = "/v1/tickets/{id}/reply", tag = "tickets", request_body = TicketReply,
    responses((status = OK, body = Replied))
)]
async fn reply(visit: Visit, Path(id): Path<String>, Input(reply): Input<TicketReply>) -> Answer<Replied> {
    visit.quick_work(move |gateway, caller| gateway.reply(caller, &id, &reply)).await
}

/// Close a ticket without an answer
///
/// For a person only.
#[utoipa::path(post, path = "/v1/tickets/{id}/dismiss", tag = "tickets", responses((status = OK, body = Replied)))]
async fn dismiss(visit: Visit, Path(id): Path<String>) -> Answer<Replied> {
    visit.quick_work(move |gateway, caller| gateway.dismiss(caller, &id)).await
}

#[derive(Deserialize, Serialize, ToSchema)]
struct Several {
    /// Their ids. In a reply, those for which it was done.
    tickets: Vec<String>,
}

impl Several {
    /// One that somebody else has dealt with meanwhile stops no other. It fails only if all do.
    async fn each(mut self, visit: PersonVisit, job: fn(&Gateway, &Caller, &str) -> Result<()>) -> Answer<Self> {
        let all = move |gateway: &Gateway, caller: &Caller| {
            let mut failure = None;
            self.tickets.retain(|id| job(gateway, caller, id).map_err(|error| failure = Some(error)).is_ok());
            match failure {
                Some(error) if self.tickets.is_empty() => Err(error),
                _ => Ok(self),
            }
        };
        visit.visit.quick_work(all).await
    }
}

/// Close several tickets without an answer
///
/// For a person only.
#[utoipa::path(post, path = "/v1/tickets/dismiss", tag = "tickets", request_body = Several, responses((status = OK, body = Several)))]
async fn dismiss_many(visit: PersonVisit, Input(several): Input<Several>) -> Answer<Several> {
    several.each(visit, |gateway, caller, id| gateway.dismiss(caller, id).map(drop)).await
}

/// Put dismissed tickets back in the inbox
///
/// For a person only. Nobody is notified again.
#[utoipa::path(post, path = "/v1/tickets/reopen", tag = "tickets", request_body = Several, responses((status = OK, body = Several)))]
async fn reopen(visit: PersonVisit, Input(several): Input<Several>) -> Answer<Several> {
    several.each(visit, Gateway::reopen).await
}

/// Stop the reminders of tickets that a person has seen
///
/// For a person only.
#[utoipa::path(post, path = "/v1/tickets/seen", tag = "tickets", request_body = Several, responses((status = OK, body = Several)))]
async fn seen(visit: PersonVisit, Input(several): Input<Several>) -> Answer<Several> {
    several.each(visit, Gateway::mark_seen).await
}
