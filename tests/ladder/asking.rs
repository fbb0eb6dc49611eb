//! `rungs ask`: its flags, its JSON, its exit statuses and what it shows.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::Home;
use crate::mock::Mock;
use crate::support::*;

#[test]
fn a_reply_has_every_field_and_each_citation_its_source_and_date() {
    let questions = [
        INVENTOR,
        "what is a fuse",
        "can a circuit breaker be reset",
        "how do I reset a GFCI outlet",
        "can I flush the toilet when the water is off",
        UNCOVERED,
    ];
    let [answered @ .., open] = ask_all(&patient(""), &[], questions);
    let [fact, definition, yes_no, guide, thread] = &answered;
    assert_answers(fact, 3, "Volta");
    assert_answers(definition, 3, "safety device");
    assert!(text(&yes_no["answer"]).starts_with("Yes"), "{yes_no:#}");
    assert_eq!(
        [fact, guide, thread].map(|it| text(&it["citations"][0]["check"])),
        ["entailment", "same_task", "same_question"]
    );
    assert_eq!(fact["question"], INVENTOR);
    assert!(text(&fact["speech"]).starts_with("Alessandro Volta. The sample archive says: "), "{fact:#}");

    for reply in &answered {
        let cited = &reply["citations"][0];
        for field in ["source", "title", "path", "quote"] {
            assert_ne!(text(&cited[field]), "", "{reply:#}");
        }
        text(&cited["date"]).parse::<jiff::civil::Date>().unwrap();
        assert!([&cited["support"], &reply["confidence"]].iter().all(|it| (0.5..=1.0).contains(&it.as_f64().unwrap())));
        assert_eq!((&reply["leads"], reply.get("ticket")), (&json!([]), Some(&Value::Null)));
        assert_eq!([2, 3, 4].map(|rung| outcome(reply, rung)), ["nothing", "answered", "absent"]);
        assert!(reply["ms"].is_u64() && reply["trail"][1]["ms"].is_u64() && reply.get("explain").is_none());
        assert!(!text(&reply["speech"]).contains(['*', '#', '<', '[', '\n']), "{reply:#}");
    }

    assert_no_answer(&open);
    assert!(open["status"] == "escalated" && open["ticket"].is_string(), "{open:#}");
    assert_eq!([4, 5].map(|rung| outcome(&open, rung)), ["skipped", "escalated"]);
}

