//! When a person's word stops being true.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Weekday};
use jiff::{Span, Timestamp, ZonedDateTime};
use regex::Regex;

use crate::english::words::pattern;
use crate::refusal::Refusal;

static RELATIVE_TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?<lasting> \b (?:since|from|as\ of|starting) \  )? \b (?:
            (?<day> today | tonight | tomorrow | yesterday | last\ night | right\ now | at\ the\ moment
                  | this\ (?:morning|afternoon|evening) | (?:is|it's)\ (?:raining|snowing)
                  | in\ (?:an?|\d+)\ (?:minute|hour|day)s? | (?:minute|hour|day)s?\ ago )
          | (?:this|next|last)\ (?<unit> week | weekend | month | year | (?:mon|tues|wednes|thurs|fri|satur|sun)day )
        ) \b (?<of> \ of\b )?",
    )
});

/// The moment at which words such as "tomorrow" or "this week" come to mean another time than they did when `said`.
pub fn implied(text: &str, said: &ZonedDateTime) -> Option<Timestamp> {
    let today = said.date();
    let lower = text.to_lowercase();
    let passing = RELATIVE_TIME.captures_iter(&lower).filter(|found| {
        // "From today" starts something lasting, and "the last Friday of the month" is not relative.
        found.name("lasting").is_none() && found.name("of").is_none()
    });
    let first_stale_day = |unit: Option<&str>| match unit {
        None => today.tomorrow().ok(),
        Some("week" | "weekend") => today.nth_weekday(1, Weekday::Monday).ok(),
        Some("month") => today.last_of_month().tomorrow().ok(),
        Some("year") => today.last_of_year().tomorrow().ok(),
        Some(weekday) => today.series(Span::new().days(1)).take(7).find(|day| is_named(*day, weekday))?.tomorrow().ok(),
    };
    let day = passing.filter_map(|found| first_stale_day(found.name("unit").map(|unit| unit.as_str()))).min()?;
    start_of(day, said)
}

/// Reads a length of time ("3 days"), a last day ("2027-01-31") or a moment ("2027-01-31 18:00").
pub fn parse(text: &str, now: &ZonedDateTime) -> Result<Timestamp, Refusal> {
    let text = text.trim();
    let local = |time: DateTime| time.to_zoned_datetime(now.time_zone().clone()).ok().map(|time| time.timestamp());
    let moment = if let Ok(span) = text.to_lowercase().parse::<Span>() {
        now.checked_add(span).ok().map(|time| time.timestamp())
    } else if text.contains(':') {
        text.parse().ok().or_else(|| local(text.parse().ok()?))
    } else {
        text.parse::<Date>().ok().and_then(|day| start_of(day.tomorrow().ok()?, now))
    };
    match moment {
        Some(moment) if moment > now.timestamp() => Ok(moment),
        Some(_) => Err(Refusal::Invalid(format!("the expiry {text:?} has passed; give one in the future"))),
        None => Err(Refusal::Invalid(format!(
            "{text:?} is not an expiry; give a length such as \"3 days\", a last day such as 2030-01-31, or a time \
             such as \"2030-01-31 18:00\""
        ))),
    }
}

/// The first moment of `day` in the zone of `near`.
pub fn start_of(day: Date, near: &ZonedDateTime) -> Option<Timestamp> {
    day.to_zoned_datetime(near.time_zone().clone()).ok().map(|start| start.timestamp())
}

fn is_named(day: Date, weekday: &str) -> bool {
    day.strftime("%A").to_string().eq_ignore_ascii_case(weekday)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wednesday() -> ZonedDateTime {
        "2026-03-04T15:00+01:00[+01:00]".parse().unwrap()
    }

    #[test]
    fn relative_words_expire_when_they_change_their_meaning() {
        for (text, expected) in [
            ("School is closed tomorrow", Some("2026-03-04T23:00:00Z")),
            ("The pool is shut this week", Some("2026-03-08T23:00:00Z")),
            ("The roofer comes this Friday", Some("2026-03-06T23:00:00Z")),
            ("Rent is higher next month", Some("2026-03-31T23:00:00Z")),
            ("From today the code is 4411", None),
            ("Glass is collected on the last Friday of the month", None),
            ("Choir is on Monday", None),
        ] {
            assert_eq!(implied(text, &wednesday()).map(|at| at.to_string()).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn an_expiry_is_a_length_a_last_day_or_a_moment() {
        let read = |text| parse(text, &wednesday()).map(|at| at.to_string());
        assert_eq!(read("2 Days").unwrap(), "2026-03-06T14:00:00Z");
        assert_eq!(read("2026-03-04").unwrap(), "2026-03-04T23:00:00Z");
        assert_eq!(read("2026-03-05 18:00").unwrap(), "2026-03-05T17:00:00Z");
        assert!(read("2020-01-01").unwrap_err().to_string().contains("has passed"));
        assert!(read("03/04/2027").unwrap_err().to_string().contains("is not an expiry"));
    }
}
