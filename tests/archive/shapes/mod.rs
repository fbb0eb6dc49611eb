//! Each kind of archive that households download, written here in the shape that its scraper gives it.

mod indexing;
mod places;
mod sites;
mod writer;

use std::sync::Arc;

use rungs::internals::evidence::Document;
use serde_json::Value;

use crate::common::Home;
use crate::rung;

fn found(home: &Home, question: &str) -> Vec<Arc<Document>> {
    rung::search(&rung::library(home.path().join("archives")).unwrap(), question).unwrap()
}

fn titles(home: &Home, question: &str) -> Vec<String> {
    found(home, question).iter().map(|page| page.source.title.clone()).collect()
}

/// The replies of the whole product, which loads its models once for them all.
fn ask<const N: usize>(home: &Home, questions: [&str; N]) -> [Value; N] {
    let file = home.write("questions.txt", questions.join("\n"));
    home.run(&["ask", "--no-escalate", "--batch", file.to_str().unwrap()]).json_lines().try_into().unwrap()
}

#[track_caller]
fn assert_answers(reply: &Value, words: &str) {
    assert!(reply["answer"].as_str().is_some_and(|answer| answer.contains(words)), "{reply:#}");
}

fn readable(home: &Home) -> f64 {
    home.json(&["library", "list"])["archives"][0]["readable"].as_f64().unwrap()
}

fn article(title: &str, text: &str) -> writer::Entry {
    let body = format!(r#"<h1 id="firstHeading">{title}</h1><div id="mw-content-text">{text}</div>"#);
    writer::Entry::page(&title.replace(' ', "_"), title, &body)
}
