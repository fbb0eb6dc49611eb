//! What a household was told, asked for in other words, after a change, or where there is danger.

use serde_json::Value;

use crate::common::Home;
use crate::{check, remembering};

fn ask(home: &Home, question: &str) -> Value {
    home.json(&["ask", "--offline", "--no-escalate", question])
}

fn speech(reply: &Value) -> &str {
    reply["speech"].as_str().unwrap()
}

fn quotes(reply: &Value) -> Vec<&str> {
    reply["citations"].as_array().unwrap().iter().map(|cited| cited["quote"].as_str().unwrap()).collect()
}

const HOUSEHOLD: &str = "Bramble is our labrador.
    Bramble eats two cups of kibble at six.
    Ines can't have walnuts.
    To restart the boiler, hold the blue button for five seconds.
    If the cellar floods, switch off the freezer first.
    The guest wifi password is birch-9.
    I lent the jigsaw to Mattis.
    Dad was born in Leeds.
    The Volvo takes 5W-30 oil.
    The truck is insured with Harbour Mutual.
    Our cat Otter weighs nine pounds.";

const ASKED: &str = "how much do I feed Bramble | two cups
    can Ines eat walnuts | No
    how do I restart the boiler | hold the blue button for five seconds
    what should I do if the cellar floods | switch off the freezer first
    who borrowed the jigsaw | Mattis
    can Mattis eat walnuts |
    what oil does the truck take |
    how much does an otter weigh |";

#[test]
fn a_fact_is_found_in_other_words_and_never_as_a_wrong_phrase() {
    let home = remembering(HOUSEHOLD);
    check(&home, ASKED);
    assert_ne!(ask(&home, "who is Dad")["answer"], "Leeds");
    assert_ne!(ask(&home, "what's the wifi password")["answer"], "birch-9");
}

#[test]
fn the_small_profile_recalls_too() {
    let home = remembering(HOUSEHOLD);
    home.write("config.toml", "[models]\nprofile = 'small'\n");
    check(&home, "what oil goes in the Volvo | 5W-30\nwhat oil does the truck take |\ncan Mattis eat walnuts |");
}

#[test]
fn two_facts_join_and_both_are_cited() {
    let reply = ask(&remembering(HOUSEHOLD), "how much kibble does the dog eat");
    assert_eq!(quotes(&reply), ["Bramble eats two cups of kibble at six.", "Bramble is our labrador."]);
}

#[test]
fn a_close_fact_is_read_out_as_no_answer_unless_it_is_private_and_stays_out_of_the_ticket() {
    let home = remembering(HOUSEHOLD);
    let reply = home.json(&["ask", "--offline", "what oil does our truck take"]);
    assert!(speech(&reply).starts_with("I don't know.") && speech(&reply).contains("Volvo takes 5W-30"), "{reply:#}");
    let tickets = home.run(&["inbox", "--json"]).stdout;
    assert!(tickets.contains("our truck") && !tickets.contains("Volvo"), "{tickets}");

    assert_eq!(home.run(&["remember", "--private", "The shed padlock code is 5531."]).code, 0);
    let reply = ask(&home, "what is our bike padlock code");
    assert!(!reply.to_string().contains("5531"), "{reply:#}");
}

#[test]
fn two_facts_that_differ_are_both_spoken_with_the_newer_first() {
    let home = remembering("Smoke alarms are in the hall.\nSmoke alarms are also in the bedrooms.");
    let reply = ask(&home, "where are the smoke alarms");
    assert_eq!(quotes(&reply), ["Smoke alarms are also in the bedrooms.", "Smoke alarms are in the hall."]);
    assert!(speech(&reply).find("bedrooms").unwrap() < speech(&reply).find("hall").unwrap());
}

#[test]
fn a_newer_fact_on_another_thing_of_the_same_owner_is_left_out() {
    let home = remembering("Ida's red bicycle is in the shed.\nIda's red tent is in the loft.");
    assert_eq!(quotes(&ask(&home, "where is Ida's red bicycle")), ["Ida's red bicycle is in the shed."]);
}

#[test]
fn no_yes_comes_from_a_fact_that_has_changed() {
    let home = remembering("Grandma takes 5 mg of lisinopril.\nGrandma's lisinopril was upped to 10 mg.");
    let reply = ask(&home, "does Grandma take 5 mg of lisinopril");
    assert!(!speech(&reply).starts_with("Yes") && quotes(&reply)[0].contains("10 mg"), "{reply:#}");

    let home = remembering("Petra has our wheelbarrow.\nPetra brought the wheelbarrow back.");
    let reply = ask(&home, "does Petra have our wheelbarrow");
    assert!(!speech(&reply).starts_with("Yes") && quotes(&reply)[0].contains("back"), "{reply:#}");
}

const NOAH: &str = "Noah was born on March 14, 2019.\nNoah is allergic to penicillin.\nMia has asthma.";

#[test]
fn what_is_known_of_somebody_is_listed_and_an_age_is_worked_out() {
    let home = remembering(NOAH);
    let listed = ask(&home, "what do you know about Noah");
    assert_eq!(quotes(&listed), ["Noah is allergic to penicillin.", "Noah was born on March 14, 2019."]);

    let today = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).date();
    let years = today.year() - 2019 - i16::from((today.month(), today.day()) < (3, 14));
    let reply = ask(&home, "how old is Noah");
    assert_eq!(reply["answer"], format!("{years} years"));
    assert_eq!(reply["citations"][0]["check"], "calculation");
    assert_eq!(quotes(&reply)[1], "Noah was born on March 14, 2019.");
    assert_eq!(ask(&home, "how old is Mia")["answer"], Value::Null);
}

#[test]
fn a_dangerous_question_opens_with_the_health_of_whoever_it_names() {
    let home = remembering(NOAH);
    let reply = ask(&home, "can Noah take amoxicillin");
    let first = speech(&reply).split_inclusive('.').next().unwrap();
    assert!(first.ends_with("Noah is allergic to penicillin."), "{reply:#}");
    assert!(!speech(&reply).contains("asthma") && !speech(&reply).contains("March 14"), "{reply:#}");

    assert_eq!(home.run(&["remember", "--private", "Mia takes 20 mg of fluoxetine."]).code, 0);
    let question = "how much ibuprofen can Mia take";
    let (own, agents) = (ask(&home, question), home.json(&["--agent", "ask", "--offline", "--no-escalate", question]));
    assert!(speech(&own).contains("asthma") && speech(&own).contains("private"), "{own:#}");
    assert!(speech(&agents).contains("asthma") && !speech(&agents).contains("private"), "{agents:#}");
    assert!(!speech(&own).contains("fluoxetine"));
}
