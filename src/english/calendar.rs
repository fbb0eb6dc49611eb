//! The words for days, months and times.

use super::words::Lexicon;

pub const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

pub static MONTHS: Lexicon =
    Lexicon::new("january february march april may june july august september october november december");

/// Words that say when a thing happens.
pub static TIMES: Lexicon = Lexicon::new(
    "monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays \
     sundays morning mornings afternoon afternoons evening evenings night nights noon midnight weekend weekends \
     weekdays today tomorrow tonight spring summer autumn winter every",
);
