//! The passages of a section that a search found, and how much of the section is given for them.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use crate::english::words;
use crate::evidence::{Body, Content, Document, FileSection};
use crate::gate::asked::Asked;
use crate::gate::candidate::Candidate;
use crate::gate::lists::{best, borrowed};
use crate::gate::own_files::USUAL_SHARE;
use crate::gate::window::{Block, Window, blocks};

/// The cosine from which a heading says what was asked, so that its section answers from the start.
const SAME_TOPIC: f32 = 0.55;
/// What the heading's cosine is worth in the ranker's logits.
const WEIGHT_OF_HEADING: f32 = 5.0;
/// In words: under a minute of speech, and a passage too short to answer alone, such as the name of a fault.
const LONGEST_ANSWER: usize = 140;
const SHORTEST_ANSWER: usize = 12;
const MOST_PASSAGES_RANKED: usize = 4;

pub struct Part {
    pub window: Window,
    pub section: Arc<FileSection>,
    /// The ranker's logit.
    pub rank: f32,
    /// The cosine of the question and its own heading.
    pub heading_likeness: f32,
}

impl Part {
    pub fn of(document: &Arc<Document>) -> Option<Self> {
        let section = Arc::clone(document.source.file_section()?);
        let window = window(document, section.found.clone())?;
        Some(Self { window, section, rank: 0.0, heading_likeness: 0.0 })
    }

    pub fn heading(&self) -> &str {
        self.window.heading().unwrap_or_default()
    }

    /// Without the one above it.
    pub fn own_heading(&self) -> &str {
        self.heading().split_once(": ").map_or(self.heading(), |(_, own)| own)
    }

    pub fn priority(&self) -> f32 {
        self.rank + WEIGHT_OF_HEADING * self.heading_likeness
    }

    /// Whether the whole file uses the word often, as it does its model's number.
    pub fn is_the_files_own(&self, word: &str) -> bool {
        self.section.vocabulary.share(&words::fold(word)) >= USUAL_SHARE
    }

    pub fn candidate(&self) -> Candidate {
        Candidate { scores: [("rank", self.rank)].into(), ..self.window.candidate() }
    }

    /// What is given as the answer. Under a heading such as "Other problems" that is the one passage on this problem,
    /// with its list.
    pub fn answer(&self, asked: &Asked<'_>) -> Result<Window> {
        let (document, found) = (&self.window.document, self.section.found.clone());
        let Body::Article(passages) = &document.body else { return Ok(self.window.clone()) };
        let text = |at: usize| match &passages[at].content {
            Content::Prose(text) | Content::Item(text) => Some(text.as_str()),
            _ => None,
        };
        let length = |run: Range<usize>| run.map(|at| Some(text(at)?.split(' ').count())).sum::<Option<usize>>();
        let fits = |run: Range<usize>| length(run).is_some_and(|length| length <= LONGEST_ANSWER);
        let is_on_topic = self.heading_likeness >= SAME_TOPIC;
        let mut run = match is_on_topic {
            _ if length(found.clone()).is_none() => found,
            true if fits(0..found.end) => 0..found.end,
            true => found,
            false => {
                let closest = closest(asked, found.filter_map(|at| Some((at, text(at)?))).collect())?;
                let is_a_label =
                    |at: &usize| text(*at).is_some_and(|it| !it.ends_with(['.', '!']) && fits(*at..closest + 1));
                closest.checked_sub(1).filter(is_a_label).unwrap_or(closest)..closest + 1
            }
        };
        while run.end < passages.len() && fits(run.start..run.end + 1) {
            let is_listed = matches!(passages[run.end].content, Content::Item(_));
            if !(is_on_topic || is_listed || length(run.clone()) < Some(SHORTEST_ANSWER)) {
                break;
            }
            run.end += 1;
        }
        Ok(window(document, run).unwrap_or_else(|| self.window.clone()))
    }
}

/// The place of the passage that the ranker prefers.
fn closest(asked: &Asked<'_>, passages: Vec<(usize, &str)>) -> Result<usize> {
    let likely = best(passages, MOST_PASSAGES_RANKED, |(_, text)| asked.terms.share(asked.terms.met_in(text)));
    if let [(only, _)] = likely[..] {
        return Ok(only);
    }
    let texts: Vec<String> = likely.iter().map(|(_, text)| (*text).to_owned()).collect();
    let ranks = asked.gate.models.rank(&asked.text, &borrowed(&texts))?;
    Ok(best(likely.into_iter().zip(ranks).collect(), 1, |(_, rank)| *rank).pop().map_or(0, |((at, _), _)| at))
}

fn window(document: &Arc<Document>, passages: Range<usize>) -> Option<Window> {
    let blocks = blocks(document);
    let run = blocks.get(passages)?;
    let first = run.first()?.windows(document).into_iter().next()?;
    let lines: Vec<&str> = run.iter().flat_map(Block::texts).collect();
    Some(if run[0].is_prose() && lines != [&first.text] { first.listing(&lines) } else { first })
}
