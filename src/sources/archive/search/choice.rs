//! Which candidates are worth unpacking and parsing.

use std::ops::Range;

use super::candidates::Candidate;
use super::score::{LEAST_COVERAGE, Ranking};
use crate::sources::archive::about::PageKind;

/// A page that scores less than this share of the best page's score is not read, unless the question names it.
const LEAST_OF_BEST: f64 = 0.42;
/// Places kept for pages that the question names.
const NAMED: usize = 4;
/// Places kept for the best of the broad ranking. In a full encyclopedia, stubs would else crowd out the long article.
const BROAD: usize = 3;
/// Those places go only to pages this close to that ranking's best, for it is the long pages that cost most to read.
const LEAST_OF_BROADEST: f64 = 0.75;

fn most_of(kind: PageKind) -> usize {
    match kind {
        PageKind::Article => 10,
        PageKind::Guide | PageKind::Thread | PageKind::Section => 5,
    }
}

/// The places of those that are chosen, in order. `candidates` are best first.
pub fn choose(candidates: &[&Candidate]) -> Vec<usize> {
    // A section is short and has been read already, so it neither competes with whole pages nor sets their bar.
    let (sections, pages): (Vec<_>, Vec<_>) =
        (0..candidates.len()).partition(|&at| candidates[at].kind == PageKind::Section);
    let among_pages = choose_pages(&pages.iter().map(|&at| candidates[at]).collect::<Vec<_>>());
    let sections = sections.into_iter().take(most_of(PageKind::Section));
    let mut chosen: Vec<usize> = among_pages.into_iter().map(|at| pages[at]).chain(sections).collect();
    chosen.sort_unstable();
    chosen
}

fn choose_pages(candidates: &[&Candidate]) -> Vec<usize> {
    let broad = close_to_best(candidates, LEAST_OF_BROADEST, |page| Ranking::Broad.score(page.text, &page.title));
    let fused = close_to_best(candidates, LEAST_OF_BEST, Candidate::score);

    let mut chosen: Vec<usize> = Vec::new();
    for at in named(candidates).into_iter().chain(broad.into_iter().take(BROAD)).chain(fused) {
        let kind = candidates[at].kind;
        let of_its_kind = chosen.iter().filter(|&&other| candidates[other].kind == kind).count();
        if of_its_kind < most_of(kind) && !chosen.contains(&at) {
            chosen.push(at);
        }
    }
    chosen
}

/// The places of the candidates that score at least `share` of the best, best first.
fn close_to_best(candidates: &[&Candidate], share: f64, score: impl Fn(&Candidate) -> f64) -> Vec<usize> {
    let covering = candidates.iter().enumerate().filter(|(_, page)| page.text.coverage >= LEAST_COVERAGE);
    let mut scored: Vec<(usize, f64)> = covering.map(|(at, page)| (at, score(page))).collect();
    scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let least = scored.first().map_or(0.0, |(_, best)| best * share);
    scored.into_iter().take_while(|&(_, score)| score >= least).map(|(at, _)| at).collect()
}

/// The best page for each name in the question. A name inside a longer one, as "York" in "New York", comes last.
fn named(best_first: &[&Candidate]) -> Vec<usize> {
    let mut names = Vec::new();
    for (at, candidate) in best_first.iter().enumerate() {
        if let Some(span) = &candidate.title.named
            && names.iter().all(|&(_, known)| known != span)
        {
            names.push((at, span));
        }
    }
    let is_inside_another = |span: &Range<usize>| {
        names.iter().any(|&(_, other)| other != span && other.start <= span.start && span.end <= other.end)
    };
    let (inner, outer): (Vec<_>, Vec<_>) = names.iter().partition(|(_, span)| is_inside_another(span));
    outer.into_iter().chain(inner).map(|&(at, _)| at).take(NAMED).collect()
}
