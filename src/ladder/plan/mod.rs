//! Questions that take two steps. Each step is an ordinary question with its own climb, and the gate does the reckoning.

mod chain;
mod comparison;
mod dates;
#[cfg(test)]
mod tests;

use jiff::civil::Date;

use self::chain::Chain;
use super::climb::Climb;
use super::{Allowance, Ladder, RequestContext};
use crate::gate::{Barred, Derivation, Premise};
use crate::understand::Question;

/// A plan's patterns are for questions as people say them.
const LONGEST_QUESTION: usize = 200;

pub enum Plan {
    /// Sets of questions that can be asked side by side. The first set that gives an answer wins.
    Parallel {
        alternatives: Vec<Vec<String>>,
        derivation: Derivation,
    },
    Chain(Chain),
}

/// Takes one step's question up the ladder.
pub type AskStep<'a> = &'a dyn Fn(&Question) -> Climb;

/// A plan under way, with the trail of all its steps.
struct Steps<'a> {
    step: AskStep<'a>,
    climb: Climb,
    highest_rung: u8,
}

impl Plan {
    pub fn of(question: &Question) -> Option<Self> {
        let text = Some(question.text()).filter(|text| text.len() <= LONGEST_QUESTION)?;
        comparison::plan(text).or_else(|| dates::plan(text)).or_else(|| Chain::of(text).map(Self::Chain))
    }
}

impl Ladder {
    /// A climb that ends in an answer, or else nothing.
    pub fn follow(
        &self,
        plan: &Plan,
        context: &RequestContext,
        step: AskStep<'_>,
        barred: Barred<'_>,
        today: Date,
        time: Allowance,
    ) -> Option<Climb> {
        let mut steps = Steps { step, climb: Climb::default(), highest_rung: 0 };
        let derive = |derivation: &Derivation, premises: &[Premise]| {
            let derived = self.gate.derive(&context.question, derivation, premises, today, barred, time.deadline());
            derived.inspect_err(|error| tracing::warn!("a plan was given up: {error:#}")).ok()?
        };
        let answer = match plan {
            Plan::Parallel { alternatives, derivation } => alternatives.iter().find_map(|questions| {
                let premises: Option<Vec<Premise>> = questions.iter().map(|question| steps.ask(question)).collect();
                derive(derivation, &premises?)
            }),
            Plan::Chain(chain) => {
                let link = chain.first_questions.iter().find_map(|question| steps.ask(question))?;
                // The next question may go to the web, and must not take the household's words there.
                link.answer.citation().source().filter(|source| source.is_published())?;
                chain.names_in(link.answer.text()).into_iter().find_map(|name| {
                    let last = steps.ask(&chain.last_question(name))?;
                    derive(
                        &Derivation::Chain { name: name.to_owned(), kind: chain.kind.clone() },
                        &[link.clone(), last],
                    )
                })
            }
        }?;
        Some(Climb { answer: Some((steps.highest_rung, answer)), ..steps.climb })
    }
}

impl Steps<'_> {
    fn ask(&mut self, question: &str) -> Option<Premise> {
        let question = Question::new(question).ok()?;
        let Climb { answer, mut trail, explanations, .. } = (self.step)(&question);
        for step in &mut trail {
            let detail = step.detail.take().map(|detail| format!(": {detail}")).unwrap_or_default();
            step.detail = Some(format!("for \"{}\"{detail}", question.text()));
        }
        self.climb.trail.extend(trail);
        self.climb.explanations.extend(explanations);
        let (rung, answer) = answer?;
        self.highest_rung = self.highest_rung.max(rung);
        Some(Premise { question, answer })
    }
}
