//! Names as a speech recogniser or a hurried typist gives them.

use crate::support::{ask_all, assert_answers, assert_no_answer, patient, remember_all, text};

#[test]
fn a_name_of_the_household_is_known_in_another_spelling_and_its_neighbour_is_not() {
    let home = patient("");
    remember_all(&home, &[], ["Stephen plays the cello.", "Don drives a blue van."]);
    let [same, other] = ask_all(&home, &[], ["what instrument does Steven play", "what does Dan drive"]);
    assert_answers(&same, 2, "cello");
    assert!(
        same["name_meant"] == "Stephen" && text(&same["speech"]).starts_with("I take you to mean Stephen."),
        "{same:#}"
    );
    assert_no_answer(&other);
}

#[test]
fn the_name_of_a_drug_is_never_guessed() {
    let home = patient("");
    remember_all(&home, &[], ["The Keppra tablets for seizures are in the hall cupboard."]);
    let [reply] = ask_all(&home, &[], ["where do we keep the Kepra"]);
    assert!(reply["name_meant"].is_null(), "{reply:#}");
}

#[cfg(feature = "full-tests")]
#[test]
fn a_title_is_found_by_its_sound_and_a_doubtful_one_gives_no_answer() {
    let archives = crate::common::shared("zims/english");
    let asked = [
        "where was Raychar Ulz born",
        "what is the capital of Awstralia",
        "where was Rich Earls born",
        "when was Rachel Charles born",
        // The first archive has other titles that sound like it.
        "where was Ray Charels born",
    ];
    let [joined, misspelt, doubtful, other, in_the_second] = ask_all(&patient(""), &["--zim", &archives], asked);
    assert_answers(&joined, 3, "Albany");
    assert_eq!(joined["name_meant"], "Ray Charles");
    assert_answers(&in_the_second, 3, "Albany");
    assert_answers(&misspelt, 3, "Canberra");
    assert!(text(&doubtful["speech"]).starts_with("If you mean Ray Charles: Albany"), "{doubtful:#}");
    assert_no_answer(&doubtful);
    assert_eq!(other["speech"], "I don't know. I have passed it on to a person's inbox.");
}
