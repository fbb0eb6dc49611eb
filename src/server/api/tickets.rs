//! The questions that wait for a person.

use axum::extract::Path;
use utoipa_axum::routes;

use super::{Answer, Routes, Visit};
use crate::gateway::Gateway;
use crate::gateway::tickets::TicketStatus;
use crate::human::Ticket;
use crate::server::Input;
use crate::workflows::tickets::{Replied, TicketReply};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(inbox))
        .routes(routes!(closed_tickets))
        .routes(routes!(ticket_status))
        .routes(routes!(reply))
        .routes(routes!(dismiss))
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
