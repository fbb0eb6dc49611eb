//! The system's clock, held against the latest time seen by any process.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;

use super::saved::{ClockFile, Saved, is_synchronized};
use super::timeline::{Correction, Timeline};

/// What is stored with times on it.
pub trait Dated {
    /// The latest of them, for when the clock's own file is missing.
    fn latest(&self) -> Option<Timestamp>;

    fn redate(&self, correction: &Correction) -> Result<()>;
}

/// Why the time is being kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// This process has stored nothing yet.
    Start,
    Routine,
    /// A person says that the system's clock is right.
    Vouched,
}

#[derive(Debug)]
pub struct Watch(Mutex<State>);

#[derive(Debug)]
struct State {
    timeline: Timeline,
    advanced: Instant,
    /// What the file held at the last look. Anything else in it is another process's news.
    saved: Option<Saved>,
}

impl State {
    fn advance(&mut self, before: SignedDuration, is_vouched_for: bool) -> Timestamp {
        let last = std::mem::replace(&mut self.advanced, Instant::now());
        let elapsed = SignedDuration::try_from(self.advanced - last).unwrap_or_default();
        self.timeline.advance(Timestamp::now(), before + elapsed, is_vouched_for)
    }
}

impl Watch {
    pub fn new() -> Self {
        let timeline = Timeline::starting(Timestamp::now());
        Self(Mutex::new(State { timeline, advanced: Instant::now(), saved: None }))
    }

    /// Gives `look` the time and how it stands. It waits for no disk.
    pub fn read<T>(&self, look: impl FnOnce(Timestamp, &Timeline) -> T) -> T {
        let mut state = self.0.lock();
        let now = state.advance(SignedDuration::ZERO, false);
        look(now, &state.timeline)
    }

    pub fn keep(&self, path: &Path, dated: &dyn Dated, occasion: Occasion) -> Result<()> {
        let mut file = ClockFile::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let found = file.read();
        let stored = if found.is_none() && occasion == Occasion::Start { dated.latest() } else { None };
        let is_vouched_for = occasion == Occasion::Vouched || is_synchronized();
        let mut timeline = {
            let mut state = self.0.lock();
            let news = found.as_ref().filter(|_| found != state.saved);
            if let Some(timeline) = news.map(Saved::resumed).or(stored.map(Timeline::starting)) {
                (state.timeline, state.advanced) = (timeline, Instant::now());
            }
            state.advance(news.map(Saved::age).unwrap_or_default(), is_vouched_for);
            state.saved.clone_from(&found);
            state.timeline.clone()
        };

        // Redating reads the clock, so the state is not held meanwhile. What fails is saved, and tried again.
        let mut redated = Ok(());
        while let (Some(correction), Ok(())) = (timeline.corrections.first(), &redated) {
            redated = dated.redate(correction);
            if redated.is_ok() {
                timeline.corrections.remove(0);
                self.0.lock().timeline.corrections.remove(0);
            }
        }
        if found.is_none_or(|found| timeline.is_worth_saving_over(&found.timeline)) {
            let saved = Saved::now(self.read(|_, timeline| timeline.clone()));
            file.write(&saved).with_context(|| format!("cannot write {}", path.display()))?;
            self.0.lock().saved = Some(saved);
        }
        redated
    }
}
