//! When a person's word stops being true.

use jiff::civil::{Date, DateTime};
use jiff::{Span, Timestamp, ZonedDateTime};

use crate::english::days::{RelativeTime, Tense, relative_times};
use crate::english::text::spaced;
use crate::english::{clause, verbs, words};
use crate::refusal::Refusal;

/// When the coming event that a statement tells of has passed. A word on the past, or on what starts then, lasts.
pub fn implied(text: &str, said: &ZonedDateTime) -> Option<Timestamp> {
    const STARTING: [&str; 5] = [" since ", " from ", " as of ", " starting ", " as from "];
    const PASSING: [&str; 4] = [" right now ", " at the moment ", " is raining ", " is snowing "];
    let times: Vec<RelativeTime> = relative_times(text, said.date()).collect();
    let lasts = |time: &RelativeTime| {
        STARTING.iter().any(|words| spaced(&text[..time.at.start]).ends_with(words))
            || time.tense == Tense::Past
            || time.tense == Tense::Present && is_in_the_past_tense(text)
    };
    let is_passing = PASSING.iter().any(|words| spaced(&text.replace("'s ", " is ")).contains(words));
    let last_day = times.iter().map(|time| time.last_day).chain(is_passing.then(|| said.date())).max();
    start_of(last_day.filter(|_| !times.iter().any(lasts))?.tomorrow().ok()?, said)
}

/// When a question's words come to ask about another time, so that a reply to them no longer fits.
pub fn of_question(question: &str, asked: &ZonedDateTime) -> Option<Timestamp> {
    let today = asked.date();
    let same_until = |time: RelativeTime| if time.tense == Tense::Present { time.last_day } else { today };
    start_of(relative_times(question, today).map(same_until).min()?.tomorrow().ok()?, asked)
}

/// "We bought it", "it was serviced" and "we have paid", but not "school is closed".
fn is_in_the_past_tense(text: &str) -> bool {
    let tokens = clause::tokens(text);
    let Some(at) = clause::find_verb(&tokens) else { return false };
    let folded: Vec<String> = tokens[at..].iter().take(3).map(|word| words::fold(word)).collect();
    let is_past = |word: &String| verbs::is_participle(word) || verbs::is_finite(word) && !word.ends_with('s');
    match folded[0].as_str() {
        "was" | "were" | "had" | "did" => true,
        "has" | "have" => folded[1..].iter().any(|word| verbs::is_participle(word) && word != "got"),
        verb if clause::is_auxiliary(verb) => false,
        "just" | "finally" | "also" => folded.get(1).is_some_and(is_past),
        _ => is_past(&folded[0]),
    }
}

/// Reads a length of time ("3 days"), a last day ("2027-01-31"), a moment ("2027-01-31 18:00") or "never".
pub fn parse(text: &str, now: &ZonedDateTime) -> Result<Option<Timestamp>, Refusal> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("never") {
        return Ok(None);
    }
    let local = |time: DateTime| time.to_zoned_datetime(now.time_zone().clone()).ok().map(|time| time.timestamp());
    let moment = if let Ok(span) = text.to_lowercase().parse::<Span>() {
        now.checked_add(span).ok().map(|time| time.timestamp())
    } else if text.contains(':') {
        text.parse().ok().or_else(|| local(text.parse().ok()?))
    } else {
        text.parse::<Date>().ok().and_then(|day| start_of(day.tomorrow().ok()?, now))
    };
    match moment {
        Some(moment) if moment > now.timestamp() => Ok(Some(moment)),
        Some(_) => Err(Refusal::Invalid(format!("the expiry {text:?} has passed; give one in the future"))),
        None => Err(Refusal::Invalid(format!(
            "{text:?} is not an expiry; give a length such as \"3 days\", a last day such as 2030-01-31, a time \
             such as \"2030-01-31 18:00\", or \"never\""
        ))),
    }
}

/// The first moment of `day` in the zone of `near`.
pub fn start_of(day: Date, near: &ZonedDateTime) -> Option<Timestamp> {
    day.to_zoned_datetime(near.time_zone().clone()).ok().map(|start| start.timestamp())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wednesday() -> ZonedDateTime {
        "2026-03-04T15:00+01:00[+01:00]".parse().unwrap()
    }

    #[test]
    fn a_coming_event_expires_once_it_has_passed_and_a_past_one_never() {
        for (text, expected) in [
            ("The plumber comes tomorrow at 9", Some("2026-03-05T23:00:00Z")),
            ("School is closed today", Some("2026-03-04T23:00:00Z")),
            ("The parcel comes in three days", Some("2026-03-07T23:00:00Z")),
            ("We bought a new boiler yesterday", None),
            ("The van was serviced this morning", None),
            ("We've changed the locks today", None),
            ("Ida broke her arm two weeks ago", None),
            ("The pool is shut this week", Some("2026-03-08T23:00:00Z")),
            ("The roofer comes this Friday", Some("2026-03-06T23:00:00Z")),
            ("Rent is higher next month", Some("2026-04-30T23:00:00Z")),
            ("From today the code is 4411", None),
            ("Glass is collected on the last Friday of the month", None),
            ("Choir is on Monday", None),
        ] {
            assert_eq!(implied(text, &wednesday()).map(|at| at.to_string()).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn an_expiry_is_a_length_a_last_day_or_a_moment() {
        let read = |text| parse(text, &wednesday()).map(|at| at.map_or(String::new(), |at| at.to_string()));
        assert_eq!(read("Never").unwrap(), "");
        assert_eq!(read("2 Days").unwrap(), "2026-03-06T14:00:00Z");
        assert_eq!(read("2026-03-04").unwrap(), "2026-03-04T23:00:00Z");
        assert_eq!(read("2026-03-05 18:00").unwrap(), "2026-03-05T17:00:00Z");
        assert!(read("2020-01-01").unwrap_err().to_string().contains("has passed"));
        assert!(read("03/04/2027").unwrap_err().to_string().contains("is not an expiry"));
    }
}
