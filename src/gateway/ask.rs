//! Asking a question.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::{Gateway, Only};
use crate::clock::Occasion;
use crate::gate::Inconclusive;
use crate::ladder::{
    ARCHIVES, Allowance, Outcome, Reply, RequestContext, Status, Stopwatch, Watcher, WrongAnswerFilter, speech,
};
use crate::role::{Caller, Role};
use crate::sources::memory::answer_id;
use crate::store::audit;
use crate::understand::{Familiarity, Kind, Purpose, Question, Understanding};

const SAMPLE_NOTICE: &str =
    "The only archive is the small built-in sample. `rungs library search` shows real ones to download.";

/// The rest is for opening a ticket.
const SHARE_FOR_THE_CLIMB: f32 = 0.95;
/// Records are given this long even after the deadline. If they need more, they finish after the reply.
const TIME_FOR_RECORDS: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct AskOptions {
    pub caller: Caller,
    /// Open a ticket if nothing proves an answer.
    pub escalate: bool,
    pub only: Option<Only>,
    /// A limit by the wall clock. Without one, the settings give the limit, and loading models does not count.
    pub deadline: Option<Duration>,
    pub explain: bool,
    /// Told as each rung is reached and left.
    pub watcher: Option<Watcher>,
}

impl AskOptions {
    pub fn new(caller: Caller) -> Self {
        Self { caller, escalate: true, only: None, deadline: None, explain: false, watcher: None }
    }
}

impl Gateway {
    /// Asks with an agent's rights, so no private fact is used, and opens no ticket.
    ///
    /// "I don't know" is a reply, not an error. The first question may download and compile the models.
    pub fn ask(&self, question: &str) -> Result<Reply> {
        self.ask_with(question, &AskOptions { escalate: false, ..AskOptions::new(Caller::new(Role::Agent)) })
    }

    pub(crate) fn ask_with(&self, asked: &str, options: &AskOptions) -> Result<Reply> {
        let watch = Stopwatch::start();
        let time = self.allowance(options);
        let question = Question::new(asked)?;
        if let Some(reply) = self.decline_for_the_clock(&question) {
            return Ok(Reply { ms: watch.ms(), ..reply });
        }
        if let Some(reply) = self.recount(&question, &options.caller, time)? {
            return Ok(Reply { ms: watch.ms(), ..reply });
        }
        // A sum is exact, and needs no model.
        let sum = self.gate.calculate(&question, &self.clock.local_now(), &*self.wrong_answer_filter(&question));
        let understanding = match sum {
            Some(_) => Understanding::of_claim(&question, None, Familiarity::NONE),
            None => self.understand(&question, &options.caller, time),
        };
        // Reading a new manual or archive is no part of the question's time, and an emergency does not wait for it.
        let has_read = sum.is_none() && understanding.emergency().is_none() && self.catch_up_on_reading();
        let (watch, time) = if has_read { (Stopwatch::start(), self.allowance(options)) } else { (watch, time) };
        let context = Arc::new(self.request_context(question, understanding, options));

        let mut reply = Reply::unknown(context.question.asked(), context.understanding.kind());
        reply.explain = options.explain.then(Vec::new);
        match (context.understanding.purpose, sum) {
            (_, Some(answer)) => reply.set_answer(None, &answer, self.today()),
            (Purpose::Emergency(emergency), _) => self.handle_emergency(emergency, &context, options, time, &mut reply),
            (Purpose::AskPerson, _) => self.escalate(&context, options, time, &mut reply),
            (Purpose::Chat(_) | Purpose::Command | Purpose::Statement, _) => {
                self.try_as_question(&context, time, &mut reply)
            }
            (Purpose::Question, _) => {
                self.climb(&context, time, &mut reply)?;
                // A person could not tell who "he" is either.
                if reply.status != Status::Answered && !reply.leaves_a_choice() && !context.understanding.lacks_subject
                {
                    self.escalate(&context, options, time, &mut reply);
                }
            }
        }
        reply.speech = speech::of(&reply, &context.understanding);
        self.keep_records(&context.question, &mut reply, time);
        reply.ms = watch.ms();
        Ok(reply)
    }

    /// Why no archive at all can be read, if that is so.
    pub(crate) fn library_fault(&self) -> Option<String> {
        self.library.unavailable()
    }

    pub(super) fn allowance(&self, options: &AskOptions) -> Allowance {
        options.deadline.map_or_else(|| self.usual_allowance(), Allowance::by_the_wall_clock)
    }

    pub(super) fn usual_allowance(&self) -> Allowance {
        Allowance::loading_aside(self.settings.ask.deadline())
    }

    pub(super) fn today(&self) -> jiff::civil::Date {
        self.clock.local_now().date()
    }

