//! What documents answer, for whom, and where their words may go.

use serde_json::Value;

use crate::common::Home;
use crate::pdf::{lines, of_pages, text};
use crate::running::Running;
use crate::satellite::Satellite;
use crate::{DISHWASHER, GENERATOR};

const OIL: &str = "what oil does our generator take";

fn ask_each(home: &Home, flags: &[&str], questions: &[&str]) -> Vec<Value> {
    let command = [&["ask", "--offline", "--json", "--batch", "-"], flags].concat();
    home.pipe(&command, questions.join("\n")).json_lines()
}

#[test]
fn a_household_question_cites_the_file_and_its_page() {
    let section = |heading, line| text(50, 150, 16, heading) + &lines(50, 180, &[line]);
    let pages = [section("Fuel", "Use unleaded petrol."), section("Engine oil", "The generator takes SAE 10W-30 oil.")];
    let home = Home::new();
    let file = home.write("elsewhere/generator.pdf", of_pages(&pages));
    let reply = &ask_each(&home, &["--documents", file.to_str().unwrap()], &[OIL])[0];
    let cited = &reply["citations"][0];
    assert!(reply["answer"].as_str().is_some_and(|answer| answer.contains("10W-30")), "{reply}");
    assert_eq!((&reply["rung"], &cited["path"], &cited["page"]), (&3.into(), &"generator.pdf".into(), &2.into()));
    assert!(reply["speech"].as_str().unwrap().contains("page 2"), "{reply}");
}

#[test]
fn a_manual_for_one_device_does_not_answer_for_another() {
    let home = Home::new();
    home.write("documents/generator.md", GENERATOR);
    home.write("documents/dishwasher.md", DISHWASHER);
    let questions = [
        "how do I clean the dishwasher's filter",
        "how do I clean the generator's air filter",
        "how do I clean the filter of the tumble dryer",
        "how do I change the oil in my truck",
        "what oil does our snowblower take",
    ];
    let replies = ask_each(&home, &["--only", "documents", "--no-escalate"], &questions);
    let cited: Vec<_> = replies.iter().map(|reply| reply["citations"][0]["path"].as_str()).collect();
    assert_eq!(cited, [Some("dishwasher.md"), Some("generator.md"), None, None, None]);
}

#[test]
fn a_private_folder_is_for_a_person_and_changes_nothing_for_an_agent() {
    let (home, empty) = (Home::new(), Home::new());
    home.write("documents/Private/generator.md", GENERATOR);
    let reply = &ask_each(&home, &["--no-escalate"], &[OIL])[0];
    assert_eq!(reply["citations"][0]["private"], true, "{reply}");
    assert!(!reply["speech"].as_str().unwrap().contains("10W"), "{reply}");

    let seen_by_an_agent = |home: &Home| {
        let reply = ask_each(home, &["--agent", "--no-escalate"], &[OIL]).remove(0);
        let steps =
            reply["trail"].as_array().unwrap().iter().map(|step| [step["outcome"].clone(), step["detail"].clone()]);
        (reply["speech"].clone(), steps.collect::<Vec<_>>(), home.json(&["library", "list", "--agent"]))
    };
    assert_eq!(seen_by_an_agent(&home), seen_by_an_agent(&empty));
}

#[test]
fn a_private_documents_answer_that_is_marked_wrong_stays_private() {
    let home = Home::new();
    home.write("documents/private/generator.md", GENERATOR);
    let id = ask_each(&home, &["--no-escalate"], &[OIL])[0]["answer_id"].as_str().unwrap().to_owned();

    home.json(&["wrong", "--answer", &id, "--right", "It takes 5W-40."]);

    assert_eq!(ask_each(&home, &["--no-escalate"], &[OIL])[0]["citations"][0]["private"], true);
    for list in ["lesson", "facts"] {
        assert_eq!(home.json(&["--agent", "memory", list]), serde_json::json!([]), "{list}");
    }
}

#[test]
fn a_ticket_holds_nothing_of_a_document() {
    let home = Home::new();
    home.write("documents/workshop-generator.md", GENERATOR);
    let reply = &ask_each(&home, &[], &["how do I replace the starter rope on our generator"])[0];
    assert_eq!(reply["status"], "escalated", "{reply}");
    let inbox = home.run(&["inbox", "--json"]).stdout;
    assert!(inbox.contains("starter rope"), "{inbox}");
    assert!(["workshop", "PG2200", "starter grip"].iter().all(|own| !inbox.contains(own)), "{inbox}");
}

#[test]
fn steps_are_walked_by_voice_with_their_warning_first() {
    let home = Home::new();
    home.write("documents/generator.md", GENERATOR);
    home.run(&["library", "index"]);
    let server = Running::start(home, &["--wyoming", "127.0.0.1:0", "--offline"]);
    Satellite::connect(&server).hears(&[
        ("how do I change the oil in the generator", "Step 1 of 4: CAUTION: Hot oil can burn your skin."),
        ("next", "Step 2 of 4: Remove the side cover"),
        ("how do I clean the generator's air filter", "warm soapy water"),
        ("say that again", "warm soapy water"),
    ]);
}
