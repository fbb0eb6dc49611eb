//! One rung's turn: it searches, and the gate weighs what it found.

use std::sync::Arc;

use anyhow::Result;

use super::time::{Allowance, Stopwatch, Workers};
use super::{Only, Outcome, Progress, RequestContext, Step};
use crate::clock::Deadline;
use crate::evidence::{Audience, Document, Origin};
use crate::sources::misheard::SoundAlike;
use crate::sources::{Finding, Request, Rung};

/// The gate is asked to finish early, so that what it has is handed back before the rung is given up.
const SHARE_FOR_THE_WORK: f32 = 0.92;
/// A search that took all the time would leave none to read what it found.
const SHARE_FOR_THE_SEARCH: f32 = 0.75;

/// What the gate makes of some documents: an answer to a question, or a verdict on a claim.
pub trait GateResult: Send + 'static {
    /// Whether the climb can stop here.
    fn settles(&self) -> bool;

    /// Whether the deadline passed before everything was weighed.
    fn was_cut_short(&self) -> bool;
}

pub type GateCall<W> = Arc<dyn Fn(&[Arc<Document>], Deadline) -> Result<W> + Send + Sync>;

pub struct Visit<W> {
    pub step: Step,
    pub offers: Vec<String>,
    pub judged: Option<W>,
    /// What the gate was given.
    pub documents: Vec<Arc<Document>>,
    /// The gate itself failed, as it does without its models.
    pub fault: Option<anyhow::Error>,
}

/// A rung, with the threads that it runs on.
pub struct RungRunner {
    pub rung: Arc<dyn Rung>,
    workers: Workers,
}

impl RungRunner {
    pub fn new(rung: Arc<dyn Rung>) -> Self {
        Self { rung, workers: Workers::default() }
    }

    pub fn visit<W: GateResult>(
        &self,
        context: &Arc<RequestContext>,
        extra_terms: Vec<String>,
        call_gate: &GateCall<W>,
        time: Allowance,
    ) -> Visit<W> {
        let (number, watch) = (self.rung.number(), Stopwatch::start());
        let mut visit = if let Some(reason) = context.reason_to_skip(Only::of(&*self.rung)) {
            Visit::bare(number, Outcome::Skipped, reason)
        } else {
            context.tell(Progress::Reached { rung: number });
            let (rung, context, call_gate) = (Arc::clone(&self.rung), Arc::clone(context), Arc::clone(call_gate));
            let work = move || look(&*rung, &context, &extra_terms, &call_gate, time.share(SHARE_FOR_THE_WORK));
            self.workers.run(time, work).unwrap_or_else(|why| Visit::bare(number, Outcome::Unavailable, why))
        };
        (visit.step.ms, visit.step.documents) = (watch.ms(), self.rung.is_documents());
        context.tell(Progress::Left(visit.step.clone()));
        visit
    }

    /// None, if the rung may not be asked, fails or takes too long.
    pub fn sound_alikes(&self, context: &Arc<RequestContext>, time: Allowance) -> Vec<SoundAlike> {
        if context.reason_to_skip(Only::of(&*self.rung)).is_some() {
            return Vec::new();
        }
        let (rung, context) = (Arc::clone(&self.rung), Arc::clone(context));
        let work = move || rung.sound_alikes(&request(&context, &[], time.share(SHARE_FOR_THE_WORK)));
        self.workers.run(time, work).ok().and_then(Result::ok).unwrap_or_default()
    }

    /// Has the gate look again at what the rung found. Nothing, if that fails or takes too long.
    pub fn look_again<W: GateResult>(
        &self,
        documents: Vec<Arc<Document>>,
        call_gate: &GateCall<W>,
        time: Allowance,
    ) -> Option<W> {
        let call_gate = Arc::clone(call_gate);
        self.workers.run(time, move || weigh(&documents, &call_gate, time.share(SHARE_FOR_THE_WORK))).ok()?.ok()
    }
}

impl<W: GateResult> Visit<W> {
    fn bare(rung: u8, outcome: Outcome, detail: impl ToString) -> Self {
        Self {
            step: Step::new(rung, outcome, detail),
            offers: Vec::new(),
            judged: None,
            documents: Vec::new(),
            fault: None,
        }
    }
}

fn look<W: GateResult>(
    rung: &dyn Rung,
    context: &RequestContext,
    extra_terms: &[String],
    call_gate: &GateCall<W>,
    time: Allowance,
) -> Visit<W> {
    let request = request(context, extra_terms, time.share(SHARE_FOR_THE_SEARCH));
    let (mut documents, offers, trouble) = match rung.search(&request) {
        Finding::Looked { documents, offers, trouble } => (documents, offers, trouble),
        Finding::Skipped(reason) => return Visit::bare(rung.number(), Outcome::Skipped, reason),
        Finding::Unavailable(reason) => return Visit::bare(rung.number(), Outcome::Unavailable, reason),
    };
    documents.retain(|document| may_use(context, &document.source.origin));

    let weighed = (!documents.is_empty()).then(|| weigh(&documents, call_gate, time)).transpose();
    let (outcome, detail) = match &weighed {
        Ok(Some(judged)) if judged.settles() => (Outcome::Answered, trouble),
        Err(fault) => (Outcome::Unavailable, Some(format!("{fault:#}"))),
        Ok(Some(judged)) if judged.was_cut_short() => {
            (Outcome::Unavailable, Some("it ran out of time before everything was read".into()))
        }
        // The answer may be in the part that could not be searched.
        Ok(_) if trouble.is_some() => (Outcome::Unavailable, trouble),
        Ok(Some(_)) => (Outcome::Rejected, Some("nothing that it found proves an answer".into())),
        Ok(None) => (Outcome::Nothing, None),
    };
    let step = Step { rung: rung.number(), documents: false, outcome, detail, ms: 0 };
    match weighed {
        Ok(judged) => Visit { step, offers, judged, documents, fault: None },
        Err(fault) => Visit { step, offers, judged: None, documents, fault: Some(fault) },
    }
}

fn request<'a>(context: &'a RequestContext, extra_terms: &'a [String], time: Allowance) -> Request<'a> {
    Request {
        question: &context.question,
        extra_terms,
        public: context.understanding.public_query(),
        live: context.understanding.is_live(),
        dangerous: context.understanding.danger.is_present(),
        caller: &context.caller,
        deadline: time.deadline(),
    }
}

/// The rungs keep these rules too; here they hold for any rung at all.
fn may_use(context: &RequestContext, origin: &Origin) -> bool {
    let may_hear = match origin.audience() {
        Audience::Person => context.caller.may_see_private(),
        Audience::Household | Audience::Anyone => true,
    };
    may_hear && !(origin.is_snapshot() && context.understanding.is_live())
}

/// The gate's deadline runs while its models load. Where that time is free, the gate is given it back.
fn weigh<W: GateResult>(documents: &[Arc<Document>], call_gate: &GateCall<W>, time: Allowance) -> Result<W> {
    loop {
        let watch = Stopwatch::start();
        let judged = call_gate(documents, time.deadline())?;
        let lost_to_loading = judged.was_cut_short() && !watch.loading().is_zero() && !time.left().is_zero();
        if judged.settles() || !lost_to_loading {
            return Ok(judged);
        }
    }
}
