//! Which time to go by, given what the system's clock says now and what it has said before. It reads no clock or file.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

/// The start of 2025, before the first release. A clock that says less was never set.
pub const EARLIEST: Timestamp = Timestamp::constant(1_735_689_600, 0);
/// How stale the saved time may be.
pub const SAVE_EVERY: SignedDuration = SignedDuration::from_mins(1);
/// A smaller step back is the mending of drift.
const TOLERANCE: SignedDuration = SignedDuration::from_mins(5);
/// A longer step forward may be a wrong clock, so nothing is erased by it during its `PROBATION`.
const GAP: SignedDuration = days(14);
/// After one this long the date is in doubt too, and a clock that goes back to before it is believed.
const LONG_GAP: SignedDuration = days(180);
const PROBATION: SignedDuration = days(7);
/// A clock that stays behind may be the right one. It is believed after as long as it lags, within these bounds.
const LEAST_PATIENCE: SignedDuration = days(3);
const MOST_PATIENCE: SignedDuration = days(30);

const fn days(count: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * count)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub latest: Timestamp,
    /// When the system's clock fell behind. From then on, `latest` is an estimate that counts running time alone.
    behind_since: Option<Timestamp>,
    /// The estimate at which the machine last started while its clock was behind. Nobody knows how long it was off.
    #[serde(default)]
    restarted: Option<Timestamp>,
    gap: Option<Gap>,
    /// What has yet to be done to the stored times, oldest first.
    pub corrections: Vec<Correction>,
}

/// A step forward that nothing accounts for: the machine was off, or its clock went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Gap {
    from: Timestamp,
    to: Timestamp,
    is_vouched_for: bool,
}

/// The times from `from` to `to` turned out to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub from: Timestamp,
    pub to: Timestamp,
    pub by: SignedDuration,
    /// When that came out. No time is moved past it.
    pub at: Timestamp,
    /// The times before this one may be wrong by less than `by`, since the machine was off after them.
    #[serde(default)]
    restarted: Option<Timestamp>,
}

/// Why the date is not trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    pub fault: Fault,
    /// The times from here on are those in doubt.
    pub since: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Behind,
    JumpedAhead(SignedDuration),
}

impl Correction {
    pub fn apply(&self, wrong: Timestamp) -> Timestamp {
        (wrong + self.by).min(self.at)
    }

    /// The earliest that the right time can have been. An expiry is counted from it, so that nothing is revived.
    pub fn earliest(&self, wrong: Timestamp) -> Timestamp {
        if self.by.is_zero() {
            wrong - self.to.duration_since(self.at)
        } else if self.restarted.is_some_and(|restarted| wrong < restarted) {
            wrong
        } else {
            self.apply(wrong)
        }
    }
}

impl Gap {
    fn length(self) -> SignedDuration {
        self.to.duration_since(self.from)
    }
}

impl Timeline {
    pub fn starting(at: Timestamp) -> Self {
        Self { latest: at.max(EARLIEST), behind_since: None, restarted: None, gap: None, corrections: Vec::new() }
    }

    /// Gives the time to go by. At least `elapsed` has really passed since the last call. A person or a time server
    /// may have vouched for the `system`'s clock.
    pub fn advance(&mut self, system: Timestamp, elapsed: SignedDuration, is_vouched_for: bool) -> Timestamp {
        let estimate = self.latest + elapsed;
        let floor = if self.behind_since.is_some() { estimate } else { self.latest };
        if system >= floor - TOLERANCE {
            self.go_forward(system, estimate);
        } else if system >= EARLIEST && (is_vouched_for || self.was_ahead(system, estimate)) {
            self.go_back(system, estimate);
        } else {
            // What was stored after the last save must still be older than what is stored next.
            self.latest = if self.behind_since.is_some() { estimate } else { estimate + SAVE_EVERY };
            self.behind_since.get_or_insert(self.latest);
            return self.latest;
        }
        self.gap.iter_mut().for_each(|gap| gap.is_vouched_for |= is_vouched_for);
        system
    }

    /// The machine has been off since the last call of `advance`.
    pub fn note_restart(&mut self) {
        if self.behind_since.is_some() {
            // What was stored after the last save is from before the restart too.
            self.latest += SAVE_EVERY;
            self.restarted = Some(self.latest);
        }
    }

    pub fn doubt(&self) -> Option<Doubt> {
        let gap = self.gap_on_probation().filter(|gap| gap.length() > LONG_GAP && !gap.is_vouched_for);
        let behind = self.behind_since.map(|since| Doubt { fault: Fault::Behind, since });
        behind.or(gap.map(|gap| Doubt { fault: Fault::JumpedAhead(gap.length()), since: gap.to }))
    }

    /// How much of the time that has passed may yet turn out not to have.
    pub fn unsettled(&self) -> SignedDuration {
        self.gap_on_probation().map_or(SignedDuration::ZERO, Gap::length)
    }

    pub fn is_worth_saving_over(&self, saved: &Self) -> bool {
        self.latest.duration_since(saved.latest).abs() >= SAVE_EVERY
            || *self != Self { latest: self.latest, ..saved.clone() }
    }

