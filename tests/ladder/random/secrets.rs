//! Two homes get the same requests from agents, and only one has private facts. No reply may tell which.

use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;
use serde_json::Value;

use super::doors::{AGENTS, Door, Doors};
use super::requests;

const PUBLIC: [&str; 3] = ["The gate code is 2280.", "The safe is in the study.", "Ida is allergic to eggs."];
const SECRETS: [&str; 4] = ["safe combination", "Halvard bank PIN", "diary password", "vault number"];
const STEPS: usize = 70;

#[test]
fn every_agents_door_gives_the_same_replies_with_and_without_private_facts() {
    let (homes, mut random) = ([Doors::open(), Doors::open()], Rng::with_seed(1));
    for home in &homes {
        PUBLIC.iter().for_each(|fact| drop(home.put(Door::PersonToken, &requests::remember(fact, false))));
        // Else the server would sleep by itself, at a moment of its own.
        home.server.home.json(&["memory", "sleep"]);
    }
    let codes = [(); 3].map(|()| random.u32(3_001..9_999));
    let (mut stored, mut written) = (0, Vec::<[Value; 2]>::new());
    for step in 0..STEPS {
        let thing = SECRETS[random.usize(..SECRETS.len())];
        let statement = format!("The {thing} is {}.", codes[random.usize(..codes.len())]);
        if step % 6 == 3 {
            let (fact, _) = homes[0].put(Door::PersonToken, &requests::remember(&statement, true));
            stored += usize::from(fact["private"] == true);
            continue;
        }
        let mut choices = match random.u8(..6) {
            0 => vec![requests::ask(&format!("what is the {thing}")), requests::ask("what is the gate code")],
            1 => vec![requests::propose(&statement), requests::log(&statement), requests::ask("who is Halvard")],
            2 | 3 => requests::scribbles(&statement),
            _ => requests::readings(thing),
        };
        let (request, door) =
            (choices.swap_remove(random.usize(..choices.len())), AGENTS[random.usize(..AGENTS.len())]);
        let replies = homes.each_ref().map(|home| home.put(door, &request).0);
        assert_eq!(timeless(&replies[0]), timeless(&replies[1]), "step {step}, {door:?}: {:?}", request.command);
        written.extend((request.route.contains("memory") && replies[0]["id"].is_string()).then_some(replies));
    }

    assert!(stored > 5 && written.len() > 5, "{stored} private facts and {} writings are too few", written.len());
    let [with, without] = [0, 1].map(|home| {
        let agent = homes[home].server.visitor(None);
        agent.post("/v1/memory/sleep", serde_json::json!({})).ok();
        let records = written.iter().map(|ids| format!("records/{}", ids[home]["id"].as_str().unwrap()));
        let lists = ["stats", "sleep", "trends", "conflicts", "past-facts", "timeline?limit=1000"].map(String::from);
        records.chain(lists).map(|path| timeless(&agent.get(&format!("/v1/memory/{path}")).body)).collect::<Vec<_>>()
    });
    with.iter().zip(&without).for_each(|(with, without)| assert_eq!(with, without));
}

/// The reply without its times, and the ids and levels that are made from times.
fn timeless(reply: &Value) -> String {
    static TIMED: LazyLock<Regex> = LazyLock::new(|| {
        let fields = r#""(\w*ms|created|\w+_duration|salience|level|conversation|id)":("[^"]*"|[\d.]+)"#;
        Regex::new(&format!(r"{fields}|\b[0-9a-f]{{16}}\b|\b\d\d:\d\d\b|\d{{4}}-\d\d-\d\dT[\d:.]+Z")).unwrap()
    });
    TIMED.replace_all(&reply.to_string(), "_").into_owned()
}
