//! Documents in, citations out. The gate is the same for every rung.

mod advice;
mod calculation;
mod checks;
mod citation;
mod claim;
mod confidence;
mod danger;
mod definition;
mod fact;
mod inquiry;
mod judgement;
mod personal;
mod ranked;
mod rows;
mod shortlist;
mod terms;
mod window;
mod yes_no;

use std::sync::Arc;

use anyhow::Result;

pub use self::citation::{Answer, Check, Citation};
use self::confidence::Calibration;
use self::inquiry::Inquiry;
pub use self::judgement::{Candidate, Judgement, Lead, Verdict, Verification};
use crate::clock::Deadline;
use crate::config::{Caution, GateSettings};
use crate::evidence::{Document, Source, Standing};
use crate::models::{Entailment, Judge, Models};
use crate::understand::{Danger, Form, Question};

pub struct Gate {
    models: Arc<Models>,
    calibration: Calibration,
    caution: Caution,
}

/// Says whether a person has marked this answer, from this source, as wrong for the question at hand.
pub type Barred<'a> = &'a dyn Fn(&str, &Source) -> bool;

impl Gate {
    pub fn new(models: Arc<Models>, settings: &GateSettings) -> Self {
        Self { calibration: Calibration::of(models.profile()), models, caution: settings.caution }
    }

    /// Tries each way of answering, the surest first, until one settles the question.
    pub fn judge(
        &self,
        question: &Question,
        danger: Danger,
        documents: &[Arc<Document>],
        barred: Barred<'_>,
        deadline: Deadline,
    ) -> Result<Judgement> {
        let timeless = question.without_present().filter(|(present, _)| {
            documents.iter().map(|document| &document.source).all(|source| {
                matches!(source.standing, Standing::Archive { .. }) && !source.title.to_lowercase().contains(present)
            })
        });
        let question = timeless.as_ref().map_or(question, |(_, timeless)| timeless);

        type Way = fn(&mut Inquiry<'_>, &[Arc<Document>]) -> Result<()>;
        let ways: &[Way] = match question.form() {
            Form::HowTo => &[advice::in_other_words, inquiry::leads_only],
            Form::YesNo => &[yes_no::answer, advice::in_other_words],
            Form::Definition => &[definition::answer, fact::answer, advice::in_other_words],
            Form::Fact | Form::Why => &[fact::answer, advice::in_other_words],
        };
        let (remembered, published): (Vec<_>, Vec<_>) =
            documents.iter().cloned().partition(|document| personal::is_personal(document));

        let mut inquiry = Inquiry::new(self, question, danger, barred, deadline);
        personal::answer(&mut inquiry, &remembered)?;
        advice::in_same_words(&mut inquiry, &published);
        for way in ways {
            if !inquiry.is_settled() {
                way(&mut inquiry, &published)?;
            }
        }
        Ok(inquiry.conclude())
    }

    /// Checks one sentence against the documents.
    pub fn verify(
        &self,
        claim: &str,
        danger: Danger,
        documents: &[Arc<Document>],
        deadline: Deadline,
    ) -> Result<Verification> {
        claim::verify(self, claim, danger, documents, deadline)
    }

    /// Works out a sum or a conversion of units; nothing if the question is neither.
    pub fn calculate(&self, question: &Question) -> Option<Answer> {
        calculation::calculate(question)
    }

    /// How a statement stands to a premise. It makes no citation.
    pub fn compare(&self, premise: &str, statement: &str) -> Result<Entailment> {
        Ok(self.models.entail(Judge::Careful, &[(premise, statement)])?.remove(0))
    }
}
