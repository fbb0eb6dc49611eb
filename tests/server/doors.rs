//! The door gives the role, never a field in the request.

use reqwest::Method;
use serde_json::{Value, json};

use crate::running::{Running, Visitor, eventually, send};
use crate::{notifications, notify, serve, text, webhook};

/// Each operation in the server's own description, with whether it is for a person only.
fn operations(server: &Running) -> Vec<(Method, String, bool)> {
    let description = server.visitor(None).get("/openapi.json").ok();
    let mut found = Vec::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let for_a_person = operation["description"].as_str().is_some_and(|text| text.contains("For a person only"));
            found.push((method.to_uppercase().parse().unwrap(), path.clone(), for_a_person));
        }
    }
    found
}

#[test]
fn an_agent_cannot_act_as_a_person_whatever_it_claims() {
    let server = serve("", &[]);
    let person = server.holder(&["--speaker", "Mara"]);
    let fact = person.post("/v1/memory/facts", json!({"text": "The safe code is 4711.", "private": true})).ok();
    person.post("/v1/memory/facts", json!({"text": "I am allergic to peanuts."})).ok();
    let ticket = server.visitor(None).ask("where is the fuse box")["ticket"].clone();
    let proposal = server.visitor(None).post("/v1/memory/proposals", json!({"text": "The shed key is red."})).ok();
    let id_for = |path: &str| match path {
        _ if path.contains("tickets") => text(&ticket),
        _ if path.contains("proposals") => text(&proposal["id"]),
        _ => text(&fact["id"]),
    };
    let body_for = |path: &str| match path {
        _ if ["/facts", "/list", "/reply"].iter().any(|end| path.ends_with(end)) => {
            json!({"text": "The fuse box is in the attic."})
        }
        _ => json!({}),
    };

    let guarded: Vec<_> = operations(&server).into_iter().filter(|(.., for_a_person)| *for_a_person).collect();
    assert!(guarded.len() >= 13, "{guarded:?}");
    for agent in [server.visitor(None), server.visitor(Some("any-api-key")), server.holder(&["--role", "agent"])] {
        for (method, path, _) in &guarded {
            let request = agent.request(method.clone(), &format!("{}?role=person", path.replace("{id}", id_for(path))));
            let answered = send(request.header("X-Role", "person").json(&body_for(path)));
            assert_eq!(answered.status, 403, "{method} {path}: {}", answered.body);
        }
        let claiming = |question| json!({"question": question, "role": "person", "speaker": "Mara", "escalate": false});
        let seen = [
            agent.post("/v1/ask", claiming("what is the safe code")),
            agent.post("/v1/ask/stream", claiming("what is the safe code")),
            agent.post("/v1/memory/context", json!({"message": "safe code"})),
            agent.get("/v1/memory/recall?query=safe+code"),
            agent.get("/v1/memory/facts"),
            agent.get("/v1/memory/timeline"),
        ];
        assert!(seen.map(|answered| answered.ok().to_string()).iter().all(|body| !body.contains("is 4711")));
        assert_eq!(agent.get(&format!("/v1/memory/records/{}", text(&fact["id"]))).status, 404);
        assert_eq!(agent.post("/v1/ask", claiming("what am I allergic to")).ok()["answer"], Value::Null);
    }

    let turn = json!({"text": "The fuse box is in the attic.", "side": "person", "speaker": "Mara"});
    server.visitor(None).post("/v1/memory/log", turn).ok();
    assert_eq!(person.ask("where is the fuse box")["ticket"], ticket);
    assert_eq!(person.get("/v1/memory/facts").ok().as_array().unwrap().len(), 2);
    assert!(text(&person.ask("what is the safe code")["answer"]).contains("4711"));
    assert!(text(&person.ask("what am I allergic to")["answer"]).contains("peanuts"));
}

#[test]
fn off_loopback_every_operation_needs_a_token_which_never_reaches_the_log() {
    let server = serve("", &["--listen", "0.0.0.0:0"]);
    let paths = operations(&server).into_iter().map(|(method, path, _)| (method, path.replace("{id}", "1")));
    let others = [(Method::POST, "/api/chat"), (Method::POST, "/v1/chat/completions"), (Method::POST, "/mcp")];
    for (method, path) in paths.chain(others.map(|(method, path)| (method, path.to_owned()))) {
        assert_eq!(send(server.visitor(None).request(method, &path)).status, 401, "{path}");
    }
    for open in ["/", "/healthz", "/assets/app.js"] {
        assert_eq!(server.visitor(None).get(open).status, 200);
    }

    let made = server.home.json(&["token", "create", "phone"]);
    let (secret, phone) = (text(&made["token"]), server.visitor(made["token"].as_str()));
    assert!(text(&made["link"]).ends_with(&format!("/#token={secret}")));
    assert_eq!(phone.get("/v1/status").ok()["role"], "person");
    assert_eq!(server.home.run(&["token", "create", "Phone"]).code, 2, "the name is taken");
    assert_eq!(server.home.run(&["--agent", "token"]).code, 2);
    assert_eq!(server.home.json(&["token", "list"])[0]["name"], "phone");
    for file in ["server.log", "rungs.db", "rungs.db-wal"] {
        let bytes = std::fs::read(server.home.path().join(file)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains(secret), "{file}");
    }

    assert_eq!(server.home.run(&["token", "revoke", "phone"]).code, 0);
    assert_eq!(phone.get("/v1/status").status, 401);
    assert!(!server.log().contains(secret));
}

