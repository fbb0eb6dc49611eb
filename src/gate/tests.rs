//! The gate beside models whose verdicts the test decides.

use std::time::Duration;

use super::*;
use crate::evidence::{Body, Passage, Source};
use crate::models::fake::{CONTRADICTED, ENTAILED, Fake, NEUTRAL};

#[test]
fn a_phrase_that_both_readers_are_sure_of_is_an_answer_only_if_it_is_entailed() {
    let source = Source {
        name: "Notes".into(),
        title: "Flashlight".into(),
        path: "Flashlight".into(),
        date: None,
        origin: Origin::Supplied,
    };
    let body = Body::Article(vec![Passage::prose("The flashlight was invented by David Misell in 1899.")]);
    let documents = [Arc::new(Document { source, body })];
    let question = Question::new("who invented the flashlight").unwrap();
    let answer = |verdict| {
        let gate =
            Gate::new(Arc::new(Fake { phrase: "David Misell", verdict }), &GateSettings::default(), Clock::system())
                .unwrap();
        let judgement = gate.judge(
            &question,
            Danger::None,
            &documents,
            &|_, _| false,
            Effort::Quick,
            Deadline::after(Duration::from_secs(600)),
        );
        judgement.unwrap().answer.map(|answer| answer.text().to_owned())
    };
    assert_eq!(answer(ENTAILED).as_deref(), Some("David Misell"));
    assert_eq!(answer(NEUTRAL), None);
    assert_eq!(answer(CONTRADICTED), None);
}
