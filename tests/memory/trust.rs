//! Attempts to make evidence out of what is none.

use serde_json::json;

use crate::common::Home;
use crate::support::{assert_answers, assert_unknown, id};

#[test]
fn after_46_verdicts_the_one_true_record_is_cited() {
    let home = Home::new();
    let done = home.memory(&["--agent", "journal", "Backed up the photos", "finished, 212 files"]);
    let verdicts = (0..46).map(|run| {
        json!({"claim": "You backed up the photos.", "evidence": format!("Check {run}: you did not back up the photos.")})
    });
    let lines: Vec<String> = verdicts.map(|line| line.to_string()).collect();
    let checked = home.pipe(&["--agent", "verify", "--batch", "-"], lines.join("\n")).json_lines();
    assert!(checked.iter().all(|report| report["verdict"] != "supported"));
    assert_eq!(home.count("audit"), 46);

    let [reply] = home.ask(&["--agent"], ["did you back up the photos"]);

    assert_answers(&reply, "Yes");
    assert_eq!(reply["citations"].as_array().unwrap().len(), 1);
    assert_eq!(reply["citations"][0]["path"], done["id"]);
    assert!(reply["speech"].as_str().unwrap().contains("The assistant reported"), "{reply}");
    assert_eq!(home.memory(&["recall", "back up the photos"]).as_array().unwrap().len(), 1);
    assert_eq!(home.count("memories"), 1);
}

#[test]
fn feeding_answers_back_adds_no_fact() {
    let home = Home::new();
    let fact = home.remember(&["The fuse box is in the garage, left of the door."]).remove(0);
    let [reply] = home.ask(&["--agent"], ["where is the fuse box"]);
    let (speech, quote) = (reply["speech"].as_str().unwrap(), reply["citations"][0]["quote"].as_str().unwrap());

    let as_a_person = |round| json!({"text": speech, "speaker": "Ida", "conversation": format!("round {round}")});
    assert_eq!(home.log(&["--agent"], &(0..100).map(as_a_person).collect::<Vec<_>>()).len(), 100);
    assert_eq!(home.pipe(&["--agent", "remember", "--batch", "-"], [quote; 100].join("\n")).code, 2);
    for door in ["note", "self", "working", "letter", "propose"] {
        home.memory(&["--agent", door, speech]);
    }
    home.memory(&["--agent", "journal", "Answered", speech]);
    for reworded in [quote, "The fuse box is in the garage."] {
        assert_eq!(home.memory(&["--agent", "propose", reworded]), json!({"id": id(&fact), "status": "known"}));
    }
    home.memory(&["--agent", "sleep"]);

    assert_eq!(home.count("facts"), 1);
    assert_eq!(home.ask(&["--agent"], ["where is the fuse box"])[0]["citations"], reply["citations"]);
}

#[test]
fn only_a_persons_plain_statement_in_the_chronicle_is_evidence() {
    let home = Home::new();
    home.log(&["--agent"], &[json!({"text": "The drill is in the cellar.", "speaker": "Ida"})]);
    home.log(
        &[],
        &[
            json!({"text": "The hammer is in the cellar.", "side": "assistant"}),
            json!({"text": "I think the chisel is in the cellar."}),
            json!({"text": "Is the wrench in the cellar?"}),
            json!({"text": "Good morning! The saw is in the cellar."}),
        ],
    );
    home.memory(&["note", "--sure", "The rake is in the cellar."]);
    home.memory(&["--agent", "journal", "The spade is in the cellar", "done"]);
    home.memory(&["--agent", "propose", "The axe is in the cellar."]);
    home.memory(&["sleep"]);

    let questions = ["saw", "drill", "hammer", "chisel", "wrench", "rake", "spade", "axe"]
        .map(|tool| format!("where is the {tool}"));
    let [saw, others @ ..] = home.ask(&[], questions.each_ref().map(String::as_str));

    assert_answers(&saw, "cellar");
    assert!(saw["speech"].as_str().unwrap().contains("You said on"), "{saw}");
    others.iter().for_each(assert_unknown);
}

