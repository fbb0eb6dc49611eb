//! What a way of answering puts before the gate. It is no answer until [`admit`](super::answer::admit) says so.

use std::ops::Range;
use std::sync::Arc;

use super::candidate::Candidate;
use super::citation::{Check, Citation};
use super::window::{Window, find_whole};
use crate::english::text;
use crate::evidence::Excerpt;

#[derive(Clone)]
pub struct Proposal {
    pub text: String,
    pub grounds: Vec<Ground>,
    pub confidence: f32,
    pub bar: Bar,
}

/// One of the things that a proposal rests on.
#[derive(Clone)]
pub enum Ground {
    Quote(Quote),
    /// A sum that code worked out, which ends in the proposal's text.
    Working(String),
    /// The citation of an answer that has been admitted already.
    Premise(Citation),
}

#[derive(Clone)]
pub struct Quote {
    pub window: Window,
    /// The bytes of the window that are cited.
    pub part: Range<usize>,
    /// The sentences within those that hold the answer.
    pub focus: Range<usize>,
    pub check: Check,
    pub support: f32,
}

/// The confidence that a proposal needs. Whether there is danger is not for its way of answering to say.
#[derive(Clone, Copy)]
pub struct Bar {
    pub usual: f32,
    pub in_danger: f32,
}

/// A candidate that a way of answering has finished with: its proposal, or the reason why it makes none.
pub struct Weighed {
    pub candidate: Candidate,
    pub outcome: Result<Proposal, String>,
}

impl Proposal {
    pub fn quoting(text: impl Into<String>, quote: Quote, confidence: f32, bar: Bar) -> Self {
        Self { text: text.into(), grounds: vec![Ground::Quote(quote)], confidence, bar }
    }

    pub fn quotes(&self) -> impl Iterator<Item = &Quote> {
        self.grounds.iter().filter_map(|ground| match ground {
            Ground::Quote(quote) => Some(quote),
            Ground::Working(_) | Ground::Premise(_) => None,
        })
    }
}

impl Ground {
    /// `answer` is marked where it stands.
    pub fn cite(&self, answer: &str) -> Citation {
        match self {
            Self::Quote(quote) => quote.cite(Some(answer).filter(|_| quote.check == Check::Entailment)),
            Self::Premise(citation) => citation.clone(),
            Self::Working(working) => Citation {
                document: None,
                excerpt: Excerpt::Text(working.clone()),
                mark: working.strip_suffix(answer).map(|before| before.len()..working.len()),
                check: Check::Calculation,
                support: 1.0,
            },
        }
    }
}

impl Quote {
    /// The part of a window that entailed a statement.
    pub fn entailing(window: &Window, part: Range<usize>, support: f32) -> Self {
        Self { window: window.clone(), focus: part.clone(), part, check: Check::Entailment, support }
    }

    /// A window that is itself the answer.
    pub fn whole(window: Window, check: Check, support: f32) -> Self {
        Self { part: window.whole(), focus: window.whole(), window, check, support }
    }

    /// The sentences that hold the answer, after their page's title.
    pub fn premise(&self) -> String {
        self.window.premise(self.focus.clone())
    }

    /// The words that are cited, as they can be read out.
    pub fn text(&self) -> &str {
        self.window.sentence(self.part.clone())
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.text().lines().flat_map(text::sentences)
    }

    /// The sentence before them.
    pub fn lead_in(&self) -> Option<&str> {
        let before = self.window.sentences().into_iter().rfind(|sentence| sentence.end <= self.part.start)?;
        Some(&self.window.text[before])
    }

    pub fn cite(&self, answer: Option<&str>) -> Citation {
        let excerpt = self.window.excerpt(self.part.clone());
        let mark = answer.and_then(|answer| find_whole(&excerpt.text(), answer));
        let document = Some(Arc::clone(&self.window.document));
        Citation { document, excerpt, mark, check: self.check, support: self.support }
    }
}

impl Bar {
    pub const fn fixed(bar: f32) -> Self {
        Self { usual: bar, in_danger: bar }
    }

    pub fn at(self, in_danger: bool) -> f32 {
        if in_danger { self.in_danger } else { self.usual }
    }
}

impl Weighed {
    pub fn failed(candidate: Candidate, reason: impl Into<String>) -> Self {
        Self { candidate, outcome: Err(reason.into()) }
    }
}
