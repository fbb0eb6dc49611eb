//! Today's date and time, and days and hours counted from them.

use jiff::civil::{Date, Time, Weekday};
use jiff::{Span, ToSpan, ZonedDateTime};

use super::Worked;
use crate::english::calendar::WEEKDAYS;
use crate::english::dates::{self, Period};
use crate::english::numbers;
use crate::english::quantity::{Quantity, Rounding};
use crate::english::tokens::Cursor;
use crate::english::units::{self, Unit};

/// Before this year, Britain and its colonies counted days by the Julian calendar.
const FIRST_GREGORIAN_YEAR: i16 = 1753;

/// Days that are the same in every country that keeps them.
const FIXED_DAYS: [(&str, (i8, i8)); 9] = [
    ("new year's|new years|new year|the new year|new year's day|new years day|next year", (1, 1)),
    ("valentine's|valentines|valentine's day|valentines day", (2, 14)),
    ("st patrick's day|saint patrick's day|st . patrick's day", (3, 17)),
    ("april fool's day|april fools day|april fools", (4, 1)),
    ("halloween", (10, 31)),
    ("christmas eve", (12, 24)),
    ("christmas|christmas day|xmas", (12, 25)),
    ("boxing day", (12, 26)),
    ("new year's eve|new years eve|the end of the year", (12, 31)),
];

const FALLING: &str = "fall on|fall|land on|be|be on|on";

/// Which one is meant by a day without its year.
#[derive(Clone, Copy, PartialEq)]
enum Tense {
    Coming,
    Past,
}

