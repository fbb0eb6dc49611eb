//! Windows with the cross-encoders' opinion of them, and the signals that follow from that.

use std::sync::Arc;

use anyhow::Result;

use super::asked::Asked;
use super::candidate::Candidate;
use super::judgement::Effort;
use super::lists::{best, borrowed};
use super::shortlist::{Shortlisted, shortlist};
use super::terms::{Scan, Terms};
use crate::evidence::{Body, Document};
use crate::models::Signals;

/// In the ranker's logits.
const HEAD_START_OF_OPENING: f32 = 2.0;

/// How many windows go through each stage.
struct Breadth {
    skimmed: usize,
    ranked: usize,
    /// A window that skims this much lower than the best is not ranked.
    widest_skim_gap: f32,
    /// What the shortlist's score is worth in the skimmer's logits. The two err in different ways.
    weight_of_words: f32,
}

const QUICK: Breadth = Breadth { skimmed: 24, ranked: 5, widest_skim_gap: 5.0, weight_of_words: 7.0 };
/// It skims most of the pages that the question names, so meaning counts for more than shared words.
const THOROUGH: Breadth = Breadth { skimmed: 96, ranked: 12, widest_skim_gap: 8.0, weight_of_words: 3.0 };

#[derive(Default)]
pub struct Ranking {
    /// Best first.
    pub ranked: Vec<Ranked>,
    /// Those that were only skimmed.
    pub passed_over: Vec<Shortlisted>,
}

#[derive(Clone)]
pub struct Ranked {
    pub listed: Shortlisted,
    /// The skimmer's logit.
    pub skim: f32,
    /// The ranker's logit.
    pub rank: f32,
}

/// Shortlists windows, skims them all and ranks the likeliest few.
pub fn rank(asked: &Asked<'_>, documents: &[Arc<Document>], effort: Effort) -> Result<Ranking> {
    let (models, breadth) = (&asked.gate.models, if effort == Effort::Quick { QUICK } else { THOROUGH });
    let listed = shortlist(&asked.terms, asked.question.wanted(), documents, breadth.skimmed);
    let framed: Vec<String> = listed.iter().map(|entry| entry.window.framed()).collect();
    let skims = models.skim(&asked.text, &borrowed(&framed))?;
    let skim_score = |(listed, skim): &(Shortlisted, f32)| skim + breadth.weight_of_words * listed.score;
    let mut likely = best(listed.into_iter().zip(skims).collect(), usize::MAX, skim_score);
    let least = likely.first().map_or(0.0, skim_score) - breadth.widest_skim_gap;
    let kept = likely.iter().take(breadth.ranked).take_while(|entry| skim_score(entry) >= least).count();
    let (opening, passed_over): (Vec<_>, Vec<_>) =
        likely.split_off(kept).into_iter().partition(|(listed, _)| listed.opens_subject);
    likely.extend(opening);

    let framed: Vec<String> = likely.iter().map(|(entry, _)| entry.window.framed()).collect();
    let ranks = models.rank(&asked.text, &borrowed(&framed))?;
    let ranked = likely.into_iter().zip(ranks).map(|((listed, skim), rank)| Ranked { listed, skim, rank });
    Ok(Ranking {
        ranked: best(ranked.collect(), usize::MAX, |entry| entry.rank),
        passed_over: passed_over.into_iter().map(|(listed, _)| listed).collect(),
    })
}

impl Ranking {
    /// At most `most` by their priority: none under `least`, nor `gap` behind the best.
    pub fn leading(&self, most: usize, least: f32, gap: f32) -> Vec<&Ranked> {
        let ranked = best(self.ranked.iter().collect(), most, |entry| entry.priority());
        let least = ranked.first().map_or(least, |top| least.max(top.priority() - gap));
        ranked.into_iter().filter(|entry| entry.priority() >= least).collect()
    }

    /// Every window that was skimmed.
    pub fn all(&self) -> impl Iterator<Item = &Shortlisted> {
        self.ranked.iter().map(|entry| &entry.listed).chain(&self.passed_over)
    }
}

impl Ranked {
    /// Its rank, with a head start if it opens the question's subject.
    pub fn priority(&self) -> f32 {
        self.rank + if self.listed.opens_subject { HEAD_START_OF_OPENING } else { 0.0 }
    }

    /// How well the window and its page meet the question's words.
    pub fn note(&self, terms: &Terms, signals: &mut Signals) {
        let window = &self.listed.window;
        let title = &window.document.source.title;
        let Scan { adjacent, .. } = terms.scan([window.framed().as_str()]);
        self.note_scores(signals);
        signals.set("terms_adjacent", terms.share(adjacent));
        signals.set("terms_in_title", terms.share(terms.met_in(title)));
        signals.set("title_asked", terms.share_of(window.document.source.bare_title()));
        signals.flag("opens_subject", self.listed.opens_subject);
        signals.flag("forum_post", matches!(window.document.body, Body::Thread(_)));
    }

    /// How it stands among all the windows that were ranked.
    pub fn note_among(&self, all: &[Self], signals: &mut Signals) {
        const WIDEST_GAP: f32 = 6.0;
        let elsewhere = all.iter().find(|other| other.listed.place != self.listed.place);
        let top = all.iter().map(Self::priority).fold(self.priority(), f32::max);
        let lead = elsewhere.map_or(WIDEST_GAP, |other| self.rank - other.rank);
        signals.set("lead_over_pages", lead.clamp(-WIDEST_GAP, WIDEST_GAP));
        signals.set("behind_best", top - self.priority());
        signals.set("search_place", ((self.listed.place + 1) as f32).ln());
    }

    pub fn candidate(&self) -> Candidate {
        let mut signals = Signals::default();
        self.note_scores(&mut signals);
        Candidate { scores: signals.into_scores(), ..self.listed.window.candidate() }
    }

    fn note_scores(&self, signals: &mut Signals) {
        signals.set("overlap", self.listed.overlap);
        signals.set("shortlist", self.listed.score);
        signals.set("skim", self.skim);
        signals.set("rank", self.rank);
    }
}
