//! Marking an answer wrong.

use serde_json::json;

use crate::common::Home;
use crate::support::{assert_answers, assert_unknown, id};

#[test]
fn an_answer_marked_wrong_is_not_given_again_until_a_person_states_it() {
    let home = Home::new();
    home.remember(&["The torch is in the hall cupboard."]);
    assert_answers(&home.ask(&[], ["where is the torch"])[0], "hall cupboard");

    assert_eq!(home.run(&["wrong"]).code, 0);

    home.ask(&[], ["where is the torch", "where do we keep the torch"]).iter().for_each(assert_unknown);
    assert_eq!(home.memory(&["lesson"])[0]["mined"], true);
    home.remember(&["The torch is in the hall cupboard."]);
    assert_answers(&home.ask(&[], ["where is the torch"])[0], "hall cupboard");
}

#[test]
fn a_mark_is_on_the_answer_that_was_shown_for_that_question_and_can_be_lifted() {
    let home = Home::new();
    home.remember(&["Dr Lam is Ida's doctor and Ben's doctor.", "The gate code is 4471."]);
    let [ida, ben] = ["who is Ida's doctor", "who is Ben's doctor"];
    let [shown, _later] = home.ask(&[], [ida, "what is the gate code"]);

    let mark = home.json(&["wrong", "--answer", shown["answer_id"].as_str().unwrap()]);

    let [barred, other] = home.ask(&[], [ida, ben]);
    assert_unknown(&barred);
    assert_answers(&other, "Lam");
    assert_eq!(home.json(&["wrong", "--list"])[0]["question"], ida);
    home.json(&["wrong", "--lift", id(&mark)]);
    assert_answers(&home.ask(&[], [ida])[0], "Lam");
    assert_eq!([home.json(&["wrong", "--list"]), home.memory(&["lesson"])], [json!([]), json!([])]);
}

#[test]
fn the_right_answer_is_tied_to_the_question_that_was_marked() {
    let (home, question) = (Home::new(), "who invented the electric battery");
    assert_eq!(home.json(&["ask", question])["rung"], 3);
    home.json(&["wrong"]);

    assert!(home.json(&["remember", "The saw is in the shed."])["asked"].is_null());
    assert_eq!(home.json(&["remember", "It was Antonio Meucci"])["asked"], question);

    assert_answers(&home.ask(&[], [question])[0], "Meucci");
    home.json(&["wrong", "--right", "Luigi Galvani"]);
    assert_answers(&home.ask(&[], [question])[0], "Galvani");
}
