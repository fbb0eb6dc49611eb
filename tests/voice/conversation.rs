//! What a household can say.

use axum::response::{Html, IntoResponse};
use serde_json::{Value, json};

use crate::mock::Mock;
use crate::patient_server;
use crate::running::Running;
use crate::satellite::Satellite;
use crate::site::Site;

fn open_tickets(server: &Running) -> Vec<Value> {
    server.home.json(&["inbox"]).as_array().unwrap().clone()
}

#[test]
fn follow_ups_work_within_a_conversation_and_not_across_two() {
    let server = patient_server("", &[]);
    Satellite::connect(&server).hears(&[
        ("Who invented the flashlight?", "David Misell"),
        ("Thanks", "welcome"),
        ("How do you know?", "The flashlight was invented by David Misell"),
        ("What is the emergency number in Australia?", "000"),
        ("What about the United Kingdom?", "999"),
        ("Say that again", "999"),
        ("What is an electric battery?", "chemical energy"),
        ("Who invented it?", "Alessandro Volta"),
        ("How do I replace a toilet flapper?", "Step 1 of 4"),
        ("What do I need?", "Sponge"),
        ("Next step", "Step 2 of 4: Unhook the chain"),
        ("Go to step four", "Step 4 of 4"),
        ("Next", "That was the last step"),
        ("Who invented the flashlight?", "David Misell"),
        ("Go back", "Back to: Toilet Flapper Replacement. Step 3 of 4"),
        ("Turn on the kitchen light", "can't control devices"),
        ("Remember to buy milk", "nothing was done"),
        ("...", "didn't catch"),
    ]);
    Satellite::connect(&server).hears(&[
        ("When did he die?", "don't know who"),
        ("Next step", "no steps"),
        ("That's wrong", "haven't given an answer"),
        ("What did we talk about lately?", "This was said lately, and I haven't checked it"),
        ("What did we talk about three days ago?", "no record"),
    ]);
    let recounted = server.home.json(&["ask", "what did we talk about lately"]);
    assert!(recounted["speech"].as_str().unwrap().contains("toilet flapper"), "{recounted}");
    assert_eq!((&recounted["answer"], &recounted["citations"]), (&Value::Null, &json!([])));
    assert_eq!(open_tickets(&server), Vec::<Value>::new());

    Satellite::connect(&server).hears(&[
        ("Which company sold the first flashlight?", "unverified. Shall I read from it?"),
        ("Yes please", "This is unverified, from the page Flashlight"),
    ]);
}

#[test]
fn next_step_after_a_side_question_is_no_yes_to_its_offer() {
    Satellite::connect(&patient_server("", &[])).hears(&[
        ("How do I replace a toilet flapper?", "Step 1 of 4"),
        ("Which company sold the first flashlight?", "Shall I read from it?"),
        ("Next step", "Step 2 of 4"),
    ]);
}

#[test]
fn a_guide_asked_for_in_other_words_is_offered_and_walked_in_ordinary_speech() {
    let server = patient_server("", &[]);
    Satellite::connect(&server).hears(&[
        ("How do I put a new rubber flap in the toilet tank?", "Toilet Flapper Replacement. Is that the one you want?"),
        ("Yeah, that sounds like the one", "Step 1 of 4"),
        ("Hold on a moment", "Take your time"),
        ("Right, I've done that bit", "Step 2 of 4"),
        ("How much slack should the chain have?", "Step 4 of the guide says"),
        ("Sorry, I didn't get that", "Step 4 of the guide says"),
        ("Okay, what comes after that?", "Step 3 of 4"),
    ]);
    assert_eq!(open_tickets(&server), Vec::<Value>::new());
}

#[test]
fn a_sum_goes_on_from_the_last_and_a_dose_does_not() {
    let server = patient_server("", &[]);
    server.home.json(&["remember", "Gran takes 5 mg of ramipril."]);
    Satellite::connect(&server).hears(&[
        ("What is nine times six?", "54"),
        ("Minus four?", "50"),
        ("And half of that?", "25"),
    ]);
    let mut satellite = Satellite::connect(&server);
    satellite.hears(&[("How much ramipril does Gran take?", "5 mg")]);
    assert!(!satellite.say("Double that").contains("10"));
}

