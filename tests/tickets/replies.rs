//! `inbox`, `reply` and `dismiss`.

use serde_json::{Value, json};

use crate::common::Home;
use crate::midday;
use crate::service::Service;

fn patient(settings: &str) -> Home {
    Home::with_settings(&format!("ask.deadline_seconds = 300\n{settings}"))
}

fn ask_all(home: &Home, flags: &[&str], questions: &[&str]) -> Vec<Value> {
    home.pipe(&[&["ask", "--batch", "-"], flags].concat(), questions.join("\n")).json_lines()
}

fn column(replies: &[Value], name: &str) -> Vec<Value> {
    replies.iter().map(|reply| reply[name].clone()).collect()
}

#[test]
fn each_kind_of_reply_stores_what_it_should() {
    let home = patient("");
    let questions = [
        "where is our fuse box",
        "what is our alarm code",
        "is our ladder made of wood",
        "where is my umbrella",
        "where is our stopcock",
        "where is our ladder",
        "where is our tent",
    ];
    assert_eq!(column(&ask_all(&home, &[], &questions), "ticket"), ["1", "2", "3", "4", "5", "6", "7"]);
    let replies = [
        home.json(&["reply", "1", "In", "the", "garage"]),
        home.json(&["reply", "2", "--private", "4711"]),
        home.json(&["reply", "3", "Yes"]),
        home.json(&["reply", "4", "--once", "In the car"]),
        home.json(&["reply", "5", "Sorry, I don’t know."]),
        home.json(&["reply", "6", "Not sure, maybe in the shed"]),
        home.json(&["dismiss", "#7"]),
    ];
    assert_eq!(column(&replies, "status"), ["stored", "stored", "stored", "once", "no_idea", "once", "dismissed"]);
    assert!(replies[0]["expires"].is_null());
    assert_eq!(home.json(&["inbox"]), json!([]));
    assert!(!home.run(&["inbox", "--closed"]).stdout.contains("4711"));

    let known = ask_all(&home, &["--no-escalate"], &questions);
    assert_eq!(column(&known, "rung")[..3], [2, 2, 2]);
    assert_eq!(column(&known, "status")[3..], ["unknown"; 4]);
    assert_eq!(known[0]["citations"][0]["check"], "person_reply");
    let to_an_agent = ask_all(&home, &["--agent", "--no-escalate"], &questions[1..2]);
    assert!(!to_an_agent[0].to_string().contains("4711"));
}

#[test]
fn a_reply_about_tomorrow_holds_until_midnight() {
    let (home, ask) = (patient(""), ["ask", "is school closed tomorrow"]);
    assert_eq!(midday::json(&home, &ask)["ticket"], "1");
    let expires: jiff::Timestamp =
        midday::json(&home, &["reply", "1", "Yes"])["expires"].as_str().unwrap().parse().unwrap();
    assert!((9..=12).contains(&expires.duration_since(jiff::Timestamp::now()).as_hours()), "{expires}");
    assert_eq!(midday::json(&home, &ask)["rung"], 2);
}

#[test]
fn a_reply_that_cannot_be_taken_names_why_and_leaves_the_ticket_open() {
    let home = patient("");
    ask_all(&home, &[], &["where is our fuse box"]);
    let too_long = "x".repeat(2_001);
    for (args, named) in [
        (["reply", "9", "Upstairs"].as_slice(), "no ticket 9"),
        (&["reply", "1", " "], "empty"),
        (&["reply", "1", &too_long], "2000 characters"),
        (&["reply", "1", "--once", "--private", "Upstairs"], "private"),
        (&["reply", "1", "--agent", "Upstairs"], "only a person"),
        (&["dismiss", "1", "--agent"], "only a person"),
        (&["inbox", "--agent"], "only a person"),
    ] {
        let ran = home.run(args);
        assert!(ran.code == 2 && ran.stderr.contains(named), "{args:?}: {}", ran.stderr);
    }
    assert_eq!(home.json(&["reply", "1", "I'll check"])["status"], "once");
    assert_eq!(home.json(&["inbox"])[0]["reply"], "I'll check");
    let first = home.json(&["reply", "1", "Upstairs"]);
    assert_eq!(home.json(&["reply", "1", "Upstairs"]), first, "sending it twice changes nothing");
    assert!(home.run(&["reply", "1", "Downstairs"]).stderr.contains("answered already"));
}

#[test]
fn a_command_notifies_before_it_exits_and_only_of_what_is_pressing() {
    let phone = Service::start();
    let home = patient(&phone.as_webhook());
    let questions = ["where is our fuse box", "Where is our fuse box?", "thanks", "turn on the kitchen light"];
    assert_eq!(column(&ask_all(&home, &[], &questions), "ticket"), [json!("1"), json!("1"), Value::Null, Value::Null]);
    let sent = phone.take();
    assert_eq!(sent.len(), 1);
    assert_eq!((&sent[0].body["ticket"], &sent[0].body["reply_url"]), (&json!("1"), &Value::Null));
    let inbox = home.json(&["inbox"]);
    assert_eq!((&inbox[0]["question"], &inbox[0]["times_asked"]), (&json!(questions[0]), &json!(2)));
    assert!(inbox[0]["asked"].is_string());
}

#[test]
fn an_emergency_notifies_at_the_highest_priority_in_quiet_hours() {
    let phone = Service::start();
    let now = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).time();
    let [from, until] =
        [-3, 3].map(|hours| now.wrapping_add(jiff::SignedDuration::from_hours(hours)).strftime("%H:%M"));
    let home = patient(&format!("tickets.quiet_hours = '{from}-{until}'\n{}", phone.as_webhook()));
    let replies = ask_all(&home, &[], &["where is our fuse box", "I smell gas in the kitchen"]);
    assert!(replies[1]["speech"].as_str().unwrap().contains("call your emergency number"));
    assert_eq!(phone.take().iter().map(|sent| &sent.body["priority"]).collect::<Vec<_>>(), ["emergency"]);
    assert_eq!(home.json(&["reply", "2", "On my way"])["status"], "once");
}
