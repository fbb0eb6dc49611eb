//! Questions that take two steps.

use serde_json::Value;

use crate::support::{ask_all, patient, remember_all, text};

fn checks(reply: &Value) -> Vec<&str> {
    reply["citations"].as_array().unwrap().iter().map(|cited| text(&cited["check"])).collect()
}

#[test]
fn an_answer_is_worked_out_from_facts_and_cites_each_but_never_from_a_private_one() {
    let home = patient("");
    remember_all(&home, &[], ["Noah was born on 3 March 2015.", "Lena was born on 9 May 2018."]);
    remember_all(&home, &["--private"], ["Omar was born on 1 June 1970."]);
    let [older, gap, age, private, unknown] = ask_all(
        &home,
        &["--offline", "--no-escalate"],
        [
            "who is older, Lena or Noah",
            "how much older is Noah than Lena",
            "how old was Noah when Lena was born",
            "who is older, Lena or Omar",
            "who is older, Lena or Wilf",
        ],
    );
    assert_eq!([&older, &gap, &age].map(|reply| text(&reply["answer"])), ["Noah", "3 years 2 months", "3 years"]);
    assert_eq!(checks(&older), ["calculation", "entailment", "entailment"]);
    assert!(["3 March 2015", "9 May 2018"].iter().all(|date| text(&older["speech"]).contains(date)), "{older}");
    assert!(private["answer"].is_null() && unknown["answer"].is_null(), "{private}\n{unknown}");

    assert_eq!(home.run(&["wrong", "who is older, Lena or Noah"]).code, 0);
    assert!(ask_all(&home, &["--offline", "--no-escalate"], ["who is older, Lena or Noah"])[0]["answer"].is_null());
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs the exam's archives")]
fn ages_comparisons_and_described_things_are_worked_out_from_articles() {
    let archives = crate::common::tool("exam");
    let [age, earlier, described, dead] = ask_all(
        &patient(""),
        &["--offline", "--no-escalate", "--zim", archives.to_str().unwrap()],
        [
            "how old was Albert Einstein when he died",
            "which came first, the Battle of Waterloo or the Battle of Agincourt",
            "when was the author of Animal Farm born",
            "how old is Charles Dickens",
        ],
    );
    let answers = [&age, &earlier, &described].map(|reply| text(&reply["answer"]));
    assert_eq!(answers, ["76 years", "the Battle of Agincourt", "25 June 1903"]);
    assert!(!checks(&dead).contains(&"calculation"), "the dead have no age today: {dead}");
}
