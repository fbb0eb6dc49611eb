//! Running headers, footers and page numbers.

use std::collections::HashMap;

use super::line::{Line, Page, usual_size};
use crate::english::words::Lexicon;

/// The share of a page's height, at its top and at its bottom, in which they may stand.
const MARGIN: f32 = 0.15;
/// Small print this near the edge is what a browser stamps on a page, even on the only one.
const EDGE: f32 = 0.04;
/// They stand further than this from the text, in units of their size.
const LEAST_GAP: f32 = 1.7;
/// How many pages must have one.
const LEAST_REPEATS: usize = 3;

static SIGNAL_WORDS: Lexicon = Lexicon::new("danger warning caution");

/// A line runs if it stands apart in a margin, and other pages have the same words there, or a number that counts pages.
/// So does whatever stands where many such lines do, such as the name of a short chapter.
pub fn drop_running_lines(pages: &mut [Page]) {
    let body_size = usual_size(pages.iter().flat_map(|page| &page.lines));
    let outer: Vec<Vec<Line>> = pages.iter().map(outer_lines).collect();
    let mut repeats = HashMap::<(String, i32), usize>::new();
    for (number, lines) in outer.iter().enumerate() {
        lines.iter().flat_map(|line| signs(line, number)).for_each(|sign| *repeats.entry(sign).or_default() += 1);
    }
    let (count, is_large) = (pages.len(), |line: &Line| line.size > 1.15 * body_size);
    let is_repeated = |line: &Line, number: usize| {
        // "Chapter 3" opens many pages too.
        let least = if is_large(line) { count.div_ceil(2).max(LEAST_REPEATS) } else { LEAST_REPEATS };
        signs(line, number).iter().any(|sign| repeats[sign] >= least.min(count).max(2))
    };
    let mut at_height = HashMap::<i32, usize>::new();
    for (number, lines) in outer.iter().enumerate() {
        let repeated = lines.iter().filter(|line| is_repeated(line, number));
        repeated.for_each(|line| *at_height.entry(height(line)).or_default() += 1);
    }
    let is_in_their_place = |line: &Line| !is_large(line) && at_height.get(&height(line)) >= Some(&count.div_ceil(4));
    for (number, (page, lines)) in pages.iter_mut().zip(&outer).enumerate() {
        let is_small_print = |line: &Line| {
            line.size < body_size - 0.5 && line.baseline.min(page.height - line.baseline) < EDGE * page.height
        };
        let running: Vec<&Line> =
            lines.iter().filter(|it| is_repeated(it, number) || is_in_their_place(it) || is_small_print(it)).collect();
        let runs = |line: &Line| running.iter().any(|other| line.is_level_with(other) && line.size < 1.3 * other.size);
        page.lines.retain(|line| !runs(line));
    }
}

fn height(line: &Line) -> i32 {
    (line.baseline / 4.0).round() as i32
}

/// What a line has in common with its like on other pages, each with its height.
fn signs(line: &Line, page: usize) -> Vec<(String, i32)> {
    let pieces = || line.text.split(|letter: char| !letter.is_alphanumeric()).filter(|piece| !piece.is_empty());
    let ends = pieces().next().into_iter().chain(pieces().skip(1).last());
    let offsets = ends.filter_map(|end| end.parse::<u16>().ok()).map(|it| format!("{:+}", i64::from(it) - page as i64));
    let is_roman = line.text.chars().all(|letter| "ivxl".contains(letter));
    let words = if is_roman { "i".to_owned() } else { line.text.replace(char::is_numeric, "") };
    offsets.chain([words]).map(|sign| (sign, height(line))).collect()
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
