//! Taking a question up the ladder.

use std::sync::Arc;

use super::time::{Allowance, Stopwatch};
use super::visit::{GateCall, GateResult, Visit};
use super::{Explanation, LANGUAGE_MODEL, Ladder, Lead, Only, Outcome, Progress, RequestContext, Step};
use crate::evidence::{Document, Source};
use crate::gate::{Answer, Candidate, Effort, Inconclusive, Judgement, Patients};
use crate::understand::{Freshness, Purpose};

const MOST_LEADS: usize = 3;
const SHARE_FOR_SEARCH_WORDS: f32 = 0.3;

/// Says whether a person has marked an answer from a source as wrong.
pub type WrongAnswerFilter = Arc<dyn Fn(&str, &str) -> bool + Send + Sync>;

#[derive(Default)]
pub struct Climb {
    /// The answer, and the rung that gave it.
    pub answer: Option<(u8, Answer)>,
    /// With no answer, what can be said all the same, and its rung.
    pub inconclusive: Option<(u8, Inconclusive)>,
    /// The name that words of the question were taken for.
    pub name_meant: Option<String>,
    /// Time ran out before the thorough pass was done.
    pub was_hurried: bool,
    pub precautions: Option<Answer>,
    pub leads: Vec<Lead>,
    pub trail: Vec<Step>,
    pub explanations: Vec<Explanation>,
    /// The gate itself failed, so "I don't know" would hide what needs mending.
    pub fault: Option<anyhow::Error>,
    /// Published documents that proved nothing at first sight, each lot with its place in the trail.
    pub(super) rejected: Vec<(usize, Vec<Arc<Document>>)>,
}

impl GateResult for Judgement {
    fn settles(&self) -> bool {
        self.answer.is_some()
    }

    fn was_cut_short(&self) -> bool {
        self.cut_short
    }
}

impl Ladder {
    /// Asks each rung in turn, and stops at the first answer that passes the gate and is fresh enough.
    pub fn climb(&self, context: &Arc<RequestContext>, barred: WrongAnswerFilter, time: Allowance) -> Climb {
        let call_gate = self.gate_call(context, Arc::clone(&barred), Effort::Quick);
        let mut climb = Climb::default();
        for runner in self.rungs_for(context) {
            let rung = Only::of(&*runner.rung);
            let time = time.share(context.share_for(rung));
            let is_for_a_patient = rung == Only::Archive && context.understanding.danger.is_present();
            let words = if is_for_a_patient { Patients::of(context.question.text()).usual_words() } else { Vec::new() };
            let outcome = climb.add(runner.visit(context, words, &call_gate, time));

            if rung == Only::Archive
                && matches!(outcome, Outcome::Nothing | Outcome::Rejected)
                && let Some(words) = self.other_search_words(context, &mut climb, time)
            {
                climb.add(runner.visit(context, words, &call_gate, time));
            }
            let may_be_stale = context.understanding.freshness == Freshness::TimeBound && rung != Only::Memory;
            if climb.is_settled() && !may_be_stale {
                break;
            }
        }
        // Somebody in an emergency is waiting for the reply, and a remark is hardly worth a first look.
        if context.understanding.purpose == Purpose::Question {
            self.look_again(&mut climb, &self.gate_call(context, barred, Effort::Thorough), time);
        }
        // Every search of an archive finds something, so the later rungs' leads are not left to the end.
        climb.leads.sort_by_key(|lead| (lead.document.source.is_published(), std::cmp::Reverse(lead.rung)));
        climb.leads.truncate(if climb.answer.is_some() { 0 } else { MOST_LEADS });
        climb
    }

    fn gate_call(&self, context: &RequestContext, barred: WrongAnswerFilter, effort: Effort) -> GateCall<Judgement> {
        let (gate, danger) = (Arc::clone(&self.gate), context.understanding.danger);
        let question = context.question.clone().asked_by(context.caller.speaker.clone());
        Arc::new(move |documents, deadline| gate.judge(&question, danger, documents, &*barred, effort, deadline))
    }

