//! A summary of each month and a chapter of the life story for each quarter, built from quotes of episodes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::{Context, Result};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use rusqlite::{Connection, Transaction};

use super::Assistant;
use super::rules::scoring::Reason;
use crate::clock::Clock;
use crate::english::text::{one_line, shorten, topics};
use crate::sources::memory::entry::{Entry, link};
use crate::sources::memory::language::expiry;
use crate::sources::memory::{Door, Kind, Side, index};
use crate::store::sql::{column, rows, run, value};
use crate::store::{Millis, Named};

const QUOTES_A_WEEK: usize = 7;
const QUOTES_A_MONTH_OF_STORY: usize = 4;
const BREAKTHROUGH_DAYS: usize = 10;
const QUOTED_CHARACTERS: usize = 240;

/// Something newly understood, or of the highest tier, as a condition on `episodes`.
pub const BREAKTHROUGH: &str = "(episodes.tier = 'foundational' OR episodes.reason IN ('correction', 'answered'))";

/// A line of a summary or a chapter. It is stored as text, and read back to be rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Title(String),
    Heading(String),
    Prose(String),
    /// A sentence around a quote, and the episode that it is from.
    Quote {
        text: String,
        episode: String,
    },
}

impl Line {
    pub fn parse_all(text: &str) -> impl Iterator<Item = Self> {
        text.lines().map(|line| {
            let quote = line.strip_prefix("- ").and_then(|line| line.strip_suffix(']')?.rsplit_once(" ["));
            match (line.strip_prefix("# "), line.strip_prefix("## "), quote) {
                (Some(title), ..) => Self::Title(title.to_owned()),
                (_, Some(heading), _) => Self::Heading(heading.to_owned()),
                (.., Some((text, episode))) => Self::Quote { text: text.to_owned(), episode: episode.to_owned() },
                _ => Self::Prose(line.to_owned()),
            }
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title(title) => write!(formatter, "# {title}"),
            Self::Heading(heading) => write!(formatter, "## {heading}"),
            Self::Prose(prose) => write!(formatter, "{prose}"),
            Self::Quote { text, episode } => write!(formatter, "- {text} [{episode}]"),
        }
    }
}

/// An episode, as it is quoted.
struct Quoted {
    id: String,
    day: Date,
    text: String,
    /// Who did what, from the assistant's side: "Ida promised".
    lead_in: String,
    peak: f64,
    breakthrough: bool,
}

impl Quoted {
    fn line(&self) -> Line {
        let text = format!(
            "On {}, {} “{}”",
            self.day.strftime("%-d %B"),
            self.lead_in,
            shorten(&self.text, QUOTED_CHARACTERS)
        );
        Line::Quote { text, episode: self.id.clone() }
    }
}

impl Assistant {
    /// Rewrites what covers the stale months, and gives the ids of what changed.
    pub(super) fn write_periods(&self, db: &Transaction<'_>) -> Result<Vec<String>> {
        let stale: Vec<String> = column(db, "DELETE FROM stale_months RETURNING month", [])?;
        let months: BTreeSet<Date> = stale.iter().filter_map(|month| month.parse().ok()).collect();
        let quarters: BTreeSet<Date> = months.iter().map(|month| first_of_quarter(*month)).collect();
        let mut written = Vec::new();
        for month in months {
            let lines = summary(month, &self.quoted(db, month, 1)?);
            written.extend(self.store_period(db, Kind::Summary, &month_name(month), &lines)?);
        }
        for quarter in quarters {
            let lines = chapter(quarter, &self.quoted(db, quarter, 3)?);
            written.extend(self.store_period(db, Kind::Chapter, &quarter_name(quarter), &lines)?);
        }
        Ok(written)
    }

    /// The sentences of a summary or chapter that quote episodes.
    pub fn quotes_of(&self, id: &str) -> Result<Vec<String>> {
        let Some(record) = self.store.read(|db| self.memory.public_view().record(db, id))? else {
            return Ok(Vec::new());
        };
        let quotes = Line::parse_all(&record.text).filter_map(|line| match line {
            Line::Quote { text, .. } => Some(text),
            _ => None,
        });
        Ok(quotes.collect())
    }

    /// Puts a paragraph under the title of a summary or chapter. Its quotes stay.
    pub fn open_period_with(&self, id: &str, paragraph: &str) -> Result<()> {
        self.store.write(|db| {
            let record = self.memory.full_view().require(db, id)?;
            let period: String =
                value(db, "SELECT period FROM periods WHERE id = ?", [id])?.context("it is no summary")?;
            let mut lines: Vec<Line> = Line::parse_all(&record.text).collect();
            lines.insert(1, Line::Prose(one_line(paragraph.trim_start_matches(['#', '-', ' ']))));
            self.store_period(db, record.kind, &period, &lines).map(drop)
        })
    }

    /// Private episodes are left out, since summaries are read by agents and may be published.
    fn quoted(&self, db: &Connection, first: Date, months: i32) -> Result<Vec<Quoted>> {
        let now = self.clock.local_now();
        let bounds = [first, first.saturating_add(months.months())].map(|day| expiry::start_of(day, &now).map(Millis));
        let select = format!(
            "SELECT quote.id, quote.at, quote.text, peak, {BREAKTHROUGH}, reason, source.kind, source.speaker, side
             FROM memories AS quote JOIN episodes USING (id)
                  JOIN memories AS source ON source.id = event LEFT JOIN turns ON turns.id = event
             WHERE quote.kind = 'episode' AND quote.at >= ? AND quote.at < ? AND NOT quote.private
             ORDER BY quote.at, quote.serial"
        );
        rows(db, &select, bounds, |row| {
            let (id, Millis(at), text, peak, breakthrough, Named(reason), Named(kind), speaker, side) =
                row.try_into()?;
            let lead_in = lead_in(kind, reason, speaker, Option::map(side, |Named(side)| side));
            Ok(Quoted { id, day: self.clock.local(at).date(), text, lead_in, peak, breakthrough })
        })
    }

