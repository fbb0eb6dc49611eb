//! Any text through the rules of English, with what follows a "|" as its answer. No model runs, so it is fast.

#![no_main]

use rungs::internals::english::dates::Period;
use rungs::internals::english::quantity::Quantity;
use rungs::internals::english::{aloud, inversion, plain, sentences, sums, words};
use rungs::internals::understand::Question;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for range in sentences::ranges(&text) {
        assert!(text.get(range).is_some(), "a sentence must lie within its text");
    }
    std::hint::black_box((words::keys(&text), aloud::aloud(&plain::plain(&text)), inversion::inverted(&text)));
    std::hint::black_box((Period::of_phrase(&text), Quantity::range_in(&text)));

    let (asked, answer) = text.split_once('|').unwrap_or((&text, "yes"));
    let Ok(question) = Question::new(asked) else { return };
    std::hint::black_box((question.statement(answer), question.wording(), question.wanted(), question.defined_term()));
    let now = "2025-03-14T15:05:20+00:00[+00:00]".parse().unwrap();
    if let Some(worked) = sums::work_out(question.text(), &now) {
        assert!(!worked.answer.is_empty() && !worked.answer.contains("NaN"), "{worked:?}");
    }
});
