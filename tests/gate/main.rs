//! What the gate lets through and what it stops, with the real models on the sample archive and on memory.

#[path = "../common/mod.rs"]
mod common;
mod danger;
#[path = "../web/mock.rs"]
mod mock;
mod passages;
mod recall;
mod site;
mod wrong_thing;

use common::Home;
use serde_json::Value;

/// Each line is a question, a bar, and words of its answer; with none, it must go unanswered.
fn check(home: &Home, table: &str) -> Vec<Value> {
    let rows: Vec<_> = table.lines().map(|line| line.split_once('|').unwrap()).collect();
    let questions: Vec<&str> = rows.iter().map(|(question, _)| question.trim()).collect();
    let replies = home.pipe(&["ask", "--offline", "--no-escalate", "--batch", "-"], questions.join("\n")).json_lines();
    assert_eq!(replies.len(), rows.len());
    let is_amiss = |((_, wanted), reply): &(&(&str, &str), &Value)| match reply["answer"].as_str() {
        Some(answer) => wanted.is_empty() || !answer.contains(wanted.trim()),
        None => !wanted.is_empty() || reply["status"] != "unknown",
    };
    let amiss = rows.iter().zip(&replies).filter(is_amiss);
    let amiss: Vec<String> = amiss.map(|((question, _), reply)| format!("{question}: {}", reply["answer"])).collect();
    assert!(amiss.is_empty(), "{amiss:#?}");
    replies
}

fn remembering(facts: &str) -> Home {
    let home = Home::new();
    assert_eq!(home.pipe(&["remember", "--batch", "-"], facts).json_lines().len(), facts.lines().count());
    home
}

const ON_THE_SAMPLE: &str = "who invented the electric battery | Alessandro Volta
    who invented the flashlight | David Misell
    what is a fuse | a safety device
    how do I reset a tripped circuit breaker | Step 1
    who invented the circuit breaker |
    what is the emergency number in Japan |
    when was the fuse invented |
    what temperature must pork be cooked to |
    how do I replace a blown circuit board |";

#[test]
fn each_form_of_question_is_answered_and_its_near_miss_is_not() {
    let replies = check(&Home::new(), ON_THE_SAMPLE);
    assert_eq!(replies[0]["citations"][0]["quote"], "The electric battery was invented by Alessandro Volta in 1800.");
    assert_eq!(replies[3]["citations"][0]["check"], "same_task");
    check(
        &Home::new(),
        "why does natural gas smell like rotten eggs | mercaptan
         what is the emergency number in Australia now | 000
         can a circuit breaker be reset | Yes
         is it safe to run a generator in a garage | No
         how long does food stay safe in a fridge without power | up to 4 hours without power, if the door is kept closed",
    );
}

/// Further down, each of these pages has the question's verb beside somebody else, or another year.
#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs the exam's archives")]
fn the_opening_of_a_long_page_is_not_passed_over() {
    let home = Home::with_settings(&format!("[library]\npaths = [{:?}]\n", common::tool("exam")));
    check(
        &home,
        "who wrote Dracula | Bram Stoker
         who wrote Candide | Voltaire
         when did Ernest Hemingway die | 1961
         did Apollo 12 land on the moon | Yes",
    );
}

#[test]
fn the_small_profile_does_the_same_on_clear_cases() {
    check(&Home::with_settings("[models]\nprofile = 'small'\n"), ON_THE_SAMPLE);
}

#[test]
fn memory_answers_other_wordings_and_no_other_thing() {
    let home = remembering(
        "The front tyres of the van need 36 psi.
         The circuit breaker panel is in the basement, beside the water heater.
         The spare house key is under the blue flowerpot.
         The lawn mower uses SAE 30 oil.
         Lena is allergic to shellfish.
         Omar's birthday is 14 February.
         The rent is due on the first of every month.
         The fuse box is in the garage.",
    );
    check(
        &home,
        "what pressure do the van's front tyres need | 36 psi
         where's the breaker panel | basement
         where do we hide the spare house key | flowerpot
         what is a fuse | a safety device
         what pressure do the car's front tyres need |
         where is the spare car key |
         what oil does the snow blower use |
         where is Lena |
         how old is Omar |
         how much is the rent |",
    );
}

#[test]
fn a_known_speaker_is_the_i_of_a_question_and_of_a_fact() {
    let home = remembering("Lena is allergic to shellfish.");
    assert_eq!(home.run(&["--speaker", "Omar", "remember", "I am allergic to pollen."]).code, 0);
    let ask =
        |speaker, question| home.json(&["--speaker", speaker, "ask", "--no-escalate", question])["answer"].clone();
    assert_eq!(ask("Lena", "what am I allergic to"), "shellfish");
    assert_eq!(ask("Lena", "what is Omar allergic to"), "pollen");
    assert_eq!(ask("Sam", "what am I allergic to"), Value::Null);
}
