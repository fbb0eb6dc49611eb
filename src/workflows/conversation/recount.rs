//! "What did we talk about yesterday": the chronicle, given as what was said and never as what is so.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::Result;
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use regex::Regex;

use crate::english::calendar::WEEKDAYS;
use crate::english::words;
use crate::english::words::any_case;
use crate::ladder::speech::{day, sentence};
use crate::sources::memory::{Record, Side};
use crate::understand::{Intent, Question};

const MOST_TURNS: usize = 5;
/// Telling small talk from the rest takes a model, so only the fullest turns are looked at.
const MOST_JUDGED: usize = 20;
const LONGEST_TURN: usize = 40;

static ASKING: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^what (?:did |have |were |was )?(?:we|i|you and i) (?:been )?",
        r"(?:(?:talk|speak|spoke|chat)\w*(?: (?:to|with) you)? about|discuss\w*|ask\w*(?: you)?(?: about)?",
        r"|(?:say|said)(?: to you)?|(?:tell|told) you)(?: (.+))?$",
    ))
});

/// The time that was asked about.
pub struct Period {
    pub from: Timestamp,
    pub until: Timestamp,
    /// As in "yesterday" and "on 2 March 2026".
    name: String,
}

#[derive(Clone, Copy)]
enum When {
    /// So many days ago, from one hour until another.
    Day(i16, i8, i8),
    Weekday(i8),
    ThisWeek,
    LastWeek,
    Lately,
}

pub fn is_asked_for(question: &Question) -> bool {
    when(question).is_some()
}

fn when(question: &Question) -> Option<(When, String)> {
    // Every question passes through here, and most are spared compiling the pattern.
    words::split(question.text()).take(5).find(|word| ["we", "i"].contains(&word.to_lowercase().as_str()))?;
    let name = ASKING.captures(question.text())?.get(1).map_or("lately", |name| name.as_str()).to_lowercase();
    let when = match name.as_str() {
        "today" | "earlier today" => When::Day(0, 0, 24),
        "this morning" => When::Day(0, 0, 12),
        "this afternoon" => When::Day(0, 12, 18),
        "this evening" | "tonight" => When::Day(0, 17, 24),
        "yesterday" => When::Day(1, 0, 24),
        "yesterday morning" => When::Day(1, 0, 12),
        "yesterday afternoon" => When::Day(1, 12, 18),
        "yesterday evening" | "last night" => When::Day(1, 17, 28),
        "the day before yesterday" => When::Day(2, 0, 24),
        "this week" => When::ThisWeek,
        "last week" => When::LastWeek,
        "lately" | "recently" | "earlier" | "before" | "last time" | "just now" => {
            return Some((When::Lately, "lately".into()));
        }
        other => match other.strip_suffix(" days ago") {
            Some(count) => When::Day(words::number(count)?.parse().ok()?, 0, 24),
            None => {
                let weekday = other.trim_start_matches("on ").trim_start_matches("last ");
                When::Weekday(WEEKDAYS.iter().position(|name| *name == weekday)?.try_into().ok()?)
            }
        },
    };
    Some((when, name))
}

impl Period {
    /// Nothing, unless the question asks what was talked about.
    pub fn asked_about(question: &Question, now: &ZonedDateTime) -> Result<Option<Self>> {
        let Some((when, mut name)) = when(question) else { return Ok(None) };
        let today = i16::from(now.weekday().to_monday_zero_offset());
        let moment = |days_ago: i16, hour: i8| -> Result<ZonedDateTime> {
            Ok(now.start_of_day()?.checked_sub(i32::from(days_ago).days())?.checked_add(hour.hours())?)
        };
        let (from, until) = match when {
            When::Day(ago, from, until) => (moment(ago, from)?, moment(ago, until)?),
            When::Weekday(weekday) => {
                let ago = (today - i16::from(weekday) + 6) % 7 + 1;
                name = format!("on {}", day(moment(ago, 0)?.date()));
                (moment(ago, 0)?, moment(ago - 1, 0)?)
            }
            When::ThisWeek => (moment(today, 0)?, moment(-1, 0)?),
            When::LastWeek => (moment(today + 7, 0)?, moment(today, 0)?),
            When::Lately => (moment(7, 0)?, moment(-1, 0)?),
        };
        Ok(Some(Self { from: from.timestamp(), until: until.timestamp(), name }))
    }

    /// The fullest things that people said, in their order. The assistant's turns stand in only if there are none.
    pub fn recount(&self, turns: &[Record], is_idle: impl Fn(&Question) -> bool) -> String {
        let by_people = turns.iter().any(|turn| turn.side != Some(Side::Assistant));
        let mut seen = HashSet::new();
        let mut remarks: Vec<(usize, Question)> = turns
            .iter()
            .filter(|turn| !by_people || turn.side != Some(Side::Assistant))
            .filter_map(|turn| Question::new(&shortened(&turn.text)).ok())
            .filter(|said| Intent::of(said) == Intent::Other && !is_asked_for(said) && seen.insert(said.wording()))
            .enumerate()
            .collect();
        if remarks.is_empty() {
            return format!("I have no record of a conversation {}.", self.name);
        }
        let left_out = remarks.len().saturating_sub(MOST_TURNS);
        remarks.sort_by_key(|(place, said)| Reverse((said.terms().len(), *place)));
        remarks.truncate(MOST_JUDGED);
        remarks.sort_by_cached_key(|(_, said)| left_out > 0 && is_idle(said));
        remarks.truncate(MOST_TURNS);
        remarks.sort_by_key(|(place, _)| *place);

        let quoted: Vec<_> = remarks.iter().map(|(_, said)| format!("\"{}\"", sentence(said.asked()))).collect();
        let more = if left_out > 0 { " There was more besides." } else { "" };
        format!("This was said {}, and I haven't checked it: {}{more}", self.name, quoted.join(" "))
    }
}

fn shortened(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().take(LONGEST_TURN + 1).collect();
    if words.len() > LONGEST_TURN { format!("{}, and so on", words[..LONGEST_TURN].join(" ")) } else { words.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn period(asked: &str) -> Option<String> {
        let wednesday = "2026-03-04T09:00+00:00[UTC]".parse().unwrap();
        let period = Period::asked_about(&Question::new(asked).unwrap(), &wednesday).unwrap()?;
        Some(format!("{} to {}", period.from.strftime("%d %Hh"), period.until.strftime("%d %Hh")))
    }

    #[test]
    fn the_time_that_is_meant_is_found() {
        for (asked, meant) in [
            ("What did we talk about yesterday?", "03 00h to 04 00h"),
            ("do you remember what we discussed last night", "03 17h to 04 04h"),
            ("what did I ask you on Monday", "02 00h to 03 00h"),
            ("what did we chat about last Wednesday", "25 00h to 26 00h"),
            ("what did we talk about three days ago", "01 00h to 02 00h"),
            ("what were we talking about last week", "23 00h to 02 00h"),
        ] {
            assert_eq!(period(asked).as_deref(), Some(meant), "{asked}");
        }
    }

    #[test]
    fn other_questions_are_left_to_the_ladder() {
        for asked in
            ["what did I say about the boiler", "what did Churchill talk about", "what do we talk about on a date"]
        {
            assert_eq!(period(asked), None, "{asked}");
        }
    }
}