#[test]
fn a_terminal_shows_the_answer_marked_in_its_quote() {
    let home = patient("");
    let shown = home.command(&["ask", INVENTOR]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
    assert_eq!(shown.status.code(), Some(0));
    let shown = String::from_utf8(shown.stdout).unwrap();
    let quote = shown.lines().find(|line| line.contains('│') && line.contains("Volta")).expect(&shown);
    assert!(quote.contains("mVolta\u{1b}[0m"), "{quote:?}");
    assert!(shown.contains("Electric battery · ") && shown.contains(" · 20") && shown.contains("sample"), "{shown}");

    let unknown = home.run(&["ask", "--no-escalate", "who", "invented", "the", "sump", "pump"]);
    assert_eq!((unknown.code, unknown.stderr.as_str()), (1, ""));
    for part in ["I don't know.", "Unverified leads", "Sump pump", "rungs library search"] {
        assert!(unknown.stdout.contains(part), "{}", unknown.stdout);
    }
    assert!(!unknown.stdout.contains('\u{1b}') && !unknown.stdout.contains("Ticket"));
    assert!(unknown.stdout.lines().all(|line| line.chars().count() <= 80), "{}", unknown.stdout);
}

#[test]
fn explain_says_what_was_offered_and_why_each_candidate_failed() {
    let (home, question) = (patient(""), "who invented the sump pump");
    let reply = home.json(&["ask", "--explain", "--no-escalate", question]);
    let archives = reply["explain"].as_array().unwrap().iter().find(|entry| entry["rung"] == 3).unwrap();
    assert!(archives["offers"].to_string().contains("Sump pump"), "{archives:#}");
    let candidates = archives["candidates"].as_array().unwrap();
    assert!(candidates.iter().all(|it| it["failure"].is_string() && it["scores"].is_object()), "{archives:#}");

    let shown = home.run(&["ask", "--explain", "--no-escalate", question]).stdout;
    assert!(shown.contains("✗ ") && shown.contains(text(&candidates[0]["title"])), "{shown}");
}

#[test]
fn the_source_flags_choose_the_rungs() {
    let web = web_saying("Harwick footbridge", "The Harwick footbridge was designed by Edith Marlowe in 1931.");
    let home = patient("[web]\nallow_private_pages = true\nsearch_timeout_seconds = 60\npage_timeout_seconds = 60");
    let ask = |flags: &[&str], question| {
        home.json(&[&["ask", "--no-escalate", "--searxng", &web.url, question], flags].concat())
    };
    let trail = |reply: &Value| [2, 3, 4].map(|rung| outcome(reply, rung).to_owned());

    assert_eq!(outcome(&ask(&["--offline"], UNCOVERED), 4), "skipped");
    assert_eq!(trail(&ask(&["--only", "memory"], INVENTOR)), ["nothing", "skipped", "skipped"]);
    let archives = trail(&ask(&["--only", "archive"], UNCOVERED));
    assert!(archives[0] == "skipped" && archives[1] != "skipped" && archives[2] == "skipped");
    assert!(web.seen("/search").is_empty());

    let reply = ask(&["--only", "web"], UNCOVERED);
    assert_answers(&reply, 4, "Edith Marlowe");
    assert_eq!(trail(&reply), ["skipped", "skipped", "answered"]);
}

#[test]
fn a_batch_replies_to_each_line_before_the_next_is_written() {
    let home = patient("");
    let mut child =
        home.command(&["ask", "--batch", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut replies) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, status) in [("what is 6 times 7", "answered"), ("\n \n???", "error"), ("hello", "unknown")] {
        writeln!(input, "{line}").unwrap();
        let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
        assert_eq!(reply["status"], status);
    }
    drop(input);
    assert!(replies.next().is_none() && child.wait().unwrap().success());
}

#[test]
fn the_deadline_holds_while_a_rung_hangs() {
    let hang = Duration::from_secs(120);
    let web = Mock::start(move |seen| {
        std::thread::sleep(hang);
        seen.results(&[], "")
    });
    let settings = format!("[ask]\ndeadline_seconds = 2\n[web]\nurl = '{}'\nsearch_timeout_seconds = 600", web.url);
    let reply = Home::with_settings(&settings).json(&["ask", "--no-escalate", "--only", "web", UNCOVERED]);
    assert_eq!(outcome(&reply, 4), "unavailable");
    assert!(u128::from(reply["ms"].as_u64().unwrap()) < hang.as_millis() / 2, "{reply:#}");
}

#[test]
fn an_answer_marked_wrong_is_not_given_again() {
    let home = patient("");
    assert_eq!(home.run(&["wrong"]).code, 2);
    assert_eq!(home.run(&["ask", INVENTOR]).code, 0);
    assert_eq!(home.run(&["wrong", "--agent"]).code, 2);
    assert!(text(&home.json(&["wrong"])["answer"]).contains("Volta"));

    let questions = [INVENTOR, "Who was the inventor of the electric battery?", "who invented the flashlight"];
    let [same, reworded, other] = ask_all(&home, &["--no-escalate"], questions);
    assert_no_answer(&same);
    assert_no_answer(&reworded);
    assert_answers(&other, 3, "Misell");
}

#[cfg(all(feature = "full-tests", target_os = "linux"))]
#[test]
fn a_cold_start_with_no_network_interface_answers() {
    use crate::common::{Ran, shared};

    assert_eq!(patient("").run(&["setup"]).code, 0);
    let ask = |question: &str| -> Ran {
        let home = patient("");
        let mut command = std::process::Command::new("unshare");
        command.args(["--map-root-user", "--net", env!("CARGO_BIN_EXE_rungs"), "ask", "--zim"]);
        command.args([&shared("zims/english"), question]).env("RUNGS_HOME", home.path()).output().unwrap().into()
    };
    let born = ask("where was ray charles born");
    assert_eq!(born.code, 0, "{}{}", born.stdout, born.stderr);
    assert!(born.stdout.lines().next().unwrap().contains("Albany") && born.stdout.contains('│'), "{}", born.stdout);
    let uncovered = ask(UNCOVERED);
    assert_eq!((uncovered.code, uncovered.stderr.as_str()), (1, ""));
    assert!(uncovered.stdout.contains("I don't know."));
}

#[cfg(feature = "full-tests")]
#[test]
fn an_off_topic_library_gives_no_answer() {
    let manual = crate::common::shared("zims/formats/devdocs_en_sqlite_2025-04.zim");
    let questions = [
        "how do I prune a tree",
        "when should I plant seeds",
        "why are the leaves of my tomato turning yellow",
        "how deep do the roots of an apple tree grow",
        "how do I vacuum a rug",
        "does a table need oiling",
    ];
    for reply in ask_all(&patient(""), &["--no-escalate", "--zim", &manual], questions) {
        assert_no_answer(&reply);
        assert!(matches!(outcome(&reply, 3), "nothing" | "rejected"), "{reply:#}");
    }
}
