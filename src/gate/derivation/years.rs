//! Ages and durations from dates.

use jiff::Unit as CalendarUnit;
use jiff::civil::Date;

use super::premise::Premise;
use crate::english::dates::Period;
use crate::english::quantity::{Quantity, Rounding};
use crate::english::units::Unit;

/// Past this, a premise is wrong.
const LONGEST_LIFE: i16 = 122;
/// In a longer time, nobody counts the months.
const YEARS_WITH_MONTHS: i16 = 10;

pub fn age_at(birth: &Premise, then: Option<Period>) -> Option<String> {
    let (born, then) = (birth.date()?, then?);
    match born.years_until(then)? {
        (_, most) if most > LONGEST_LIFE => None,
        (_, 0) => elapsed(born, then),
        years => age(years),
    }
}

/// The age that somebody would have, however long ago they died.
pub fn since(birth: &Premise, today: Date) -> Option<String> {
    age(birth.date()?.years_until(Period::day(today))?)
}

fn age((fewest, most): (i16, i16)) -> Option<String> {
    match most - fewest {
        0 => counted(most.into(), "year"),
        1 => Some(format!("{fewest} or {most} years")),
        _ => None,
    }
}

pub fn elapsed(start: Period, end: Period) -> Option<String> {
    // The same date twice is more likely a misreading.
    let (fewest, most) = start.years_until(end).filter(|_| start != end)?;
    let are_days = start.first == start.last && end.first == end.last;
    if !are_days {
        let years = end.first.year() - start.first.year();
        let is_worth_saying = years > 1 && most - fewest <= 1;
        return counted(years.into(), "year").filter(|_| is_worth_saying).map(|years| format!("about {years}"));
    }
    let months = start.first.until((CalendarUnit::Month, end.first)).ok()?.get_months();
    match months {
        ..3 => counted(start.first.until(end.first).ok()?.get_days(), "day"),
        _ if most >= YEARS_WITH_MONTHS => counted(most.into(), "year"),
        _ => Quantity::new(f64::from(months) / 12.0, Some(Unit::named("year"))).written_with(Unit::named("month")),
    }
}

fn counted(count: i32, unit: &str) -> Option<String> {
    Quantity::new(count.into(), Some(Unit::named(unit))).written(Rounding::Sum)
}
