//! The pages that one archive offers for a question. Only indexes and titles are read here, never a page.

use std::collections::BTreeMap;

use anyhow::Result;

use super::names;
use super::query::{Query, TitleMatch, TitleMatcher};
use super::score::{self, LEAST_COVERAGE, Ranking, TextMatch};
use crate::clock::Deadline;
use crate::sources::archive::about::PageKind;
use crate::sources::archive::index::{Hit, Index, Postings, Term, words};
use crate::sources::archive::reader::Archive;
use crate::sources::archive::zim::Entry;

/// How many of the best by text, in each ranking, have their titles weighed.
const BY_TEXT: usize = 24;
/// How far down a ranking those are looked for. A forum has up to a hundred pages of lists for each tag.
const DEPTHS: [usize; 3] = [BY_TEXT, 10 * BY_TEXT, 40 * BY_TEXT];
/// How many of the best in the index of titles are compared with the question.
const BY_TITLE: usize = 20;
/// How many of the pages found by title alone are followed to their entries.
const FOLLOWED: usize = 12;

pub struct Candidate {
    pub path: String,
    pub kind: PageKind,
    pub text: TextMatch,
    /// Of its own title or of a redirect to it, whichever matches better.
    pub title: TitleMatch,
}

impl Candidate {
    pub fn score(&self) -> f64 {
        score::fused(self.text, &self.title)
    }
}

/// An archive with the question's words looked up in its full-text index.
pub struct Lookup<'a> {
    pub archive: &'a Archive,
    /// A list for each word of the query that the archive holds.
    lists: Vec<Option<Postings<'a>>>,
}

impl<'a> Lookup<'a> {
    pub fn new(archive: &'a Archive, query: &Query) -> Result<Self> {
        let lists = archive.text_index.as_ref().map(|index| lists(index, "", query)).transpose()?;
        Ok(Self { archive, lists: lists.unwrap_or_default() })
    }

    pub fn documents(&self) -> u64 {
        self.archive.text_index.as_ref().map_or(0, Index::documents).into()
    }

    pub fn documents_holding(&self, word: usize) -> u64 {
        self.lists.get(word).and_then(Option::as_ref).map_or(0, Postings::documents).into()
    }

    /// The greatest share of the question that any page here could hold.
    pub fn reach(&self, query: &Query) -> f64 {
        if self.archive.text_index.is_none() {
            return 1.0;
        }
        let words = query.words.iter().zip(&self.lists);
        let held = words.filter(|(word, list)| list.is_some() || self.archive.analyzer().leaves_out(&word.text));
        held.map(|(word, _)| word.weight).sum()
    }

    pub fn candidates(self, query: &Query, deadline: Deadline) -> Result<Vec<Candidate>> {
        let archive = self.archive;
        let matcher = TitleMatcher::new(query, archive.analyzer());
        let mut entries = names::named_in(&query.text, archive, deadline)?;
        let mut candidates = Vec::new();
        if self.reach(query) >= LEAST_COVERAGE {
            candidates = self.by_text(query, &matcher, deadline)?;
            entries.extend(close_titles(archive, query, &matcher, deadline)?);
        }
        for (entry, title) in best_titles(entries, &matcher) {
            if deadline.passed() {
                break;
            }
            let path = archive.zim.resolve(entry)?.path;
            if let Some(known) = candidates.iter_mut().find(|candidate| candidate.path == path) {
                if score::fused(known.text, &title) > known.score() {
                    known.title = title;
                }
            } else if let Some(kind) = archive.about.site.kind_of(&path) {
                candidates.push(Candidate { path, kind, text: TextMatch::implied_by(&title), title });
            }
        }
        Ok(candidates)
    }

    fn by_text(self, query: &Query, matcher: &TitleMatcher<'_>, deadline: Deadline) -> Result<Vec<Candidate>> {
        let Some(index) = &self.archive.text_index else { return Ok(Vec::new()) };
        let terms = terms(self.lists, query);
        let mut ranked = Ranked { archive: self.archive, index, matcher, terms, deadline, pages: BTreeMap::new() };
        Ranking::ALL.into_iter().try_for_each(|ranking| ranked.add_best(ranking))?;
        Ok(ranked.pages.into_values().flatten().map(|page| page.candidate).collect())
    }
}

/// The pages that the full-text index ranks best.
struct Ranked<'a> {
    archive: &'a Archive,
    index: &'a Index,
    matcher: &'a TitleMatcher<'a>,
    terms: Vec<Term<'a>>,
    deadline: Deadline,
    /// By their ids. None for a list of tags or the like.
    pages: BTreeMap<u32, Option<RankedPage>>,
}

struct RankedPage {
    candidate: Candidate,
    /// It has more words than its title, which a page that only forwards to a section has not.
    has_text: bool,
}

