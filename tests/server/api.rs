//! The JSON API, used as its description says.

use std::io::Cursor;

use reqwest::Method;
use reqwest::blocking::Body;
use serde_json::{Value, json};

use crate::running::{eventually, send};
use crate::{VOLTA, serve, text};

#[test]
fn it_asks_streams_verifies_and_stops_cleanly() {
    let mut server = serve("", &[]);
    let agent = server.visitor(None);
    let reply = agent.ask(VOLTA);
    assert!(text(&reply["answer"]).contains("Volta"), "{reply}");
    assert_eq!((&reply["status"], &reply["rung"], &reply["ticket"]), (&json!("answered"), &json!(3), &Value::Null));

    let streamed = agent.post("/v1/ask/stream", json!({"question": VOLTA})).ok();
    let events: Vec<Value> = text(&streamed).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(events[0], json!({"event": "reached", "rung": 2}));
    let last = events.last().unwrap();
    assert_eq!(last["reply"]["citations"], reply["citations"]);
    assert_eq!(last["cited"][0]["quote"][1], reply["answer"]);
    assert!(last["cited"][0]["source"]["blocks"].to_string().contains("Volta"));

    let claim = json!({"text": "The kettle is blue.", "evidence": "The kettle is blue, and the teapot is red."});
    assert_eq!(agent.post("/v1/verify", claim).ok()["verdict"], "supported");

    server.person().post("/v1/wrong", json!({"question": VOLTA})).ok();
    assert_ne!(agent.ask(VOLTA)["answer"], reply["answer"]);

    assert!(server.terminate().success());
    assert!(!server.log().contains("cut off"));
}

#[test]
fn an_assistant_lives_in_memory_and_a_person_keeps_house() {
    let server = serve("", &[]);
    let (agent, person) = (server.visitor(None), server.person());
    let write = |path: &str, body| agent.post(&format!("/v1/memory/{path}"), body).ok();
    let read = |path: &str| agent.get(&format!("/v1/memory/{path}")).ok().to_string();

    write("log", json!({"text": "I promise to mend the gate on Sunday.", "side": "person", "conversation": "one"}));
    write("journal", json!({"action": "ordered hinges", "outcome": "they arrive on Friday"}));
    let note = write("notes", json!({"text": "The gate squeaks in the wind."}));
    write(&format!("records/{}/used", text(&note["id"])), json!({}));
    write("self", json!({"text": "I tend to be wordy."}));
    write("lessons", json!({"when": "asked about the gate", "avoid": "guessing its colour"}));
    write("working", json!({"text": "Buy oil for the gate."}));
    write("letter", json!({"happened": "We talked about the gate."}));
    let period = "log?from=2000-01-01T00:00:00Z&to=2999-01-01T00:00:00Z";
    let expected = [(period, "Sunday"), ("timeline", "hinges"), ("self", "wordy"), ("lessons", "colour")];
    for (path, word) in expected.into_iter().chain([("working", "oil"), ("recall?query=gate", "squeaks")]) {
        assert!(read(path).contains(word), "{path}");
    }
    assert!(text(&write("wake", json!({}))["text"]).contains("We talked about the gate"));
    assert!(text(&write("context", json!({"message": "what about the gate?"}))["text"]).contains("oil"));

    let proposal = write("proposals", json!({"text": "The gate key is in the shed."}));
    let fact = person.post(&format!("/v1/memory/proposals/{}/confirm", text(&proposal["id"])), json!({})).ok();
    assert_eq!(agent.ask("where is the gate key")["rung"], 2);
    write("sleep", json!({}));
    assert!(read("sleep").contains("mend the gate"));

    let export = person.request(Method::GET, "/v1/memory/export").send().unwrap().text().unwrap();
    let mut elsewhere = serve("", &[]);
    send(elsewhere.person().request(Method::POST, "/v1/memory/import").body(export)).ok();
    assert_eq!(elsewhere.visitor(None).get("/v1/memory/facts").ok()[0]["id"], fact["id"]);

    person.delete(&format!("/v1/memory/records/{}", text(&fact["id"]))).ok();
    assert!(!read("recall?query=gate+key").contains("in the shed"));
    assert!(elsewhere.terminate().success());
}

