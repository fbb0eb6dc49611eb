//! Lists as people keep them: bullets, numbers, "Gate code: 4471" and tables, under a title and headings.
//!
//! A heading goes into each fact beneath it, so that the flat's gate code is not taken for the cabin's.

mod heading;
mod table;

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use utoipa::ToSchema;

use self::heading::Heading;
use self::table::Table;
use crate::english::clause;
use crate::english::pronouns::FIRST_PERSON;
use crate::english::text::one_line;
use crate::english::words::pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// One, or for a table's row one for each further column.
    Items(Vec<Item>),
    Structure(Structure),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = ListItem)]
pub struct Item {
    pub text: String,
    pub question: Option<String>,
    pub private: bool,
}

/// Why a line is no fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ListStructure)]
pub enum Structure {
    Title,
    Heading,
    /// The names of a table's columns.
    Header,
    /// A rule, a code fence, what stands above a table's header, or a row with no values.
    Empty,
    /// The rest of a quoted cell from the line before.
    Continuation,
    /// A row that adds up those above it.
    Total,
}

/// Whether the line reads the same whatever stands before and after it.
pub fn is_plain(line: &str) -> bool {
    let line = cleaned(line);
    !(line.starts_with('#') || Heading::may_be(&line) || Table::may_start(&line))
}

/// Whether a text is several items, as against one statement that was wrapped over lines.
pub fn is_list(text: &str) -> bool {
    let is_item = |line: &&str| {
        BULLET.is_match(line) || line.contains(": ") || line.contains('\t') || line.trim_end().ends_with('.')
    };
    text.lines().filter(is_item).count() >= 2 || Table::start(&Vec::from_iter(text.lines().chain([""]))).is_some()
}

/// Reads each line; a blank one gives nothing. `from_the_top` says that the first may be a title.
pub fn read(lines: &[&str], from_the_top: bool) -> Vec<Option<Line>> {
    let cleaned: Vec<String> = lines.iter().map(|line| cleaned(line)).collect();
    let lines: Vec<&str> = cleaned.iter().map(String::as_str).collect();
    // A spreadsheet's export may open with comments: "# Exported: 2026-03-04".
    let preamble =
        lines.iter().take_while(|line| line.starts_with('#') && line.contains(": ") || !has_words(line)).count();
    let preamble = if preamble < lines.len() && Table::start(&lines[preamble..]).is_some() { preamble } else { 0 };
    let first = lines.iter().position(|line| has_words(line)).filter(|_| from_the_top);
    let (mut read, mut headings, mut table) = (Vec::new(), Vec::<Heading>::new(), None::<Table>);
    while let Some(&line) = lines.get(read.len()) {
        let (at, rest) = (read.len(), &lines[read.len()..]);
        if !has_words(line) || at < preamble {
            read.push((!line.trim().is_empty()).then_some(Line::Structure(Structure::Empty)));
            continue;
        }
        let follows_a_gap =
            at == 0 || !matches!(read[at - 1], Some(Line::Items(_) | Line::Structure(Structure::Header)));
        let started = Table::start(rest).filter(|new| {
            table.as_ref().is_none_or(|old| old == new || lines[at - 1].trim().is_empty() && !old.takes(line))
        });
        if table.is_none() && Table::is_grouped(rest) {
            read.push(Some(Line::Structure(Structure::Empty)));
        } else if let Some(started) = started.filter(|new| follows_a_gap || table.as_ref() == Some(new)) {
            table = Some(started);
            read.push(Some(Line::Structure(Structure::Header)));
        } else if table.as_ref().is_some_and(|table| table.is_total(line)) {
            read.push(Some(Line::Structure(Structure::Total)));
        } else if let Some((items, length)) = table.as_ref().and_then(|table| table.row(rest)) {
            read.push(Some(under(&headings, items)));
            read.extend(vec![Some(Line::Structure(Structure::Continuation)); length - 1]);
        } else if let Some(heading) = Heading::of(&lines, at, first == Some(at)) {
            let is_title = first == Some(at) && heading.is_a_title();
            headings.retain(|above| above.is_above(&heading));
            headings.extend((!is_title).then_some(heading));
            read.push(Some(Line::Structure(if is_title { Structure::Title } else { Structure::Heading })));
        } else {
            table = None;
            headings.retain(|heading| heading.covers(line));
            read.push(Some(under(&headings, vec![Item { text: unmarked(line), ..Item::default() }])));
        }
    }
    read
}

fn under(headings: &[Heading], mut items: Vec<Item>) -> Line {
    let place = headings.iter().filter_map(Heading::name).collect::<Vec<_>>().join(", ");
    for item in items.iter_mut().filter(|_| !place.is_empty()) {
        let text = item.question.as_mut().unwrap_or(&mut item.text);
        // What follows a colon is taken as reported speech, whose "I" is nobody's.
        let is_sentence = !text.contains(": ") && clause::is_clause(text) && !FIRST_PERSON.occurs_in(text);
        *text = format!("{place}{} {text}", if is_sentence { ":" } else { "," });
    }
    if items.is_empty() { Line::Structure(Structure::Empty) } else { Line::Items(items) }
}

/// With its indent and its tabs, but no terminal's codes or odd spaces.
fn cleaned(line: &str) -> String {
    let indent = line.chars().take_while(|c| c.is_whitespace() && *c != '\t').count();
    " ".repeat(indent) + &line.split('\t').map(one_line).collect::<Vec<_>>().join("\t")
}

/// A code fence and Excel's "sep=;" have none.
fn has_words(line: &str) -> bool {
    line.contains(char::is_alphanumeric) && !line.starts_with("```") && !(line.starts_with("sep=") && line.len() == 5)
}

static BULLET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\s*(?:[•‣◦▪●☐☑]\s*|(?:[-*+·–—>]|\d{1,3}[.)]|\(\d{1,3}\)|[a-z]\))\s+)(?:\[[ xX]\]\s+)?")
});

/// The line without its bullet, its bold marks, and the quotes and empty cells that a spreadsheet adds.
fn unmarked(line: &str) -> String {
    static BOLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\*\*(.+?)\*\*"));
    let line = BULLET.replace(line, "");
    let line = line.trim().trim_end_matches([',', ';', '\t', ' ']);
    let cell = line
        .strip_prefix('"')
        .and_then(|line| line.strip_suffix('"'))
        .filter(|cell| !cell.replace("\"\"", "").contains('"'));
    let line = cell.map_or_else(|| line.to_owned(), |cell| cell.replace("\"\"", "\""));
    let line = BOLD.replace(&line, "$1");
    match line.split_once('\t') {
        Some((label, value)) if !label.contains(':') => format!("{}: {}", label.trim(), value.trim()),
        _ => line.into_owned(),
    }
}

#[cfg(test)]
mod tests;