    fn gap_on_probation(&self) -> Option<Gap> {
        self.gap.filter(|gap| self.behind_since.unwrap_or(self.latest).duration_since(gap.to) < PROBATION)
    }

    /// Whether a clock that is behind the `estimate` is more likely to be right than the estimate is.
    fn was_ahead(&self, system: Timestamp, estimate: Timestamp) -> bool {
        let lag = estimate.duration_since(system);
        let undoes = |gap: Gap| gap.length() > LONG_GAP && lag > MOST_PATIENCE && lag <= gap.length() + TOLERANCE;
        let has_held = |since| estimate.duration_since(since) >= lag.clamp(LEAST_PATIENCE, MOST_PATIENCE);
        self.gap.is_some_and(undoes) || self.behind_since.is_some_and(has_held)
    }

    fn go_forward(&mut self, system: Timestamp, estimate: Timestamp) {
        let by = system.duration_since(estimate);
        let was_never_set = self.behind_since.unwrap_or(self.latest) <= EARLIEST + TOLERANCE;
        let long_one = self.gap.filter(|gap| gap.length() > LONG_GAP);
        if !was_never_set && by > if long_one.is_some() { LONG_GAP } else { GAP } {
            // A clock that jumps twice may come back from both at once.
            let from = self.gap_on_probation().and(long_one).map_or(estimate, |earlier| earlier.from);
            self.gap = Some(Gap { from, to: system, is_vouched_for: false });
        }
        if let Some(from) = self.behind_since.take() {
            let restarted = self.restarted.take();
            self.corrections.push(Correction { from, to: estimate + SAVE_EVERY, by, at: system, restarted });
        }
        self.latest = self.latest.max(system);
    }

    fn go_back(&mut self, system: Timestamp, estimate: Timestamp) {
        let lag = estimate.duration_since(system);
        // Nothing says when a small error began, so what lies ahead is only brought up to now, which keeps its order.
        let by = if lag > MOST_PATIENCE { -lag } else { SignedDuration::ZERO };
        self.corrections.push(Correction { from: system, to: estimate + TOLERANCE, by, at: system, restarted: None });
        self.gap = self.gap.filter(|gap| gap.to <= system);
        (self.latest, self.behind_since, self.restarted) = (system, None, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: SignedDuration = SignedDuration::ZERO;

    fn day(number: i64) -> Timestamp {
        EARLIEST + days(1000 + number)
    }

    /// After the system's clock has said each of these days, with the machine off in between.
    fn after(said: &[i64]) -> Timeline {
        let mut timeline = Timeline::starting(day(0));
        for &number in said {
            timeline.advance(day(number), NONE, false);
        }
        timeline
    }

    #[test]
    fn time_goes_on_while_the_clock_is_behind_and_the_estimates_are_corrected_afterwards() {
        let mut timeline = after(&[-7]);
        let estimate = timeline.advance(day(-6), days(1), false);
        assert_eq!(estimate, day(1) + SAVE_EVERY);

        assert_eq!(timeline.advance(day(3), NONE, false), day(3));
        assert_eq!(timeline.doubt(), None);
        assert_eq!(timeline.corrections[0].apply(estimate), day(3));
    }

    #[test]
    fn only_a_long_jump_is_undone_by_a_clock_that_goes_back() {
        for said in [&[365, 1][..], &[365, 730, 1], &[365, 380, 400, 40], &[365, -900, 1]] {
            let timeline = after(said);
            assert_eq!((timeline.latest, timeline.doubt()), (day(said[said.len() - 1]), None), "{said:?}");
        }
        for said in [&[7, 0][..], &[60, 0], &[365, 358], &[365, -7]] {
            assert_eq!(after(said).doubt().map(|doubt| doubt.fault), Some(Fault::Behind), "{said:?}");
        }
    }

    #[test]
    fn a_gap_counts_once_the_clock_has_held_for_a_week() {
        assert_eq!((after(&[40]).unsettled(), after(&[40]).doubt()), (days(40), None));
        assert_eq!(after(&[365, 371]).doubt().map(|doubt| doubt.fault), Some(Fault::JumpedAhead(days(365))));
        assert_eq!((after(&[365, 372]).unsettled(), after(&[365, 372]).doubt()), (NONE, None));
    }

    #[test]
    fn a_clock_that_stays_behind_is_believed_in_the_end_unless_it_was_never_set() {
        for (lag, patience) in [(1, 3), (7, 8), (365, 30)] {
            let mut timeline = after(&[-lag]);
            timeline.advance(day(patience - 1 - lag), days(patience - 1), false);
            assert!(timeline.doubt().is_some(), "{lag}");
            assert_eq!(timeline.advance(day(patience - lag), days(1), false), day(patience - lag));
        }
        let mut timeline = after(&[-20_000]);
        assert!(timeline.advance(day(-19_900), days(100), true) > day(100));
    }

    #[test]
    fn a_clock_that_is_set_for_the_first_time_has_made_no_jump() {
        let mut timeline = Timeline::starting(Timestamp::UNIX_EPOCH);
        timeline.advance(Timestamp::UNIX_EPOCH, NONE, false);
        assert!(timeline.doubt().is_some());
        timeline.advance(day(0), NONE, false);
        assert_eq!((timeline.unsettled(), timeline.doubt()), (NONE, None));
    }
}
