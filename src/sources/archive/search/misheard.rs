//! The titles of the encyclopedias that some words of a question sound like.
//!
//! Each run of words gives the terms of the title index that sound like it. The titles that hold most of those are then
//! compared with each run as a whole.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::clock::Deadline;
use crate::english::sounds::{Sounds, with_signs};
use crate::english::verbs;
use crate::english::words::{self, starts_upper};
use crate::evidence::{Body, Content};
use crate::sources::archive::about::Site;
use crate::sources::archive::index::{self, Index, Term};
use crate::sources::archive::reader::Archive;
use crate::sources::archive::zim::Entry;
use crate::sources::misheard::{SoundAlike, Span};

const TERMS_PER_SPAN: usize = 5;
/// One word may be heard as this many.
const MOST_JOINED: usize = 3;
const TITLES_COMPARED: usize = 40;
const MOST_OFFERED: usize = 2;
/// Shorter names sound like too many others.
const FEWEST_SOUNDS: usize = 3;
/// In [`Sounds::distance`], for words that no page has: how far a name may lie, and within what it is beyond doubt.
const FARTHEST: f32 = 0.26;
/// The same, of the words that differ, so that a long word in common does not excuse another name beside it.
const FARTHEST_DIFFERENCE: f32 = 0.38;
/// However long the name.
const MOST_SLIPS: f32 = 3.0;
const CERTAIN: f32 = 0.1;
const FEWEST_CERTAIN_SOUNDS: usize = 7;

/// How much some words of a question mean as they stand. The more, the closer a name must be to take their place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// One of them is on no page.
    Unknown,
    /// They are capitalised, and no page has them for its title.
    Name,
    Words,
    Title,
}

impl Standing {
    /// A small archive lacks many a common word, so the one that makes most of them decides.
    fn among(span: &Span<'_>, wikis: &[(&Archive, &Index)]) -> Result<Self> {
        let indexed =
            wikis.iter().filter_map(|(archive, _)| Some(Self::of(span, archive, archive.text_index.as_ref()?)));
        Ok(indexed.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(Self::Words))
    }

    fn of(span: &Span<'_>, archive: &Archive, index: &Index) -> Result<Self> {
        let said = index::words(span.text);
        for word in said.iter().filter(|word| !index.analyzer().leaves_out(word)) {
            if index.postings_of_word("", word)?.is_none() && index.postings(word)?.is_none() {
                return Ok(Self::Unknown);
            }
        }
        Ok(match titled(&words::capitalize(span.text), archive)? {
            Some(_) => Self::Title,
            _ if words::split(span.text).any(starts_upper) => Self::Name,
            _ => Self::Words,
        })
    }

    fn farthest(self, span: &Span<'_>) -> f32 {
        let is_long = span.sounds.count() >= 10 && span.text.contains(' ');
        match self {
            Self::Unknown => FARTHEST,
            Self::Name if is_long => 0.22,
            Self::Name => 0.15,
            Self::Words if is_long => 0.13,
            Self::Words | Self::Title => 0.08,
        }
    }
}

struct Match<'a> {
    span: &'a (Span<'a>, Standing),
    path: String,
    /// Only the title's last word was said, as a surname is.
    by_last_word: bool,
    distance: f32,
}

impl Match<'_> {
    fn is_close(&self, question: &str, name: &str) -> bool {
        let (span, standing) = self.span;
        let before = words::split(&question[..span.place.start]).last().map(words::fold).unwrap_or_default();
        let stands_alone = words::is_stop_word(&before) || verbs::is_verb(&before);
        let may_be_a_surname = *standing == Standing::Unknown && stands_alone && self.distance <= FARTHEST / 2.0;
        let own = |text: &str, other: &str| {
            let is_shared = |word: &&str| words::split(other).any(|known| words::fold(known) == words::fold(word));
            Sounds::of(&words::split(text).filter(|word| !is_shared(word)).collect::<String>())
        };
        span.sounds.count() >= FEWEST_SOUNDS
            && self.distance <= standing.farthest(span).min(MOST_SLIPS / span.sounds.count() as f32)
            && (may_be_a_surname || !self.by_last_word)
            && own(name, span.text).distance(&own(span.text, name)) <= FARTHEST_DIFFERENCE
    }

    /// More of the question explained by fewer slips is likelier.
    fn score(&self) -> f32 {
        let (span, standing) = self.span;
        let sounds = span.sounds.count() as f32 * (1.0 - 3.0 * self.distance);
        sounds + if *standing == Standing::Unknown { 3.0 } else { 0.0 } - if self.by_last_word { 0.5 } else { 0.0 }
    }
}

