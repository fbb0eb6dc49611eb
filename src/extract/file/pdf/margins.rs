//! Running headers, footers and page numbers.

use std::collections::HashMap;

use super::line::{Line, Page, usual_size};
use crate::english::words::Lexicon;

/// The share of a page's height, at its top and at its bottom, in which they may stand.
const MARGIN: f32 = 0.15;
/// They stand further than this from the text, in units of their size.
const LEAST_GAP: f32 = 1.7;
/// How many pages must have one.
const LEAST_REPEATS: usize = 3;

static SIGNAL_WORDS: Lexicon = Lexicon::new("danger warning caution");

/// A line runs if it stands apart in a margin, and other pages have the same words there, or a number that counts pages.
/// So does whatever is level with it, such as the name of a short chapter.
pub fn drop_running_lines(pages: &mut [Page]) {
    let body_size = usual_size(pages.iter().flat_map(|page| &page.lines));
    let outer: Vec<Vec<Line>> = pages.iter().map(outer_lines).collect();
    let mut repeats = HashMap::<(String, i32), usize>::new();
    for (number, lines) in outer.iter().enumerate() {
        lines.iter().flat_map(|line| signs(line, number)).for_each(|sign| *repeats.entry(sign).or_default() += 1);
    }
    let count = pages.len();
    for (number, (page, lines)) in pages.iter_mut().zip(outer).enumerate() {
        let runs = |line: &&Line| {
            // "Chapter 3" opens many pages too, and is larger.
            let least = if line.size > 1.15 * body_size { count.div_ceil(2).max(LEAST_REPEATS) } else { LEAST_REPEATS };
            signs(line, number).iter().any(|sign| repeats[sign] >= least.min(count).max(2))
        };
        let running: Vec<&Line> = lines.iter().filter(runs).collect();
        page.lines
            .retain(|line| !running.iter().any(|other| line.is_level_with(other) && line.size < 1.3 * other.size));
    }
}

/// What a line has in common with its like on other pages, each with its height.
fn signs(line: &Line, page: usize) -> Vec<(String, i32)> {
    let pieces = || line.text.split(|letter: char| !letter.is_alphanumeric()).filter(|piece| !piece.is_empty());
    let ends = pieces().next().into_iter().chain(pieces().skip(1).last());
    let offsets = ends.filter_map(|end| end.parse::<u16>().ok()).map(|it| format!("{:+}", i64::from(it) - page as i64));
    let is_roman = line.text.chars().all(|letter| "ivxl".contains(letter));
    let words = if is_roman { "i".to_owned() } else { line.text.replace(char::is_numeric, "") };
    offsets.chain([words]).map(|sign| (sign, (line.baseline / 4.0).round() as i32)).collect()
}

/// The lines of the first and last rows, or two rows, where those stand apart.
fn outer_lines(page: &Page) -> Vec<Line> {
    let mut lines: Vec<&Line> = page.lines.iter().collect();
    lines.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let mut rows: Vec<&[&Line]> = lines.chunk_by(|one, other| one.is_level_with(other)).collect();
    let mut outer = Vec::new();
    for edge in [0.0, page.height] {
        let in_margin = rows.iter().take(2).take_while(|row| (row[0].baseline - edge).abs() < MARGIN * page.height);
        let is_apart = |at: &usize| {
            let line = rows[*at][0];
            rows.get(at + 1).is_none_or(|next| (next[0].baseline - line.baseline).abs() > LEAST_GAP * line.size)
        };
        let taken = (0..in_margin.count()).find(is_apart).map_or(0, |last| last + 1);
        outer.extend(rows.drain(..taken).flatten().map(|line| (*line).clone()));
        rows.reverse();
    }
    outer.retain(|line| !SIGNAL_WORDS.occurs_in(&line.text));
    outer
}
