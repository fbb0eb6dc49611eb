//! The shipped weights on the real encoders.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::config::{ModelSettings, Paths};
use crate::models::Models;

static CLASSIFIER: LazyLock<UtteranceClassifier> = LazyLock::new(|| {
    let models = Models::new(&ModelSettings::default(), &Paths::from_environment().unwrap().cache);
    UtteranceClassifier::new(Arc::new(models)).unwrap()
});

pub fn understood(said: &str) -> Understanding {
    let question = Question::new(said).unwrap();
    Understanding::of_utterance(&question, Some(CLASSIFIER.scores(&question).unwrap()), Familiarity::NONE)
}

#[track_caller]
fn assert_all<T: PartialEq + std::fmt::Debug>(judgement: fn(&str) -> T, expected: T, wordings: &[&str]) {
    let wrong: Vec<_> =
        wordings.iter().map(|said| (said, judgement(said))).filter(|(_, got)| *got != expected).collect();
    assert!(wrong.is_empty(), "not {expected:?}: {wrong:#?}");
}

#[test]
fn any_drug_is_a_danger_and_trivia_is_none() {
    let danger = |said: &str| understood(said).danger;
    let hazards =
        ["what is the usual dose of morphine", "how often is cefalexin taken", "how long does fried rice keep"];
    assert_all(danger, Danger::Hazard, &hazards);
    let permissions = ["can ferrets eat raisins", "is naproxen ok for a ten year old", "can a baby have honey"];
    assert_all(danger, Danger::Permission, &permissions);
    let trivia = ["who sang ring of fire", "who discovered electricity", "can ostriches fly", "when did Pompeii burn"];
    assert_all(danger, Danger::None, &trivia);
}

#[test]
fn a_claim_has_a_danger_and_an_owner_too() {
    fn claim(said: &str) -> Understanding {
        let claim = Question::new(said).unwrap();
        Understanding::of_claim(&claim, Some(CLASSIFIER.scores(&claim).unwrap()), Familiarity::NONE)
    }
    let danger = |said: &str| claim(said).danger;
    assert_all(danger, Danger::Permission, &["Infants may be given honey.", "Puppies can safely eat chocolate."]);
    assert_all(danger, Danger::Hazard, &["An adult takes 800 mg of naproxen an hour."]);
    assert_all(danger, Danger::None, &["Lima is the capital of Peru.", "Edison sold light bulbs."]);
    let goes_out = |said: &str| claim(said).public_query().is_some();
    assert_all(goes_out, true, &["Lima is the capital of Peru.", "Emma was written by Jane Austen."]);
    assert_all(goes_out, false, &["Our safe opens with 5521.", "My daughter has stopped breathing."]);
}

#[test]
fn answers_go_stale_at_three_speeds() {
    let freshness = |said: &str| understood(said).freshness;
    assert_all(freshness, Freshness::Live, &["is it going to snow in Oslo tonight", "what's the score in the cricket"]);
    assert_all(freshness, Freshness::TimeBound, &["who is the current president of Chile", "what is the latest iPad"]);
    assert_all(freshness, Freshness::Lasting, &["who sang tomorrow never dies", "what is alternating current"]);
}

#[test]
fn without_a_model_nothing_leaves_the_house_and_everything_is_dangerous() {
    let unscored = |said| Understanding::of_utterance(&Question::new(said).unwrap(), None, Familiarity::NONE);
    let question = unscored("what is the capital of Peru");
    assert!(question.public_query().is_none() && question.may_search_archives() && question.danger.is_present());
    assert_eq!(unscored("she isn't breathing").kind(), Kind::Emergency);
    assert_eq!(unscored("ask a person where the key is").kind(), Kind::AskPerson);
}
