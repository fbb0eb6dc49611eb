//! Text with no markup but its blank lines, bullets and capitals.

use super::contents::{Draft, Piece};
use super::marker;
use crate::english::text::one_line;

/// In words.
const LONGEST_HEADING: usize = 10;
/// In characters. A shorter line was ended on purpose, and not wrapped.
const SHORTEST_WRAPPED: usize = 45;

/// Form feeds, where there are any, separate pages.
pub fn read(text: &str) -> Draft {
    let pages: Vec<&str> = text.trim_end().split('\u{c}').collect();
    let mut draft = Draft::default();
    draft.about.pages = (pages.len() > 1).then_some(pages.len() as u32);
    for (page, number) in pages.into_iter().zip(1..) {
        let lines: Vec<String> = page.replace("\r\n", "\n").split(['\n', '\r']).map(one_line).collect();
        let number = draft.about.pages.map(|_| number);
        let paragraphs: Vec<&[String]> = lines.split(String::is_empty).filter(|lines| !lines.is_empty()).collect();
        for (at, mut lines) in paragraphs.iter().copied().enumerate() {
            if let Some((level, length)) = heading(lines, paragraphs.get(at + 1).copied()) {
                draft.pieces.push(Piece::Heading(level, lines[0].clone()));
                lines = &lines[length..];
            }
            for run in lines.chunk_by(|line, next| wraps(line, next)) {
                draft.push(number, marker::kind_of(&run.join(" ")));
            }
        }
    }
    draft
}

/// The level of the heading that opens these lines, and how many lines it takes.
fn heading(lines: &[String], next: Option<&[String]>) -> Option<(u8, usize)> {
    let is_underlined =
        |with: char| lines.get(1).is_some_and(|line| line.len() > 2 && line.trim_matches(with).is_empty());
    // A short line with a number or a colon in it is more likely a note, such as "Spark plug: CR5HSB".
    let is_name = |line: &str| {
        line.split(' ').count() <= LONGEST_HEADING
            && line.starts_with(char::is_uppercase)
            && !line.contains([':', '.', '!', ','])
    };
    let heads_prose = || {
        let under = lines.get(1..).filter(|rest| !rest.is_empty()).or(next).unwrap_or_default();
        under.iter().any(|line| line.contains('.') || marker::opens(line)) && !lines[0].contains(char::is_numeric)
    };
    match lines {
        _ if is_underlined('=') => Some((1, 2)),
        _ if is_underlined('-') => Some((2, 2)),
        [line, ..] if is_name(line) && !line.contains(char::is_lowercase) && (lines.len() > 1 || next.is_some()) => {
            Some((2, 1))
        }
        [line] if is_name(line) && heads_prose() => Some((3, 1)),
        [line, under, ..] if is_name(line) && !wraps(line, under) && heads_prose() => Some((3, 1)),
        _ => None,
    }
}

fn wraps(line: &str, next: &str) -> bool {
    !marker::opens(next) && (line.chars().count() >= SHORTEST_WRAPPED || next.starts_with(char::is_lowercase))
}
