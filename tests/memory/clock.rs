//! A system clock that is behind, ahead, or was never set.

use std::fs;
use std::process::{Command, Stdio};

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use crate::common::{Home, Ran};
use crate::mock::Mock;
use crate::running::eventually;
use crate::support::{assert_answers, assert_unknown};

const MONDAY: &str = "2026-03-02 12:00:00";
const TUESDAY: &str = "2026-03-03 12:00:00";
const THURSDAY: &str = "2026-03-05 12:00:00";
const A_WEEK_BEFORE_THURSDAY: &str = "2026-02-26 12:00:00";
const NEXT_YEAR: &str = "2027-03-02 12:00:00";
const NEVER_SET: &str = "1970-01-01 00:01:00";

/// A home whose system clock says one thing.
struct At<'a>(&'a Home, &'a str);

impl At<'_> {
    fn run(&self, args: &[&str]) -> Ran {
        let mut command = Command::new("faketime");
        command.args(["-m", "--exclude-monotonic", "-f", &format!("@{}", self.1), env!("CARGO_BIN_EXE_rungs")]);
        // Otherwise this machine's time server would seem to vouch for the false time.
        command.args(args).env("NO_FAKE_STAT", "1").env("TZ", "UTC").env("RUNGS_HOME", self.0.path());
        command.output().expect("faketime is missing; run .ci/install").into()
    }

    fn json(&self, args: &[&str]) -> Value {
        self.run(&[args, &["--json"]].concat()).json()
    }

    fn ask<const N: usize>(&self, questions: [&str; N]) -> [Value; N] {
        let file = self.0.write("questions.txt", questions.join("\n"));
        let ran = self.run(&["ask", "--only", "memory", "--no-escalate", "--batch", file.to_str().unwrap()]);
        ran.json_lines().try_into().unwrap()
    }

    fn count(&self, args: &[&str]) -> usize {
        self.json(args).as_array().unwrap().len()
    }

    fn is_trusted(&self) -> bool {
        self.json(&["clock"])["trusted"] == true
    }
}

#[test]
fn a_clock_that_is_behind_revives_nothing_and_tells_no_date() {
    let home = Home::new();
    At(&home, MONDAY).json(&["remember", "School is closed tomorrow."]);
    At(&home, THURSDAY).json(&["remember", "The fuse box is in the garage."]);

    for wrong in [A_WEEK_BEFORE_THURSDAY, MONDAY, NEVER_SET] {
        assert_eq!(At(&home, wrong).count(&["memory", "facts"]), 1, "{wrong}");
    }
    let [school, fuse_box, sum, leap, by_the_clock @ ..] = At(&home, NEVER_SET).ask([
        "is school closed tomorrow",
        "where is the fuse box",
        "what is 2 + 2",
        "is 2028 a leap year",
        "what is the date",
        "what time is it",
        "how many days until Christmas",
        "how old is someone born in 1950",
        "is this a leap year",
        "what did we talk about yesterday",
    ]);
    assert_unknown(&school);
    assert_answers(&fuse_box, "garage");
    assert_eq!([&sum["answer"], &leap["answer"]], ["4", "Yes"]);
    for reply in by_the_clock {
        assert!(reply["status"] == "unknown" && reply["speech"].as_str().unwrap().contains("My clock"), "{reply}");
    }
    let checkup = At(&home, NEVER_SET).run(&["doctor"]).stdout;
    assert!(checkup.contains("says 1970-01-01 00:01, but it is at least 2026-03-05"), "{checkup}");
    assert!(At(&home, NEVER_SET).run(&["clock", "--trust"]).stderr.contains("cannot be right"));

    assert_eq!(At(&home, "2026-03-06 09:00:00").ask(["what is the date"])[0]["answer"], "Friday 6 March 2026");
}

#[test]
fn after_an_outage_of_unknown_length_tomorrow_is_spoken_as_its_date() {
    let home = Home::new();
    At(&home, MONDAY).json(&["remember", "School is closed tomorrow."]);
    At(&home, MONDAY).json(&["remember", "The plumber comes tomorrow at 9."]);

    let [school, plumber] = At(&home, NEVER_SET).ask(["is school closed tomorrow", "what time does the plumber come"]);

    assert_unknown(&school);
    assert_answers(&plumber, "3 March 2026");
}