/// The likeliest first.
pub fn sound_alikes<'a>(
    question: &str,
    archives: impl Iterator<Item = &'a Archive>,
    deadline: Deadline,
) -> Result<Vec<SoundAlike>> {
    let wikis = archives.filter(|archive| archive.about.site == Site::Wiki);
    let wikis: Vec<_> = wikis.filter_map(|archive| Some((archive, archive.title_index.as_ref()?))).collect();
    let with_standing = |span| Standing::among(&span, &wikis).map(|standing| (span, standing));
    let spans = Span::all(question).into_iter().map(with_standing).collect::<Result<Vec<_>>>()?;
    let mut matches: Vec<(Match, &Archive)> = Vec::new();
    for (archive, index) in wikis.into_iter().take_while(|_| !deadline.passed()) {
        if let Some(written) = in_signs(&spans, archive)? {
            return Ok(vec![written]);
        }
        for (path, title) in titles_with(&terms(&spans, index, deadline)?, archive, index, deadline)? {
            if matches.iter().all(|(known, _)| known.path != path) {
                matches.extend(closest(question, &spans, &path, &title).map(|found| (found, archive)));
            }
        }
    }
    matches.sort_by(|(one, _), (other, _)| other.score().total_cmp(&one.score()));

    let mut found: Vec<SoundAlike> = Vec::new();
    for (at, (chosen, archive)) in matches.iter().enumerate().take(MOST_OFFERED) {
        let Some((entry, page)) = archive.zim.page_or_redirect(&chosen.path)?.zip(archive.document(&chosen.path)?)
        else {
            continue;
        };
        let Body::Article(passages) = &page.body else { continue };
        let (span, standing) = chosen.span;
        // A redirect may be another spelling of its page's name, or the name of something that the page only mentions.
        let (own, titled) = (name_in(&entry.title), page.source.bare_title());
        let name = if Sounds::of(own).distance(&Sounds::of(titled)) <= FARTHEST { titled } else { own };
        let is_close = chosen.distance <= CERTAIN && span.sounds.count() >= FEWEST_CERTAIN_SOUNDS;
        let opening = passages.iter().find_map(|passage| match &passage.content {
            Content::Prose(text) => Some(text.clone()),
            _ => None,
        });
        if found.iter().all(|known| known.name != name) {
            found.push(SoundAlike {
                place: span.place.clone(),
                name: name.to_owned(),
                description: Some(opening.unwrap_or_default()),
                is_certain: at == 0 && *standing == Standing::Unknown && is_close && !chosen.by_last_word,
            });
        }
    }
    Ok(found)
}

/// The longest run that spells out a name such as "C++", if any page has that.
fn in_signs(spans: &[(Span<'_>, Standing)], archive: &Archive) -> Result<Option<SoundAlike>> {
    for (span, _) in spans.iter().rev() {
        if let Some((name, index)) = with_signs(span.text).zip(archive.text_index.as_ref())
            && index.postings(&name.to_lowercase())?.is_some()
        {
            return Ok(Some(SoundAlike { place: span.place.clone(), description: None, name, is_certain: true }));
        }
    }
    Ok(None)
}

/// The question's own words, and those that sound like a run of them, each with its weight.
fn terms(spans: &[(Span<'_>, Standing)], index: &Index, deadline: Deadline) -> Result<BTreeMap<String, f64>> {
    let mut weights: BTreeMap<String, f64> = BTreeMap::new();
    for (span, standing) in spans.iter().filter(|(span, _)| span.text.split(' ').count() <= MOST_JOINED) {
        let mut alike = index.terms_like(&span.sounds, standing.farthest(span).max(0.12), deadline)?;
        alike.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        for (term, distance) in alike.into_iter().take(TERMS_PER_SPAN) {
            let weight = f64::from(1.0 - distance) * if starts_upper(span.text) { 1.2 } else { 1.0 };
            let is_new = !words::fold(span.text).eq(&term);
            let known = weights.entry(term).or_default();
            *known = known.max(if is_new { 1.5 * weight } else { weight });
        }
    }
    Ok(weights)
}

/// The path and title of each page that is named by one term, and of those whose titles hold most of them.
fn titles_with(
    terms: &BTreeMap<String, f64>,
    archive: &Archive,
    index: &Index,
    deadline: Deadline,
) -> Result<BTreeMap<String, String>> {
    let (mut found, mut lists) = (BTreeMap::new(), Vec::new());
    for (term, &weight) in terms {
        found.extend(titled(&words::capitalize(term), archive)?.map(|entry| (entry.path, entry.title)));
        lists.extend(index.postings(term)?.map(|postings| Term { postings, weight }));
    }
    let shorter_is_closer = |_count, relative_length: f64| 1.0 / (1.0 + 0.1 * relative_length);
    for hit in index.best(lists, shorter_is_closer, TITLES_COMPARED, deadline)? {
        found.insert(index.path(hit.document)?, index.title(hit.document)?);
    }
    Ok(found)
}

fn titled(title: &str, Archive { titles, zim, .. }: &Archive) -> Result<Option<Entry>> {
    Ok(titles.get(zim, titles.seek(zim, title)?)?.filter(|entry| entry.title == title))
}

/// The run of words that is most likely this title, unless the question has the title's words already.
fn closest<'a>(question: &str, spans: &'a [(Span<'a>, Standing)], path: &str, title: &str) -> Option<Match<'a>> {
    let name = name_in(title);
    let asked = words::keys(question);
    let is_asked = |name: &str| words::keys(name).iter().all(|key| asked.contains(key));
    let last_word = name.rsplit_once(' ').map(|(_, last)| (last, true));
    let names = [(name, false)].into_iter().chain(last_word).filter(|(name, _)| !is_asked(name));
    let pairs = names.flat_map(|(name, by_last_word)| {
        let sounds = Sounds::of(name);
        let found = spans.iter().map(move |span| Match {
            span,
            path: path.to_owned(),
            by_last_word,
            distance: sounds.distance(&span.0.sounds),
        });
        found.filter(move |found| found.is_close(question, name))
    });
    pairs.max_by(|one, other| one.score().total_cmp(&other.score()))
}

/// Without what tells it from its namesakes.
fn name_in(title: &str) -> &str {
    title.split(['(', ',']).next().unwrap_or(title).trim()
}
