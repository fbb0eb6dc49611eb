//! A table with a header: CSV, a spreadsheet's tabs or semicolons, or Markdown's bars.

use super::{BULLET, Item, has_words};
use crate::english::clause;
use crate::english::words::{self, Lexicon};

const DELIMITERS: [u8; 4] = *b"\t|;,";
const MOST_WORDS_IN_A_NAME: usize = 4;
/// A quoted cell may run over this many lines.
const LONGEST_ROW: usize = 10;

/// Columns whose names say how to read them, and add nothing to a fact.
static OF_A_VALUE: Lexicon = Lexicon::new("value answer detail details info information");
static OF_A_SENTENCE: Lexicon = Lexicon::new("fact text statement sentence");
static OF_A_COUNT: Lexicon = Lexicon::new("# id no no. nr index row");
static OF_A_SUBJECT: Lexicon = Lexicon::new("name who person item thing");
static OF_A_TOTAL: Lexicon = Lexicon::new("total totals subtotal sum");
static TRUE: Lexicon = Lexicon::new("yes y true 1 x private");

#[derive(PartialEq, Eq)]
pub struct Table {
    delimiter: u8,
    names: Vec<String>,
}

impl Table {
    pub fn may_start(line: &str) -> bool {
        Self::header(line).is_some()
    }

    /// The table whose header is the first of these lines.
    pub fn start(lines: &[&str]) -> Option<Self> {
        let table = Self::header(lines[0])?;
        let mut rows = lines[1..].iter().filter(|line| has_words(line)).take(2);
        rows.any(|row| table.takes(row)).then_some(table)
    }

    /// Whether the first line only groups the columns of a header beneath it: "Details,,,Values".
    pub fn is_grouped(lines: &[&str]) -> bool {
        let is_sparse = |table: Self| table.names.iter().skip(1).any(String::is_empty);
        Self::header(lines[0]).is_some_and(is_sparse)
            && lines.get(1).and_then(|next| Self::header(next)).is_some_and(|next| !is_sparse(next))
    }

    fn header(line: &str) -> Option<Self> {
        let is_a_name = |cell: &String| {
            let tokens = clause::tokens(cell);
            let is_value =
                |word: &String| word.len() > 1 && words::has_digit(word) || clause::is_auxiliary(&words::fold(word));
            tokens.len() <= MOST_WORDS_IN_A_NAME && !cell.contains(": ") && !tokens.iter().any(is_value)
        };
        if BULLET.is_match(line) || line.trim_end().ends_with(['.', '!']) {
            return None;
        }
        let tables = DELIMITERS.into_iter().map(|delimiter| Self { delimiter, names: cells(line, delimiter) });
        let table = tables.into_iter().find(|table| table.names.iter().filter(|name| !name.is_empty()).count() >= 2)?;
        table.names.iter().all(is_a_name).then_some(table)
    }

    pub fn takes(&self, line: &str) -> bool {
        let cells = cells(line, self.delimiter);
        // A spreadsheet puts no space after a comma, and a sentence does.
        let is_prose =
            self.delimiter == b',' && line.ends_with('.') && line.matches(',').count() == line.matches(", ").count();
        !BULLET.is_match(line) && !is_prose && cells.iter().filter(|cell| !cell.is_empty()).count() >= 2
    }

    /// Whether the row only adds up those above it: "Total,,412.50", "Grand total:,9".
    pub fn is_total(&self, line: &str) -> bool {
        let cells = cells(line, self.delimiter);
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        let label: Vec<String> =
            filled.next().into_iter().flat_map(|cell| words::split(cell)).map(words::fold).collect();
        label.iter().any(|word| OF_A_TOTAL.has(word))
            && label.iter().all(|word| OF_A_TOTAL.has(word) || word == "grand")
            && filled.all(|cell| words::has_digit(cell))
    }

    /// The facts of the row that these lines start with, and how many lines it takes.
    pub fn row(&self, lines: &[&str]) -> Option<(Vec<Item>, usize)> {
        let opens_a_quote =
            lines[0].starts_with('"') || lines[0].contains(&format!("{}\"", char::from(self.delimiter)));
        let is_closed = |length: &usize| lines[..*length].concat().matches('"').count().is_multiple_of(2);
        let length = (1..=LONGEST_ROW.min(lines.len())).find(is_closed).filter(|_| opens_a_quote).unwrap_or(1);
        let row = lines[..length].join(" ");
        let mut cells = cells(&row, self.delimiter);
        let has_a_sentence = self
            .names
            .iter()
            .zip(&cells)
            .any(|(name, cell)| OF_A_SENTENCE.has(&name.to_lowercase()) && !cell.is_empty());
        if !(has_a_sentence && cells.len() > 1 || self.takes(&row)) {
            return None;
        }
        if cells.len() > self.names.len() {
            let last = cells.split_off(self.names.len() - 1).join(&format!("{} ", char::from(self.delimiter)));
            cells.push(last.trim_end_matches([',', ';', '\t', '|', ' ']).to_owned());
        }
        Some((self.items(&cells), length))
    }

    fn items(&self, cells: &[String]) -> Vec<Item> {
        let mut columns: Vec<(String, &str, &str)> = self
            .names
            .iter()
            .zip(cells)
            .map(|(name, cell)| (name.to_lowercase(), name.as_str(), cell.as_str()))
            .collect();
        let mut take = |is_wanted: &dyn Fn(&str) -> bool| {
            columns
                .iter()
                .position(|(name, ..)| is_wanted(name))
                .map(|at| columns.remove(at).2)
                .filter(|cell| !cell.is_empty())
        };
        let private = take(&|name| name == "private").is_some_and(|cell| TRUE.has(&cell.to_lowercase()));
        let (sentence, question) = (take(&|name| OF_A_SENTENCE.has(name)), take(&|name| name == "question"));
        let item = |text: String| Item { text, question: question.map(str::to_owned), private };
        if columns.len() > 2 && (OF_A_COUNT.has(&columns[0].0) || columns[0].0.is_empty()) {
            columns.remove(0);
        }
        let value = columns.iter().position(|(name, ..)| OF_A_VALUE.has(name));
        if let Some(sentence) =
            sentence.or_else(|| question.and(columns.get(value.unwrap_or_default())).map(|column| column.2))
        {
            return vec![item(sentence.to_owned())];
        }
        if value.is_none()
            && let Some(subject) = columns.iter().position(|(name, ..)| OF_A_SUBJECT.has(name))
        {
            columns[..=subject].rotate_right(1);
        }
        // What stands before the value's column names it. With no such column, the subject's does, or the first.
        let (naming, values) = columns.split_at(value.unwrap_or(1).max(1).min(columns.len()));
        let label = naming.iter().map(|column| column.2).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(", ");
        let facts = values.iter().filter(|column| !column.2.is_empty()).map(|(folded, name, cell)| {
            let label = [label.as_str(), if OF_A_VALUE.has(folded) { "" } else { name }];
            format!("{}: {cell}", label.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "))
        });
        facts.map(item).collect()
    }
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let line = if delimiter == b'|' { line.trim().trim_matches('|') } else { line };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .trim(csv::Trim::All)
        .from_reader(line.as_bytes());
    reader.records().flatten().next().map_or_else(Vec::new, |record| record.iter().map(str::to_owned).collect())
}
