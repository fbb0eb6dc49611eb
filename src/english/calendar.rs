//! The words for days, months and times.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{self, Lexicon};

pub const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

pub static MONTHS: Lexicon =
    Lexicon::new("january february march april may june july august september october november december");

/// Words that say when a thing happens.
pub static TIMES: Lexicon = Lexicon::new(
    "monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays \
     sundays morning mornings afternoon afternoons evening evenings night nights noon midnight weekend weekends \
     weekdays today tomorrow tonight spring summer autumn winter every",
);

/// Whether it has a word whose meaning moves with the date, such as "latest".
pub fn speaks_of_the_present(text: &str) -> bool {
    static PRESENT: LazyLock<Regex> = LazyLock::new(|| {
        words::any_case(concat!(
            r"(?-u)\b(?:currently|latest|newest|most recent(?:ly)?|last time|so far|now|nowadays|today|these days)\b",
            r"|(?:^|the |'s )current \w",
        ))
    });
    PRESENT.is_match(text)
}