pub fn question(words: Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    type Rule = fn(&mut Cursor<'_>, &ZonedDateTime) -> Option<Worked>;
    let rules: [Rule; 10] = [
        which_day,
        which_month,
        what_time,
        time_after,
        time_until,
        days_until,
        days_between,
        days_in,
        leap_year,
        years_since,
    ];
    rules.into_iter().find_map(|rule| words.read_all(|words| rule(words, now)))
}

fn worked(problem: impl Into<String>, answer: impl ToString) -> Option<Worked> {
    Some(Worked { problem: problem.into(), answer: answer.to_string() })
}

fn written(date: Date) -> String {
    date.strftime("%A %-d %B %Y").to_string()
}

fn counted(count: impl Into<f64>, unit: &str) -> Option<String> {
    Quantity::new(count.into(), Some(Unit::named(unit))).written(Rounding::Sum)
}

fn which_day(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    const DAY: &str = "day|date|weekday|day of the week|day of the month";
    let verbs = [("is|will|does|will be", Tense::Coming), ("was|did", Tense::Past)];
    let today = now.date();
    let tense = if words.skip("tell me") {
        words.expect("the date|today's date|the day")?;
        Tense::Coming
    } else {
        words.expect("what|which")?;
        let is_named = words.skip(DAY);
        let tense = words.choose(&verbs)?;
        let possessive = [("today's date", 0), ("tomorrow's date", 1), ("yesterday's date", -1)];
        if let Some(days) = words.choose(&possessive) {
            return worked(format!("the date, counted from {today}"), written(today.checked_add(days.days()).ok()?));
        }
        if is_named {
            words.skip("it|it be|it going to be");
        } else if !words.is_at(|words| relative_day(words, today, tense)) && !words.sees("today") {
            words.expect("the date|the day|the current date|the date be")?;
        }
        tense
    };
    words.skip("on");
    let date = if words.is_done() && tense == Tense::Coming { today } else { day(words, today, tense)? };
    words.skip(FALLING);
    worked(format!("the date, counted from {today}"), written(date))
}

fn which_month(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    let format = words.choose(&[("what year|which year", "%Y"), ("what month|which month", "%B")])?;
    words.expect("is it|is this|are we in|is it now|it is")?;
    worked("today", now.strftime(format))
}

fn what_time(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    words.expect(
        "what time is it|what time it is|what is the time|what is the current time|tell me the time|do you have the time|\
         what time will it be|what will the time be|what time was it",
    )?;
    words.skip("now|right now");
    let then = if words.is_done() {
        now.clone()
    } else {
        let has_in = words.skip("in");
        let seconds = Quantity::read(words)?.to(Some(Unit::named("second")))?.value;
        let sign = if has_in || words.skip("from now") { 1.0 } else { words.expect("ago").map(|()| -1.0)? };
        now.checked_add(Span::new().try_seconds((sign * seconds) as i64).ok()?).ok()?
    };
    let on_day = if then.date() == now.date() { "" } else { " on %A" };
    worked(format!("the time, counted from {}", now.strftime("%H:%M")), then.strftime(&format!("%-I:%M %P{on_day}")))
}

/// "What is 45 minutes after 3 pm".
fn time_after(words: &mut Cursor<'_>, _now: &ZonedDateTime) -> Option<Worked> {
    words.skip("what is|what time is|what time is it");
    let minutes = Quantity::read(words)?.to(Some(Unit::named("minute")))?.value.round();
    let (sign, side) = words.choose(&[("after|from", (1.0, "after")), ("before", (-1.0, "before"))])?;
    let time = time_of_day(words).filter(|_| minutes < 24.0 * 60.0)?;
    let then = time.wrapping_add(((sign * minutes) as i64).minutes());
    worked(format!("{minutes} minutes {side} {}", time.strftime("%H:%M")), then.strftime("%-I:%M %P"))
}

fn time_until(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    let in_minutes = words
        .choose(&[("how long|how many hours|how much time|how much longer", false), ("how many minutes", true)])?;
    until(words)?;
    let now = now.with().second(0).subsec_nanosecond(0).build().ok()?;
    let on = |date: Date, time: Time| date.to_datetime(time).to_zoned_datetime(now.time_zone().clone()).ok();
    let time = time_of_day(words)?;
    let then = on(now.date(), time).filter(|then| *then > now).or_else(|| on(now.date().tomorrow().ok()?, time))?;
    let minutes = Quantity::new(then.duration_since(&now).as_mins() as f64, Some(Unit::named("minute")));
    let answer = match in_minutes {
        true => minutes.written(Rounding::Sum)?,
        false => minutes.to(Some(Unit::named("hour")))?.written_with(Unit::named("minute"))?,
    };
    worked(format!("from {} to {}", now.strftime("%H:%M"), then.strftime("%H:%M")), answer)
}

/// Only a time that says which half of the day it is in.
fn time_of_day(words: &mut Cursor<'_>) -> Option<Time> {
    if let Some(hour) = words.choose(&[("noon|midday", 12), ("midnight", 0)]) {
        return Time::new(hour, 0, 0, 0).ok();
    }
    let digital = |token: &str| {
        Some(token.split_once(':')?).and_then(|(hour, minute)| Some((hour.parse().ok()?, minute.parse().ok()?)))
    };
    let spoken =
        |words: &mut Cursor<'_>| numbers::in_pairs(words).map(|time| ((time / 100.0) as i8, (time % 100.0) as i8));
    let whole = |words: &mut Cursor<'_>| {
        Some((
            words
                .take(|token| token.parse().ok())
                .or_else(|| numbers::below_a_hundred(words).map(|hour| hour as i8))?,
            0,
        ))
    };
    let (hour, minute): (i8, i8) = words.take(digital).or_else(|| words.attempt(spoken)).or_else(|| whole(words))?;
    words.skip("o'clock");
    let halves =
        [("am|a . m|a . m .|in the morning", 0), ("pm|p . m|p . m .|in the afternoon|in the evening|tonight", 12)];
    let hour = match words.choose(&halves) {
        Some(half) => Some(hour % 12 + half).filter(|_| (1..=12).contains(&hour))?,
        None => Some(hour).filter(|hour| *hour > 12)?,
    };
    Time::new(hour, minute, 0, 0).ok()
}

fn until(words: &mut Cursor<'_>) -> Option<()> {
    words.skip("is it|are there|is there|are left|left|to go|is left|do we have|do i have|are there left");
    words.expect("until|till|til|to|before|' til")
}

/// Whether it asks for weeks. Otherwise it asks for days.
fn in_weeks(words: &mut Cursor<'_>) -> Option<bool> {
    words.choose(&[
        ("how many days|how many more days|how many sleeps|how many more sleeps|how long", false),
        ("how many weeks", true),
    ])
}

fn span_of_days(from: Date, to: Date, in_weeks: bool) -> Option<Worked> {
    let days = Some(to.since(from).ok()?.get_days()).filter(|days| *days >= 0)?;
    let weeks = Quantity::new(f64::from(days) / 7.0, Some(Unit::named("week")));
    let answer = if in_weeks && days > 0 { weeks.written_with(Unit::named("day")) } else { counted(days, "day") };
    worked(format!("from {} to {}", written(from), written(to)), answer?)
}

