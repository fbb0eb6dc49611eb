//! One question before the gate: what every way of answering it shares.

use std::sync::Arc;

use anyhow::Result;

use super::Gate;
use super::answer::{Answer, Asked, Barred, admit};
use super::candidate::Candidate;
use super::judgement::{Judgement, Lead};
use super::proposal::{Bar, Proposal, Weighed};
use super::ranked::{self, Ranked};
use super::shortlist::shortlist;
use super::terms::Terms;
use crate::clock::Deadline;
use crate::config::Caution;
use crate::evidence::{Document, Excerpt};
use crate::models::Classifier;
use crate::understand::{Danger, Question};

const WINDOWS_SKIMMED: usize = 24;
const MOST_LEADS: usize = 3;
/// The ranker's logit below which a passage is not even worth pointing to.
const LEAST_LEAD_RANK: f32 = -1.0;

pub struct Inquiry<'a> {
    pub gate: &'a Gate,
    pub question: &'a Question,
    pub terms: Terms,
    pub hazardous: bool,
    barred: Barred<'a>,
    deadline: Deadline,
    judgement: Judgement,
}

impl<'a> Inquiry<'a> {
    pub fn new(gate: &'a Gate, question: &'a Question, danger: Danger, barred: Barred<'a>, deadline: Deadline) -> Self {
        let (terms, hazardous) = (Terms::of(question.text()), danger.is_present());
        Self { gate, question, terms, hazardous, barred, deadline, judgement: Judgement::default() }
    }

    pub fn bar(&self, scale: &Classifier) -> Bar {
        Bar { usual: scale.bar(self.gate.caution), in_danger: scale.bar(Caution::Strict) }
    }

    pub fn out_of_time(&mut self) -> bool {
        self.judgement.cut_short |= self.deadline.passed();
        self.judgement.cut_short
    }

    /// The best windows by the cross-encoder, best first. They also become the leads.
    pub fn rank(&mut self, documents: &[Arc<Document>]) -> Result<Vec<Ranked>> {
        let listed = shortlist(&self.terms, self.question.wanted(), documents, WINDOWS_SKIMMED);
        if listed.is_empty() || self.out_of_time() {
            return Ok(Vec::new());
        }
        let ranked = ranked::rank(&*self.gate.models, self.question.text(), listed)?;
        for Ranked { listed, .. } in ranked.iter().take_while(|entry| entry.rank >= LEAST_LEAD_RANK) {
            let window = &listed.window;
            self.lead(&window.document, window.excerpt(window.whole()));
        }
        Ok(ranked)
    }

    pub fn lead(&mut self, document: &Arc<Document>, excerpt: Excerpt) {
        let leads = &mut self.judgement.leads;
        if leads.len() < MOST_LEADS && leads.iter().all(|lead| lead.document.source != document.source) {
            leads.push(Lead { document: Arc::clone(document), excerpt });
        }
    }

    pub fn admit(&self, proposal: &Proposal) -> Result<Answer, String> {
        let Self { question, terms, hazardous, barred, .. } = self;
        admit(&Asked { question, terms, hazardous: *hazardous, barred: *barred }, proposal)
    }

    /// Whether the candidate would be admitted, for a way of answering that decides by that what to weigh next.
    pub fn would_admit(&self, weighed: &Weighed) -> bool {
        weighed.outcome.as_ref().is_ok_and(|proposal| self.admit(proposal).is_ok())
    }

    /// Whether a person marked this answer from this document as wrong. Knowing that early spares the slow models.
    pub fn is_barred(&self, answer: &str, document: &Document) -> bool {
        (self.barred)(answer, &document.source.path)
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
        let disputed = passed.iter().any(|answer| !agree(passed[0], answer));
        for (candidate, outcome) in judged {
            match outcome {
                Err(reason) => self.reject(candidate, reason),
                Ok(_) if disputed => {
                    self.judgement.disputed = true;
                    self.reject(candidate, "it passed, but the sources disagree");
                }
                Ok(_) if self.judgement.answer.is_some() => self.reject(candidate, "a better source says the same"),
                Ok(answer) => {
                    self.judgement.answer = Some(answer);
                    self.judgement.candidates.push(candidate);
                }
            }
        }
    }

    /// Whether there is an answer, or a disagreement that no further source could end.
    pub fn is_settled(&self) -> bool {
        self.judgement.answer.is_some() || self.judgement.disputed
    }

    pub fn conclude(mut self) -> Judgement {
        if self.judgement.answer.is_some() {
            self.judgement.leads.clear();
        }
        self.judgement
    }
}

/// Answers nothing, and points to the passages that come closest.
pub fn leads_only(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    if inquiry.judgement.leads.is_empty() {
        for entry in inquiry.rank(documents)? {
            inquiry.reject(entry.candidate(), "it is not a guide for this task");
        }
    }
    Ok(())
}
