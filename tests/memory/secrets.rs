//! Ways in which an agent might learn a private fact.

use serde_json::{Value, json};

use crate::common::Home;
use crate::support::{assert_answers, assert_unknown, id};

fn seen_by_an_agent(home: &Home) -> String {
    let lists = [&["timeline"][..], &["facts"], &["facts", "--past"], &["lesson"], &["conflicts"]];
    lists.map(|list| home.memory(&[&["--agent"], list].concat()).to_string()).concat()
}

#[test]
fn an_agents_guesses_outlast_the_storing_and_the_forgetting_of_a_secret() {
    let home = Home::new();
    let notes = ["4471", "9023"].map(|pin| home.memory(&["--agent", "note", &format!("The safe code is {pin}.")]));
    let read = || notes.each_ref().map(|note| home.memory(&["--agent", "history", id(note)]));
    let before = read();

    let secret = home.json(&["remember", "--private", "The safe code is 4471."]);
    assert_eq!(read(), before);
    let forgotten = home.json(&["forget", id(&secret)]);
    assert_eq!(read(), before);

    assert_eq!([id(&secret["still_public"][0]), id(&forgotten["left"][0])], [id(&notes[0]); 2], "the person is told");
}

#[test]
fn the_search_behind_an_agents_request_reads_no_private_row() {
    let home = Home::new();
    home.remember(&["The gate code is 2280."]);
    home.json(&["remember", "--private", "The safe code is 4471."]);
    // Text that is not UTF-8 fails whatever reads it.
    home.sql::<u8>(
        "UPDATE entries SET model = CAST(x'ff' AS TEXT) WHERE id IN (SELECT id FROM memories WHERE private)",
    );
    assert_eq!(home.run(&["memory", "recall", "safe code"]).code, 2);

    let [safe, gate] = home.ask(&["--agent"], ["what is the safe code", "what is the gate code"]);

    assert_ne!(safe["trail"][0]["outcome"], "unavailable");
    assert_answers(&gate, "2280");
    for read in ["recall", "context", "propose"] {
        assert_eq!(home.run(&["--agent", "memory", read, "The safe code is 4471."]).code, 0, "{read}");
    }
}

#[test]
fn a_reply_to_what_a_private_fact_answers_is_private_unless_it_is_made_public() {
    let home = Home::new();
    let secret = home.json(&["remember", "--private", "The safe code is 4471."]);
    let questions = [
        "what is our safe code",
        "how do I get at our valuables",
        "what is our gate code",
        "what's the code for our safe",
    ];
    home.pipe(&["--agent", "ask", "--batch", "-"], questions.join("\n")).json_lines();

    let hint = |ticket| home.json(&["inbox", ticket])["private_fact"].clone();
    assert_eq!(["1", "3", "4"].map(hint), [secret["id"].clone(), Value::Null, secret["id"].clone()]);
    assert!(home.run(&["inbox"]).stdout.contains("--public"));
    assert!(home.run(&["reply", "1", "--once", "4471"]).stderr.contains("something private"));
    let private = |reply: &[&str]| home.json(&[&["reply"], reply].concat())["private"] == true;
    assert!(private(&["1", "4471"]) && private(&["2", "Type 4471"]) && !private(&["3", "2280"]));
    assert!(!(seen_by_an_agent(&home) + &home.run(&["inbox", "--closed"]).stdout).contains("4471"));
    assert_unknown(&home.ask(&["--agent"], [questions[0]])[0]);

    assert!(!private(&["4", "--public", "4471"]));
    assert_answers(&home.ask(&["--agent"], [questions[3]])[0], "4471");
}

#[test]
fn privacy_and_forgetting_reach_earlier_wordings() {
    let home = Home::new();
    let stored = home.remember(&["The alarm code is 1185.", "The alarm code is 7702."]);
    home.log(&["--agent"], &[json!({"text": "It is 1185.", "side": "assistant"})]);
    assert!(seen_by_an_agent(&home).contains("is 1185"));

    home.memory(&["edit", id(&stored[1]), "--private"]);
    assert!(!["is 1185", "is 7702"].iter().any(|code| seen_by_an_agent(&home).contains(code)));
    home.memory(&["edit", id(&stored[1]), "--public"]);
    assert_answers(&home.ask(&["--agent"], ["what is the alarm code"])[0], "7702");
    assert!(!seen_by_an_agent(&home).contains("is 1185"));

    home.json(&["forget", id(&stored[1])]);
    assert_eq!(home.count("memories"), 0);
}

#[test]
fn what_probably_corrects_a_secret_is_one() {
    let home = Home::new();
    home.json(&["remember", "--private", "The safe code is 4471."]);

    let stored = home.remember(&["Scrap that safe code, it's 6914.", "The gate code is 2280."]);

    assert_eq!([&stored[0]["private"], &stored[1]["private"]], [true, false]);
}