fn days_until(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    let (in_weeks, today) = (in_weeks(words)?, now.date());
    if words.attempt(until).is_some() {
        span_of_days(today, day(words, today, Tense::Coming)?, in_weeks)
    } else if words.skip("left|are left|are there left") {
        words.skip("in|of");
        let ends = [("the year|this year", today.last_of_year()), ("the month|this month", today.last_of_month())];
        span_of_days(today, words.choose(&ends)?, in_weeks)
    } else {
        words.expect("since|has it been since|is it since|have passed since|ago was")?;
        span_of_days(day(words, today, Tense::Past)?, today, in_weeks)
    }
}

fn days_between(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    let in_weeks = in_weeks(words)?;
    words.skip("are there|is it|are|were there");
    words.expect("between|from")?;
    let one = day(words, now.date(), Tense::Coming)?;
    words.expect("and|to|until")?;
    // A second day without a year is the first such after the other.
    let other = words.attempt(|words| {
        let is_yearless = !words.is_at(|words| yearly_date(words).and_then(|_| stated_year(words, one)));
        is_yearless.then(|| yearly_day(words, one, Tense::Coming))?
    });
    let other = other.or_else(|| day(words, now.date(), Tense::Coming))?;
    span_of_days(one.min(other), one.max(other), in_weeks)
}

fn days_in(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    words.expect("how many days")?;
    words.expect("in|are in|are there in|were in|were there in|does")?;
    let today = now.date();
    let month = if words.skip("this month") { Some(today.month()) } else { dates::month(words) };
    let year = words.attempt(|words| stated_year(words, today));
    words.skip("have");
    let first = Date::new(year.or(month.map(|_| today.year()))?, month.unwrap_or(1), 1).ok()?;
    let (format, days) =
        if month.is_some() { ("%B %Y", first.days_in_month().into()) } else { ("%Y", first.days_in_year()) };
    let answer = match (month, year) {
        (Some(2), None) => "28 days, or 29 in a leap year".to_owned(),
        _ => counted(days, "day").filter(|_| first.year() >= FIRST_GREGORIAN_YEAR)?,
    };
    worked(format!("the days of {}", first.strftime(format)), answer)
}

fn leap_year(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    let is_leap = |year: i16| Date::new(year, 1, 1).is_ok_and(Date::in_leap_year);
    if words.skip("when is the next leap year") {
        return worked("the next leap year", (now.year() + 1..=9999).find(|year| is_leap(*year))?);
    }
    words.expect("is|was|will")?;
    let year = words
        .attempt(|words| stated_year(words, now.date()))
        .or_else(|| words.expect("it|this").map(|()| now.year()))?;
    words.expect("a leap year|be a leap year").filter(|()| year >= FIRST_GREGORIAN_YEAR)?;
    worked(format!("whether {year} is a leap year"), if is_leap(year) { "Yes" } else { "No" })
}

fn years_since(words: &mut Cursor<'_>, now: &ZonedDateTime) -> Option<Worked> {
    let is_an_age = words.skip("how old is|how old am i|how old are you|how old would");
    if is_an_age {
        words.skip("someone|somebody|a person|someone who was|if i was|if you were|someone be if they were");
        words.expect("born in|born on|born")?;
    } else {
        words
            .expect("how many years ago was|how long ago was|how many years since|how many years has it been since")?;
    }
    let (then, today) = (Period::read(words)?, Period::day(now.date()));
    let answer = match then.years_until(today)? {
        (fewest, most) if fewest == most => counted(most, "year")?,
        (fewest, most) if is_an_age => format!("{fewest} or {most} years"),
        (_, most) => counted(most, "year")?,
    };
    worked(format!("from {} to {}", then.written(), today.written()), answer)
}

fn stated_year(words: &mut Cursor<'_>, today: Date) -> Option<i16> {
    words.skip("in|,|of");
    let offset = words.choose(&[("this year", 0), ("next year", 1), ("last year", -1)]);
    offset.map(|offset| today.year() + offset).or_else(|| dates::year(words))
}

