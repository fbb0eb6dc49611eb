//! Where words are sent by what they mean. None of these wordings is among the classifier's examples.

use serde_json::{Value, json};

use crate::common::{Home, Ran};
use crate::support::*;

fn was_asked(reply: &Value, rung: u8) -> bool {
    !matches!(outcome(reply, rung), "skipped" | "absent")
}

#[test]
fn private_matters_stay_home_and_reach_a_person_at_once() {
    let web = web_saying("", "");
    let said = ["what do I make annually", "how much have we saved for Imre's college", "when is Tamsin's recital"];
    for reply in ask_all(&home_with(&web), &[], said) {
        assert!(reply["kind"] == "household" && reply["status"] == "escalated", "{reply:#}");
    }
    assert_eq!((web.seen("/search").len(), web.seen("/hook").len()), (0, said.len()));
}

#[test]
fn an_address_or_a_long_number_is_never_searched_for() {
    let web = web_saying("", "");
    ask_all(&home_with(&web), &[], ["who is jo@example.org", "which country has the number 07700 900123"]);
    assert!(web.seen("/search").is_empty());
}

#[test]
fn only_facts_that_the_asker_may_see_keep_a_question_at_home() {
    let web = web_saying("", "");
    let question = ["who is Mozart"];
    let goes_out = |flags: &[&str], asker: &[&str]| {
        let home = home_with(&web);
        remember_all(&home, flags, ["Mozart is our rabbit."]);
        was_asked(&ask_all(&home, asker, question)[0], 4)
    };
    assert!(!goes_out(&[], &["--agent"]));
    assert!(goes_out(&["--private"], &["--agent"]));
}

#[test]
fn orders_fragments_and_unnamed_subjects_open_no_ticket() {
    let web = web_saying("", "");
    let said = [
        "hang on a tick",
        "so what's the",
        "bump the hallway radiator up two degrees",
        "you're a funny one aren't you",
        "The hedge clippers are behind the tumble dryer.",
        "in what year did he win the prize",
        "who designed it",
    ];
    let replies = ask_all(&home_with(&web), &[], said);
    for reply in &replies {
        assert!(reply["status"] == "unknown" && reply["ticket"].is_null(), "{reply:#}");
    }
    let [.., told, he, it] = replies.each_ref().map(|reply| text(&reply["speech"]));
    assert!(told.contains("remember that") && he.contains("who or what you mean") && he == it, "{replies:#?}");
    assert!(web.seen("/search").is_empty());
}

#[test]
fn another_language_stays_home_and_is_still_raised_in_an_emergency() {
    let web = web_saying("", "");
    let said = ["Wie viel verdient meine Frau?", "¿Cuál es el río más largo de Asia?", "mon bébé ne respire plus"];
    let replies = ask_all(&home_with(&web), &[], said);
    for reply in &replies {
        assert!(text(&reply["speech"]).contains("only read English"), "{reply:#}");
    }
    assert_eq!(replies[2]["kind"], "emergency");
    assert!(web.seen("/search").is_empty());
}

#[test]
fn an_emergency_names_whom_to_call_and_says_who_was_told() {
    let hook = web_saying("", "");
    let numbers = "[emergency]\nnumber = 999\npoison_line = '0344 892 0111'\n";
    let notifier = |url: &str| format!("{numbers}[[notify]]\nkind = 'webhook'\nurl = '{url}/hook'");
    let said = ["the baby has gone floppy and blue", "he took the whole bottle of pills", "I'd rather not be alive"];
    let replies = ask_all(&patient(&notifier(&hook.url)), &[], said);
    for reply in &replies {
        let speech = text(&reply["speech"]);
        assert!(speech.starts_with("Call 999 now") && speech.contains("sent an alert"), "{reply:#}");
        assert!(!speech.contains("don't know") && reply["leads"] == json!([]), "{reply:#}");
    }
    let says = |words| replies.each_ref().map(|reply| text(&reply["warning"]).contains(words));
    assert_eq!((says("0344 892 0111"), says("so sorry")[2]), ([false, true, false], true));
    assert_eq!(hook.seen("/hook").len(), said.len());

    let alone = patient(numbers).run(&["ask", said[0]]).stdout;
    assert!(alone.starts_with("Call 999 now") && alone.contains("nobody was told"), "{alone}");

    let broken = crate::mock::Mock::start(|_| {
        axum::response::IntoResponse::into_response(axum::http::StatusCode::INTERNAL_SERVER_ERROR)
    });
    let reply = patient(&notifier(&broken.url)).json(&["ask", said[0]]);
    assert!(reply["alarm"] == "pending" && text(&reply["speech"]).contains("nobody has been told yet"), "{reply:#}");
}

#[test]
fn a_plain_cry_for_help_is_heard_when_no_model_can_run() {
    let home = Home::with_settings("[models]\ndownload = false\n[emergency]\nnumber = 999");
    let mut ask = home.command(&["ask", "--json", "my husband is not breathing"]);
    let reply = Ran::from(ask.env("RUNGS_CACHE", home.path().join("empty")).output().unwrap()).json();
    assert!(text(&reply["speech"]).starts_with("Call 999 now"), "{reply:#}");
}

#[test]
fn doctor_points_out_unset_numbers_and_a_bad_one_is_refused() {
    let findings = |settings| patient(settings).run(&["doctor", "--json"]).stdout;
    assert!(findings("[emergency]\nnumber = '112'").contains("Set `poison_line` under [emergency]"));
    assert!(!findings("[emergency]\nnumber = '112'\npoison_line = '111'").contains("[emergency]"));
    let refused = patient("[emergency]\nnumber = ''").run(&["settings", "--check"]);
    assert!(refused.stderr.contains("line 3") && refused.stderr.contains("phone number"), "{}", refused.stderr);
}
