//! Storing, correcting and citing facts.

use serde_json::json;

use crate::common::Home;
use crate::support::{assert_answers, assert_unknown, id};

#[test]
fn what_is_written_is_recalled_at_once() {
    let home = Home::new();
    let stored = home.remember(&["The spare house key is under the blue flowerpot.", "The van takes diesel."]);

    assert_eq!(home.memory(&["recall", "flowerpot"])[0]["id"], stored[0]["id"]);
    assert_eq!(home.memory(&["recall", "vehicle fuel"])[0]["id"], stored[1]["id"], "found by meaning alone");
    assert_eq!(home.run(&["memory", "recall", "\"NEAR( * ^ OR"]).code, 1, "a query is no syntax");

    let [house, car] = home.ask(&[], ["where is the spare house key", "where is the spare car key"]);
    assert_answers(&house, "flowerpot");
    assert_eq!(house["citations"][0]["path"], stored[0]["id"]);
    assert_unknown(&car);
}

#[test]
fn a_repeated_write_changes_nothing() {
    let home = Home::new();
    let facts = ["The stopcock is under the sink.", "Zoë's dentist is Dr Lam."];
    let first = home.remember(&facts);
    let before = home.export("before");

    let again = home.pipe(
        &["remember", "--batch", "-"],
        "\u{feff}the stopcock is under the sink\r\n\r\n \x1b[32mZoe\u{308}'s dentist is Dr\u{a0}Lam.\x1b[0m\0 \r\n",
    );

    for (first, again) in first.iter().zip(again.json_lines()) {
        assert_eq!((id(&again), &again["status"]), (id(first), &json!("unchanged")));
    }
    assert_eq!(home.export("after"), before);
}

#[test]
fn a_correction_is_cited_and_the_old_fact_is_in_the_history() {
    let home = Home::new();
    home.log(&[], &[json!({"text": "The ladder is in the shed."})]);
    let old = home.remember(&["The ladder is in the shed.", "The gate code is 4471."]);
    let new = home.remember(&["The ladder is in the loft.", "The gate code is 9023."]);

    for (old, new) in old.iter().zip(&new) {
        assert_eq!((&new["status"], &new["replaced"][0]["id"]), (&json!("replaced"), &old["id"]));
    }
    let [ladder, code] = home.ask(&[], ["where is the ladder", "what is the gate code"]);
    assert_answers(&ladder, "loft");
    assert_answers(&code, "9023");
    let history = home.memory(&["history", id(&new[1])]);
    let changes: Vec<_> =
        history["changes"].as_array().unwrap().iter().map(|it| json!([it["change"], it["id"]])).collect();
    assert_eq!(json!(changes), json!([["stored", id(&old[1])], ["stored", id(&new[1])], ["replaced", id(&old[1])]]));

    assert_eq!(home.remember(&["The gate code is 4471."])[0]["id"], old[1]["id"], "stating it again restores it");
    assert_answers(&home.ask(&[], ["what is the gate code"])[0], "4471");
}

#[test]
fn people_and_attributes_stay_apart() {
    let home = Home::new();
    let stored = home.remember(&[
        "Ida is allergic to eggs.",
        "Ben is allergic to peanuts.",
        "Ben is allergic to cats.",
        "Ida's birthday is 4 June.",
        "Ben's birthday is 9 March.",
        "The ladder is in the shed.",
        "The ladder is 3 metres long.",
        "The spare house key is in the shed.",
        "The spare car key is in the hall.",
    ]);

    assert!(stored.iter().all(|fact| fact["status"] == "stored"), "{stored:#?}");
    let [ida, ben, lena] =
        home.ask(&[], ["what is Ida allergic to", "when is Ben's birthday", "what is Lena allergic to"]);
    assert_answers(&ida, "eggs");
    assert_answers(&ben, "9 March");
    assert_unknown(&lena);
}

#[test]
fn in_doubt_both_are_kept_and_a_person_decides() {
    let home = Home::new();
    let stored = home.remember(&["The van is red.", "The van is blue."]);
    assert_eq!((&stored[1]["status"], &stored[1]["conflicts"][0]["id"]), (&json!("stored"), &stored[0]["id"]));

    assert_eq!(home.json(&["remember", "--replaces", id(&stored[0]), "The van is blue."])["status"], "replaced");
    assert_eq!(home.memory(&["facts"]).as_array().unwrap().len(), 1);
}

