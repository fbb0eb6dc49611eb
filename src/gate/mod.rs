//! Documents in, citations out. Each way of answering proposes, and `answer::admit` alone admits.

mod advice;
mod answer;
mod calculation;
mod candidate;
mod change;
mod checks;
mod citation;
mod claim;
mod confidence;
mod danger;
mod definition;
mod derivation;
mod fact;
mod inquiry;
mod judgement;
mod lists;
mod personal;
mod proposal;
mod ranked;
mod shortlist;
mod terms;
#[cfg(test)]
mod tests;
mod window;
mod yes_no;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jiff::ZonedDateTime;
use jiff::civil::Date;

pub use self::answer::{Answer, Barred};
pub use self::candidate::Candidate;
#[cfg(feature = "internals")]
pub use self::change::fitting as change_fitting;
pub use self::change::{Change, Stated};
pub use self::citation::{Check, Citation};
use self::confidence::Calibration;
pub use self::derivation::{Comparison, Derivation, Measure, Premise, THEREFORE, Wish};
use self::inquiry::Inquiry;
pub use self::judgement::{Judgement, Lead, Verdict, Verification};
use crate::clock::Deadline;
use crate::config::{Caution, GateSettings};
use crate::evidence::{Document, Origin};
use crate::models::{Entailment, Jobs, Judge};
use crate::understand::{Danger, Form, Question};

pub struct Gate {
    models: Arc<dyn Jobs>,
    calibration: Calibration,
    change_calibration: change::Calibration,
    caution: Caution,
}

impl Gate {
    pub fn new(models: Arc<dyn Jobs>, settings: &GateSettings) -> Result<Self> {
        Ok(Self {
            calibration: Calibration::of(models.profile())?,
            change_calibration: change::Calibration::of(models.profile())?,
            models,
            caution: settings.caution,
        })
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
                matches!(source.origin, Origin::Archive { .. }) && !source.title.to_lowercase().contains(present)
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
            documents.iter().cloned().partition(|document| document.source.origin.is_remembered());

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

    /// Works out a sum, a conversion or a date; nothing if the question needs a source.
    pub fn calculate(&self, question: &Question, now: &ZonedDateTime, barred: Barred<'_>) -> Option<Answer> {
        let proposal = calculation::calculate(question, now)?;
        Inquiry::new(self, question, Danger::None, barred, Deadline::after(Duration::ZERO)).admit(&proposal).ok()
    }

    /// Works out an answer from others; nothing if it does not follow from them for certain.
    pub fn derive(
        &self,
        question: &Question,
        derivation: &Derivation,
        premises: &[Premise],
        today: Date,
        barred: Barred<'_>,
        deadline: Deadline,
    ) -> Result<Option<Answer>> {
        let proposal = derivation::propose(self, derivation, premises, today, deadline)?;
        Ok(proposal
            .and_then(|proposal| Inquiry::new(self, question, Danger::None, barred, deadline).admit(&proposal).ok()))
    }

    /// How a statement stands to a premise. It makes no citation.
    pub fn compare(&self, premise: &str, statement: &str) -> Result<Entailment> {
        Ok(self.models.entail(Judge::Careful, &[(premise, statement)])?.remove(0))
    }
}
