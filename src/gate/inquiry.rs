//! One question before the gate: what every way of answering it shares.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::answer::{Answer, admit};
use super::asked::Asked;
use super::candidate::Candidate;
use super::judgement::{Effort, Inconclusive, Judgement, Lead};
use super::namesakes::are_namesakes;
use super::proposal::{Bar, Proposal, Weighed};
use super::ranked::{self, Ranking};
use crate::clock::Deadline;
use crate::evidence::{Document, Excerpt};
use crate::models::Classifier;

const MOST_LEADS: usize = 3;
/// The ranker's logit below which a passage is not even worth pointing to.
const LEAST_LEAD_RANK: f32 = -1.0;

pub struct Inquiry<'a> {
    asked: Asked<'a>,
    pub hazardous: bool,
    pub effort: Effort,
    deadline: Deadline,
    ranking: Option<Rc<Ranking>>,
    judgement: Judgement,
}

impl<'a> Deref for Inquiry<'a> {
    type Target = Asked<'a>;

    fn deref(&self) -> &Asked<'a> {
        &self.asked
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(asked: Asked<'a>, effort: Effort, deadline: Deadline) -> Self {
        let hazardous = asked.danger.is_present();
        Self { asked, hazardous, effort, deadline, ranking: None, judgement: Judgement::default() }
    }

    pub fn bar(&self, scale: &Classifier) -> Bar {
        self.gate.bar(scale)
    }

    pub fn out_of_time(&mut self) -> bool {
        self.judgement.cut_short |= self.deadline.passed();
        self.judgement.cut_short
    }

    /// The best windows by the cross-encoder, which also become the leads. The ways of answering share one ranking.
    pub fn rank(&mut self, documents: &[Arc<Document>]) -> Result<Rc<Ranking>> {
        if let Some(ranking) = &self.ranking {
            return Ok(Rc::clone(ranking));
        }
        if documents.is_empty() || self.out_of_time() {
            return Ok(Rc::default());
        }
        let ranking = Rc::new(ranked::rank(&self.asked, documents, self.effort)?);
        for entry in ranking.ranked.iter().take_while(|entry| entry.rank >= LEAST_LEAD_RANK) {
            let window = &entry.listed.window;
            self.lead(&window.document, window.excerpt(window.whole()));
        }
        Ok(Rc::clone(self.ranking.insert(ranking)))
    }

    pub fn lead(&mut self, document: &Arc<Document>, excerpt: Excerpt) {
        let leads = &mut self.judgement.leads;
        if leads.len() < MOST_LEADS && leads.iter().all(|lead| lead.document.source != document.source) {
            leads.push(Lead { document: Arc::clone(document), excerpt });
        }
    }

    pub fn admit(&self, proposal: &Proposal) -> Result<Answer, String> {
        admit(&self.asked, proposal)
    }

    /// Whether the candidate would be admitted, for a way of answering that decides by that what to weigh next.
    pub fn would_admit(&self, weighed: &Weighed) -> bool {
        weighed.outcome.as_ref().is_ok_and(|proposal| self.admit(proposal).is_ok())
    }

    /// Whether a person marked this answer from this document as wrong. Knowing that early spares the slow models.
    pub fn is_barred(&self, answer: &str, document: &Document) -> bool {
        (self.barred)(answer, &document.source.path)
    }

    /// Has these words said before the answer, or before "I don't know".
    pub fn warn(&mut self, precautions: &Proposal) {
        self.judgement.precautions = self.admit(precautions).ok();
    }

    pub fn reject(&mut self, mut candidate: Candidate, reason: impl Into<String>) {
        candidate.failure = Some(reason.into());
        self.judgement.candidates.push(candidate);
    }

    /// Gives the first proposal that is admitted, unless another that is admitted disagrees with it.
    pub fn settle(&mut self, weighed: Vec<Weighed>, agree: impl Fn(&Answer, &Answer) -> bool) {
        let judge = |Weighed { candidate, outcome }| (candidate, outcome.and_then(|proposal| self.admit(&proposal)));
        let judged: Vec<_> = weighed.into_iter().map(judge).collect();
        let passed: Vec<&Answer> = judged.iter().filter_map(|(_, outcome)| outcome.as_ref().ok()).collect();
        let rival = passed.iter().find(|answer| !agree(passed[0], answer));
        let disputed = rival.is_some();
        if let Some(rival) = rival {
            self.dispute(vec![passed[0].clone(), (*rival).clone()]);
        }
        for (candidate, outcome) in judged {
            match outcome {
                Err(reason) => self.reject(candidate, reason),
                Ok(_) if disputed => self.reject(candidate, "it passed, but the sources disagree"),
                Ok(_) if self.judgement.answer.is_some() => self.reject(candidate, "a better source says the same"),
                Ok(answer) => {
                    self.judgement.answer = Some(answer);
                    self.judgement.candidates.push(candidate);
                }
            }
        }
    }

    /// Names answers that each have their support, and picks none.
    pub fn dispute(&mut self, answers: Vec<Answer>) {
        let pages: Vec<_> = answers.iter().filter_map(|answer| answer.citation().document()).collect();
        let are_namesakes = matches!(pages[..], [one, other, ..] if are_namesakes(one, other));
        let kind = if are_namesakes { Inconclusive::Namesakes } else { Inconclusive::Disagreement };
        self.judgement.inconclusive = Some(kind(answers));
    }

    /// Keeps what settles nothing and is worth hearing all the same, if it is admitted.
    pub fn mention(&mut self, Weighed { candidate, outcome }: Weighed, kind: fn(Answer) -> Inconclusive) {
        match outcome.and_then(|proposal| self.admit(&proposal)) {
            Ok(answer) if self.judgement.inconclusive.as_ref().is_none_or(|known| known.gives_way_to(&answer)) => {
                self.judgement.inconclusive = Some(kind(answer));
                self.reject(candidate, "it passed, but settles nothing");
            }
            Ok(_) => self.reject(candidate, "a better source says the same"),
            Err(reason) => self.reject(candidate, reason),
        }
    }

    /// Whether there is an answer, or a disagreement that no further source could end.
    pub fn is_settled(&self) -> bool {
        self.judgement.answer.is_some() || self.judgement.inconclusive.as_ref().is_some_and(Inconclusive::is_final)
    }

    pub fn conclude(mut self) -> Judgement {
        if self.judgement.answer.is_some() {
            self.judgement.leads.clear();
            self.judgement.inconclusive = None;
        }
        self.judgement
    }
}