#[test]
fn facts_are_kept_when_no_model_can_run() {
    let home = Home::with_settings("[models]\ndownload = false");
    let without_models = |args: &[&str]| {
        let ran = home.command(args).arg("--json").env("RUNGS_CACHE", home.path().join("empty")).output().unwrap();
        crate::common::Ran::from(ran).json()
    };

    let first = without_models(&["remember", "The ladder is in the shed."]);
    let second = without_models(&["remember", "The ladder is in the loft."]);

    assert_eq!(second["conflicts"][0]["id"], first["id"], "what cannot be compared is in doubt");
    assert_eq!(without_models(&["memory", "recall", "loft"])[0]["id"], second["id"]);
    assert_eq!(home.memory(&["stats"])["unembedded"], 2);
    home.memory(&["sleep"]);
    assert_eq!(home.memory(&["stats"])["unembedded"], 0);
}

#[test]
fn bad_input_is_refused_with_its_cause_and_stores_nothing() {
    let home = Home::new();
    let long = "word ".repeat(401);
    for (args, cause) in [
        (&["remember", " "][..], "is empty"),
        (&["remember", "?!"], "has no words"),
        (&["remember", &long], "over 2000 characters"),
        (&["remember", "--expires", "01/02/2031", "The key is here."], "is not an expiry"),
        (&["remember", "--expires", "2001-01-01", "The key is here."], "has passed"),
        (&["remember", "--replaces", "nope", "The key is here."], "no memory has the id"),
        (&["forget", "nope"], "no memory has the id"),
        (&["memory", "confirm", "nope"], "no proposal has the id"),
        (&["memory", "log", "--at", "2999-01-01T00:00Z", "Hello"], "in the future"),
        (&["memory", "letter"], "the letter is empty"),
        (&["memory", "calibrate"], "needs 5 keepers"),
    ] {
        let ran = home.run(args);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{args:?}: {}", ran.stderr);
    }
    assert_eq!(home.count("memories"), 0);
}

#[test]
fn a_shutoff_says_where_that_thing_is_turned_off_and_no_other() {
    let (home, other) = (Home::new(), Home::new());
    home.remember(&["The main water shutoff is in the cellar."]);
    other.remember(&["The gas shutoff is next to the water heater.", "The garden water shutoff is in the shed."]);

    let [before, after, near_misses @ ..] = home.ask(
        &[],
        [
            "where do I turn off the water",
            "where can we shut the water off",
            "where do I turn off the gas",
            "where do I turn off the water heater",
            "where do I turn off the hot water",
            "where do I turn off the power",
        ],
    );

    assert_answers(&before, "cellar");
    assert_answers(&after, "cellar");
    near_misses.iter().for_each(assert_unknown);
    // A narrower thing is never given as a bare place.
    let [narrower] = other.ask(&[], ["where do I turn off the water"]);
    assert!(narrower["answer"].as_str().is_none_or(|answer| answer.contains("garden water")), "{narrower:#}");
}

#[test]
fn a_day_of_the_month_is_no_quantity() {
    let home = Home::new();
    home.remember(&["The boiler was serviced on 3 March."]);

    let [when, times] = home.ask(&[], ["when was the boiler serviced", "how many times was the boiler serviced"]);

    assert_answers(&when, "3 March");
    assert_unknown(&times);
}

#[test]
fn a_crowded_shelf_is_searched_by_meaning_unless_enough_has_every_word() {
    let home = Home::new();
    let wanted = home.remember(&["The van takes diesel."]).remove(0);
    let rows = (0..400).flat_map(|page| {
        let text = if page < 3 { format!("Vehicle fuel, page {page}.") } else { format!("Vehicle, page {page}.") };
        let id = format!("f{page}");
        let memory = json!({"id": id, "kind": "fact", "door": "person", "text": text, "at": 0, "private": 0});
        let fact = json!({"id": id, "origin": "stated", "statement": text});
        [json!({"table": "memories", "row": memory}), json!({"table": "facts", "row": fact})]
    });
    let lines = [json!({"rungs_memory": 3, "rows": 800})].into_iter().chain(rows).map(|line| line.to_string());
    home.pipe(&["memory", "import", "-", "--json"], lines.collect::<Vec<_>>().join("\n")).json();
    let recall = |limit| home.memory(&["recall", "--limit", limit, "vehicle fuel"]).as_array().unwrap().clone();

    let oldest: Vec<_> = recall("3").iter().map(|hit| id(hit).to_owned()).collect();

    assert_eq!(oldest, ["f2", "f1", "f0"]);
    assert!(recall("30").iter().any(|hit| hit["id"] == wanted["id"]));
}
