//! `rungs serve`, through its own doors. Every service that it is pointed at runs on loopback.

mod admission;
mod api;
#[path = "../common/mod.rs"]
mod common;
mod connections;
mod doors;
mod library;
#[path = "../web/mock.rs"]
mod mock;
mod page;
mod released;
mod running;
mod soak;

use axum::response::IntoResponse;
use serde_json::Value;

use crate::common::Home;
use crate::mock::Mock;
use crate::running::Running;

/// The sample archive answers this with Alessandro Volta.
const VOLTA: &str = "who invented the electric battery";

/// Starts a server that a busy machine cannot make miss its deadline.
fn serve(settings: &str, flags: &[&str]) -> Running {
    Running::start(Home::with_settings(&format!("[ask]\ndeadline_seconds = 300\n{settings}")), flags)
}

fn webhook() -> Mock {
    Mock::start(|_| ().into_response())
}

fn notify(hook: &Mock) -> String {
    format!("[[notify]]\nkind = 'webhook'\nurl = '{}/hook'\n", hook.url)
}

fn notifications(hook: &Mock) -> Vec<Value> {
    hook.seen("/hook").iter().map(|seen| serde_json::from_str(&seen.body).unwrap()).collect()
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}
