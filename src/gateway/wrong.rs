//! Marking an answer wrong, giving the right one, and taking a mark back.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{AskOptions, Gateway};
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::sources::memory::{GivenAnswer, Memory, NewFact, Remembered};
use crate::understand::Question;

/// With neither an id nor a question, it is the last answer that anybody was given.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Mistake {
    /// The `answer_id` of the reply that was wrong.
    pub answer_id: Option<String>,
    /// The question whose last answer was wrong.
    pub question: Option<String>,
    /// The right answer, to be stored with that question.
    pub right: Option<String>,
}

/// The answer that will not be given again.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MarkedWrong {
    #[serde(flatten)]
    pub given: GivenAnswer,
    /// The fact that the right answer became.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<Remembered>,
}

impl Gateway {
    pub(crate) fn mark_wrong(&self, caller: &Caller, mistake: &Mistake) -> Result<MarkedWrong> {
        let person = caller.person()?;
        let given = match &mistake.answer_id {
            Some(id) => self.memory.given_answer(id)?,
            None => self.last_answer(caller, mistake.question.as_deref())?,
        };
        let private = self.documents.is_private(&given.path);
        // The right answer goes first, so that one which is refused leaves no mark behind.
        let reply = |text: &String| NewFact {
            text: text.clone(),
            question: Some(given.question.clone()),
            private,
            ..NewFact::default()
        };
        let right = mistake.right.as_ref().map(|text| self.remember(caller, &reply(text))).transpose()?;
        let mark = if private { Memory::mark_wrong_in_private } else { Memory::mark_wrong };
        mark(&self.memory, person, &Question::new(&given.question)?, &given.answer, &given.path)?;
        Ok(MarkedWrong { given, right })
    }

    pub(crate) fn marked_answers(&self, caller: &Caller) -> Result<Vec<GivenAnswer>> {
        self.memory.marked_answers(caller.person()?)
    }

    pub(crate) fn lift_mark(&self, caller: &Caller, id: &str) -> Result<GivenAnswer> {
        self.memory.lift_mark(caller.person()?, id)
    }

    fn last_answer(&self, caller: &Caller, question: Option<&str>) -> Result<GivenAnswer> {
        let question = question.map(Question::new).transpose()?;
        let given = match (self.memory.last_answer(question.as_ref())?, question) {
            (Some(given), _) => Some(given),
            // It was asked long ago, or in other words.
            (None, Some(question)) => {
                self.ask_with(question.asked(), &AskOptions { escalate: false, ..AskOptions::new(caller.clone()) })?;
                self.memory.last_answer(Some(&question))?
            }
            (None, None) => None,
        };
        let missing = "there is no answer to mark; give the question that was answered wrongly";
        Ok(given.ok_or_else(|| Refusal::NotFound(missing.into()))?)
    }
}