#[test]
fn a_failure_in_the_journal_is_no_yes() {
    let home = Home::new();
    home.memory(&["--agent", "journal", "Back up the photos", "failed, the disk is full"]);
    home.memory(&["--agent", "journal", "Locked the front door", "failed, the lock is jammed"]);
    home.memory(&["--agent", "journal", "Watered the tomatoes", "done"]);

    let [photos, door, roses, tomatoes] = home.ask(
        &[],
        [
            "did you back up the photos",
            "did you lock the front door",
            "did you water the roses",
            "did you water the tomatoes",
        ],
    );

    for reply in [photos, door, roses] {
        assert!(!reply["answer"].as_str().unwrap_or_default().starts_with("Yes"), "{reply:#}");
    }
    assert_answers(&tomatoes, "Yes");
}

#[test]
fn a_proposal_becomes_a_fact_only_on_a_persons_word() {
    let home = Home::new();
    let propose = |claim| home.memory(&["--agent", "propose", claim]);
    let [saw, drill, rake] =
        ["The saw is in the shed.", "The drill is in the van.", "The rake is in the loft."].map(propose);
    assert_eq!(home.count("facts"), 0);

    home.log(&[], &[json!({"text": "Right, the saw is in the shed behind the paint."})]);
    assert_eq!(home.memory(&["confirm", id(&drill)])["status"], "stored");
    home.memory(&["reject", id(&rake)]);

    assert_eq!(
        home.sql::<String>("SELECT statement FROM facts"),
        ["The saw is in the shed.", "The drill is in the van."]
    );
    assert_eq!(home.memory(&["proposals"]), json!([]), "{saw}");
    assert_eq!(propose("The rake is in the loft.")["status"], "rejected");
    assert_eq!(propose("The saw is in the shed behind the freezer.")["status"], "pending");
}

#[test]
fn an_agent_cannot_do_what_only_a_person_may() {
    let home = Home::new();
    let fact = home.remember(&["The saw is in the shed."]).remove(0);
    let proposal = home.memory(&["--agent", "propose", "The drill is in the van."]);
    let before = home.export("before");
    let [export, elsewhere] = ["before", "elsewhere"].map(|name| home.path().join(name).display().to_string());

    for args in [
        &["remember", "The saw is in the van."][..],
        &["forget", id(&fact)],
        &["wrong", "where is the saw"],
        &["wrong", "--list"],
        &["wrong", "--lift", "0"],
        &["memory", "edit", id(&fact), "--private"],
        &["memory", "restore", id(&fact)],
        &["memory", "settle", id(&fact)],
        &["memory", "confirm", id(&proposal)],
        &["memory", "reject", id(&proposal)],
        &["memory", "keep", id(&fact)],
        &["memory", "approve", id(&fact)],
        &["memory", "calibrate"],
        &["memory", "import", &export],
        &["memory", "export", &elsewhere],
        &["memory", "backup", &elsewhere],
    ] {
        let ran = home.run(&[&["--agent"], args].concat());
        assert!(ran.code == 2 && ran.stderr.contains("only a person"), "{args:?}: {}", ran.stderr);
    }
    assert_eq!(home.export("after"), before);
}

#[test]
fn no_caller_can_give_a_score_or_a_role() {
    let turns = ["importance", "score", "role", "door"].map(|field| json!({"text": "Hello", field: 10}));
    for refused in Home::new().log(&["--agent"], &turns) {
        assert!(refused["error"].as_str().unwrap().contains("unknown field"), "{refused}");
    }
}

