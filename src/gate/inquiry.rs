//! One question before the gate: what every way of answering it shares.

use std::sync::Arc;

use anyhow::Result;

use super::ranked::{self, Ranked};
use super::shortlist::{Shortlisted, shortlist};
use super::terms::Terms;
use super::{Answer, Barred, Candidate, Gate, Judgement, Lead, danger};
use crate::clock::Deadline;
use crate::config::Caution;
use crate::evidence::{Document, Standing};
use crate::understand::{Danger, Question};

/// The least entailment at which a quote may be cited, whatever else speaks for it.
pub const LEAST_SUPPORT: f32 = 0.5;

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

/// A candidate that has been through its checks: an answer, or the reason why not.
pub struct Weighed {
    pub candidate: Candidate,
    pub outcome: Result<Answer, String>,
}

impl Weighed {
    pub fn failed(candidate: Candidate, reason: impl Into<String>) -> Self {
        Self { candidate, outcome: Err(reason.into()) }
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(gate: &'a Gate, question: &'a Question, danger: Danger, barred: Barred<'a>, deadline: Deadline) -> Self {
        let (terms, hazardous) = (Terms::of(question.text()), danger.is_present());
        Self { gate, question, terms, hazardous, barred, deadline, judgement: Judgement::default() }
    }

    pub fn caution(&self) -> Caution {
        if self.hazardous { Caution::Strict } else { self.gate.caution }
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
        let ranked = ranked::rank(&self.gate.models, self.question.text(), listed)?;
        for Ranked { listed, .. } in ranked.iter().take_while(|entry| entry.rank >= LEAST_LEAD_RANK) {
            let window = &listed.window;
            self.lead(&window.document, window.quote(window.whole()));
        }
        Ok(ranked)
    }

    pub fn lead(&mut self, document: &Arc<Document>, excerpt: &str) {
        let leads = &mut self.judgement.leads;
        if leads.len() < MOST_LEADS && leads.iter().all(|lead| lead.document.source != document.source) {
            leads.push(Lead { document: Arc::clone(document), excerpt: excerpt.to_owned() });
        }
    }

    /// Whether this answer from this document may be given at all.
    pub fn admits(&self, answer: &str, document: &Document) -> Result<(), String> {
        match &document.source.standing {
            Standing::Archive { leads_only: true, .. } => Err("this archive is set to give leads only".into()),
            _ if (self.barred)(answer, &document.source) => Err("a person marked this answer as wrong".into()),
            _ => Ok(()),
        }
    }

    pub fn check_hazard(&self, listed: &Shortlisted, premise: &str) -> Result<(), String> {
        if !self.hazardous {
            return Ok(());
        }
        danger::same_substance(&self.terms, &listed.window, listed.in_document)?;
        danger::same_patient(self.question.text(), &listed.window, premise)
    }

    pub fn reject(&mut self, mut candidate: Candidate, reason: impl Into<String>) {
        candidate.failure = Some(reason.into());
        self.judgement.candidates.push(candidate);
    }

    /// Gives the first answer that passed, unless another that passed disagrees with it.
    pub fn settle(&mut self, weighed: Vec<Weighed>, agree: impl Fn(&Answer, &Answer) -> bool) {
        let passed: Vec<&Answer> = weighed.iter().filter_map(|entry| entry.outcome.as_ref().ok()).collect();
        let disputed = passed.iter().any(|answer| !agree(passed[0], answer));
        for Weighed { candidate, outcome } in weighed {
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

pub fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

pub fn reaches(what: &str, score: f32, bar: f32) -> Result<(), String> {
    if score >= bar { Ok(()) } else { Err(format!("{what} is {score:.2}, and {bar:.2} is needed")) }
}
