//! Dates as they are said and written: "the fourth of July", "March 14, 1879", "384 BC".

use jiff::civil::Date;

use super::calendar::WEEKDAYS;
use super::tokens::{Cursor, tokens};
use super::{amounts, numbers, words};

const MONTH_NAMES: [&str; 12] = [
    "january|jan",
    "february|feb",
    "march|mar",
    "april|apr",
    "may",
    "june|jun",
    "july|jul",
    "august|aug",
    "september|sept|sep",
    "october|oct",
    "november|nov",
    "december|dec",
];

/// A year, a month or a day. The year before AD 1 is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: Date,
    pub last: Date,
}

impl Period {
    pub fn day(date: Date) -> Self {
        Self { first: date, last: date }
    }

    pub fn read(words: &mut Cursor<'_>) -> Option<Self> {
        let whole_day = |words: &mut Cursor<'_>| {
            let (month, day) = month_and_day(words)?;
            words.skip(",");
            Date::new(year(words)?, month, day).ok()
        };
        if let Some(date) =
            words.take(|token| token.parse().ok().filter(|_| token.contains('-'))).or_else(|| words.attempt(whole_day))
        {
            return Some(Self::day(date));
        }
        let month = month(words);
        if month.is_some() {
            words.skip("of|,");
        }
        let first = Date::new(year(words)?, month.unwrap_or(1), 1).ok()?;
        Some(Self { first, last: if month.is_some() { first.last_of_month() } else { first.last_of_year() } })
    }

    /// Every date in a text.
    pub fn all_in(text: &str) -> Vec<Self> {
        Cursor::new(&tokens(text)).find_all(Self::read)
    }

    /// The time that a phrase gives, if it is nothing but a date or a run of days. "The 1890s" and "before 1500" are not.
    pub fn of_phrase(phrase: &str) -> Option<Self> {
        let is_padding =
            |word: &String| WEEKDAYS.contains(&word.as_str()) || ["bc", "bce", "ad", "ce"].contains(&word.as_str());
        let rest: Vec<String> = words::split(phrase).map(words::fold).filter(|word| !is_padding(word)).collect();
        let periods = Self::all_in(phrase);
        let is_in_order = periods.is_sorted_by(|one, next| one.last <= next.first);
        let whole = Self { first: periods.first()?.first, last: periods.last()?.last };
        (is_in_order && amounts::is_a_date(&rest.join(" "))).then_some(whole)
    }

    pub fn holds(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    /// The fewest and the most whole years that can lie between this and a later period.
    pub fn years_until(self, later: Self) -> Option<(i16, i16)> {
        let years = |from: Date, to: Date| {
            to.year() - from.year() - i16::from((to.month(), to.day()) < (from.month(), from.day()))
        };
        (self.last <= later.first).then(|| (years(self.last, later.first), years(self.first, later.last)))
    }

    pub fn written(self) -> String {
        let year = match self.first.year() {
            year @ 1.. => year.to_string(),
            year => format!("{} BC", 1 - year),
        };
        match (self.first == self.last, self.first.month() == self.last.month()) {
            (true, _) => format!("{} {year}", self.first.strftime("%-d %B")),
            (_, true) => format!("{} {year}", self.first.strftime("%B")),
            _ => year,
        }
    }
}

pub fn month(words: &mut Cursor<'_>) -> Option<i8> {
    words.longest(MONTH_NAMES.into_iter().zip(1..))
}

/// In either order. "3/4" is not read, since countries differ on which is which.
pub fn month_and_day(words: &mut Cursor<'_>) -> Option<(i8, i8)> {
    if let Some(month) = month(words) {
        return Some((month, day(words)?));
    }
    let day = day(words)?;
    words.skip("of");
    Some((month(words)?, day))
}

fn day(words: &mut Cursor<'_>) -> Option<i8> {
    words.skip("the");
    let day = words
        .attempt(numbers::ordinal)
        .or_else(|| words.take(numbers::figures))
        .or_else(|| numbers::below_a_hundred(words))?;
    ((1.0..=31.0).contains(&day) && day.fract() == 0.0).then_some(day as i8)
}

/// A year with fewer than three digits needs its era.
pub fn year(words: &mut Cursor<'_>) -> Option<i16> {
    let is_after = words.skip("ad");
    let in_words =
        |words: &mut Cursor<'_>| words.sees("two thousand").then(|| numbers::number(words))?.map(|number| number.value);
    let in_figures = |token: &str| token.parse::<u16>().ok().map(f64::from);
    let year = words.take(in_figures).or_else(|| words.attempt(in_words)).or_else(|| numbers::in_pairs(words))?;
    let is_before = words.skip("bc|bce");
    let has_era = is_after | is_before | words.skip("ad|ce");
    let is_a_year = year.fract() == 0.0 && (if has_era { 1.0 } else { 100.0 }..=9000.0).contains(&year);
    is_a_year.then(|| if is_before { 1 - year as i16 } else { year as i16 })
}
