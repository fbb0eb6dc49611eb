//! What is said of an answer that code worked out.

use super::sentence;
use crate::english::aloud::result_aloud;
use crate::english::words;

pub fn of(answer: &str) -> String {
    let is_a_time = answer.contains(':');
    let is_spelling = answer.split(", ").all(|letter| letter.chars().count() == 1) && answer.contains(',');
    let opening = if is_a_time {
        "It is "
    } else if is_spelling {
        // There is no dictionary behind it.
        "As the word reached me, it is spelled "
    } else if words::starts_upper(answer) {
        ""
    } else {
        "That is "
    };
    sentence(&format!("{opening}{}", result_aloud(answer)))
}
