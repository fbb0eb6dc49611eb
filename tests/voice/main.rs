//! Wyoming, the chat APIs and MCP, through the real server.

mod chat;
#[path = "../common/mod.rs"]
mod common;
mod conversation;
#[path = "../web/mock.rs"]
mod mock;
#[cfg(feature = "full-tests")]
mod outside;
#[path = "../server/running.rs"]
mod running;
mod satellite;
#[path = "../gate/site.rs"]
mod site;
mod tools;
mod wyoming;

use self::common::Home;
use self::running::Running;

/// A server with Wyoming, and a deadline that a busy machine cannot miss. `settings` may go on under `[voice]`.
fn patient_server(settings: &str, flags: &[&str]) -> Running {
    let home = Home::with_settings(&format!("ask.deadline_seconds = 300\n[voice]\ndeadline_seconds = 300\n{settings}"));
    Running::start(home, &[&["--wyoming", "127.0.0.1:0"], flags].concat())
}
