//! Checking a text, sentence by sentence.

use std::sync::Arc;

use anyhow::Result;
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use super::reply::rounded;
use super::visit::{GateCall, GateResult};
use super::{Allowance, Cited, Explanation, Ladder, RequestContext, Step};
use crate::gate::{Verdict, Verification};
use crate::understand::Freshness;

/// The verdict on a whole text: contradicted if any sentence is, and supported only if all are.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Report {
    /// `supported`, `contradicted` or `unknown`.
    #[schema(value_type = String)]
    pub verdict: Verdict,
    /// The support of the weakest sentence, from 0 to 1.
    pub support: f32,
    pub citations: Vec<Cited>,
    pub sentences: Vec<SentenceReport>,
    /// Milliseconds spent, loading models aside.
    pub ms: u64,
    /// On request, what each rung offered for each sentence and how each candidate scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Object>>)]
    pub explain: Option<Vec<Explanation>>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SentenceReport {
    pub text: String,
    /// What was looked up, where an earlier sentence's subject was put in place of a pronoun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<String>,
    /// `supported`, `contradicted` or `unknown`.
    #[schema(value_type = String)]
    pub verdict: Verdict,
    pub support: f32,
    /// The quote that supports or contradicts the sentence.
    pub citations: Vec<Cited>,
    /// Empty when the caller gave the evidence.
    pub trail: Vec<Step>,
    /// Why it was not looked up, if it was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    #[serde(skip)]
    pub explanations: Vec<Explanation>,
}

impl Report {
    pub fn new(sentences: Vec<SentenceReport>, ms: u64, explain: bool) -> Self {
        let count = |verdict| sentences.iter().filter(|sentence| sentence.verdict == verdict).count();
        let verdict = match (count(Verdict::Contradicted), count(Verdict::Unknown)) {
            (0, 0) if !sentences.is_empty() => Verdict::Supported,
            (0, _) => Verdict::Unknown,
            _ => Verdict::Contradicted,
        };
        let support = sentences.iter().map(|sentence| sentence.support).reduce(f32::min).unwrap_or_default();
        let deciding = sentences.iter().filter(|sentence| sentence.verdict == verdict);
        let citations = deciding.flat_map(|sentence| sentence.citations.clone()).collect();
        let explain = explain.then(|| sentences.iter().flat_map(|sentence| sentence.explanations.clone()).collect());
        Self { verdict, support, citations, sentences, ms, explain }
    }
}

impl SentenceReport {
    pub fn unknown(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            read_as: None,
            verdict: Verdict::Unknown,
            support: 0.0,
            citations: Vec::new(),
            trail: Vec::new(),
            detail: None,
            explanations: Vec::new(),
        }
    }

    pub fn judged(text: &str, verification: &Verification, today: Date) -> Self {
        let (sentence, candidates) = (Some(text.to_owned()), verification.candidates.clone());
        Self {
            verdict: verification.verdict,
            support: rounded(verification.support),
            citations: verification.citation.iter().map(|citation| Cited::new(citation, today)).collect(),
            explanations: vec![Explanation { rung: None, sentence, offers: Vec::new(), candidates }],
            ..Self::unknown(text)
        }
    }

    /// This report on a guessed reading, as the report on what was `written`. The guess may be wrong, and then a
    /// contradiction would be unjust.
    pub fn into_report_on(mut self, written: &str) -> Self {
        self.read_as = Some(std::mem::replace(&mut self.text, written.to_owned()));
        if self.verdict == Verdict::Contradicted {
            (self.verdict, self.citations) = (Verdict::Unknown, Vec::new());
        }
        self
    }
}

struct Checked {
    verification: Verification,
    late: bool,
}

impl GateResult for Checked {
    fn settles(&self) -> bool {
        self.verification.verdict != Verdict::Unknown
    }

    fn was_cut_short(&self) -> bool {
        self.late
    }
}

impl Ladder {
    /// Takes one sentence up the ladder, to the first rung that supports or contradicts it. For a sentence about the
    /// present, a later rung with newer evidence overrules an archive.
    pub fn check(&self, context: &Arc<RequestContext>, time: Allowance, today: Date) -> Result<SentenceReport> {
        let sentence = context.question.asked();
        let (gate, claim, danger) = (Arc::clone(&self.gate), sentence.to_owned(), context.understanding.danger);
        let call_gate: GateCall<Checked> = Arc::new(move |documents, deadline| {
            Ok(Checked { verification: gate.verify(&claim, danger, documents, deadline)?, late: deadline.passed() })
        });
        let date = |found: &Verification| found.citation.as_ref().and_then(|citation| citation.source()?.date);

        let (mut trail, mut explanations, mut found) = (Vec::new(), Vec::new(), None::<Verification>);
        for runner in self.rungs_for(context) {
            let rung = runner.rung.number();
            let time = time.share(context.share_for(super::Only::of(&*runner.rung)));
            let visit = runner.visit(context, Vec::new(), &call_gate, time);
            if let Some(fault) = visit.fault {
                return Err(fault);
            }
            trail.push(visit.step);
            let candidates = visit.judged.iter().flat_map(|it| it.verification.candidates.clone()).collect();
            let sentence = Some(sentence.to_owned());
            explanations.push(Explanation { rung: Some(rung), sentence, offers: visit.offers, candidates });
            let Some(Checked { verification, .. }) = visit.judged.filter(Checked::settles) else { continue };
            if found.as_ref().is_none_or(|waiting| date(waiting) <= date(&verification)) {
                found = Some(verification);
            }
            if context.understanding.freshness != Freshness::TimeBound || rung == super::MEMORY {
                break;
            }
        }
        let report = match &found {
            Some(verification) => SentenceReport::judged(sentence, verification, today),
            None => SentenceReport::unknown(sentence),
        };
        Ok(SentenceReport { trail, explanations, ..report })
    }
}
