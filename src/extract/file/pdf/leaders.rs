//! Rows of dots, which lead to a page's number in a table of contents, and to a value elsewhere.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::line::{Line, Page};
use crate::english::words::pattern;

const LEAST_ENTRIES: usize = 4;

static LEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r" ?(?:[.·…] ?){4,}"));

/// "Oil ....... 0.6 L" reads as "Oil: 0.6 L".
pub fn as_colons(text: &str) -> Cow<'_, str> {
    LEADER.replace_all(text, ": ")
}

/// Drops the entries of a table of contents, whose numbers rise, and those of an index, which fill the page.
pub fn drop_entries(page: &mut Page) {
    let after_leader = |leader: &Line| {
        let mut rest = LEADER.split(&leader.text).skip(1).last()?;
        if rest.is_empty() {
            rest = &page.lines.iter().find(|it| it.is_level_with(leader) && it.left > leader.left)?.text;
        }
        let is_front_matter = rest.chars().all(|letter| "ivxl".contains(letter));
        if is_front_matter { Some(0) } else { rest.split(',').next()?.parse::<u16>().ok() }
    };
    let entries: Vec<(Line, u16)> =
        page.lines.iter().filter_map(|it| after_leader(it).map(|page| (it.clone(), page))).collect();
    let is_an_index = entries.len() >= 5 * LEAST_ENTRIES && 3 * entries.len() >= page.lines.len();
    if is_an_index || entries.len() >= LEAST_ENTRIES && entries.is_sorted_by_key(|(_, number)| *number) {
        page.lines.retain(|line| !entries.iter().any(|(entry, _)| line.is_level_with(entry)));
    }
}
