//! The bullet or number that opens an item, where a format has only characters to show it.

use std::sync::LazyLock;

use regex::Regex;

use super::contents::Kind;
use crate::english::words::pattern;

/// Symbol fonts keep their bullets in the private use area.
const BULLET: &str = r"[-–*+•●○◦▪■□‣∙·►▶✓✔➢\u{e000}-\u{f8ff}]";
const NUMBER: &str = r"(?:(?i:step) ([0-9]{1,2})[.:)]?|\(?([0-9]{1,2})[.)])";

/// Whether this is a marker and nothing else.
pub fn is_bare(text: &str) -> bool {
    static BARE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(?:{BULLET}|{NUMBER}|\(?[a-z][.)])$")));
    BARE.is_match(text)
}

pub fn opens(text: &str) -> bool {
    !text.starts_with(char::is_lowercase) && !matches!(kind_of(text), Kind::Paragraph(_))
}

/// An item or a step without its marker, or else a paragraph.
pub fn kind_of(text: &str) -> Kind {
    static MARKED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(?:{BULLET} |[•●]|{NUMBER} )")));
    let Some(marked) = MARKED.captures(text) else { return Kind::Paragraph(text.to_owned()) };
    let rest = text[marked[0].len()..].trim_start().to_owned();
    match marked.get(1).or(marked.get(2)).and_then(|number| number.as_str().parse().ok()) {
        Some(number) => Kind::Step(number, rest),
        None => Kind::Item(rest),
    }
}
