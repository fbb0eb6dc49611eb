//! How much an event matters, from 0 to 10 on six dimensions.

use serde::{Deserialize, Serialize};

use super::saturating;
use crate::assistant::tone::Tone;
use crate::store::rounded;

/// A figure for each dimension: an event's scores, or their weights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Dimensions {
    pub emotion: f64,
    pub novelty: f64,
    pub repetition: f64,
    pub links: f64,
    pub richness: f64,
    pub relevance: f64,
}

pub const DEFAULT_WEIGHTS: Dimensions = Dimensions::from_array([0.20, 0.20, 0.15, 0.15, 0.15, 0.15]);

impl Dimensions {
    pub const fn from_array([emotion, novelty, repetition, links, richness, relevance]: [f64; 6]) -> Self {
        Self { emotion, novelty, repetition, links, richness, relevance }
    }

    pub fn to_array(self) -> [f64; 6] {
        [self.emotion, self.novelty, self.repetition, self.links, self.richness, self.relevance]
    }

    pub fn weighted(self, weights: Self) -> f64 {
        rounded(self.to_array().iter().zip(weights.to_array()).map(|(score, weight)| score * weight).sum())
    }
}

/// Why an event becomes an episode whatever it scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Promise,
    /// A big swing of feeling.
    Swing,
    Correction,
    /// A ticket was answered.
    Answered,
    /// A person marked it.
    Keeper,
    /// None but its score.
    Score,
}

/// What was observed of an event and of the memories around it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Observed {
    pub tone: Tone,
    /// From -1 to 1: the feeling that was reported with it, or else that of its words.
    pub valence: f64,
    /// The valence of the turn before it in its conversation.
    pub valence_before: f64,
    /// The similarity of the most alike earlier memory.
    pub nearest: f64,
    /// Other conversations in which the same theme came up.
    pub echoes: u32,
    pub related_facts: u32,
    pub is_fact: bool,
    pub is_promise: bool,
    pub is_correction: bool,
    pub is_reply: bool,
}

impl Observed {
    pub fn dimensions(&self) -> Dimensions {
        let tone = &self.tone;
        let felt = f64::from(tone.pleased + tone.pained) + self.valence.abs() + 0.3 * f64::from(tone.exclaims);
        // "Thanks" is neither new the first time nor a theme the hundredth.
        let substance = saturating(f64::from(tone.substance.saturating_sub(1)), 2.0);
        let practical = tone.practical + 2 * u32::from(self.is_promise) + 2 * u32::from(self.is_fact);
        let shares = [
            saturating(felt, 1.0),
            // News on a known topic is still news; otherwise novelty and links could never both be high.
            substance * ((1.0 - self.nearest) / 0.4).clamp(0.0, 1.0),
            substance * saturating(self.echoes.into(), 1.5),
            saturating(self.related_facts.into(), 1.0),
            saturating(f64::from(tone.substance) + 2.0 * f64::from(tone.particulars), 6.0),
            saturating(practical.into(), 1.0),
        ];
        Dimensions::from_array(shares.map(|share| rounded(10.0 * share)))
    }

    /// How far it departs from what was expected, from 0 to 10. It is recorded, and is no part of the score.
    pub fn surprise(&self) -> f64 {
        let overturned = if self.is_correction { 0.9 } else { 0.0 };
        let unheard_of = 0.06 * self.dimensions().novelty;
        rounded(10.0 * (self.swing() / 2.0).max(unheard_of).max(overturned))
    }

    pub fn reason(&self) -> Option<Reason> {
        const BIG_SWING: f64 = 1.2;
        let reasons = [
            (self.is_correction, Reason::Correction),
            (self.is_reply, Reason::Answered),
            (self.is_promise, Reason::Promise),
            (self.swing() >= BIG_SWING, Reason::Swing),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    fn swing(&self) -> f64 {
        (self.valence - self.valence_before).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_talk_scores_low_however_often_it_is_said() {
        let chat = Observed { tone: Tone::of("Good morning"), nearest: 1.0, echoes: 200, ..Observed::default() };
        assert!(chat.dimensions().weighted(DEFAULT_WEIGHTS) < 1.5);
    }

    #[test]
    fn news_with_feeling_and_detail_scores_high() {
        let tone =
            Tone::of("I am so proud and happy, Ida passed her exam at Leeds on 4 June and needs a train ticket!");
        let news = Observed { tone, valence: tone.valence(), nearest: 0.3, related_facts: 2, ..Observed::default() };
        assert!(news.dimensions().weighted(DEFAULT_WEIGHTS) > 7.0);
        assert_eq!(news.reason(), None);
        assert_eq!(Observed { valence_before: -0.6, ..news }.reason(), Some(Reason::Swing));
    }
}