    fn store_period(&self, db: &Transaction<'_>, kind: Kind, period: &str, lines: &[Line]) -> Result<Option<String>> {
        let text = lines.iter().map(Line::to_string).collect::<Vec<_>>().join("\n");
        let entry = Entry::new(kind, Door::Rungs, &[period], &text, self.memory.now());
        run(
            db,
            "DELETE FROM memories WHERE id IN (SELECT id FROM periods WHERE period = ? AND id != ?)",
            [period, &entry.id],
        )?;
        if lines.is_empty() || !entry.insert(db)? {
            return Ok(None);
        }
        run(db, "INSERT INTO periods (id, period) VALUES (?, ?)", [&entry.id, period])?;
        for line in lines {
            if let Line::Quote { episode, .. } = line {
                link(db, &entry.id, episode)?;
            }
        }
        index::add(db, &entry.id, None)?;
        Ok(Some(entry.id))
    }
}

pub(super) fn mark_stale(db: &Transaction<'_>, clock: &Clock, at: Timestamp) -> Result<()> {
    let month = clock.local(at).date().first_of_month();
    run(db, "INSERT OR IGNORE INTO stale_months (month) VALUES (?)", [month.to_string()]).map(drop)
}

/// Deletes the summary and the chapter that cover a moment. The next sleep writes them anew.
pub(super) fn withdraw_summaries(db: &Transaction<'_>, clock: &Clock, at: Timestamp) -> Result<()> {
    let day = clock.local(at).date();
    let delete = "DELETE FROM memories WHERE id IN (SELECT id FROM periods WHERE period IN (?, ?))";
    run(db, delete, [month_name(day), quarter_name(day)])?;
    mark_stale(db, clock, at)
}

fn lead_in(kind: Kind, reason: Reason, speaker: Option<String>, side: Option<Side>) -> String {
    let who = if side == Some(Side::Assistant) { "I" } else { speaker.as_deref().unwrap_or("someone") };
    match (kind, reason) {
        (Kind::Journal, _) => "I reported".to_owned(),
        (_, Reason::Correction) => format!("{who} corrected me:"),
        (_, Reason::Answered) => format!("{who} answered a question of mine:"),
        (_, Reason::Promise) => format!("{who} promised"),
        (Kind::Fact, _) => format!("{who} told me"),
        _ => format!("{who} said"),
    }
}

fn summary(month: Date, episodes: &[Quoted]) -> Vec<Line> {
    if episodes.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![
        Line::Title(month.strftime("%B %Y").to_string()),
        Line::Prose(format!("Episodes kept: {}. Main topics: {}.", episodes.len(), main_topics(episodes))),
    ];
    let monday = |day: Date| day.saturating_sub(i32::from(day.weekday().to_monday_zero_offset()).days());
    for week in episodes.chunk_by(|a, b| monday(a.day) == monday(b.day)) {
        lines.push(Line::Heading(format!("Week of {}", monday(week[0].day).strftime("%-d %B"))));
        lines.extend(strongest(week.iter(), QUOTES_A_WEEK));
    }
    let days = episodes.chunk_by(|a, b| a.day == b.day);
    let best_of_day =
        days.filter_map(|day| day.iter().filter(|one| one.breakthrough).max_by(|a, b| a.peak.total_cmp(&b.peak)));
    let breakthroughs = strongest(best_of_day, BREAKTHROUGH_DAYS);
    if !breakthroughs.is_empty() {
        lines.push(Line::Heading("Breakthrough days".to_owned()));
        lines.extend(breakthroughs);
    }
    lines
}

fn chapter(quarter: Date, episodes: &[Quoted]) -> Vec<Line> {
    if episodes.is_empty() {
        return Vec::new();
    }
    let last = quarter.saturating_add(2.months());
    let mut lines = vec![
        Line::Title(format!("{} to {}", quarter.strftime("%B"), last.strftime("%B %Y"))),
        Line::Prose(format!("What I remember of these months is mostly about {}.", main_topics(episodes))),
    ];
    for month in episodes.chunk_by(|a, b| a.day.month() == b.day.month()) {
        lines.extend(strongest(month.iter(), QUOTES_A_MONTH_OF_STORY));
    }
    lines
}

/// The strongest few, in the order in which they happened.
fn strongest<'a>(episodes: impl Iterator<Item = &'a Quoted>, most: usize) -> Vec<Line> {
    let mut ranked: Vec<(usize, &Quoted)> = episodes.enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| b.peak.total_cmp(&a.peak));
    ranked.truncate(most);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, episode)| episode.line()).collect()
}

fn main_topics(episodes: &[Quoted]) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    episodes.iter().flat_map(|episode| topics(&episode.text)).for_each(|topic| *counts.entry(topic).or_default() += 1);
    let mut ranked: Vec<(String, usize)> = counts.into_iter().collect();
    ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let named: Vec<String> = ranked.into_iter().take(4).map(|(topic, _)| topic).collect();
    if named.is_empty() { "this and that".to_owned() } else { named.join(", ") }
}

fn first_of_quarter(day: Date) -> Date {
    day.first_of_month().saturating_sub(i32::from((day.month() - 1) % 3).months())
}

fn month_name(day: Date) -> String {
    day.strftime("%Y-%m").to_string()
}

fn quarter_name(day: Date) -> String {
    format!("{}-Q{}", day.year(), (day.month() + 2) / 3)
}
