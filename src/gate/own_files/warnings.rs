//! The warnings that a manual prints beside what is quoted from it.

use crate::gate::citation::Check;
use crate::gate::proposal::Quote;
use crate::gate::window::blocks;

const MOST_WARNINGS: usize = 2;
/// In passages. One further off belongs to something else under the same heading.
const FURTHEST: usize = 6;

/// The nearest that the quote does not hold already.
pub fn marked_warnings(quote: &Quote) -> Vec<Quote> {
    let document = &quote.window.document;
    let Some(section) = document.source.file_section() else { return Vec::new() };
    let here = document.passage_of(&quote.window.excerpt(quote.part.clone())).unwrap_or(section.found.start);
    let mut near: Vec<usize> = section.warnings.iter().copied().filter(|at| at.abs_diff(here) <= FURTHEST).collect();
    near.sort_by_key(|at| at.abs_diff(here));
    let blocks = blocks(document);
    let windows = near.into_iter().filter_map(|at| blocks.get(at)?.windows(document).into_iter().next());
    let further = windows.filter(|window| !quote.text().contains(&window.text)).take(MOST_WARNINGS);
    further.map(|window| Quote::whole(window, Check::Passage, 1.0)).collect()
}