    /// Spends what is left of the time on a thorough pass, since a slow answer is better than troubling a person.
    fn look_again(&self, climb: &mut Climb, call_gate: &GateCall<Judgement>, time: Allowance) {
        for (place, documents) in std::mem::take(&mut climb.rejected) {
            let (mut step, watch) = (climb.trail[place].clone(), Stopwatch::start());
            let mut runners = self.rungs.iter().filter(|runner| !runner.rung.is_documents());
            let runner = runners.find(|runner| runner.rung.number() == step.rung && !climb.is_settled());
            let Some(judged) = runner.map(|runner| runner.look_again(documents, call_gate, time)) else { continue };
            climb.was_hurried |= judged.as_ref().is_none_or(|judgement| judgement.cut_short);
            let Some(judgement) = judged else { continue };
            step.ms += watch.ms();
            if judgement.answer.is_some() {
                (step.outcome, step.detail) = (Outcome::Answered, None);
            }
            let candidates = climb.take(judgement, &mut step);
            climb.trail[place] = step;
            let searches = climb.trail[..place].iter().filter(|step| step.was_a_search()).count();
            climb.explanations[searches].candidates.extend(candidates);
        }
    }

    /// Lets the rung that answered know, so that it can save the page.
    pub fn credit(&self, rung: u8, source: &Source) {
        self.rungs.iter().filter(|runner| runner.rung.number() == rung).for_each(|runner| runner.rung.cited(source));
    }

    /// Rung 1's whole part. Its words reach a search and nothing else: the gate never sees them.
    fn other_search_words(&self, context: &RequestContext, climb: &mut Climb, time: Allowance) -> Option<Vec<String>> {
        let (model, query) = (self.language_model.as_ref()?, context.understanding.public_query()?);
        if context.only.is_some() {
            return None;
        }
        let watch = Stopwatch::start();
        context.tell(Progress::Reached { rung: LANGUAGE_MODEL });
        let words = model.search_words(query, time.share(SHARE_FOR_SEARCH_WORDS).deadline());
        let (outcome, detail) = match &words {
            Ok(words) => (Outcome::Nothing, format!("it is never evidence; it suggested {} search terms", words.len())),
            Err(error) => (Outcome::Unavailable, format!("{error:#}")),
        };
        let step = Step { ms: watch.ms(), ..Step::new(LANGUAGE_MODEL, outcome, detail) };
        context.tell(Progress::Left(step.clone()));
        climb.trail.push(step);
        words.ok().filter(|words| !words.is_empty())
    }
}

impl Climb {
    fn is_settled(&self) -> bool {
        self.answer.is_some() || self.inconclusive.as_ref().is_some_and(|(_, found)| found.is_final())
    }

    fn add(&mut self, visit: Visit<Judgement>) -> Outcome {
        let Visit { mut step, offers, judged, mut documents, fault } = visit;
        let candidates = self.take(judged.unwrap_or_default(), &mut step);
        let outcome = step.outcome;
        documents.retain(|document| document.source.is_published());
        if outcome == Outcome::Rejected && !documents.is_empty() {
            self.rejected.push((self.trail.len(), documents));
        }
        self.explanations.push(Explanation { rung: Some(step.rung), sentence: None, offers, candidates });
        self.trail.push(step);
        self.fault = self.fault.take().or(fault);
        outcome
    }

    /// Keeps what a judgement found, and gives back what it weighed.
    fn take(&mut self, judgement: Judgement, step: &mut Step) -> Vec<Candidate> {
        let Judgement { answer, inconclusive, leads, candidates, precautions, .. } = judgement;
        self.precautions = self.precautions.take().or(precautions);
        if let Some(found) = inconclusive.filter(|found| self.inconclusive.is_none() || found.is_final()) {
            match found {
                Inconclusive::Namesakes(_) => step.detail = Some("it has several things of that name".into()),
                Inconclusive::Disagreement(_) => step.detail = Some("its sources disagree".into()),
                Inconclusive::Related(_) | Inconclusive::Offer(_) | Inconclusive::IfMeant { .. } => {}
            }
            self.inconclusive = Some((step.rung, found));
        }
        if let Some(answer) = answer {
            self.keep_the_newer(answer, step);
        }
        for lead in leads {
            if !lead.document.source.is_private()
                && self.leads.iter().all(|known| known.document.source != lead.document.source)
            {
                self.leads.push(Lead::new(step.rung, lead));
            }
        }
        candidates
    }

    /// Two rungs answer only a time-bound question. A saved page may be older than an archive, so dates decide.
    fn keep_the_newer(&mut self, answer: Answer, step: &mut Step) {
        let date = |answer: &Answer| answer.citation().source().and_then(|source| source.date);
        let overrule = |step: &mut Step| {
            step.outcome = Outcome::Rejected;
            step.detail = Some("another rung's answer is newer".into());
        };
        if self.answer.as_ref().is_some_and(|(_, waiting)| date(waiting) > date(&answer)) {
            return overrule(step);
        }
        self.trail.iter_mut().filter(|earlier| earlier.outcome == Outcome::Answered).for_each(overrule);
        self.answer = Some((step.rung, answer));
    }
}
