//! How working memory, notes and episodes fade.

use jiff::SignedDuration;

use super::{days, halved, saturating};
use crate::store::rounded;

/// An item of working memory: 1 when new, up to 3 when often renewed.
pub fn salience(idle: SignedDuration, renewals: u32, half_life: SignedDuration) -> f64 {
    rounded((1.0 + 2.0 * saturating(renewals.into(), 3.0)) * halved(idle, half_life))
}

/// What has happened to a note.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoteLife {
    /// Since it was written or last used.
    pub idle: SignedDuration,
    pub searches: u32,
    /// Later days on which a search found it again.
    pub returns: u32,
    pub uses: u32,
    /// How many of `weighty`, `feeling` and `sure` it has.
    pub marks: u32,
}

/// From 0 to 10. All three marks together count for less than one use, and fade with the rest.
pub fn presence(note: &NoteLife) -> f64 {
    let attention = 0.25 * f64::from(note.searches) + 0.5 * f64::from(note.returns) + f64::from(note.uses);
    let fresh = 5.0 + 0.25 * f64::from(note.marks.min(3)) + 4.25 * saturating(attention, 3.0);
    rounded(fresh * halved(note.idle, days(10)))
}

/// What has happened to an episode.
#[derive(Clone, Copy, Debug, Default)]
pub struct EpisodeLife {
    pub peak: f64,
    /// Since it was made, rehearsed or referred to.
    pub idle: SignedDuration,
    pub rehearsals: u32,
    /// Newer memories that came back to it.
    pub referrals: u32,
}

/// Left alone, an episode halves in 180 days. Each rehearsal adds as much again, and each referral half as much.
pub fn strength(episode: &EpisodeLife) -> f64 {
    let resistance = 1.0 + f64::from(episode.rehearsals) + 0.5 * f64::from(episode.referrals);
    rounded(episode.peak * halved(episode.idle, days(180).mul_f64(resistance.min(20.0))))
}

/// How long until an episode is aged again. The wait grows with its age, so that old ones cost a night almost nothing.
pub fn next_review(idle: SignedDuration) -> SignedDuration {
    (idle / 2).max(days(7))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn salience_halves_in_its_half_life_and_rises_with_renewals() {
        assert_eq!(salience(days(2), 0, days(2)), 0.5);
        assert_eq!(salience(days(2), 3, days(2)), 1.0);
        assert_eq!(salience(days(-9), 0, days(2)), 1.0);
    }

    #[test]
    fn every_mark_counts_for_less_than_one_use() {
        let marked = presence(&NoteLife { marks: 3, ..NoteLife::default() });
        assert!(presence(&NoteLife::default()) < marked);
        assert!(marked < presence(&NoteLife { uses: 1, ..NoteLife::default() }));
        assert!(presence(&NoteLife { marks: 3, idle: days(28), ..NoteLife::default() }) < 1.0);
    }

    #[test]
    fn rehearsal_and_referrals_resist_ageing() {
        let alone = EpisodeLife { peak: 8.0, idle: days(180), ..EpisodeLife::default() };
        assert_eq!(strength(&alone), 4.0);
        assert!(strength(&EpisodeLife { referrals: 1, ..alone }) > 4.0);
        assert!(strength(&EpisodeLife { rehearsals: 1, ..alone }) > strength(&EpisodeLife { referrals: 1, ..alone }));
    }
}