#[test]
fn what_is_stored_by_a_clock_that_was_never_set_is_redated_when_it_is() {
    for has_run_before in [true, false] {
        let home = Home::new();
        if has_run_before {
            At(&home, MONDAY).json(&["memory", "stats"]);
        }
        let unset = At(&home, NEVER_SET);
        unset.json(&["remember", "School is closed tomorrow."]);
        unset.json(&["remember", "--expires", "2 days", "The key is with Mrs Okafor."]);
        unset.json(&["remember", "--expires", "2030-01-31", "The lease is in the desk."]);
        unset.json(&["memory", "working", "Order hinges"]);
        unset.json(&["memory", "lesson", "someone asks about the oven", "assume that it is gas"]);
        let [meanwhile] = unset.ask(["is school closed tomorrow"]);
        assert!(meanwhile["answer"] == "Yes" && meanwhile["citations"][0]["date"].is_null(), "{meanwhile}");

        let set = At(&home, "2026-06-01 12:00:00");
        set.json(&["memory", "sleep"]);

        let facts = set.json(&["memory", "facts"]);
        let expiries: Vec<_> =
            facts.as_array().unwrap().iter().map(|it| &it["expires"].as_str().unwrap()[..10]).collect();
        assert_eq!(expiries, ["2030-02-01", "2026-06-03", "2026-06-03"]);
        assert_eq!([set.count(&["memory", "working"]), set.count(&["memory", "lesson"])], [1, 1]);
        assert!(set.is_trusted());
    }
}

#[test]
fn a_clock_that_was_a_year_ahead_leaves_nothing_lost_or_in_the_future() {
    let home = Home::new();
    let (monday, ahead, tuesday) = (At(&home, MONDAY), At(&home, NEXT_YEAR), At(&home, TUESDAY));
    monday.json(&["remember", "--expires", "2 weeks", "The key is with Mrs Okafor."]);
    monday.json(&["memory", "working", "Order hinges"]);
    monday.json(&["memory", "lesson", "someone asks about the oven", "assume that it is gas"]);
    monday.json(&["memory", "note", "Ida prefers jasmine tea."]);
    assert_eq!(monday.json(&["ask", "--only", "memory", "who invented the telephone"])["status"], "escalated");
    monday.json(&["memory", "sleep"]);

    ahead.json(&["memory", "log", "I promise to oil the gate."]);
    let slept = ahead.json(&["memory", "sleep"]);
    assert_eq!(
        [&slept["slept"], &slept["lessons_pruned"], &slept["notes_archived"]],
        [&json!(true), &json!(0), &json!(0)]
    );
    assert_eq!(ahead.count(&["inbox"]), 0);
    assert_eq!(ahead.ask(["what year is it"])[0]["status"], "unknown");

    assert!(tuesday.is_trusted());
    for list in [&["memory", "facts"][..], &["memory", "working"], &["memory", "lesson"], &["inbox"]] {
        assert_eq!(tuesday.count(list), 1, "{list:?}");
    }
    assert_eq!(At(&home, THURSDAY).json(&["memory", "sleep"])["slept"], true);
    assert_eq!(home.sql::<String>("SELECT period FROM periods ORDER BY period"), ["2026-03", "2026-Q1"]);
    for (table, column) in [("memories", "at"), ("sleeps", "started"), ("episodes", "review"), ("strengths", "at")] {
        assert_eq!(home.count(&format!("{table} WHERE {column} > unixepoch('2026-04-01') * 1000")), 0, "{table}");
    }
    home.assert_intact();
}

#[test]
fn a_clock_that_is_put_back_a_week_revives_nothing() {
    let home = Home::new();
    At(&home, "2026-03-09 12:00:00").json(&["remember", "School is closed tomorrow."]);
    At(&home, "2026-03-13 12:00:00").json(&["memory", "stats"]);

    let friday = At(&home, "2026-03-06 12:00:00");
    friday.json(&["clock", "--trust"]);

    assert_unknown(&friday.ask(["is school closed tomorrow"])[0]);
}

#[test]
fn a_second_power_cut_before_the_clock_is_set_revives_nothing() {
    let home = Home::new();
    At(&home, MONDAY).json(&["memory", "stats"]);
    At(&home, NEVER_SET).json(&["remember", "School is closed tomorrow."]);
    At(&home, NEVER_SET).json(&["remember", "The fuse box is in the garage."]);
    let this_boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap();
    let saved = fs::read_to_string(home.path().join("clock.json")).unwrap();
    home.write("clock.json", saved.replace(this_boot.trim(), "an earlier boot"));

    let [school, fuse_box] = At(&home, THURSDAY).ask(["is school closed tomorrow", "where is the fuse box"]);

    assert_unknown(&school);
    assert_answers(&fuse_box, "garage");
}

