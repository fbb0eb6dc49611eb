//! Picks the windows worth a model's time, by the question's words alone.

use std::sync::Arc;

use super::lists::best;
use super::terms::{MatchedTerms, Scan, Terms};
use super::window::{Block, Window, blocks};
use crate::english::amounts;
use crate::evidence::{Body, Document};
use crate::understand::Wanted;

/// How many paragraphs are cut into windows for each window that is wanted.
const BLOCKS_PER_WINDOW: usize = 2;
/// A page is the question's subject if the question holds all its title, and that is this share of the question.
const LEAST_SHARE_OF_SUBJECT: f32 = 0.3;

#[derive(Clone)]
pub struct Shortlisted {
    pub window: Window,
    /// The place of its document in what the rung found.
    pub place: usize,
    /// The question's terms that stand anywhere in its document.
    pub in_document: MatchedTerms,
    /// The weighted share of the terms that it holds, with its title; rare terms weigh more.
    pub overlap: f32,
    pub score: f32,
    /// It opens the page that the question is about. That sums the page up, though seldom in the question's words: it
    /// says "a novel by", where "wrote" stands beside the names of critics and imitators further down.
    pub opens_subject: bool,
}

struct Page<'a> {
    document: &'a Arc<Document>,
    in_title: MatchedTerms,
    in_document: MatchedTerms,
    is_named: bool,
    /// What it gains from its place among the documents and from being named in the question.
    prior: f32,
    /// Its first paragraph of prose, which sums it up.
    opening: usize,
    blocks: Vec<(Block<'a>, Scan)>,
}

impl<'a> Page<'a> {
    fn scan(terms: &Terms, place: usize, document: &'a Arc<Document>) -> Self {
        let title = &document.source.title;
        let in_title = terms.met_in(title);
        let scan_block = |block: Block<'a>| (block, terms.scan(block.heading.into_iter().chain(block.searched())));
        let blocks: Vec<_> = blocks(document).into_iter().map(scan_block).collect();
        let in_document = blocks.iter().fold(in_title, |all, (_, scan)| all.or(scan.met));
        let is_article = matches!(document.body, Body::Article(_));
        let named = if is_article { terms.share_of(document.source.bare_title()).powi(2) } else { 0.0 };
        let opening = blocks.iter().position(|(block, _)| block.is_prose()).unwrap_or(0);
        let prior = 0.2 / (place + 1) as f32 + 0.1 * named;
        Self { document, in_title, in_document, is_named: named == 1.0, prior, opening, blocks }
    }
}

/// Each term's share of the question, by its rarity among the paragraphs at hand.
struct Weights(Vec<f32>);

impl Weights {
    fn of(terms: &Terms, pages: &[Page<'_>]) -> Self {
        let all = || pages.iter().flat_map(|page| &page.blocks);
        let rarity =
            |term| (2.0 + all().count() as f32 / (3 + all().filter(|b| b.1.met.has(term)).count()) as f32).ln();
        let rarities: Vec<f32> = (0..terms.len()).map(rarity).collect();
        let total: f32 = rarities.iter().sum();
        Self(rarities.iter().map(|rarity| rarity / total).collect())
    }

    fn share(&self, met: MatchedTerms) -> f32 {
        self.0.iter().enumerate().filter(|(term, _)| met.has(*term)).map(|(_, weight)| weight).sum()
    }

    /// The title says what all its page is about, so what tells one passage from another is the other terms.
    fn score(&self, page: &Page<'_>, block: usize, scan: Scan) -> f32 {
        let beyond_title = |met: MatchedTerms| self.share(met.without(page.in_title));
        let opens_page = if block == page.opening { 0.12 } else { 0.0 };
        let held = 0.9 * self.share(scan.met.or(page.in_title)) + 0.1 * self.share(scan.met);
        held + 0.3 * beyond_title(scan.adjacent) + 0.1 * beyond_title(scan.repeated) + page.prior + opens_page
    }
}

/// At most `most` windows, best first.
pub fn shortlist(terms: &Terms, wanted: Wanted, documents: &[Arc<Document>], most: usize) -> Vec<Shortlisted> {
    let pages: Vec<Page> = documents.iter().enumerate().map(|(place, page)| Page::scan(terms, place, page)).collect();
    let weights = Weights::of(terms, &pages);

    let mut promising = Vec::new();
    for (place, page) in pages.iter().enumerate() {
        let scored = page.blocks.iter().enumerate().map(|(at, (_, scan))| (weights.score(page, at, *scan), at));
        promising
            .extend(best(scored.collect(), most, |block| block.0).into_iter().map(|(score, at)| (score, place, at)));
    }

    let opening = subject(&pages, &weights).map(|place| (place, pages[place].opening));
    let promising = best(promising, most * BLOCKS_PER_WINDOW, |block| block.0).into_iter();
    let others = promising.map(|(_, place, at)| (place, at)).filter(|block| Some(*block) != opening);

    let mut listed: Vec<Shortlisted> = Vec::new();
    for (place, at) in opening.into_iter().chain(others) {
        let (page, block) = (&pages[place], pages[place].blocks[at].0);
        for window in block.windows(page.document) {
            // Two editions of one archive have most of their paragraphs in common.
            if listed.iter().any(|known| known.window.text == window.text && known.window.frame() == window.frame()) {
                continue;
            }
            let opens_subject = opening.is_some() && listed.is_empty();
            let scan = terms.scan(block.heading.into_iter().chain([window.text.as_str()]));
            let unfit = match wanted {
                Wanted::Time => !amounts::tells_time(&window.text),
                Wanted::Quantity => !amounts::tells_quantity(&window.text),
                Wanted::Person | Wanted::Place | Wanted::Anything => false,
            };
            let score = weights.score(page, at, scan) - if unfit { 0.3 } else { 0.0 };
            let overlap = weights.share(scan.met.or(page.in_title));
            listed.push(Shortlisted { window, place, in_document: page.in_document, overlap, score, opens_subject });
        }
    }

    let mut taken = vec![0; pages.len()];
    let mut listed = best(listed, usize::MAX, |entry| if entry.opens_subject { f32::MAX } else { entry.score });
    listed.retain(|entry| {
        taken[entry.place] += 1;
        // One long page may not take every place.
        entry.overlap > 0.0 && taken[entry.place] <= (most * 3 / 4).max(8)
    });
    listed.truncate(most);
    listed
}

/// The place of the page that the question names most fully.
fn subject(pages: &[Page<'_>], weights: &Weights) -> Option<usize> {
    let named = pages.iter().enumerate().filter(|(_, page)| page.is_named && !page.blocks.is_empty());
    let shares = named.map(|(place, page)| (place, weights.share(page.in_title)));
    let (place, share) = best(shares.collect(), 1, |(_, share)| *share).pop()?;
    (share >= LEAST_SHARE_OF_SUBJECT).then_some(place)
}
