//! The time of day, which may be wrong and which tests can move, and deadlines, which are neither.

mod saved;
mod timeline;
mod watch;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use parking_lot::Mutex;

pub use self::timeline::{Correction, Doubt, Fault};
use self::watch::Watch;
pub use self::watch::{Dated, Occasion};

/// Tells the time in the household's zone. Clones share one time.
#[derive(Clone, Debug)]
pub struct Clock {
    zone: TimeZone,
    watch: Arc<Watch>,
    stopped_at: Option<Arc<Mutex<Timestamp>>>,
}

impl Clock {
    pub fn system() -> Self {
        Self { zone: TimeZone::system(), watch: Arc::new(Watch::new()), stopped_at: None }
    }

    /// A clock that moves only when it is told to, and is never in doubt.
    #[cfg(any(test, feature = "internals"))]
    pub fn stopped(at: &ZonedDateTime) -> Self {
        Self { zone: at.time_zone().clone(), stopped_at: Some(Arc::new(Mutex::new(at.timestamp()))), ..Self::system() }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn advance(&self, by: jiff::SignedDuration) {
        *self.stopped_at.as_ref().expect("only a stopped clock can be moved").lock() += by;
    }

    /// The system's time or, while that is behind the latest time seen, an estimate that goes on from there.
    pub fn now(&self) -> Timestamp {
        self.stopped_at.as_ref().map_or_else(|| self.watch.read(|now, _| now), |at| *at.lock())
    }

    /// The time by which things may be aged and erased. It leaves out a jump ahead until the clock has held.
    pub fn settled_now(&self) -> Timestamp {
        if self.stopped_at.is_some() { self.now() } else { self.watch.read(|now, timeline| now - timeline.unsettled()) }
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.watch.read(|_, timeline| timeline.doubt()).filter(|_| self.stopped_at.is_none())
    }

    /// Today's date, if it is trusted.
    pub fn today(&self) -> Option<Date> {
        self.doubt().is_none().then(|| self.local_now().date())
    }

    /// The date of a stored time, unless a clock that is still in doubt gave it.
    pub fn date_of(&self, at: Timestamp) -> Option<Date> {
        let is_sure = self.doubt().is_none_or(|doubt| at.as_millisecond() < doubt.since.as_millisecond());
        is_sure.then(|| self.local(at).date())
    }

    /// Shares the latest time seen with other processes through `file`, and has what a wrong clock `dated` put right.
    /// Of all the methods, only this one touches the disk.
    pub fn keep(&self, file: &Path, dated: &dyn Dated, occasion: Occasion) -> Result<()> {
        if self.stopped_at.is_some() { Ok(()) } else { self.watch.keep(file, dated, occasion) }
    }

    pub fn local(&self, at: Timestamp) -> ZonedDateTime {
        at.to_zoned_datetime(self.zone.clone())
    }

    pub fn local_now(&self) -> ZonedDateTime {
        self.local(self.now())
    }
}

/// When a piece of work must hand back what it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline(Instant);

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self(Instant::now() + allowed)
    }

    pub fn left(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    pub fn passed(self) -> bool {
        self.left().is_zero()
    }
}