fn day(words: &mut Cursor<'_>, today: Date, tense: Tense) -> Option<Date> {
    let near = [
        ("today|now", 0),
        ("tomorrow", 1),
        ("yesterday", -1),
        ("the day after tomorrow", 2),
        ("the day before yesterday", -2),
    ];
    let date = match words.choose(&near) {
        Some(days) => today.checked_add(days.days()).ok()?,
        None => (words.attempt(|words| relative_day(words, today, tense)))
            .or_else(|| words.attempt(|words| weekday(words, today, tense)))
            .or_else(|| words.attempt(|words| yearly_day(words, today, tense)))
            .or_else(|| Period::read(words).filter(|period| period.first == period.last).map(|period| period.first))?,
    };
    (date.year() >= FIRST_GREGORIAN_YEAR).then_some(date)
}

/// "In three weeks", "ten days ago", "a week before Christmas".
fn relative_day(words: &mut Cursor<'_>, today: Date, tense: Tense) -> Option<Date> {
    let has_in = words.skip("in");
    let length = Quantity::read(words).filter(|length| length.dimension() == units::TIME)?;
    let by_calendar = length.unit.is_some_and(Unit::follows_the_calendar);
    let count = length.to(Some(Unit::named(if by_calendar { "month" } else { "day" })))?.value;
    let count = numbers::is_same(count, count.round()).then_some(count.round() as i64)?;
    let span = if by_calendar { Span::new().try_months(count) } else { Span::new().try_days(count) }.ok()?;
    match words.choose(&[("from|after", 1), ("before", -1)]) {
        Some(sign) => day(words, today, tense)?.checked_add(span * sign).ok(),
        None if has_in => today.checked_add(span).ok(),
        None => words.expect("ago").and_then(|()| today.checked_sub(span).ok()),
    }
}

fn weekday(words: &mut Cursor<'_>, today: Date, tense: Tense) -> Option<Date> {
    let pointer = words.choose(&[("next", Tense::Coming), ("last", Tense::Past)]);
    words.skip("this|this coming");
    let weekday = Weekday::from_monday_zero_offset(words.longest(WEEKDAYS.into_iter().zip(0..))?).ok()?;
    let date = today.nth_weekday(if pointer.unwrap_or(tense) == Tense::Coming { 1 } else { -1 }, weekday).ok()?;
    // People disagree on whether "next Friday" can be in this week, and on whether "Friday" can be today.
    let is_clear = match pointer {
        Some(_) => date.iso_week_date().week() != today.iso_week_date().week(),
        None => weekday != today.weekday(),
    };
    is_clear.then_some(date)
}

/// A day that comes round each year.
fn yearly_day(words: &mut Cursor<'_>, today: Date, tense: Tense) -> Option<Date> {
    let in_year = yearly_date(words)?;
    let year = |words: &mut Cursor<'_>| {
        words.skip(FALLING);
        stated_year(words, today)
    };
    if let Some(year) = words.attempt(year) {
        return in_year(year);
    }
    // The 29th of February may be eight years away.
    let step = if tense == Tense::Coming { 1 } else { -1 };
    let mut dates = (0..=8).filter_map(|years| in_year(today.year() + step * years));
    dates.find(|date| if tense == Tense::Coming { *date >= today } else { *date <= today })
}

/// Gives the date in any year.
fn yearly_date(words: &mut Cursor<'_>) -> Option<impl Fn(i16) -> Option<Date> + use<>> {
    let is_easter = words.skip("easter|easter sunday|easter day");
    let fixed = if is_easter { None } else { Some(words.choose(&FIXED_DAYS).or_else(|| dates::month_and_day(words))?) };
    Some(move |year| fixed.map_or_else(|| easter(year), |(month, day)| Date::new(year, month, day).ok()))
}

/// Western Easter, by Oudin's rule.
fn easter(year: i16) -> Option<Date> {
    let (y, century, cycle) = (i32::from(year), i32::from(year) / 100, i32::from(year) % 19);
    let moon = (century - century / 4 - (8 * century + 13) / 25 + 19 * cycle + 15) % 30;
    let full_moon = moon - i32::from(moon == 29 || moon == 28 && cycle > 10);
    let weekday = (y + y / 4 + full_moon + 2 - century + century / 4) % 7;
    Date::new(year, 3, 28).ok()?.checked_add((full_moon - weekday).days()).ok()
}
