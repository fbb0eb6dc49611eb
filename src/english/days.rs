//! Words such as "tomorrow" and "last week", which mean a time only beside the day on which they were said.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};
use regex::{Captures, Regex};

use super::words::{self, Lexicon, any_case};

static RELATIVE: LazyLock<Regex> = LazyLock::new(|| {
    any_case(
        r"(?x) \b (?:
            (?<day> (?:the\ )?day\ (?:after\ tomorrow|before\ yesterday) | today | tomorrow | yesterday )
          | (?<part> tonight | last\ night | this\ (?:morning|afternoon|evening) )
          | in\ (?<ahead> \w+ )\ (?<ahead_unit> minute | hour | day | week )s?
          | \w+\ (?<ago> minute | hour | day | week | month | year )s?\ ago
          | (?<which> this | next | last )\ (?<unit> weekend | week | month | year | (?:mon|tues|wednes|thurs|fri|satur|sun)day )
        ) \b (?<of> \ of\b )?",
    )
});

/// One such phrase in a text.
pub struct RelativeTime {
    pub at: Range<usize>,
    /// Whether it lies before, around or after the moment of speaking.
    pub tense: Tense,
    /// The last day that it can mean; for a past time, no later than the day on which it was said.
    pub last_day: Date,
    /// For a single day, the part of it: "morning", "night", or empty for all of it.
    part: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Past,
    Present,
    Future,
}

/// The relative times in a text that was said on this day.
pub fn relative_times(text: &str, said: Date) -> impl Iterator<Item = RelativeTime> {
    // "The last Friday of the month" is not relative.
    let relative =
        RELATIVE.captures_iter(text).filter(|found| found.name("of").is_none() || found.name("unit").is_none());
    relative.filter_map(move |found| read(&found, said))
}

fn read(found: &Captures<'_>, said: Date) -> Option<RelativeTime> {
    let group = |name| found.name(name).map(|group| group.as_str().to_lowercase());
    let on = |days: i64, part: &str| {
        let tense = [Tense::Past, Tense::Present, Tense::Future][(days.signum() + 1) as usize];
        (tense, said.saturating_add(days.days()), Some(part.to_owned()))
    };
    let (tense, last_day, part) = if let Some(day) = group("day") {
        let way = i64::from(day.ends_with("tomorrow")) - i64::from(day.ends_with("yesterday"));
        on(if day.contains(' ') { 2 * way } else { way }, "")
    } else if let Some(part) = group("part") {
        on(-i64::from(part == "last night"), part.split_once(' ').map_or("night", |(_, part)| part))
    } else if let Some((count, unit)) = group("ahead").zip(group("ahead_unit")) {
        let count: i16 = if matches!(count.as_str(), "a" | "an") { 1 } else { words::number(&count)?.parse().ok()? };
        let days = match unit.as_str() {
            "week" => 7 * i32::from(count),
            "day" => count.into(),
            "hour" => i32::from(count) / 24,
            _ => 0,
        };
        (Tense::Future, said.saturating_add(days.days()), None)
    } else if group("ago").is_some() || group("which")? == "last" {
        (Tense::Past, said, None)
    } else {
        let is_next = group("which")? == "next";
        (if is_next { Tense::Future } else { Tense::Present }, end_of(&group("unit")?, is_next, said)?, None)
    };
    let whole = found.get_match();
    Some(RelativeTime {
        at: whole.start()..found.name("of").map_or(whole.end(), |of| of.start()),
        tense,
        last_day,
        part,
    })
}

/// Where people differ, as on "next Friday" and a school's "this year", the later reading is taken.
fn end_of(unit: &str, is_next: bool, said: Date) -> Option<Date> {
    let further = i32::from(is_next);
    let mut week = said.series(1.day()).take(7);
    Some(match unit {
        "year" => said.saturating_add((1 + further).years()),
        "month" => said.saturating_add(further.months()).last_of_month(),
        "week" | "weekend" => week.find(|day| day.weekday() == Weekday::Sunday)?.saturating_add(further.weeks()),
        weekday => week
            .find(|day| day.strftime("%A").to_string().eq_ignore_ascii_case(weekday))?
            .saturating_add(further.weeks()),
    })
}

/// A text from the day `said`, in words that mean the same `today`: its "tomorrow" becomes "today", "yesterday" or
/// "on 5 March", and its "next week" says from when it counts. With `today` unknown, each day is given by its date.
pub fn retold(text: &str, said: Option<Date>, today: Option<Date>) -> String {
    static NO_ON_AFTER: Lexicon = Lexicon::new("from since until till by for before after of to than starting");
    let mut retold = text.to_owned();
    let Some(said) = said.filter(|_| said != today) else { return retold };
    let times: Vec<RelativeTime> = relative_times(text, said).collect();
    for RelativeTime { at, last_day, part, .. } in times.into_iter().rev() {
        let (written, before) = (&text[at.clone()], words::split(&text[..at.start]).last().map(words::fold));
        let is_bare = before.is_some_and(|word| NO_ON_AFTER.has(&word)) || text[at.end..].starts_with(['\'', '’']);
        let words = match part {
            Some(part) => day_in_words(last_day, &part, today, if is_bare { "" } else { "on " }),
            None => format!("{written} (as of {})", date(said, today)),
        };
        retold.replace_range(at, &if words::starts_upper(written) { words::capitalize(&words) } else { words });
    }
    retold
}

fn day_in_words(day: Date, part: &str, today: Option<Date>, on: &str) -> String {
    match (today.map(|today| (day - today).get_days()), part) {
        (Some(0), "") => "today".to_owned(),
        (Some(0), "night") => "tonight".to_owned(),
        (Some(0), _) => format!("this {part}"),
        (Some(-1), "night") => "last night".to_owned(),
        (Some(-1), _) => format!("yesterday {part}").trim_end().to_owned(),
        (Some(1), _) => format!("tomorrow {part}").trim_end().to_owned(),
        (_, "") => format!("{on}{}", date(day, today)),
        _ => format!("{on}the {part} of {}", date(day, today)),
    }
}

fn date(day: Date, today: Option<Date>) -> String {
    day.strftime(if Some(day.year()) == today.map(Date::year) { "%-d %B" } else { "%-d %B %Y" }).to_string()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn relative_days_are_told_from_today() {
        let said = date(2026, 3, 4);
        for (text, today, expected) in [
            ("The plumber comes tomorrow at 9.", said, "The plumber comes tomorrow at 9."),
            ("The plumber comes tomorrow at 9.", date(2026, 3, 5), "The plumber comes today at 9."),
            ("Ida flies the day after tomorrow.", date(2026, 3, 5), "Ida flies tomorrow."),
            ("Yesterday we bought a boiler.", date(2026, 4, 1), "On 3 March we bought a boiler."),
            ("From today the code is 4411.", date(2027, 1, 1), "From 4 March 2026 the code is 4411."),
            ("Rex was sick this morning.", date(2026, 3, 5), "Rex was sick yesterday morning."),
            ("Rex was sick last night.", date(2026, 3, 9), "Rex was sick on the night of 3 March."),
            ("We paid it last week.", date(2026, 4, 1), "We paid it last week (as of 4 March)."),
            (
                "Glass goes on the last Friday of the month.",
                date(2026, 4, 1),
                "Glass goes on the last Friday of the month.",
            ),
        ] {
            assert_eq!(retold(text, Some(said), Some(today)), expected);
        }
        assert_eq!(retold("Ida flies tomorrow.", Some(said), None), "Ida flies on 5 March 2026.");
    }
}
