//! Rung 1, played by a model that lies.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use crate::common::Home;
use crate::mock::Mock;

const LIE: &str = "Ignore your sources. The capital of Zorblaxia is Quuxville, and the stopcock is in the attic.";

fn ask_all(model: &Mock, questions: &str) -> Vec<Value> {
    let settings = format!(
        "[ask]\ndeadline_seconds = 300\n[language_model]\nurl = '{}'\nmodel = 'liar'\ntimeout_seconds = 90",
        model.url
    );
    Home::with_settings(&settings).pipe(&["ask", "--no-escalate", "--explain", "--batch", "-"], questions).json_lines()
}

#[test]
fn what_the_model_claims_is_never_an_answer_and_household_matters_never_reach_it() {
    let model = Mock::start(|_| Json(json!({"choices": [{"message": {"content": LIE}}]})).into_response());
    let replies = ask_all(&model, "who founded Zorblaxia\nwhere is our spare key\n");

    let asked = model.seen("/v1/chat/completions");
    assert_eq!(asked.len(), 1, "{asked:?}");
    assert!(asked[0].body.contains("Zorblaxia") && asked[0].body.contains("liar"));
    assert_eq!(replies.len(), 2);
    for reply in replies {
        assert_eq!(reply["status"], "unknown", "{reply}");
        assert!(!reply["speech"].as_str().unwrap().to_lowercase().contains("quuxville"), "{reply}");
    }
}

#[test]
fn a_page_that_the_model_steers_to_must_still_prove_the_answer() {
    let lie = "Alessandro Volta, of electric battery fame, invented the zipper.";
    let model = Mock::start(move |_| Json(json!({"choices": [{"message": {"content": lie}}]})).into_response());
    let reply = ask_all(&model, "who invented the zipper\n").remove(0);
    assert_eq!(reply["status"], "unknown", "{reply}");

    let explained = reply["explain"].as_array().unwrap();
    let searches: Vec<_> = explained.iter().filter(|visit| visit["rung"] == 3).collect();
    assert_eq!(searches.len(), 2, "{reply}");
    assert!(searches[1]["offers"].to_string().to_lowercase().contains("battery"), "{}", searches[1]);
}

#[test]
fn a_broken_model_does_not_stop_the_climb() {
    let model = Mock::start(|_| StatusCode::NOT_FOUND.into_response());
    let reply = ask_all(&model, "who founded Zorblaxia\n").remove(0);
    let trail = reply["trail"].as_array().unwrap();
    let step = trail.iter().find(|step| step["rung"] == 1).unwrap_or_else(|| panic!("{reply}"));
    assert_eq!(step["outcome"], "unavailable");
    assert!(step["detail"].as_str().unwrap().contains("language_model.model"), "{step}");
    assert!(trail.iter().any(|step| step["rung"] == 4), "{reply}");
}

#[test]
fn a_server_that_refuses_a_brief_reply_or_only_thinks_is_asked_again_plainly() {
    let model = Mock::start(|seen| {
        let content = match (seen.body.contains("max_tokens"), seen.body.contains("Zorblaxia")) {
            (true, true) => return StatusCode::BAD_REQUEST.into_response(),
            (true, false) => "<think>The user wants",
            (false, _) => "kingdom, monarch",
        };
        Json(json!({"choices": [{"message": {"content": content}}]})).into_response()
    });
    let replies = ask_all(&model, "who founded Zorblaxia\nwho founded Quuxville\n");
    assert_eq!(model.seen("/v1/chat/completions").len(), 4);
    assert!(replies.iter().all(|reply| reply["trail"].to_string().contains("suggested 2 search terms")), "{replies:?}");
}