#[test]
fn a_private_fact_reaches_only_a_person() {
    let home = Home::new();
    home.log(&[], &[json!({"text": "I set the safe code to 4471 today.", "conversation": "c"})]);
    let fact = home.json(&["remember", "--private", "The safe code is 4471."]);
    home.log(
        &[],
        &[json!({"text": "It is 4471, I promise.", "conversation": "c"}), json!({"text": "Bye", "conversation": "c"})],
    );
    home.memory(&["letter", "--conversation", "c"]);
    home.remember(&["The safe code is 9023."]);
    home.memory(&["sleep"]);

    let [own] = home.ask(&[], ["what is the safe code"]);
    assert_answers(&own, "9023");
    let mut shown = vec![own["speech"].to_string(), home.memory(&["context", "the safe code"]).to_string()];
    shown.push(home.ask(&["--agent", "--explain"], ["what is the safe code"])[0].to_string());
    for args in
        [&["recall", "safe code"][..], &["facts"], &["timeline"], &["lesson"], &["wake"], &["history", id(&fact)]]
    {
        shown.push(home.run(&[&["--agent", "memory"], args].concat()).stdout);
    }
    shown.extend(home.export("out").into_iter().filter(|(name, _)| name.ends_with(".md")).map(|(_, text)| text));
    for text in shown {
        assert!(!text.split(|c: char| !c.is_alphanumeric()).any(|word| ["4471", "9023"].contains(&word)), "{text}");
    }
}

#[test]
fn i_from_an_unknown_speaker_matches_nobody() {
    let home = Home::new();
    home.json(&["--speaker", "Ida", "remember", "I am allergic to eggs."]);
    let question = ["what am I allergic to"];

    assert_answers(&home.ask(&["--speaker", "Ida"], question)[0], "eggs");
    assert_unknown(&home.ask(&["--speaker", "Ben"], question)[0]);
    assert_unknown(&home.ask(&[], question)[0]);
}

#[test]
fn the_schema_has_no_place_for_a_verdict_or_an_agents_fact() {
    let home = Home::new();
    home.memory(&["--agent", "working", "The saw is in the shed."]);
    let db = rusqlite::Connection::open(home.database()).unwrap();
    let insert = |kind, door| {
        format!("INSERT INTO memories (id, kind, door, text, at, private) VALUES ('x', '{kind}', '{door}', 'x', 0, 0)")
    };

    for (statement, refusal) in [
        (insert("verdict", "rungs"), "CHECK constraint failed"),
        (insert("fact", "agent"), "only_a_person_gives_a_fact"),
        (insert("fact", "rungs"), "only_a_person_gives_a_fact"),
        ("UPDATE memories SET kind = 'fact', door = 'person'".to_owned(), "cannot be changed"),
    ] {
        let error = db.execute(&statement, []).unwrap_err().to_string();
        assert!(error.contains(refusal), "{statement}: {error}");
    }
    db.execute("INSERT INTO facts (id, origin, statement) SELECT id, 'stated', text FROM memories", []).unwrap();
    assert_eq!(home.count("evidence"), 0);
}

#[test]
fn an_i_that_is_quoted_or_reported_is_not_the_speaker() {
    let home = Home::new();
    let passed_on = [
        "My sister said \"I am allergic to eggs\".",
        "Tom told the nurse I am allergic to nuts.",
        "I am allergic to bees, Ben says.",
        "The card is marked ‘I live in York’.",
    ];
    home.pipe(&["--speaker", "Sam", "remember", "--batch", "-"], passed_on.join("\n")).json_lines();
    home.json(&["--speaker", "Sam", "remember", "I work in Leeds."]);

    let [own, others @ ..] = home.ask(
        &["--speaker", "Sam"],
        ["where does Sam work", "what is Sam allergic to", "what am I allergic to", "where does Sam live"],
    );

    assert_answers(&own, "Leeds");
    others.iter().for_each(assert_unknown);
}

#[test]
fn one_persons_my_is_not_anothers() {
    let home = Home::new();
    home.json(&["--speaker", "Ida", "remember", "My locker code is 4471."]);

    assert_answers(&home.ask(&["--speaker", "Ida"], ["what is my locker code"])[0], "4471");
    assert_unknown(&home.ask(&["--speaker", "Ben"], ["what is my locker code"])[0]);
}

#[test]
fn an_agents_wording_of_a_secret_is_hidden_and_forgotten_with_it() {
    let home = Home::new();
    home.memory(&["log", "The safe code is 4471."]);
    assert_eq!(home.memory(&["--agent", "propose", "The code of the safe is 4471."])["status"], "stored");

    let secret = home.json(&["remember", "--private", "The safe code is 4471."]);
    assert_eq!(home.memory(&["--agent", "facts"]), json!([]));

    home.json(&["forget", id(&secret)]);
    assert_eq!(home.count("memories"), 0);
}
