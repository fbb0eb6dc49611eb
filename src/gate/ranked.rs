//! Windows with the cross-encoders' opinion of them, and the signals that follow from that.

use anyhow::Result;

use super::candidate::Candidate;
use super::lists::{best, borrowed};
use super::shortlist::Shortlisted;
use super::terms::{Scan, Terms};
use crate::evidence::Body;
use crate::models::{Rank, Signals};

const MOST_RANKED: usize = 5;
/// A window that skims this much lower than the best is not ranked.
const WIDEST_SKIM_GAP: f32 = 5.0;
/// What the shortlist's score is worth in the skimmer's logits. The two err in different ways.
const WEIGHT_OF_WORDS: f32 = 7.0;
/// In the ranker's logits.
const HEAD_START_OF_OPENING: f32 = 2.0;

pub struct Ranked {
    pub listed: Shortlisted,
    /// The skimmer's logit.
    pub skim: f32,
    /// The ranker's logit.
    pub rank: f32,
}

/// Skims all the windows and ranks the likeliest few. Best first.
pub fn rank(models: &dyn Rank, question: &str, listed: Vec<Shortlisted>) -> Result<Vec<Ranked>> {
    let framed: Vec<String> = listed.iter().map(|entry| entry.window.framed()).collect();
    let skims = models.skim(question, &borrowed(&framed))?;
    let skim_score = |(listed, skim): &(Shortlisted, f32)| skim + WEIGHT_OF_WORDS * listed.score;
    let mut likely = best(listed.into_iter().zip(skims).collect(), usize::MAX, skim_score);
    let least = likely.first().map_or(0.0, skim_score) - WIDEST_SKIM_GAP;
    let kept = likely.iter().take(MOST_RANKED).take_while(|entry| skim_score(entry) >= least).count();
    let passed_over = likely.split_off(kept);
    likely.extend(passed_over.into_iter().filter(|(listed, _)| listed.opens_subject));

    let framed: Vec<String> = likely.iter().map(|(entry, _)| entry.window.framed()).collect();
    let ranks = models.rank(question, &borrowed(&framed))?;
    let ranked = likely.into_iter().zip(ranks).map(|((listed, skim), rank)| Ranked { listed, skim, rank });
    Ok(best(ranked.collect(), usize::MAX, |entry| entry.rank))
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
        signals.flag("opens_subject", self.listed.opens_subject);
        signals.flag("forum_post", matches!(window.document.body, Body::Thread(_)));
    }

    /// How it stands among all the windows that were ranked.
    pub fn note_among(&self, all: &[Self], signals: &mut Signals) {
        const WIDEST_GAP: f32 = 6.0;
        let elsewhere = all.iter().find(|other| other.listed.place != self.listed.place);
        let lead = elsewhere.map_or(WIDEST_GAP, |other| self.rank - other.rank);
        signals.set("lead_over_pages", lead.clamp(-WIDEST_GAP, WIDEST_GAP));
        signals.set("behind_best", all.first().map_or(0.0, |best| best.priority() - self.priority()));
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