impl Ranked<'_> {
    /// Looks further down the ranking for as long as lists and forwarding pages hold most of its places.
    fn add_best(&mut self, ranking: Ranking) -> Result<()> {
        for depth in DEPTHS {
            let share = |count, length| ranking.share(count, length);
            let hits = self.index.best(self.terms.clone(), share, depth, self.deadline)?;
            let mut with_text = 0;
            for batch in hits.chunks(BY_TEXT) {
                with_text += self.add(batch)?;
                if with_text >= BY_TEXT / 2 || self.deadline.passed() {
                    return Ok(());
                }
            }
            if hits.len() < depth {
                break;
            }
        }
        Ok(())
    }

    /// Says how many of them have text.
    fn add(&mut self, hits: &[Hit]) -> Result<usize> {
        let mut hits: Vec<&Hit> = hits.iter().collect();
        // In the order of their ids, their paths and titles are read in one sweep of the disk.
        hits.sort_by_key(|hit| hit.document);
        let mut with_text = 0;
        for hit in hits {
            if self.deadline.passed() && self.pages.values().any(Option::is_some) {
                break;
            }
            if !self.pages.contains_key(&hit.document) {
                self.pages.insert(hit.document, self.page(hit)?);
            }
            with_text += usize::from(self.pages[&hit.document].as_ref().is_some_and(|page| page.has_text));
        }
        Ok(with_text)
    }

    fn page(&self, hit: &Hit) -> Result<Option<RankedPage>> {
        let path = self.index.path(hit.document)?;
        let Some(kind) = self.archive.about.site.kind_of(&path) else { return Ok(None) };
        let title = self.index.title(hit.document)?;
        let mut text = TextMatch::default();
        for (term, &count) in self.terms.iter().zip(&hit.counts) {
            text.add(term.weight, count, hit.relative_length);
        }
        // Such a page is indexed as its title and one link of the same words.
        let has_text = hit.relative_length * self.index.average_length() > 3.0 * words(&title).len() as f64;
        Ok(Some(RankedPage {
            candidate: Candidate { path, kind, text, title: self.matcher.compare(&title) },
            has_text,
        }))
    }
}

fn lists<'a>(index: &'a Index, stem_prefix: &str, query: &Query) -> Result<Vec<Option<Postings<'a>>>> {
    let list = |word: &str| {
        if index.analyzer().leaves_out(word) {
            return Ok(None);
        }
        match index.postings_of_word(stem_prefix, word)? {
            // Numbers are not stemmed, and some writers stem nothing.
            None => index.postings(word),
            found => Ok(found),
        }
    };
    query.words.iter().map(|word| list(&word.text)).collect()
}

fn terms<'a>(lists: Vec<Option<Postings<'a>>>, query: &Query) -> Vec<Term<'a>> {
    let words = lists.into_iter().zip(&query.words);
    words.filter_map(|(list, word)| Some(Term { postings: list?, weight: word.weight })).collect()
}

/// Pages and redirects whose titles share words with the question, whatever their case, accents and order.
fn close_titles(
    archive: &Archive,
    query: &Query,
    matcher: &TitleMatcher<'_>,
    deadline: Deadline,
) -> Result<Vec<Entry>> {
    match (&archive.title_index, &archive.text_index) {
        (Some(index), _) => indexed_titles(archive, index, query, matcher, deadline),
        (None, Some(_)) => Ok(Vec::new()),
        (None, None) => {
            let entries = archive.unindexed_entries()?.iter().take_while(|_| !deadline.passed());
            let pages = entries.filter(|entry| archive.about.site.kind_of(&entry.path).is_some());
            Ok(pages.filter(|entry| matcher.may_match(&entry.title)).cloned().collect())
        }
    }
}

/// All that the question names, and the closest of the others.
fn best_titles(entries: Vec<Entry>, matcher: &TitleMatcher<'_>) -> Vec<(Entry, TitleMatch)> {
    let mut matches: Vec<_> = entries.into_iter().map(|entry| (matcher.compare(&entry.title), entry)).collect();
    matches.retain(|(title, _)| title.recall > 0.0);
    matches.sort_by(|(a, _), (b, _)| score_alone(b).total_cmp(&score_alone(a)));
    matches.dedup_by(|(_, a), (_, b)| a.path == b.path);
    let kept = matches.into_iter().enumerate().filter(|(rank, (title, _))| *rank < FOLLOWED || title.named.is_some());
    kept.map(|(_, (title, entry))| (entry, title)).collect()
}

fn indexed_titles(
    archive: &Archive,
    index: &Index,
    query: &Query,
    matcher: &TitleMatcher<'_>,
    deadline: Deadline,
) -> Result<Vec<Entry>> {
    let terms = terms(lists(index, "Z", query)?, query);
    let shorter_is_closer = |_count, relative_length: f64| 1.0 / (1.0 + 0.3 * relative_length);
    let mut scored = Vec::new();
    for hit in index.best(terms, shorter_is_closer, BY_TITLE, deadline)? {
        if deadline.passed() {
            break;
        }
        scored.push((score_alone(&matcher.compare(&index.title(hit.document)?)), hit.document));
    }
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let mut entries = Vec::new();
    for (_, document) in scored {
        if entries.len() == FOLLOWED / 2 || deadline.passed() {
            break;
        }
        let path = index.path(document)?;
        if archive.about.site.kind_of(&path).is_some() {
            entries.extend(archive.zim.page_or_redirect(&path)?);
        }
    }
    Ok(entries)
}

fn score_alone(title: &TitleMatch) -> f64 {
    score::fused(TextMatch::implied_by(title), title)
}