    /// An order or a remark that might be a question becomes one if a source answers it. Otherwise the search leaves
    /// no trace.
    fn try_as_question(&self, context: &Arc<RequestContext>, time: Allowance, reply: &mut Reply) {
        let mut tried = reply.clone();
        let is_for_a_manual = context.only.is_none_or(|only| only.includes(Only::Documents));
        let context = &match context.understanding.may_be_a_question {
            true => Arc::clone(context),
            false if is_for_a_manual && context.question.is_worded_as_one() => {
                Arc::new(RequestContext { only: Some(Only::Documents), ..RequestContext::clone(context) })
            }
            false => return,
        };
        let is_offered = |tried: &Reply| matches!(tried.inconclusive, Some(Inconclusive::Offer(_)));
        if self.climb(context, time, &mut tried).is_ok() && (tried.status == Status::Answered || is_offered(&tried)) {
            *reply =
                Reply { kind: if tried.holds_household_words() { Kind::Household } else { Kind::Public }, ..tried };
        } else {
            reply.explain = tried.explain;
        }
    }

    pub(super) fn request_context(
        &self,
        question: Question,
        understanding: Understanding,
        options: &AskOptions,
    ) -> RequestContext {
        RequestContext {
            question,
            understanding,
            caller: options.caller.clone(),
            only: options.only.or(self.sources.only),
            web_is_up: self.web.is_up(),
            watcher: options.watcher.clone(),
        }
    }

    /// A database that cannot be read bars nothing, so that the archives still answer.
    pub(super) fn wrong_answer_filter(&self, question: &Question) -> WrongAnswerFilter {
        let (memory, question) = (Arc::clone(&self.memory), question.clone());
        Arc::new(move |answer, _| memory.wrong_marks(&question).is_ok_and(|marks| marks.bars(answer)))
    }

    pub(super) fn climb(&self, context: &Arc<RequestContext>, time: Allowance, reply: &mut Reply) -> Result<()> {
        let time = time.share(SHARE_FOR_THE_CLIMB);
        let mut climb = (self.follow_plan(context, time))
            .unwrap_or_else(|| self.ladder.climb(context, self.wrong_answer_filter(&context.question), time));
        let found_nothing = climb.answer.is_none() && climb.inconclusive.is_none() && climb.fault.is_none();
        if found_nothing && context.understanding.purpose == Purpose::Question {
            self.try_other_names(context, &mut climb, time);
        }
        (reply.name_meant, reply.was_hurried) = (climb.name_meant, climb.was_hurried);
        match (&climb.answer, climb.fault) {
            (Some((rung, answer)), _) => reply.set_answer(Some(*rung), answer, self.today()),
            (None, Some(fault)) => return Err(fault),
            (None, None) => {}
        }
        if let Some(said) = climb.precautions.and_then(|found| speech::precautions(&found, &reply.citations)) {
            reply.add_precautions(said);
        }
        reply.leads = climb.leads;
        if let Some((rung, found)) = climb.inconclusive.filter(|_| climb.answer.is_none()) {
            reply.set_inconclusive(rung, found);
        }
        reply.trail = climb.trail;
        reply.explain = reply.explain.take().and(Some(climb.explanations));

        let searched = reply.trail.iter().any(|step| step.is_on_archives() && step.outcome != Outcome::Skipped);
        let bears_on_the_reply = searched && reply.rung.is_none_or(|rung| rung == ARCHIVES);
        let is_sample = || self.library.inventory().archives.iter().any(|archive| archive.sample);
        reply.notice = (bears_on_the_reply && is_sample()).then(|| SAMPLE_NOTICE.to_owned());
        Ok(())
    }

    /// Gives an answer its id. The records are not worth the reply, so a full disk is only logged.
    pub(super) fn keep_records(&self, question: &Question, reply: &mut Reply, time: Allowance) {
        let given = reply.answer.as_ref().zip(reply.citations.first());
        reply.answer_id = given.map(|(answer, cited)| answer_id(&question.wording(), answer, &cited.path));
        if reply.trail.is_empty() && reply.answer.is_none() {
            return;
        }
        let (gateway, question, reply) = (self.clone(), question.clone(), Reply { explain: None, ..reply.clone() });
        let record = move || {
            gateway.keep_time_if_possible(Occasion::Routine);
            let cited = reply.citations.first();
            if let Some((rung, document)) = reply.rung.zip(cited.and_then(|cited| cited.document.as_ref())) {
                gateway.ladder.credit(rung, &document.source);
            }
            if let Some((answer, cited)) = reply.answer.as_ref().zip(cited) {
                gateway.memory.note_answer(&question, answer, &cited.path)?;
            }
            let detail = json!({"path": cited.map(|cited| &cited.path), "confidence": reply.confidence});
            let verdict = if cited.is_some() { "answered" } else { "unknown" };
            audit::record(&gateway.store, gateway.clock.now(), &reply.question, verdict, &detail)
        };
        if let Ok(Err(error)) = self.chores.run(time.at_least(TIME_FOR_RECORDS), record) {
            tracing::warn!("the question was not recorded: {error:#}");
        }
    }
}
