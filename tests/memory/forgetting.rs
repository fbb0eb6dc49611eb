//! `forget` erases a text everywhere, and nothing else.

use serde_json::json;

use crate::common::Home;
use crate::support::{files, id};

#[test]
fn forgotten_text_is_nowhere_in_the_files() {
    let home = Home::new();
    home.log(
        &[],
        &[json!({"text": "The cat is called Biscuit. The bunker password is quokka-77-zebra.", "conversation": "c"})],
    );
    let stored = home.remember(&["The bunker password is walrus-12-heron.", "The bunker password is quokka-77-zebra."]);
    // As a server would, this keeps the write-ahead log from being removed between commands.
    let server = rusqlite::Connection::open(home.database()).unwrap();
    server.query_row("SELECT count(*) FROM memories", [], |_| Ok(())).unwrap();

    let [reply] = home.ask(&[], ["what is the bunker password"]);
    let spoken = json!({"text": reply["speech"], "side": "assistant", "conversation": "c"});
    home.log(&["--agent"], &[spoken, json!({"text": "I promise to write Quokka-77-Zebra down.", "conversation": "c"})]);
    home.memory(&["--agent", "note", "For the bunker, quokka-77-zebra is the password."]);
    home.memory(&["--agent", "working", "Change quokka-77-zebra soon"]);
    home.memory(&["--agent", "letter", "--conversation", "c"]);
    home.run(&["verify", "--evidence", "It is.", "The password is quokka-77-zebra."]);
    let ticket = home.json(&["ask", "--only", "web", "does quokka-77-zebra open our shed too"]);
    assert_eq!(ticket["status"], "escalated");
    home.memory(&["sleep"]);
    assert!(home.export("export").values().filter(|text| text.contains("quokka")).count() >= 4);
    let outside = Home::new();
    let backup = outside.path().join("backup.db").display().to_string();
    home.memory(&["backup", &backup]);

    let forgotten = home.json(&["forget", id(&stored[1])]);

    assert!(forgotten["copies"].as_array().unwrap().contains(&json!(backup)), "{forgotten}");
    home.export("export");
    for (name, text) in files(home.path()) {
        assert!(!["quokka", "zebra"].iter().any(|word| text.to_lowercase().contains(word)), "it is in {name}");
    }
    assert_eq!(home.memory(&["recall", "Biscuit"])[0]["text"], "The cat is called Biscuit. [forgotten]");
    assert_eq!(home.memory(&["facts"]), json!([]), "what it had corrected stays corrected");
    home.assert_intact();
}

#[test]
fn a_forgotten_reply_takes_its_ticket_with_it() {
    let home = Home::new();
    let asked = home.json(&["ask", "what is our bunker password"]);
    let replied = home.json(&["reply", asked["ticket"].as_str().unwrap(), "Quokka"]);
    let [answer] = home.ask(&[], ["what is our bunker password"]);
    home.log(&["--agent"], &[json!({"text": answer["speech"], "side": "assistant"})]);
    home.memory(&["sleep"]);

    home.json(&["forget", replied["fact"].as_str().unwrap()]);

    for (name, text) in files(home.path()) {
        assert!(!text.to_lowercase().contains("quokka"), "it is in {name}");
    }
}

#[test]
fn forgetting_leaves_what_only_shares_its_topic() {
    let home = Home::new();
    let facts = home.remember(&["The fuse box is in the garage.", "The boiler was serviced in 2024."]);
    let turns = [
        "Where is the fuse box?",
        "The fuse box is in the garage. I cried all night.",
        "We moved here in 2024.",
        "The fuse box needs paint.",
    ];
    let logged = home.log(&[], &turns.map(|text| json!({"text": text})));
    home.ask(&[], ["when was the boiler serviced"]);

    assert_eq!(home.json(&["forget", id(&logged[0])])["erased"], 1);
    assert_eq!(home.json(&["forget", id(&logged[1])])["still_in"], json!([id(&facts[0])]));
    assert_eq!(home.json(&["forget", id(&facts[1])])["erased"], 1);

    assert_eq!(home.sql::<String>("SELECT text FROM memories"), ["The fuse box is in the garage.", turns[2], turns[3]]);
}

#[test]
fn forgetting_spares_a_turn_that_only_shares_a_number_and_takes_a_replaced_fact() {
    let home = Home::new();
    let turns = ["Invoice 4471 was paid by cheque.", "Try 4471."].map(|text| home.memory(&["log", text]));
    let stored = home.remember(&["The gate code is 4471.", "The gate code is 9023."]);

    let forgotten = home.json(&["forget", id(&stored[0])]);

    assert_eq!(forgotten["left"][0]["id"], turns[0]["id"]);
    assert_eq!(
        home.sql::<String>("SELECT text FROM memories"),
        ["Invoice 4471 was paid by cheque.", "The gate code is 9023."]
    );
}
