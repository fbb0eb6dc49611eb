//! Documents in, citations out. Each way of answering proposes, and `answer::admit` alone admits.

mod advice;
mod answer;
mod asked;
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
mod dictionary;
mod fact;
mod inquiry;
mod judgement;
mod lists;
mod manual;
mod namesakes;
mod neighbours;
mod own_files;
mod passage;
mod patient;
mod personal;
mod proposal;
mod ranked;
mod sentence_kind;
mod shortlist;
mod terms;
#[cfg(test)]
mod tests;
mod vectors;
mod window;
mod yes_no;

use std::sync::Arc;

use anyhow::Result;
use jiff::ZonedDateTime;
use jiff::civil::Date;

pub use self::answer::Answer;
use self::asked::Asked;
pub use self::asked::Barred;
pub use self::candidate::Candidate;
#[cfg(feature = "internals")]
pub use self::change::fitting as change_fitting;
pub use self::change::{Change, Stated};
pub use self::citation::{Check, Citation};
use self::confidence::Calibration;
pub use self::derivation::{Comparison, Derivation, Measure, Premise, THEREFORE, Wish};
use self::inquiry::Inquiry;
pub use self::judgement::{Effort, Inconclusive, Judgement, Lead, Verdict, Verification};
pub use self::patient::Patients;
use self::proposal::Bar;
use self::sentence_kind::{SentenceClassifier, SentenceKind};
use crate::clock::{Clock, Deadline};
use crate::config::{Caution, GateSettings};
use crate::evidence::{Document, Origin};
use crate::models::{Classifier, Entailment, Jobs, Judge};
use crate::understand::{Danger, Form, Question, Wanted};

pub struct Gate {
    models: Arc<dyn Jobs>,
    calibration: Calibration,
    advice: advice::Calibration,
    change_calibration: change::Calibration,
    sentences: SentenceClassifier,
    recall: personal::Calibration,
    manual: manual::Calibration,
    caution: Caution,
    clock: Clock,
}

impl Gate {
    pub fn new(models: Arc<dyn Jobs>, settings: &GateSettings, clock: Clock) -> Result<Self> {
        Ok(Self {
            calibration: Calibration::of(models.profile())?,
            advice: advice::Calibration::load()?,
            change_calibration: change::Calibration::of(models.profile())?,
            recall: personal::Calibration::of(models.profile())?,
            manual: manual::Calibration::load()?,
            sentences: SentenceClassifier::load()?,
            models,
            caution: settings.caution,
            clock,
        })
    }

    /// Tries each way of answering, the surest first, until one settles the question.
    pub fn judge(
        &self,
        question: &Question,
        danger: Danger,
        documents: &[Arc<Document>],
        barred: Barred<'_>,
        effort: Effort,
        deadline: Deadline,
    ) -> Result<Judgement> {
        let timeless = question.without_present().filter(|(present, _)| {
            documents.iter().map(|document| &document.source).all(|source| {
                matches!(source.origin, Origin::Archive { .. }) && !source.title.to_lowercase().contains(present)
            })
        });
        let question = timeless.as_ref().map_or(question, |(_, timeless)| timeless);

        let (remembered, published): (Vec<_>, Vec<_>) =
            documents.iter().cloned().partition(|document| document.source.origin.is_remembered());

        let mut inquiry = Inquiry::new(Asked::new(self, question, danger, barred), effort, deadline);
        if published.iter().any(|document| document.source.file_section().is_some()) {
            manual::answer(&mut inquiry, &published)?;
            return Ok(inquiry.conclude());
        }
        let published = namesakes::meant(&inquiry.terms, &published);
        if effort == Effort::Quick {
            personal::answer(&mut inquiry, &remembered)?;
            advice::in_same_words(&mut inquiry, &published);
        }
        for way in ways(question, danger, effort) {
            if !inquiry.is_settled() {
                way(&mut inquiry, &published)?;
            }
        }
        Ok(inquiry.conclude())
    }

    /// The sentence of a guide that answers a question asked at one of its steps, and the number of its own step.
    pub fn consult(
        &self,
        question: &Question,
        danger: Danger,
        (guide, step): (&Arc<Document>, usize),
        barred: Barred<'_>,
    ) -> Result<Option<(usize, Answer)>> {
        let asked = Asked::new(self, question, danger, barred);
        let proposed = advice::side_question::propose(&asked, guide, step)?;
        Ok(proposed.and_then(|(step, proposal)| Some((step, answer::admit(&asked, &proposal).ok()?))))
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
        answer::admit(&Asked::new(self, question, Danger::None, barred), &proposal).ok()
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
            .and_then(|proposal| answer::admit(&Asked::new(self, question, Danger::None, barred), &proposal).ok()))
    }

    /// How a statement stands to a premise. It makes no citation.
    pub fn compare(&self, premise: &str, statement: &str) -> Result<Entailment> {
        Ok(self.models.entail(Judge::Careful, &[(premise, statement)])?.remove(0))
    }

    /// In doubt it does, since a drug's name is never guessed.
    pub fn may_name_a_drug(&self, name: &str, description: &str) -> bool {
        const DOUBT: f32 = 0.1;
        self.compare(description, &format!("{name} is a drug or a medicine."))
            .map_or(true, |said| said.entailed > DOUBT)
    }

    fn bar(&self, classifier: &Classifier) -> Bar {
        Bar { usual: classifier.bar(self.caution), in_danger: classifier.bar(Caution::Strict) }
    }

    fn kinds_of<'a>(&self, sentences: impl Iterator<Item = &'a str>) -> Result<Vec<SentenceKind>> {
        self.sentences.kinds(&*self.models, &sentences.collect::<Vec<_>>())
    }

    fn is_addressed_by<'a>(&self, sentences: impl Iterator<Item = &'a str>) -> Result<bool> {
        self.sentences.address_an_assistant(&*self.models, &sentences.collect::<Vec<_>>())
    }
}

/// A way of answering from published documents. It proposes, and the inquiry admits.
type Way = fn(&mut Inquiry<'_>, &[Arc<Document>]) -> Result<()>;

/// The ways that fit a question, the surest first.
fn ways(question: &Question, danger: Danger, effort: Effort) -> Vec<Way> {
    let (form, is_quick) = (question.form(), effort == Effort::Quick);
    let is_leave = danger == Danger::Permission && question.wanted() == Wanted::Anything;
    let wants_sentences = is_leave || matches!(form, Form::Why | Form::HowTo) || question.asks_to_be_told();
    let wants_a_phrase = !wants_sentences && form != Form::YesNo;
    let wants_a_verdict = form == Form::YesNo || question.wanted() == Wanted::Quantity;
    let ways: [(bool, Way); 9] = [
        (is_quick && form == Form::Definition, definition::answer),
        (is_quick && form == Form::YesNo, yes_no::answer),
        (is_quick && form == Form::HowTo, advice::in_other_words),
        (wants_a_phrase, fact::answer),
        (wants_sentences || question.admits_a_passage(), passage::answer),
        (is_quick && form != Form::HowTo, advice::in_other_words),
        (is_quick, dictionary::answer),
        (!is_quick && form == Form::YesNo && !danger.is_present(), definition::of_the_subject),
        (!is_quick && !is_leave && danger.is_present() && wants_a_verdict, passage::related),
    ];
    ways.into_iter().filter_map(|(fits, way)| fits.then_some(way)).collect()
}
