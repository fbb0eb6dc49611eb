//! Whether some words tell a time or a quantity.

use super::calendar::{MONTHS, TIMES};
use super::words::{self, Lexicon};

/// Words that say how long ago, or for how long.
static PERIODS: Lexicon = Lexicon::new(
    "fall century centuries millennium era age period dynasty ago yesterday week weeks month months year years day days \
     hour hours minutes daily weekly monthly christmas easter o'clock",
);
static AMOUNTS: Lexicon = Lexicon::new(
    "hundred hundreds thousand thousands million millions billion billions trillion dozen half quarter third none once \
     twice single pair",
);

pub fn tells_time(text: &str) -> bool {
    words::has_digit(text) || MONTHS.occurs_in(text) || TIMES.occurs_in(text) || PERIODS.occurs_in(text)
}

pub fn tells_quantity(text: &str) -> bool {
    text.contains(char::is_numeric)
        || AMOUNTS.occurs_in(text)
        || words::split(text).any(|word| words::is_cardinal(&words::fold(word)))
}

pub fn is_a_date(text: &str) -> bool {
    let belongs = |word: String| MONTHS.has(&word) || words::is_stop_word(&word) || words::number(&word).is_some();
    words::has_digit(text) && words::split(text).map(words::fold).all(belongs)
}

pub fn year_in(text: &str) -> Option<&str> {
    words::split(text).find(|word| word.len() == 4 && word.parse::<u16>().is_ok())
}