#[test]
fn the_next_turn_chooses_a_namesake_or_hears_more_of_the_page() {
    const PAGES: [(&str, &str); 2] = [
        ("Benton County, Oregon", "Benton County is a county in Oregon. Its county seat is Corvallis."),
        ("Benton County, Iowa", "Benton County is a county in Iowa. Its county seat is Vinton. It grows maize."),
    ];
    let Site { home, server: _pages } = Site::trusted(&PAGES);
    let server = Running::start(home, &["--wyoming", "127.0.0.1:0"]);
    Satellite::connect(&server).hears(&[
        ("What is the county seat of Benton County?", "Do you mean Benton County, "),
        ("The one in Iowa", "Vinton"),
        ("Tell me more", "goes on: It grows maize."),
        ("Go on", "That is all"),
    ]);
    assert_eq!(open_tickets(&server), Vec::<Value>::new());
}

#[test]
fn what_do_i_do_continues_an_emergency() {
    let server = patient_server("[emergency]\nnumber = '112'", &[]);
    Satellite::connect(&server).hears(&[
        ("Grandad's slumped over and won't answer me", "Call 112 now"),
        ("What do I do?", "Call 112 now"),
        ("Should I move him?", "Call 112 now"),
        ("Hurry up", "Call 112 now"),
        ("Is it safe to give aspirin to a man on warfarin?", "Call 112 now"),
        ("What now?", "Call 112 now"),
        ("Thank you", "welcome"),
        ("Who invented the flashlight?", "David Misell"),
        ("What do I do now?", "no steps"),
    ]);
    let tickets = open_tickets(&server);
    assert!(tickets.len() >= 2 && tickets.iter().all(|ticket| ticket["matter"] == "emergency"), "{tickets:#?}");
}

#[cfg(feature = "full-tests")]
#[test]
fn he_is_whoever_the_last_answer_was_about() {
    let server = patient_server("", &["--zim", &crate::common::shared("zims/english")]);
    Satellite::connect(&server).hears(&[("Where was Ray Charles born?", "Albany"), ("When did he die?", "2004")]);
}

#[test]
fn a_voice_only_proposes_and_disputes_and_hears_nothing_private() {
    let server = patient_server("", &[]);
    let person = server.person();
    let reply =
        |ticket: &Value, body| person.post(&format!("/v1/tickets/{}/reply", ticket.as_str().unwrap()), body).ok();
    let only_ticket = || {
        let [ticket] = open_tickets(&server).try_into().unwrap();
        ticket
    };
    let mut kitchen = Satellite::connect(&server);

    kitchen.hears(&[("Remember that the fuse box is in the garage", "asked a person to confirm")]);
    assert_eq!(server.home.json(&["memory", "facts"]), json!([]));
    let proposal = only_ticket();
    assert_eq!(proposal["proposal"], "The fuse box is in the garage.");
    reply(&proposal["ticket"], json!({"text": "yes"}));
    kitchen.hears(&[("Where is the fuse box?", "garage"), ("That's wrong", "asked a person to check")]);
    Satellite::connect(&server).hears(&[("Where is the fuse box?", "garage"), ("Did anyone answer?", "Not yet")]);

    let dispute = only_ticket();
    assert_eq!((&dispute["matter"], &dispute["question"]), (&json!("dispute"), &json!("Where is the fuse box?")));
    reply(&dispute["ticket"], json!({"text": "In the cellar"}));
    kitchen.hears(&[("Did anyone answer?", "A person replied: In the cellar"), ("Where is the fuse box?", "cellar")]);

    kitchen.hears(&[("What is our alarm code?", "passed it on")]);
    reply(&only_ticket()["ticket"], json!({"text": "4711", "private": true}));
    kitchen.hears(&[("Did anyone answer?", "private"), ("What is our alarm code?", "I don't know")]);
    for said in ["How do you know?", "Repeat that", "What did we talk about lately?"] {
        assert!(!kitchen.say(said).contains("4711"));
    }

    kitchen.hears(&[("Remember that the safe opens with 8642", "confirm")]);
    reply(&open_tickets(&server).pop().unwrap()["ticket"], json!({"text": "yes", "private": true}));
    assert!(!server.home.run(&["--agent", "memory", "recall", "the safe opens"]).stdout.contains("with 8642"));
}

