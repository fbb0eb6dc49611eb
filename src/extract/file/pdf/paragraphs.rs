//! A page's lines into paragraphs, and paragraphs that stand side by side into rows.

use super::hyphens::Spelling;
use super::line::Line;
use crate::extract::file::marker;

/// Lines further apart than this many times the page's usual spacing are in two paragraphs.
const WIDEST_SPACING: f32 = 1.22;
/// In words. Anything longer is a column of text.
const LONGEST_CELL: usize = 90;

pub struct Paragraph {
    pub text: String,
    pub size: f32,
    pub bold: bool,
    pub lines: usize,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

/// Most rows are a single paragraph.
pub fn rows(lines: &[Line], spelling: &Spelling) -> Vec<Vec<Paragraph>> {
    let mut rows: Vec<Vec<Paragraph>> = Vec::new();
    for paragraph in paragraphs(lines, spelling) {
        match rows.last_mut().map(Vec::as_mut_slice) {
            Some([.., last]) if paragraph.is_beside(last) => {
                rows.last_mut().expect("there is a row").push(paragraph);
            }
            Some([.., before, last]) if paragraph.left > before.right && paragraph.is_under(last) => {
                spelling.append(&mut last.text, &paragraph.text);
                (last.bottom, last.right) = (paragraph.bottom, last.right.max(paragraph.right));
            }
            _ => rows.push(vec![paragraph]),
        }
    }
    rows
}

fn paragraphs(lines: &[Line], spelling: &Spelling) -> Vec<Paragraph> {
    let spacing = usual_spacing(lines);
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        match paragraphs.last_mut() {
            Some(open) if open.goes_on(&lines[at - 1], line, spacing, lines) => {
                spelling.append(&mut open.text, &line.text);
                (open.left, open.right) = (open.left.min(line.left), open.right.max(line.right));
                (open.bottom, open.bold, open.lines) = (line.baseline, open.bold && line.bold, open.lines + 1);
            }
            _ => paragraphs.push(Paragraph::of(line)),
        }
    }
    paragraphs
}

/// From one baseline to the next within a paragraph, in units of the font's size.
fn usual_spacing(lines: &[Line]) -> f32 {
    let wrapped = lines.windows(2).filter(|pair| pair[1].text.starts_with(char::is_lowercase));
    let spacings = wrapped.map(|pair| (pair[1].baseline - pair[0].baseline) / pair[1].size);
    let mut spacings: Vec<f32> = spacings.filter(|spacing| (0.9..2.4).contains(spacing)).collect();
    spacings.sort_by(f32::total_cmp);
    spacings.get(spacings.len() / 3).copied().unwrap_or(1.2)
}

impl Paragraph {
    fn of(line: &Line) -> Self {
        let Line { text, left, right, baseline, size, bold } = line.clone();
        Self { text, size, bold, lines: 1, left, right, top: baseline - 0.7 * size, bottom: baseline }
    }

    pub fn words(&self) -> usize {
        self.text.split(' ').count()
    }

    fn goes_on(&self, last: &Line, line: &Line, spacing: f32, page: &[Line]) -> bool {
        let drop = (line.baseline - last.baseline) / line.size;
        let is_under =
            drop > 0.55 && drop < WIDEST_SPACING * spacing && line.left < self.right && line.right > self.left;
        if !is_under || (line.size - last.size).abs() > 0.07 * line.size || marker::opens(&line.text) {
            return false;
        }
        if line.text.starts_with(char::is_lowercase) {
            return true;
        }
        // The next word would have fitted, so the line was ended on purpose.
        let aligned = page.iter().filter(|other| (other.left - last.left).abs() < 1.0 && other.size == last.size);
        let near = aligned.filter(|other| (other.baseline - last.baseline).abs() < 4.0 * spacing * last.size);
        let edge = near.map(|other| other.right).fold(self.right.max(line.right), f32::max);
        let word = line.text.split(' ').next().unwrap_or_default().len() as f32 / line.text.len() as f32;
        let is_short = last.right + word * (line.right - line.left) + 1.5 * line.size < edge;
        !is_short && (self.bold == line.bold || !self.bold && !self.text.ends_with('.'))
    }

    fn is_beside(&self, last: &Self) -> bool {
        let is_level = self.top < last.bottom && last.top < self.bottom;
        is_level && self.left >= last.right && self.words().max(last.words()) <= LONGEST_CELL
    }

    fn is_under(&self, cell: &Self) -> bool {
        let gap = self.top - cell.bottom;
        gap > 0.0 && gap < 1.5 * self.size && self.left < cell.right && self.words() + cell.words() <= LONGEST_CELL
    }
}