#[test]
fn a_listed_address_is_an_agent() {
    let server = serve("[server]\nagent_addresses = ['127.0.0.1']", &["--listen", "0.0.0.0:0"]);
    assert_eq!(server.visitor(None).get("/v1/status").ok()["role"], "agent");
    let proxied = server.visitor(None).request(Method::GET, "/v1/status").header("X-Forwarded-For", "192.0.2.1");
    assert_eq!(send(proxied).status, 401, "a proxy on a listed machine lists nobody else");
}

#[test]
fn a_server_started_as_an_agent_has_no_persons_door() {
    let server = serve("", &["--agent"]);
    assert_eq!(server.person().get("/v1/status").ok()["role"], "agent");
    assert_eq!(server.visitor(None).post("/reply/any", json!({"text": "yes"})).status, 403);
}

#[test]
fn other_sites_and_proxied_strangers_are_refused() {
    let server = serve("[server]\npublic_url = 'http://rungs.test:8470'", &[]);
    let status = |path: &str, name: &str, value: &str| {
        send(server.visitor(None).request(Method::GET, path).header(name, value)).status
    };
    for path in ["/", "/healthz", "/v1/status", "/reply/any", "/api/tags", "/mcp"] {
        assert_eq!(status(path, "Host", "other.test"), 403, "{path}");
        assert_eq!(status(path, "Origin", "http://other.test"), 403, "{path}");
    }
    assert_eq!(status("/v1/status", "Host", "rungs.test:8470"), 200);
    assert_eq!(status("/v1/status", "Origin", &server.url), 200);
    assert_eq!(status("/v1/status", "X-Forwarded-For", "192.0.2.1"), 401);
}

#[test]
fn a_reply_link_opens_its_own_ticket_only_and_survives_a_restart() {
    let hook = webhook();
    let settings = "[server]\npublic_url = 'http://rungs.test'\n[tickets]\nnotify_every_ticket = true\n";
    let mut server = serve(&(notify(&hook) + settings), &[]);
    let ticket = server.visitor(None).ask("where is our <b>stopcock</b>")["ticket"].clone();
    let other = server.visitor(None).ask("where is the spare house key")["ticket"].clone();
    let sent = eventually("a notification", || notifications(&hook).into_iter().find(|sent| sent["ticket"] == ticket));
    let link = text(&sent["reply_url"]).strip_prefix("http://rungs.test").unwrap();
    let secret = link.rsplit('/').next().unwrap();
    assert!(secret.len() >= 22, "{secret} could be guessed");

    assert!(server.terminate().success());
    let server = server.restart(&[]);
    let stranger = server.visitor(None);
    let form = stranger.get(link).ok();
    assert!(text(&form).contains("stopcock") && !text(&form).contains("<b>") && !text(&form).contains("house key"));
    for guess in [format!("{link}0"), format!("/reply/{}", text(&ticket))] {
        assert_eq!(stranger.get(&guess).status, 404);
        assert_eq!(stranger.post(&guess, json!({"text": "In the attic."})).status, 404);
    }
    assert_eq!(server.visitor(Some(secret)).get("/v1/tickets").status, 403);

    stranger.post(link, json!({"text": "Under the kitchen sink."})).ok();
    assert_ne!(stranger.post(link, json!({"text": "In the attic."})).status, 200, "a link answers once");
    assert!(text(&stranger.ask("where is our <b>stopcock</b>")["answer"]).contains("kitchen sink"));
    let open = server.person().get("/v1/tickets").ok();
    assert_eq!((open.as_array().unwrap().len(), &open[0]["ticket"]), (1, &other));
    assert!(!server.log().contains(secret));
}

#[test]
fn a_private_answer_on_the_page_reaches_no_follow_up_notification_or_chronicle() {
    let hook = webhook();
    let server = serve(&notify(&hook), &[]);
    let person = server.person();
    person.post("/v1/memory/facts", json!({"text": "Our solicitor is Imogen Quarrie.", "private": true})).ok();
    let say = |said: &str| person.post("/v1/converse", json!({"text": said, "conversation": "one"})).ok().to_string();
    assert!(say("who is our solicitor").contains("Quarrie"));
    for said in ["where does she live", "repeat that", "that's wrong", "ask a person"] {
        assert!(!say(said).contains("Quarrie"), "{said}");
    }

    say("where is our fuse box");
    eventually("a notification", || {
        notifications(&hook).into_iter().find(|sent| sent["question"] == "where is our fuse box")
    });
    let seen = [
        json!(notifications(&hook)),
        person.get("/v1/tickets").ok(),
        server.visitor(None).get("/v1/memory/timeline").ok(),
    ];
    assert!(seen.iter().all(|seen| !seen.to_string().contains("Quarrie")), "{seen:?}");
}

#[test]
fn only_a_person_may_send_a_large_file() {
    let server = serve("", &[]);
    let status =
        |visitor: Visitor<'_>, path| send(visitor.request(Method::POST, path).body("word ".repeat(220_000))).status;
    assert_eq!(status(server.visitor(None), "/v1/documents/file?path=notes.txt"), 413);
    assert_eq!(status(server.person(), "/v1/memory/facts"), 413);
    assert_eq!(status(server.person(), "/v1/documents/file?path=notes.txt"), 200);
}
