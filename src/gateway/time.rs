//! Keeping time on a machine whose clock may be wrong.

use anyhow::{Result, ensure};
use jiff::{Timestamp, ToSpan};
use serde::Serialize;

use super::Gateway;
use crate::clock::{Fault, Occasion};
use crate::english::sums;
use crate::ladder::Reply;
use crate::role::Caller;
use crate::understand::{Kind, Question};
use crate::workflows::conversation::recount::Period;
use crate::workflows::redating::Database;

pub const CLOCK_REMEDY: &str = "Set the system's clock. If it is right as it is, run `rungs clock --trust`.";
const NO_DATE: &str = "My clock needs checking, so I don't know the date or the time.";

#[derive(Debug, Serialize)]
pub struct ClockReport {
    /// What the machine's clock says.
    pub system: Timestamp,
    /// The time that Rungs goes by.
    pub now: Timestamp,
    pub trusted: bool,
    /// Why not.
    pub problem: Option<String>,
}

impl Gateway {
    /// Saves the latest time seen, and redates what was stored by a clock that has since been set.
    /// A home with no database that this release can read is left as it is.
    pub(crate) fn keep_time(&self, occasion: Occasion) -> Result<()> {
        let has_database = || self.store.path().exists() && self.store.read(|_| Ok(())).is_ok();
        if !self.paths.clock().exists() && !has_database() {
            return Ok(());
        }
        self.clock.keep(&self.paths.clock(), &Database { store: &self.store, memory: &self.memory }, occasion)
    }

    /// For work that must go on whatever the disk does.
    pub(crate) fn keep_time_if_possible(&self, occasion: Occasion) {
        if let Err(error) = self.keep_time(occasion) {
            tracing::debug!("the time was not saved: {error:#}");
        }
    }

    /// Takes a person's word that the system's clock is right.
    pub(crate) fn trust_clock(&self, caller: &Caller) -> Result<()> {
        caller.person()?;
        self.keep_time(Occasion::Vouched)?;
        let says = self.clock.local(Timestamp::now()).date();
        ensure!(self.clock.doubt().is_none(), "the system's clock says {says}, which cannot be right; set it first");
        Ok(())
    }

    pub(crate) fn clock_report(&self) -> ClockReport {
        let (system, now) = (Timestamp::now(), self.clock.now());
        let [says, seen] = [system, now].map(|at| self.clock.local(at).strftime("%Y-%m-%d %H:%M").to_string());
        let problem = self.clock.doubt().map(|doubt| match doubt.fault {
            Fault::Behind => format!("the system's clock says {says}, but it is at least {seen}"),
            Fault::JumpedAhead(by) => format!("the system's clock jumped {} days ahead, to {says}", by.as_hours() / 24),
        });
        ClockReport { system, now, trusted: problem.is_none(), problem }
    }

    /// The reply to a question that only the clock could answer, if the clock is in doubt. A person is not asked.
    pub(super) fn decline_for_the_clock(&self, question: &Question) -> Option<Reply> {
        self.clock.doubt()?;
        let now = self.clock.local_now();
        // A sum needs the clock if it comes out otherwise at other times, among them each year of the leap cycle.
        let sum_after = |steps: i64| {
            let then = now.saturating_add(400.days().hours(5).minutes(7) * steps);
            sums::work_out(question.text(), &then).map(|worked| worked.answer)
        };
        let needs_it = (1..=4).any(|steps| sum_after(steps) != sum_after(0))
            || Period::asked_about(question, &now).is_ok_and(|period| period.is_some());
        needs_it.then(|| Reply { speech: NO_DATE.into(), ..Reply::unknown(question.asked(), Kind::Chat) })
    }
}
