//! MCP.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use axum::response::IntoResponse;
use reqwest::Method;
use serde_json::{Value, json};

use crate::common::Home;
use crate::mock::Mock;
use crate::patient_server;
use crate::running::{Visitor, send};

fn request(client: &Visitor<'_>, method: &str, params: Value) -> Value {
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let request = client.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
    send(request.header("mcp-protocol-version", "2025-11-25").json(&body)).ok()
}

pub fn names(client: &Visitor<'_>) -> Vec<String> {
    let listed = request(client, "tools/list", json!({}));
    listed["result"]["tools"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_tool_works_with_an_agents_rights_even_for_a_persons_token() {
    let server = patient_server("", &[]);
    let secret = server.home.json(&["remember", "--private", "Our alarm code is 4711."]);
    let person = server.person();
    let (mut called, mut results) = (Vec::new(), String::new());
    let attempt = |name: &str, arguments| request(&person, "tools/call", json!({"name": name, "arguments": arguments}));
    let mut call = |name: &str, arguments: Value| {
        let reply = attempt(name, arguments);
        assert_eq!(reply["result"]["isError"], false, "{name}: {reply}");
        called.push(name.to_owned());
        results += &reply["result"]["content"].to_string();
        reply["result"]["structuredContent"].clone()
    };

    let claim = "Our tent is in the attic.";
    call("log", json!({"text": claim, "side": "person", "speaker": "Mara", "conversation": "c"}));
    call("journal", json!({"action": "Looked for the tent", "outcome": claim}));
    let note = call("note", json!({"text": claim, "sure": true}));
    call("self", json!({"text": claim}));
    call("working", json!({"text": claim}));
    call("lesson", json!({"when": "someone asks for the tent", "avoid": "guessing"}));
    call("letter", json!({"happened": claim}));
    assert_eq!(call("propose", json!({"text": claim}))["status"], "pending");
    call("used", json!({"id": note["id"]}));
    call("sleep", json!({}));

    assert!(call("wake", json!({}))["text"].as_str().unwrap().contains(claim));
    assert!(
        call("context", json!({"message": "tent and alarm code"}))["text"].as_str().unwrap().contains("unverified")
    );
    assert_eq!(call("working", json!({}))["items"][0]["text"], claim);
    assert_eq!(call("lessons", json!({}))["lessons"][0]["mined"], false);
    assert_eq!(call("history", json!({"id": note["id"]}))["record"]["evidence"], false);
    assert!(call("recall", json!({"query": "tent"}))["results"][0]["standing"].is_string());
    call("recall", json!({"query": "alarm code"}));
    call("stats", json!({}));
    assert_eq!(call("conflicts", json!({}))["conflicts"], json!([]));

    assert_eq!(call("verify", json!({"text": claim}))["verdict"], "unknown");
    let unknown = call("ask", json!({"question": "where is our tent"}));
    assert_eq!(call("ticket", json!({"ticket": unknown["ticket"]}))["state"], "open");
    assert_eq!(call("ask", json!({"question": "what is our alarm code", "escalate": false}))["status"], "unknown");
    assert!(!results.contains("is 4711"));

    called.sort();
    called.dedup();
    assert_eq!(called, names(&person));
    assert!(attempt("remember", json!({"text": claim}))["error"].is_object());
    for (name, arguments, named) in [
        ("history", json!({"id": secret["id"]}), "no memory has the id"),
        ("note", json!({"text": claim, "importance": 10}), "importance"),
        ("log", json!({"text": claim, "role": "person"}), "role"),
        ("ask", json!({}), "question"),
    ] {
        let refused = &attempt(name, arguments)["result"];
        assert!(refused["isError"] == true && refused["content"].to_string().contains(named), "{refused}");
    }
}

#[test]
fn with_no_server_a_question_over_standard_input_still_reaches_a_person() {
    let phone = Mock::start(|_| ().into_response());
    let home = Home::with_settings(&format!(
        "ask.deadline_seconds = 300\n[[notify]]\nkind = 'webhook'\nurl = '{}/hook'",
        phone.url
    ));
    let mut child = home.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let client =
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "c", "version": "1"}});
    let ask = json!({"name": "ask", "arguments": {"question": "where is our tent"}});
    for message in [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": ask}),
    ] {
        writeln!(child.stdin.as_mut().unwrap(), "{message}").unwrap();
    }
    let reply = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(reply.contains("escalated"), "{reply}");
    assert!(child.wait().unwrap().success());
    assert_eq!(phone.seen("/hook").len(), 1);
}
