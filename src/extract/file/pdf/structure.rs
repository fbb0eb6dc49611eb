//! Which paragraphs are headings, steps and tables, and which run on over the end of a column or a page.

use super::hyphens::Spelling;
use super::leaders;
use super::line::{Page, usual_size};
use super::paragraphs::{self, Paragraph};
use crate::english::sentences;
use crate::extract::file::contents::{Block, Draft, Kind, Piece};
use crate::extract::file::marker;

/// A heading is this many times as large as the text, or else bold or in capitals.
const LARGER: f32 = 1.1;
/// In words: a large heading, and one that is only bold.
const LONGEST_HEADING: usize = 25;
const LONGEST_BOLD_HEADING: usize = 14;
/// In letters. A first page with fewer, before others, is a cover.
const LONGEST_COVER: usize = 300;

pub fn of(pages: &[Page]) -> Draft {
    let body_size = usual_size(pages.iter().flat_map(|page| &page.lines));
    let mut reader = Reader { draft: Draft::default(), spelling: Spelling::of(pages), body_size, labels: Vec::new() };
    for (page, number) in pages.iter().zip(1..) {
        let rows = paragraphs::rows(&page.lines, &reader.spelling);
        for group in rows.chunk_by(|row, next| row.len() > 1 && next.len() > 1) {
            match group {
                [row] if row.len() == 1 || row.len() != reader.labels.len() => reader.lone_row(row, number),
                table => reader.table(table, number),
            }
        }
        if number == 1 && has_a_cover(pages) {
            keep_only_the_title(&mut reader.draft);
        }
    }
    reader.draft
}

fn has_a_cover(pages: &[Page]) -> bool {
    let largest = |page: &Page| page.lines.iter().map(|line| line.size).fold(0.0, f32::max);
    let is_bare = pages[0].letters() < LONGEST_COVER
        && !pages[0].lines.iter().any(|line| line.text.starts_with(char::is_lowercase));
    pages.len() > 2 && is_bare && largest(&pages[0]) >= largest(&pages[1])
}

/// A cover's largest line is the title, and its other large lines head nothing.
fn keep_only_the_title(cover: &mut Draft) {
    let level = |piece: &Piece| if let Piece::Heading(level, _) = piece { Some(*level) } else { None };
    let top = cover.pieces.iter().filter_map(level).min();
    for piece in std::mem::take(&mut cover.pieces) {
        match piece {
            Piece::Heading(level, words) if Some(level) == top && cover.about.title.is_none() => {
                cover.about.title = Some(words);
            }
            Piece::Heading(_, words) => cover.push(Some(1), Kind::Paragraph(words)),
            block => cover.pieces.push(block),
        }
    }
}

struct Reader {
    draft: Draft,
    spelling: Spelling,
    body_size: f32,
    /// The header of the table that was read last, which may go on over the page.
    labels: Vec<String>,
}

impl Reader {
    fn table(&mut self, table: &[Vec<Paragraph>], page: u32) {
        let texts = |row: &Vec<Paragraph>| row.iter().map(|cell| tidy(&cell.text)).collect::<Vec<_>>();
        let mut rows: Vec<Vec<String>> = table.iter().map(texts).collect();
        // Steps whose numbers have no full stop look like a table.
        let numbers: Vec<u32> = rows.iter().filter(|row| row.len() == 2).map_while(|row| row[0].parse().ok()).collect();
        let are_sentences = rows.iter().all(|row| row[1].ends_with('.'));
        if numbers.len() == rows.len() && are_sentences && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
            let steps = numbers.into_iter().zip(rows);
            return steps.for_each(|(number, row)| self.draft.push(Some(page), Kind::Step(number, row[1].clone())));
        }
        let is_short = |cell: &Paragraph| cell.words() <= 4 && !cell.text.contains(char::is_numeric);
        let is_header = table[0].iter().all(|cell| cell.bold)
            || table[0].len() > 2 && table[0].iter().all(is_short) && self.labels.is_empty();
        if is_header {
            self.labels.clone_from(&rows[0]);
        } else if !self.labels.is_empty() {
            rows.insert(0, self.labels.clone());
        }
        self.draft.push_table(Some(page), rows, !self.labels.is_empty());
    }

    /// A wide gap within one line, as after a heading's number, makes no table.
    fn lone_row(&mut self, row: &[Paragraph], page: u32) {
        self.labels.clear();
        let text = tidy(&row.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" "));
        let Some(last) = row.last().filter(|_| text.contains(char::is_alphanumeric)) else { return };
        match (self.level(last, &text), marker::kind_of(&text)) {
            (Some(level), _) => self.heading(level, text, page),
            (None, Kind::Paragraph(text)) => self.paragraph(&text, page),
            (None, kind) => self.draft.push(Some(page), kind),
        }
    }

    /// The larger a heading, the lower its number.
    fn level(&self, paragraph: &Paragraph, text: &str) -> Option<u8> {
        let words = text.split(' ').count();
        let is_large = paragraph.size >= LARGER * self.body_size && words <= LONGEST_HEADING;
        let in_capitals = !text.contains(char::is_lowercase) && !text.contains(char::is_numeric) && text.len() > 3;
        let stands_out = (paragraph.bold || in_capitals) && paragraph.size > self.body_size - 0.6;
        let is_name = words <= LONGEST_BOLD_HEADING && paragraph.lines <= 2 && !text.ends_with(['.', '!', ',']);
        let is_heading = is_large && (is_name || !text.ends_with('.') || paragraph.bold)
            || stands_out && is_name && !marker::opens(text) && !text.starts_with(char::is_lowercase);
        let is_warning = Block { page: None, kind: Kind::Paragraph(text.to_owned()) }.is_a_warning() && words > 2;
        (is_heading && !is_warning && text.contains(char::is_alphabetic))
            .then(|| u8::MAX - (2.0 * paragraph.size).round() as u8)
    }

    fn heading(&mut self, level: u8, text: String, page: u32) {
        match self.draft.pieces.as_mut_slice() {
            // A cover sets its title in several lines.
            [Piece::Heading(above, title)] if page == 1 && *above == level => self.spelling.append(title, &text),
            _ => self.draft.pieces.push(Piece::Heading(level, text)),
        }
    }

    /// The end of a sentence that a column or a page broke goes back to its start. The rest keeps its own page.
    fn paragraph(&mut self, text: &str, page: u32) {
        let mut rest = text;
        if let Some(Piece::Block(Block { kind, page: began })) = self.draft.pieces.last_mut()
            && let Kind::Paragraph(open) | Kind::Item(open) | Kind::Step(_, open) = kind
            && !open.ends_with(['.', '!', '?', ':'])
            && (text.starts_with(char::is_lowercase) || *began != Some(page) && open.split(' ').count() > 12)
        {
            let end = if *began == Some(page) { None } else { sentences::ranges(text).first().map(|first| first.end) };
            let (ending, after) = text.split_at(end.unwrap_or(text.len()));
            self.spelling.append(open, ending);
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            self.draft.push(Some(page), Kind::Paragraph(rest.to_owned()));
        }
    }
}

/// A glyph with no letter that opens a line is its bullet or icon.
fn tidy(text: &str) -> String {
    let text = text.strip_prefix("\u{fffd} ").map_or(text.to_owned(), |rest| format!("• {rest}"));
    leaders::as_colons(&text).replace(" \u{fffd} ", " … ").replace('\u{ad}', "")
}