#[test]
fn the_server_sleeps_by_itself() {
    let mut server = serve("", &[]);
    assert!(server.terminate().success());
    assert_eq!(server.home.run(&["memory", "log", "I promise to mend the gate on Sunday."]).code, 0);
    let server = server.restart(&[]);
    let report = eventually("a sleep", || server.visitor(None).get("/v1/memory/sleep").ok().get(0).cloned());
    assert_eq!(report["seen"], 1);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = serve("", &[]);
    let agent = server.visitor(None);
    let post = |path, body: Body| send(agent.request(Method::POST, path).body(body));
    let long_question = json!({"question": "x".repeat(2_001)}).to_string();
    let just_too_large = vec![b' '; (1 << 20) + 1];
    let refusals = [
        (post("/v1/ask", "".into()), 400, "question"),
        (post("/v1/ask", "{\"question\": 7".into()), 400, "JSON"),
        (post("/v1/ask", "{\"question\": \"  ?\"}".into()), 400, "empty"),
        (post("/v1/ask", long_question.clone().into()), 413, "2000"),
        (post("/v1/ask/stream", long_question.into()), 413, "2000"),
        (post("/v1/ask", just_too_large.clone().into()), 413, "1 MiB"),
        (post("/v1/ask", Body::new(Cursor::new(just_too_large))), 413, "1 MiB"),
        (agent.get("/v1/memory/facts?limit=many"), 400, "limit"),
        (agent.get("/v1/library/picture?archive=none&path=none"), 404, "archive"),
        (agent.get("/v1/tickets/999"), 404, "999"),
        (agent.get("/v1/ask"), 405, "method"),
        (agent.get("/v2/ask"), 404, "openapi.json"),
    ];
    for (answered, status, cause) in refusals {
        assert_eq!(answered.status, status, "{}", answered.body);
        assert!(text(&answered.body["error"]).contains(cause), "{} should mention {cause}", answered.body);
    }
    assert_eq!(post("/v1/ask", "\u{feff}{\"question\": \"2 + 2\"}\r\n".into()).ok()["answer"], "4");

    let taken = server.home.run(&["serve", "--listen", server.url.trim_start_matches("http://")]);
    assert!(taken.code == 2 && taken.stderr.contains("--listen"), "{}", taken.stderr);
}

#[test]
fn every_schema_that_the_description_names_is_in_it() {
    let description = serve("", &[]).visitor(None).get("/openapi.json").ok();
    let whole = description.to_string();
    let named: Vec<_> =
        whole.split("#/components/schemas/").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(named.contains(&"Reply"));
    let schemas = &description["components"]["schemas"];
    for name in named {
        assert!(schemas[name].is_object(), "{name}");
    }
    // Two types of one name would silently share a schema.
    assert_eq!(schemas["Status"]["enum"], json!(["answered", "escalated", "unknown"]));
    assert!(schemas["Step"]["properties"]["rung"].is_object());
}

#[test]
fn a_person_pastes_edits_restores_settles_and_marks() {
    let server = serve("", &[]);
    let (agent, person) = (server.visitor(None), server.person());
    let listed = person
        .post("/v1/memory/list", json!({"text": "Notes\n- The gate code is 4471.\n- The gate code is 9023."}))
        .ok();
    assert_eq!([0, 1, 2].map(|line| text(&listed[line]["status"])), ["skipped", "stored", "replaced"]);
    let [old, new] = [1, 2].map(|line| format!("/v1/memory/facts/{}", text(&listed[line]["id"])));

    person.post(&format!("{old}/restore"), json!({})).ok();
    assert_eq!(agent.get("/v1/memory/conflicts").ok()[0]["older"]["id"], listed[1]["id"]);
    person.post(&format!("{new}/settle"), json!({})).ok();
    assert_eq!(agent.get("/v1/memory/past-facts").ok()[0]["id"], listed[1]["id"]);

    let reply = agent.ask("what is the gate code");
    let mark = person.post("/v1/wrong", json!({"answer_id": reply["answer_id"]})).ok();
    assert_eq!(person.get("/v1/wrong").ok(), json!([mark]));
    person.delete(&format!("/v1/wrong/{}", text(&mark["id"]))).ok();
    assert_eq!(agent.ask("what is the gate code")["answer"], reply["answer"]);

    send(person.request(Method::PATCH, &new).json(&json!({"private": true}))).ok();
    assert_eq!(agent.get("/v1/memory/timeline").ok(), json!([]));
}

#[test]
fn the_journal_says_what_the_assistant_did_and_never_what_somebody_in_a_chat_did() {
    let server = serve("[voice]\ndeadline_seconds = 300", &[]);
    let agent = server.visitor(None);
    agent.post("/v1/memory/journal", json!({"action": "I took my pills", "outcome": "done"})).ok();
    let chat = json!({"model": "rungs", "messages": [{"role": "user", "content": "did I take my pills"}]});

    let said = agent.post("/v1/chat/completions", chat).ok()["choices"][0]["message"]["content"].take();

    assert!(text(&said).starts_with("I don't know") && !text(&said).contains("took"), "{said}");
    assert_eq!(agent.ask("did I take my pills")["rung"], 2);
}
