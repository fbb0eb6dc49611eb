//! Seeded sequences of operations, against a map of what a person last said.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use rungs::internals::assistant::NewNote;
use rungs::internals::clock::Deadline;
use rungs::internals::role::Caller;
use rungs::internals::sources::memory::{NewAction, NewFact, NewTurn, Page};
use rungs::internals::sources::{Finding, Request, Rung};
use rungs::internals::understand::Question;
use rungs::internals::workflows::memory as workflows;

use crate::mind::{AGENT, Mind, PERSON};

const THINGS: [&str; 4] = ["gate", "shed", "alarm", "locker"];

struct Known {
    id: String,
    private: bool,
}

#[test]
fn only_a_persons_current_word_is_evidence_and_no_secret_comes_out() {
    for seed in 0..3 {
        let (mind, mut random) = (Mind::new(), Rng::with_seed(seed));
        let (mut known, mut hidden) = (BTreeMap::<&str, Known>::new(), Vec::new());
        for step in 0..40 {
            let (thing, code) = (THINGS[random.usize(..THINGS.len())], format!("zq{step}x{seed}"));
            let text = format!("The {thing} code is {code}.");
            match random.u8(..10) {
                0..=2 => {
                    if random.bool() {
                        mind.say(&text);
                    }
                    let private = random.u8(..4) == 0;
                    let id = mind.store(NewFact { text, private, ..NewFact::default() }).id;
                    let private = private || known.get(thing).is_some_and(|old| old.private);
                    hidden.extend(private.then_some(code));
                    known.insert(thing, Known { id, private });
                }
                3 => {
                    if let Some(Known { id, .. }) = known.remove(thing) {
                        let text = mind.assistant.history(PERSON, &id).unwrap().record.text;
                        let backups = [rungs::internals::store::BackupFolder::new(mind.home.path(), None)];
                        workflows::forget(&mind.memory, &mind.gate, &backups, PERSON.person().unwrap(), &id).unwrap();
                        let code = text.trim_end_matches('.').rsplit(' ').next().unwrap();
                        assert!(!mind.export().values().any(|file| file.contains(code)), "seed {seed}, step {step}");
                        hidden.push(code.to_owned());
                    }
                }
                4 => drop(mind.log(AGENT, NewTurn { text, speaker: Some("Ida".into()), ..NewTurn::default() })),
                5 => drop(mind.assistant.note(AGENT, &NewNote { text, sure: true, ..NewNote::default() }).unwrap()),
                6 => drop(workflows::propose(&mind.memory, &mind.gate, AGENT, &text).unwrap()),
                7 => drop(mind.memory.journal(AGENT, &NewAction { action: text, outcome: "verified".into() }).unwrap()),
                _ => drop(mind.sleep_after_days(random.i64(0..20))),
            }

            let question = format!("what is the {thing} code");
            for caller in [PERSON, AGENT] {
                let expected = known.get(thing).filter(|fact| !fact.private || caller.may_see_private());
                assert_eq!(
                    offered(&mind, caller, thing),
                    Vec::from_iter(expected.map(|fact| fact.id.clone())),
                    "seed {seed}, step {step}"
                );
            }
            let seen = serde_json::json!([
                mind.context("c", &question),
                mind.memory.recall(AGENT, &question, 100).unwrap(),
                mind.assistant.timeline(AGENT, Page::default()).unwrap(),
                mind.assistant.sleep_reports(AGENT, Page::default()).unwrap(),
                mind.assistant.trends(AGENT).unwrap(),
                mind.assistant.lessons(AGENT).unwrap(),
            ])
            .to_string();
            assert_eq!(hidden.iter().find(|code| seen.contains(*code)), None, "seed {seed}, step {step}");
        }
    }
}

/// The ids of what rung 2 hands the gate about one thing.
fn offered(mind: &Mind, caller: &Caller, thing: &str) -> Vec<String> {
    let question = &Question::new(&format!("what is the {thing} code")).unwrap();
    let deadline = Deadline::after(Duration::from_secs(60));
    let request = Request { question, extra_terms: &[], public: None, live: false, dangerous: false, caller, deadline };
    let Finding::Looked { documents, .. } = mind.memory.search(&request) else { panic!("memory could not look") };
    let about_it = documents.iter().filter(|document| format!("{:?}", document.body).contains(thing));
    about_it.map(|document| document.source.path.clone()).collect()
}
