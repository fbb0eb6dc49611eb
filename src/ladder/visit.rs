//! One rung's turn: it searches, and the gate weighs what it found.

use std::sync::Arc;

use anyhow::Result;

use super::time::{Allowance, Stopwatch, Workers};
use super::{Errand, Outcome, Progress, Step};
use crate::clock::Deadline;
use crate::evidence::{Document, Standing};
use crate::sources::{Finding, Request, Rung};

/// The gate is asked to finish early, so that what it has is handed back before the rung is given up.
const SHARE_FOR_THE_WORK: f32 = 0.92;
/// A search that took all the time would leave none to read what it found.
const SHARE_FOR_THE_SEARCH: f32 = 0.75;

/// What the gate makes of some documents: an answer to a question, or a verdict on a claim.
pub trait Weighing: Send + 'static {
    /// Whether the climb can stop here.
    fn settles(&self) -> bool;

    /// Whether the deadline passed before everything was weighed.
    fn was_cut_short(&self) -> bool;
}

pub type Scales<W> = Arc<dyn Fn(&[Arc<Document>], Deadline) -> Result<W> + Send + Sync>;

pub struct Visit<W> {
    pub step: Step,
    pub offers: Vec<String>,
    pub weighing: Option<W>,
    /// The gate itself failed, as it does without its models.
    pub fault: Option<anyhow::Error>,
}

/// A rung, with the threads that it runs on.
pub struct Stop {
    pub rung: Arc<dyn Rung>,
    workers: Workers,
}

impl Stop {
    pub fn new(rung: Arc<dyn Rung>) -> Self {
        Self { rung, workers: Workers::default() }
    }

    pub fn visit<W: Weighing>(
        &self,
        errand: &Arc<Errand>,
        extra_terms: Vec<String>,
        scales: &Scales<W>,
        time: Allowance,
    ) -> Visit<W> {
        let (number, watch) = (self.rung.number(), Stopwatch::start());
        let mut visit = if let Some(reason) = errand.reason_to_skip(number) {
            Visit::bare(number, Outcome::Skipped, reason)
        } else {
            errand.tell(Progress::Reached { rung: number });
            let (rung, errand, scales) = (Arc::clone(&self.rung), Arc::clone(errand), Arc::clone(scales));
            let work = move || look(&*rung, &errand, &extra_terms, &scales, time.share(SHARE_FOR_THE_WORK));
            self.workers.run(time, work).unwrap_or_else(|why| Visit::bare(number, Outcome::Unavailable, why))
        };
        visit.step.ms = watch.ms();
        errand.tell(Progress::Left(visit.step.clone()));
        visit
    }
}

impl<W: Weighing> Visit<W> {
    fn bare(rung: u8, outcome: Outcome, detail: impl ToString) -> Self {
        Self { step: Step::new(rung, outcome, detail), offers: Vec::new(), weighing: None, fault: None }
    }
}

fn look<W: Weighing>(
    rung: &dyn Rung,
    errand: &Errand,
    extra_terms: &[String],
    scales: &Scales<W>,
    time: Allowance,
) -> Visit<W> {
    let request = Request {
        question: &errand.question,
        extra_terms,
        public: errand.scope.public.as_ref(),
        live: errand.scope.is_live(),
        caller: &errand.caller,
        deadline: time.share(SHARE_FOR_THE_SEARCH).deadline(),
    };
    let (mut documents, offers, trouble) = match rung.search(&request) {
        Finding::Looked { documents, offers, trouble } => (documents, offers, trouble),
        Finding::Skipped(reason) => return Visit::bare(rung.number(), Outcome::Skipped, reason),
        Finding::Unavailable(reason) => return Visit::bare(rung.number(), Outcome::Unavailable, reason),
    };
    documents.retain(|document| may_use(errand, &document.source.standing));

    let weighed = (!documents.is_empty()).then(|| weigh(&documents, scales, time)).transpose();
    let (outcome, detail) = match &weighed {
        Ok(Some(weighing)) if weighing.settles() => (Outcome::Answered, trouble),
        Err(fault) => (Outcome::Unavailable, Some(format!("{fault:#}"))),
        Ok(Some(weighing)) if weighing.was_cut_short() => {
            (Outcome::Unavailable, Some("it ran out of time before everything was read".into()))
        }
        // The answer may be in the part that could not be searched.
        Ok(_) if trouble.is_some() => (Outcome::Unavailable, trouble),
        Ok(Some(_)) => (Outcome::Rejected, Some("nothing that it found proves an answer".into())),
        Ok(None) => (Outcome::Nothing, None),
    };
    let step = Step { rung: rung.number(), outcome, detail, ms: 0 };
    match weighed {
        Ok(weighing) => Visit { step, offers, weighing, fault: None },
        Err(fault) => Visit { step, offers, weighing: None, fault: Some(fault) },
    }
}

/// The rungs keep these rules too; here they hold for any rung at all.
fn may_use(errand: &Errand, standing: &Standing) -> bool {
    match standing {
        Standing::Fact { private: true, .. } => errand.caller.may_see_private(),
        Standing::Archive { .. } | Standing::Web { saved: true } => !errand.scope.is_live(),
        _ => true,
    }
}

/// The gate's deadline runs while its models load. Where that time is free, the gate is given it back.
fn weigh<W: Weighing>(documents: &[Arc<Document>], scales: &Scales<W>, time: Allowance) -> Result<W> {
    loop {
        let watch = Stopwatch::start();
        let weighing = scales(documents, time.deadline())?;
        let lost_to_loading = weighing.was_cut_short() && !watch.loading().is_zero() && !time.left().is_zero();
        if weighing.settles() || !lost_to_loading {
            return Ok(weighing);
        }
    }
}