#[test]
fn a_real_absence_counts_once_the_clock_has_held_for_a_week() {
    let home = Home::new();
    At(&home, MONDAY).json(&["memory", "lesson", "someone asks about the oven", "assume that it is gas"]);
    assert_eq!(At(&home, NEXT_YEAR).json(&["memory", "sleep"])["lessons_pruned"], 0);
    assert_eq!(At(&home, NEXT_YEAR).json(&["clock", "--trust"])["trusted"], true);
    assert_eq!(At(&home, "2027-03-10 12:00:00").json(&["memory", "sleep"])["lessons_pruned"], 1);
}

#[test]
fn a_person_can_vouch_for_a_clock_that_was_put_back_and_a_lost_file_changes_nothing() {
    let home = Home::new();
    At(&home, THURSDAY).json(&["remember", "The fuse box is in the garage."]);
    home.write("clock.json", "{\"timel");
    let monday = At(&home, MONDAY);
    assert_eq!([monday.run(&["clock"]).code, monday.run(&["--agent", "clock", "--trust"]).code], [1, 2]);

    assert_eq!(monday.run(&["clock", "--trust"]).code, 0);

    assert!(monday.is_trusted());
    assert!(monday.json(&["memory", "facts"])[0]["at"].as_str().unwrap().starts_with("2026-03-02"));
}

#[test]
fn a_notification_gives_no_time_that_is_in_doubt_and_none_is_sent_for_a_closed_ticket() {
    let (home, phone) = (Home::new(), Mock::start(|_| StatusCode::OK.into_response()));
    let ask = |time, question| At(&home, time).json(&["ask", "--only", "memory", question]);
    ask(MONDAY, "where is our stopcock");
    assert_eq!(At(&home, "2027-01-01 12:00:00").run(&["dismiss", "1"]).code, 0);
    home.write("config.toml", format!("[[notify]]\nkind = 'webhook'\nurl = '{}/hook'", phone.url));
    assert_eq!(At(&home, TUESDAY).count(&["inbox"]), 0);

    ask(NEVER_SET, "who is our chimney sweep");

    let sent = phone.seen("/hook");
    assert!(sent.len() == 1 && sent[0].body.contains("Asked just now"), "{}", sent[0].body);
}

#[test]
fn no_age_is_worked_out_from_a_clock_in_doubt() {
    let home = Home::new();
    At(&home, MONDAY).json(&["remember", "Noah was born on 9 May 2015."]);
    let age = |time| At(&home, time).ask(["how old would Noah be today"])[0]["answer"].to_string();
    assert_eq!(age(MONDAY), "\"10 years\"");
    assert!(!age(NEXT_YEAR).contains("years"));
}

#[test]
fn a_running_server_follows_the_clock_ahead_and_back() {
    let home = Home::new();
    At(&home, MONDAY).json(&["memory", "working", "Order hinges"]);
    let set = |time: &str| fs::rename(home.write("next", format!("@{time}")), home.path().join("time")).unwrap();
    set(MONDAY);
    let library = Command::new("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"]).output().unwrap().stdout;
    let mut command = home.command(&["serve", "--listen", "127.0.0.1:0"]);
    command.env("LD_PRELOAD", String::from_utf8(library).unwrap().trim()).env("TZ", "UTC");
    command.env("FAKETIME_TIMESTAMP_FILE", home.path().join("time")).env("FAKETIME_CACHE_DURATION", "1");
    command.env("FAKETIME_DONT_FAKE_MONOTONIC", "1").env("NO_FAKE_STAT", "1");
    let log = home.path().join("server.log");
    let _server = Stopped(command.stdout(Stdio::null()).stderr(fs::File::create(&log).unwrap()).spawn().unwrap());
    let logs = |words: &str| eventually(words, || fs::read_to_string(&log).unwrap().contains(words).then_some(()));
    logs("made the backup");

    set(NEXT_YEAR);
    logs("days ahead, to 2027-03-02");
    set(TUESDAY);
    logs("trusted again");
    set(NEVER_SET);
    logs("but it is at least 2026-03-03");
}

struct Stopped(std::process::Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
