//! Mood and curiosity, which both drift back to rest.

use jiff::SignedDuration;
use serde::Serialize;

use super::{days, halved};
use crate::sources::memory::Feeling;
use crate::store::rounded;

/// Each part runs from -1 to 1. The default is the baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Mood {
    pub valence: f64,
    pub energy: f64,
}

impl From<Feeling> for Mood {
    fn from(feeling: Feeling) -> Self {
        let (valence, energy) = match feeling {
            Feeling::Glad => (0.8, 0.3),
            Feeling::Excited => (0.8, 0.9),
            Feeling::Calm => (0.3, -0.6),
            Feeling::Curious => (0.3, 0.5),
            Feeling::Worried => (-0.6, 0.5),
            Feeling::Frustrated => (-0.8, 0.7),
            Feeling::Sad => (-0.8, -0.6),
        };
        Self { valence, energy }
    }
}

impl Mood {
    pub fn after(self, elapsed: SignedDuration) -> Self {
        let left = halved(elapsed, SignedDuration::from_hours(6));
        Self { valence: rounded(self.valence * left), energy: rounded(self.energy * left) }
    }

    /// Moves part of the way to the feeling and never past it, so that repeats cannot compound.
    pub fn moved_by(self, feeling: Feeling) -> Self {
        let towards = |from: f64, to: f64| rounded(from + 0.4 * (to - from));
        let felt = Mood::from(feeling);
        Self { valence: towards(self.valence, felt.valence), energy: towards(self.energy, felt.energy) }
    }

    pub fn in_words(self) -> &'static str {
        const NOTICEABLE: f64 = 0.15;
        match (self.valence, self.energy > 0.0) {
            (valence, _) if valence.abs() < NOTICEABLE => "even",
            (0.0.., true) => "cheerful",
            (0.0.., false) => "content",
            (_, true) => "uneasy",
            (_, false) => "low",
        }
    }
}

pub fn curiosity_after(level: f64, elapsed: SignedDuration) -> f64 {
    rounded(level * halved(elapsed, days(7)))
}

/// One more question on the topic. The level approaches 1.
pub fn curiosity_raised(level: f64) -> f64 {
    rounded(level + 0.25 * (1.0 - level))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_feeling_cannot_compound_and_drifts_back() {
        let mood = (0..100).fold(Mood::default(), |mood, _| mood.moved_by(Feeling::Sad));
        assert!(mood.valence >= Mood::from(Feeling::Sad).valence);
        assert_eq!(mood.in_words(), "low");
        assert_eq!(mood.after(days(1)).in_words(), "even");
    }

    #[test]
    fn curiosity_is_bounded_and_cools() {
        let level = (0..100).fold(0.0, |level, _| curiosity_raised(level));
        assert!((0.99..=1.0).contains(&level));
        assert!(curiosity_after(level, days(35)) < 0.05);
    }
}
