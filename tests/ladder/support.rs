//! Many questions in one process, a small web on loopback, and ways to read a reply.

use axum::response::IntoResponse;
use serde_json::Value;

use crate::common::Home;
use crate::mock::{Mock, page};

/// Answered by the sample archive.
pub const INVENTOR: &str = "who invented the electric battery";
/// Covered by no archive.
pub const UNCOVERED: &str = "who designed the Harwick footbridge";

pub fn ask_all<const N: usize>(home: &Home, flags: &[&str], questions: [&str; N]) -> [Value; N] {
    batch(home, &[&["ask"], flags].concat(), questions.map(str::to_owned))
}

pub fn remember_all<const N: usize>(home: &Home, flags: &[&str], facts: [&str; N]) -> [Value; N] {
    batch(home, &[&["remember"], flags].concat(), facts.map(str::to_owned))
}

pub fn verify_all<const N: usize>(home: &Home, flags: &[&str], claims: [Value; N]) -> [Value; N] {
    batch(home, &[&["verify"], flags].concat(), claims.map(|claim| claim.to_string()))
}

fn batch<const N: usize>(home: &Home, command: &[&str], items: [String; N]) -> [Value; N] {
    home.pipe(&[command, &["--batch", "-"]].concat(), items.join("\n")).json_lines().try_into().unwrap()
}

/// A SearXNG whose one result is always this page. It also takes a webhook's posts, at `/hook`.
pub fn web_saying(title: &'static str, text: &'static str) -> Mock {
    Mock::start(move |seen| match seen.path.as_str() {
        "/search" => seen.results(&["/page"], ""),
        "/page" => page(title, text),
        _ => ().into_response(),
    })
}

/// A home with a deadline that a busy machine does not miss.
pub fn patient(settings: &str) -> Home {
    Home::with_settings(&format!("ask.deadline_seconds = 600\n{settings}"))
}

pub fn home_with(web: &Mock) -> Home {
    let url = &web.url;
    patient(&format!(
        "[web]\nurl = '{url}'\nallow_private_pages = true\nsearch_timeout_seconds = 60\npage_timeout_seconds = 60\n\
         trusted_sites = ['127.0.0.1']\n[[notify]]\nkind = 'webhook'\nurl = '{url}/hook'\n"
    ))
}

/// What a rung's step in the trail says, or "absent".
pub fn outcome(reply: &Value, rung: u8) -> &str {
    let step = reply["trail"].as_array().unwrap().iter().find(|step| step["rung"] == rung);
    step.map_or("absent", |step| text(&step["outcome"]))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn assert_answers(reply: &Value, rung: u8, words: &str) {
    assert!(reply["status"] == "answered" && reply["rung"] == rung, "{reply:#}");
    assert!(text(&reply["answer"]).contains(words), "{reply:#}");
}

#[track_caller]
pub fn assert_no_answer(reply: &Value) {
    assert!(reply["status"] == "unknown" || reply["status"] == "escalated", "{reply:#}");
    assert!(reply["answer"].is_null() && reply["citations"] == Value::Array(Vec::new()), "{reply:#}");
}
