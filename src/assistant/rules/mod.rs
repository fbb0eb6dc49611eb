//! The rules of decay and scoring, as plain functions of their inputs and the time. Nothing here touches storage.

pub mod calibration;
pub mod fading;
pub mod mood;
pub mod scoring;
pub mod tiers;

use jiff::SignedDuration;

pub fn days(count: impl Into<i64>) -> SignedDuration {
    SignedDuration::from_hours(24 * count.into())
}

/// What is left of 1 after `elapsed`. A clock that was set back adds nothing.
fn halved(elapsed: SignedDuration, half_life: SignedDuration) -> f64 {
    0.5_f64.powf(elapsed.as_secs_f64().max(0.0) / half_life.as_secs_f64())
}

/// Rises from 0 towards 1, and is half way there at `half`.
fn saturating(amount: f64, half: f64) -> f64 {
    1.0 - 0.5_f64.powf(amount / half)
}
