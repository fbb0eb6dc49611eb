//! "Ask a person", in the set words that always work.

use std::sync::LazyLock;

use regex::Regex;

use super::Question;
use crate::english::words;

/// What follows the request, which may be nothing.
pub fn after_request(question: &Question) -> Option<&str> {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
        words::pattern(concat!(
            r"(?i-u)^(?:(?:can|could|would) (?:you|i) |i (?:want|need) to |let me )?(?:please )?(?:ask|(?:talk|speak) to) ",
            r"(?:an? (?:real )?(?:person|human|adult|grown-up)|someone|somebody|mum|mom|dad)\b[ ,:]*",
        ))
    });
    REQUEST.find(question.text()).map(|request| &question.text()[request.end()..])
}

/// The question inside "ask a person where the key is", which is what their reply will answer.
pub fn for_a_person(question: &Question) -> Question {
    after_request(question).and_then(|inner| Question::new(inner).ok()).unwrap_or_else(|| question.clone())
}
