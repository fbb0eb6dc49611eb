//! Columns that are drawn across the page, a line of each in turn. Most programs draw one after the other.

use super::line::Line;

const LEAST_ROWS: usize = 3;
/// A table's cells are shorter, and open with a capital.
const LEAST_WORDS: usize = 4;
const SHARE_RUNNING_ON: f32 = 0.35;

/// Puts each column's lines together.
pub fn untangle(lines: &mut [Line]) {
    let mut start = 0;
    while start + 1 < lines.len() {
        let (one, next) = (&lines[start], &lines[start + 1]);
        if !one.is_level_with(next) || next.left <= one.right {
            start += 1;
            continue;
        }
        let gutter = next.left - 0.5 * next.size;
        let is_right = |line: &Line| line.left > gutter;
        let stays_in_column = |line: &Line| is_right(line) || line.right < gutter;
        let goes_down =
            |pair: &&[Line]| stays_in_column(&pair[1]) && pair[1].baseline > pair[0].baseline - pair[0].size;
        let end = start + 1 + lines[start..].windows(2).take_while(goes_down).count();
        let band = &mut lines[start..end];
        if [false, true].iter().all(|side| is_prose(band.iter().filter(|line| is_right(line) == *side))) {
            band.sort_by_key(is_right);
            // The right side may be two columns itself.
            start += band.iter().filter(|line| !is_right(line)).count();
        } else {
            start += 1;
        }
    }
}

fn is_prose<'a>(column: impl Iterator<Item = &'a Line>) -> bool {
    let lines: Vec<&Line> = column.collect();
    let runs_on = |line: &&&Line| line.text.starts_with(char::is_lowercase) && line.words() >= LEAST_WORDS;
    lines.len() >= LEAST_ROWS && lines.iter().filter(runs_on).count() as f32 >= SHARE_RUNNING_ON * lines.len() as f32
}