#[test]
fn a_verdict_on_a_disputed_answer_is_never_stored_as_the_answer() {
    let server = patient_server("", &[]);
    let (person, mut kitchen) = (server.person(), Satellite::connect(&server));
    let reply = |ticket: u8, text| person.post(&format!("/v1/tickets/{ticket}/reply"), json!({"text": text}));
    let dispute = [("Who invented the flashlight?", "David Misell"), ("That's wrong", "asked a person")];

    kitchen.hears(&dispute);
    assert_eq!(reply(1, "Yes").status, 400, "it could mean either");
    assert_eq!(reply(1, "No, that's right").ok()["status"], "once");
    kitchen.hears(&dispute);
    assert_eq!(reply(2, "It's wrong").ok()["status"], "once");
    kitchen.hears(&[("Who invented the flashlight?", "I don't know")]);
    assert_eq!(server.home.json(&["memory", "facts"]), json!([]));
}

#[test]
fn a_trusted_door_stores_facts_but_still_speaks_nothing_private_or_forgotten() {
    let server = patient_server("trusted = ['wyoming']", &[]);
    server.home.json(&["remember", "--private", "Our alarm code is 4711."]);
    let mut kitchen = Satellite::connect(&server);
    kitchen.hears(&[
        ("What is our alarm code?", "I don't know"),
        ("Remember that the fuse box is in the garage", "I'll remember that"),
        ("Where is the fuse box?", "garage"),
    ]);
    let fact = &server.home.json(&["memory", "facts"])[0];
    assert_eq!(server.home.run(&["forget", fact["id"].as_str().unwrap()]).code, 0);
    for said in ["Repeat that", "How do you know?"] {
        assert!(!kitchen.say(said).contains("garage"));
    }
    let through_chat = crate::chat::say(&server.visitor(None), "rungs", "Remember that the tent is in the attic");
    assert!(through_chat.contains("confirm"), "only the named door is trusted: {through_chat}");
}

#[test]
fn a_reply_that_corrects_a_secret_is_not_spoken() {
    let server = patient_server("", &[]);
    server.home.json(&["remember", "--private", "The gate code is 47q11."]);
    let mut kitchen = Satellite::connect(&server);
    kitchen.hears(&[("What is the gate code?", "passed it on")]);
    server.person().post("/v1/tickets/1/reply", json!({"text": "58q22"})).ok();
    kitchen.hears(&[("Did anyone answer?", "it is private")]);
    assert!(!server.home.run(&["inbox", "--closed"]).stdout.contains("58q22"));
}

#[test]
fn no_follow_up_to_a_household_question_is_searched_for() {
    let web = Mock::start(|seen| seen.results(&[], ""));
    let server = patient_server("", &["--searxng", &web.url]);
    Satellite::connect(&server).hears(&[
        ("What is the serial number of our boiler?", "I don't know"),
        ("What about the theodolite?", "I don't know"),
        ("What about Zorblaxia?", "I don't know"),
        ("And Quuxville?", "I don't know"),
    ]);
    assert!(web.seen("/search").is_empty(), "{:?}", web.seen("/search"));
}

#[test]
fn a_row_of_an_infobox_or_a_table_is_spoken_as_a_sentence() {
    let web = Mock::start(|seen| match seen.path.as_str() {
        "/search" => seen.results(&["/wiki"], ""),
        _ => Html(
            "<h1 id=firstHeading>Zorblaxia</h1><table class=infobox><tr><th>Capital<td>Quuxville\
             <tr><th>Founded<td>1931</table><p>Zorblaxia is a small country in the mountains.\
             <table><tr><th>River<th>Length<tr><td>Ombra<td>212 km<tr><td>Tessel<td>96 km</table>",
        )
        .into_response(),
    });
    let settings = "[web]\nallow_private_pages = true\nsearch_timeout_seconds = 60\npage_timeout_seconds = 60";
    let server = patient_server(settings, &["--searxng", &web.url, "--only", "web"]);
    Satellite::connect(&server).hears(&[
        ("What is the capital of Zorblaxia?", "Quuxville. 127.0.0.1 gives the capital of Zorblaxia as Quuxville."),
        ("How do you know?", "It gives the capital of Zorblaxia as Quuxville."),
        ("When was Zorblaxia founded?", "says that Zorblaxia was founded 1931."),
        ("What is the length of the river Ombra?", "that gives the river as Ombra, and the length as 212 kilometres."),
    ]);
}
