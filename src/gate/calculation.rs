//! Answers that code works out.

use jiff::ZonedDateTime;

use super::proposal::{Bar, Ground, Proposal};
use crate::english::sums::{self, Worked};
use crate::understand::Question;

pub fn calculate(question: &Question, now: &ZonedDateTime) -> Option<Proposal> {
    let Worked { problem, answer } = sums::work_out(question.text(), now)?;
    let grounds = vec![Ground::Working(format!("{problem} = {answer}"))];
    Some(Proposal { text: answer, grounds, confidence: 1.0, bar: Bar::fixed(1.0) })
}
