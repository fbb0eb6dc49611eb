//! The emergency numbers and the notifiers. Each route gives how the set-up then stands.

use axum::Json;
use axum::extract::Path;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Answer, PersonVisit, Routes};
use crate::gateway::Gateway;
use crate::gateway::setup::{EmergencyNumbers, NewNotifier, Setup};
use crate::server::Input;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(setup))
        .routes(routes!(set_emergency_numbers))
        .routes(routes!(add_notifier))
        .routes(routes!(remove_notifier))
        .routes(routes!(send_test))
}

#[derive(Serialize, ToSchema)]
struct ServerSetup {
    #[serde(flatten)]
    setup: Setup,
    /// Null if Wyoming is not served.
    wyoming_port: Option<u16>,
}

/// See what is set up, and what is missing
///
/// For a person only.
#[utoipa::path(get, path = "/v1/setup", tag = "setup", responses((status = OK, body = ServerSetup)))]
async fn setup(visit: PersonVisit) -> Answer<ServerSetup> {
    let wyoming_port = visit.visit.app.wyoming_port;
    let Json(setup) = visit.quick_work(Gateway::setup).await?;
    Ok(Json(ServerSetup { setup, wyoming_port }))
}

/// Set whom to call in an emergency
///
/// For a person only.
#[utoipa::path(
    put, path = "/v1/setup/emergency", tag = "setup", request_body = EmergencyNumbers,
    responses((status = OK, body = Setup))
)]
async fn set_emergency_numbers(visit: PersonVisit, Input(numbers): Input<EmergencyNumbers>) -> Answer<Setup> {
    visit.quick_work(move |gateway, person| gateway.set_emergency_numbers(person, &numbers)).await
}

/// Add a notifier
///
/// For a person only.
#[utoipa::path(
    post, path = "/v1/setup/notifiers", tag = "setup", request_body = NewNotifier,
    responses((status = OK, body = Setup))
)]
async fn add_notifier(visit: PersonVisit, Input(new): Input<NewNotifier>) -> Answer<Setup> {
    visit.quick_work(move |gateway, person| gateway.add_notifier(person, &new)).await
}

/// Remove a notifier
///
/// For a person only.
#[utoipa::path(delete, path = "/v1/setup/notifiers/{id}", tag = "setup", responses((status = OK, body = Setup)))]
async fn remove_notifier(visit: PersonVisit, Path(id): Path<String>) -> Answer<Setup> {
    visit.quick_work(move |gateway, person| gateway.remove_notifier(person, &id)).await
}

/// Send a test to each notifier
///
/// For a person only. Each one's `last_error` says how it went.
#[utoipa::path(post, path = "/v1/setup/test", tag = "setup", responses((status = OK, body = Setup)))]
async fn send_test(visit: PersonVisit) -> Answer<Setup> {
    visit.work(Gateway::send_test_notification).await
}
