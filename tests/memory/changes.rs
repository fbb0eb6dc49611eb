//! Statements that change, add to or leave alone what was said before, and a person's say in that.

use serde_json::{Value, json};

use crate::common::Home;
use crate::support::{assert_answers, id};

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(id).collect()
}

fn conflicts(home: &Home) -> Value {
    let listed = home.memory(&["conflicts"]);
    listed.as_array().unwrap().iter().map(|pair| json!([pair["newer"]["id"], pair["older"]["id"]])).collect()
}

#[test]
fn a_change_in_other_words_is_linked_and_an_addition_replaces_nothing() {
    let cases = [
        ("Grandma takes 5 mg of lisinopril at breakfast.", "Grandma's lisinopril was upped to 10 mg.", "changed"),
        ("Moose gets one Apoquel tablet every morning.", "Moose is off the Apoquel.", "changed"),
        ("The flashlights are in the mudroom closet.", "We moved the flashlights to the junk drawer.", "changed"),
        ("Ben loves Chinese food.", "Ben hates Chinese food.", "changed"),
        ("Our Wi-Fi password is oak-2-leaf.", "the wifi password is now elm-9-bark", "changed"),
        ("The fusebox is in the garage.", "The fuse box is in the cellar.", "changed"),
        ("Bins are collected on Tuesday.", "Bin day is Thursday.", "changed"),
        ("Smoke alarms are in the hall.", "Smoke alarms are in the bedrooms.", "both kept"),
        ("Ida is allergic to eggs.", "Ida is allergic to cats.", "both kept"),
        ("The saw is in the van and the rake is in the loft.", "The saw is in the shed.", "both kept"),
        ("Tom's tent is in the attic.", "Tom is now in Leeds.", "apart"),
    ];
    let stored = Home::new().remember(&cases.iter().flat_map(|(old, new, _)| [*old, *new]).collect::<Vec<_>>());

    for (pair, (_, new, expected)) in stored.chunks(2).zip(cases) {
        let [replaced, doubted, added] =
            ["replaced", "conflicts", "adds_to"].map(|list| ids(&pair[1][list]).contains(&id(&pair[0])));
        let holds = match expected {
            "changed" => replaced || doubted,
            "both kept" => doubted || added,
            _ => !(replaced || doubted || added),
        };
        assert!(holds, "{new} should be {expected}: {:#}", pair[1]);
        assert!(ids(&pair[0]["replaced"]).is_empty() && ids(&pair[1]["replaced"]).len() == usize::from(replaced));
    }
}

#[test]
fn a_replacement_is_undone_and_the_conflict_is_listed_until_it_is_settled() {
    let home = Home::new();
    let turn = home.memory(&["log", "The gate code is 4471."]);
    let stored = home.remember(&["The gate code is 4471.", "The gate code is 9023."]);
    let (old, new) = (id(&stored[0]), id(&stored[1]));
    assert_eq!(ids(&home.memory(&["facts", "--past"])), [old]);

    home.memory(&["restore", old]);
    assert_eq!(home.memory(&["history", id(&turn)])["record"]["evidence"], true);
    assert_eq!((conflicts(&home), home.memory(&["lesson"])), (json!([[new, old]]), json!([])));
    assert_eq!(
        home.remember(&["The gate code is 9023."])[0]["status"],
        "unchanged",
        "saying it again undoes no undoing"
    );

    let context = home.memory(&["--agent", "context", "the gate code"]).to_string();
    assert!(context.contains("which may have changed: The gate code is 9023."), "{context}");

    home.memory(&["settle", new, "--both"]);
    assert_eq!(conflicts(&home), json!([]));
    assert_eq!(home.memory(&["history", old])["later"][0]["relation"], "adds_to");

    assert_eq!(ids(&home.memory(&["settle", old, new])["replaced"]), [new]);
    assert_eq!(ids(&home.memory(&["facts"])), [old]);
    assert_answers(&home.ask(&[], ["what is the gate code"])[0], "4471");
    assert!(home.run(&["memory", "settle", old]).stderr.contains("no such conflict"));
}

#[test]
fn a_persons_later_turn_is_linked_to_the_fact_that_it_may_change() {
    let home = Home::new();
    let fact = home.remember(&["The ladder is in the shed."]).remove(0);

    home.memory(&["--agent", "log", "The ladder is in the van now."]);
    let turn = home.memory(&["log", "Morning! I moved the ladder to the loft."]);

    assert_eq!(conflicts(&home), json!([[id(&turn), id(&fact)]]));
}

#[test]
fn facts_from_before_links_were_kept_are_linked_and_the_links_are_exported() {
    let (home, copy) = (Home::new(), Home::new());
    let rows =
        ["Ben loves Chinese food.", "Ben hates Chinese food."].into_iter().zip(["a", "b"]).flat_map(|(text, id)| {
            let memory = json!({"id": id, "kind": "fact", "door": "person", "text": text, "at": 0, "private": 0});
            [
                json!({"table": "memories", "row": memory}),
                json!({"table": "facts", "row": {"id": id, "origin": "stated", "statement": text}}),
            ]
        });
    let lines = [json!({"rungs_memory": 3, "rows": 4})].into_iter().chain(rows).map(|line| line.to_string() + "\n");
    home.pipe(&["memory", "import", "-", "--json"], lines.collect::<String>()).json();

    home.memory(&["sleep"]);
    copy.pipe(&["memory", "import", "-", "--json"], &home.export("out")["memory.jsonl"]).json();

    assert_eq!((copy.count("uncompared"), conflicts(&copy)), (0, json!([["b", "a"]])));
}

#[test]
fn a_correction_keeps_what_it_does_not_change() {
    let home = Home::new();
    let record = |fact: &Value| {
        let record = home.memory(&["history", id(fact)])["record"].take();
        ["asked", "speaker", "expires", "private"].map(|field| record[field].clone())
    };
    let allergy =
        home.json(&["--speaker", "Ida", "remember", "--private", "--expires", "9 days", "I am allergic to eggs."]);
    let reply = home.json(&["remember", "--question", "where is our stopcock", "Under the sink"]);
    let before = [&allergy, &reply].map(record);

    let allergy = home.json(&["--speaker", "Ben", "remember", "--replaces", id(&allergy), "I am allergic to milk."]);
    let reply = home.memory(&["edit", id(&reply), "Behind the boiler"]);

    assert_eq!([&allergy, &reply].map(record), before);
    assert_answers(&home.ask(&[], ["where is our stopcock"])[0], "boiler");
    let [asked, speaker, expires, _] = before[0].clone();
    home.memory(&["edit", id(&allergy), "--public"]);
    assert_eq!(record(&allergy), [asked.clone(), speaker.clone(), expires, json!(false)]);
    home.memory(&["edit", id(&allergy), "--expires", "never"]);
    assert_eq!(record(&allergy), [asked, speaker, Value::Null, json!(false)]);
    assert!(home.memory(&["edit", id(&allergy), "--expires", "1 day"])["expires"].is_string());
    assert!(home.run(&["memory", "edit", id(&allergy)]).stderr.contains("nothing to change"));
}
