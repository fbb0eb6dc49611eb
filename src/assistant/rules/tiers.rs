//! Which scores are kept, and in which tier.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::store::rounded;

const INTERESTING: f64 = 4.5;
const IMPORTANT: f64 = 6.0;
const FOUNDATIONAL: f64 = 8.0;

/// The lowest threshold moves no further, so that a dull month is not dressed up nor a full one thrown away.
const BOUNDS: RangeInclusive<f64> = 3.0..=6.0;

/// Inside the 10-20% that is wanted, since the next events will differ from the last.
const CONTENT_WITH: RangeInclusive<f64> = 0.13..=0.17;
const AIM: f64 = 0.15;

/// How many of the latest events the thresholds adapt to.
pub const WINDOW: u32 = 300;

/// Fewer events than this say nothing about what is usual.
const FEWEST: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    Interesting,
    Important,
    Foundational,
}

/// The score from which an event is interesting. The higher tiers move a third as far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds(pub f64);

impl Thresholds {
    /// `scores` are those of recent events, apart from the `always_kept` that need no score.
    pub fn adapted(scores: &[f64], always_kept: usize) -> Self {
        let events = scores.len() + always_kept;
        let kept = always_kept + scores.iter().filter(|&&score| score >= INTERESTING).count();
        if events < FEWEST || CONTENT_WITH.contains(&(kept as f64 / events as f64)) {
            return Self(INTERESTING);
        }
        let mut best_first = scores.to_vec();
        best_first.sort_by(|a, b| b.total_cmp(a));
        let room = ((AIM * events as f64).round() as usize).saturating_sub(always_kept);
        // Just above the best score that there is no room for, so that a run of equal scores is let go together.
        let threshold = best_first.get(room).map_or(INTERESTING, |score| rounded(score + 0.001));
        Self(threshold.clamp(*BOUNDS.start(), *BOUNDS.end()))
    }

    pub fn tier(self, score: f64) -> Option<Tier> {
        let shift = (self.0 - INTERESTING) / 3.0;
        let tiers = [
            (FOUNDATIONAL + shift, Tier::Foundational),
            (IMPORTANT + shift, Tier::Important),
            (self.0, Tier::Interesting),
        ];
        tiers.into_iter().find_map(|(from, tier)| (score >= from).then_some(tier))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(top: f64) -> Vec<f64> {
        (1..=100).map(|step| top * f64::from(step) / 100.0).collect()
    }

    #[test]
    fn few_events_leave_the_default_tiers() {
        let thresholds = Thresholds::adapted(&[9.0; 5], 0);
        let tiers = [4.4, 4.5, 6.0, 8.0].map(|score| thresholds.tier(score));
        assert_eq!(tiers, [None, Some(Tier::Interesting), Some(Tier::Important), Some(Tier::Foundational)]);
    }

    #[test]
    fn thresholds_move_to_keep_their_share() {
        for top in [4.0, 6.5] {
            let thresholds = Thresholds::adapted(&spread(top), 0);
            assert_eq!(spread(top).into_iter().filter_map(|score| thresholds.tier(score)).count(), 15);
        }
    }

    #[test]
    fn thresholds_stay_within_their_bounds() {
        assert_eq!(Thresholds::adapted(&spread(1.0), 0), Thresholds(3.0));
        assert_eq!(Thresholds::adapted(&spread(10.0), 0), Thresholds(6.0));
    }
}
