//! The few statements that are worth the slow models' time. Every question on the world comes this way too, so each step
//! is taken only for what the one before let through.

use anyhow::Result;

use super::overlap::Overlap;
use super::statement::Statement;
use super::tokens::tokens;
use crate::english::casing;
use crate::english::pronouns::person;
use crate::gate::candidate::Candidate;
use crate::gate::inquiry::Inquiry;
use crate::gate::lists::{best, borrowed};
use crate::gate::vectors::Vectors;
use crate::gate::window::Window;
use crate::models::{Signals, log_odds};
use crate::understand::Question;

const LEAST_COSINE: f32 = 0.2;
const MOST_RANKED: usize = 6;
const MOST_SCREENED: usize = 3;
/// What a cosine of 1 is worth in the ranker's logits.
const COSINE_WEIGHT: f32 = 10.0;
const LEAST_CLOSENESS: f32 = -8.5;
const WIDEST_LAG: f32 = 8.0;

pub struct Screened {
    pub statement: Statement,
    /// The question in the household's capitals, with the asker's name for "I" if the statement names them.
    pub asked: Question,
    pub signals: Signals,
    pub objection: Option<String>,
    pub cosine: f32,
    pub rank: f32,
    pub score: f32,
}

impl Screened {
    pub fn candidate(&self) -> Candidate {
        let scores = self.signals.clone().into_scores();
        Candidate { scores, ..self.statement.window.candidate() }
    }
}

struct Ranked {
    statement: Statement,
    cosine: f32,
    rank: f32,
}

impl Ranked {
    fn closeness(&self) -> f32 {
        self.rank + COSINE_WEIGHT * self.cosine
    }
}

/// The most promising first.
pub fn screen(inquiry: &Inquiry<'_>, windows: &[Window], vectors: &mut Vectors<'_>) -> Result<Vec<Screened>> {
    let question = inquiry.question;
    let all = windows.iter().map(|window| window.text.as_str()).collect::<Vec<_>>().join("\n");
    let (cased, others) = (casing::restore(question.text(), &all), tokens(&all));
    let ranked = rank(inquiry, windows, vectors)?;
    let top = ranked.first().map_or(0.0, Ranked::closeness);
    let lead = (top - ranked.get(1).map_or(LEAST_CLOSENESS, Ranked::closeness)).min(WIDEST_LAG);
    let least = LEAST_CLOSENESS.max(top - WIDEST_LAG);
    let cosines: Vec<f32> = ranked.iter().map(|entry| entry.cosine).collect();
    let mut screened = Vec::new();
    for (at, entry) in ranked.into_iter().take(MOST_SCREENED).take_while(|entry| entry.closeness() >= least).enumerate()
    {
        let rivals = cosines.iter().enumerate().filter(|(other, _)| *other != at).map(|(_, cosine)| *cosine);
        let behind_best = top - entry.closeness();
        let Ranked { statement, cosine, rank } = entry;
        let (text, mut signals) = (statement.text(), Signals::default());
        let name = question.speaker().filter(|name| person::is_named_in(&text, name));
        let asked = Question::new(&name.map_or_else(|| cased.clone(), |name| person::named(&cased, name)))?;
        signals.set("cosine", cosine);
        signals.set("runner_up", rivals.fold(LEAST_COSINE, f32::max));
        signals.set("rank", rank);
        signals.set("behind_best", behind_best);
        signals.set("lead", if at > 0 { 0.0 } else { lead });
        signals.flag("introduced", statement.introduction.is_some());
        let overlap = Overlap::of(&asked, &text);
        let objection = overlap.objection(&others);
        overlap.signals(&others, vectors, &mut signals)?;
        let score = inquiry.gate.recall.screen.confidence(&signals)?;
        signals.set("screen", log_odds(score));
        screened.push(Screened { statement, asked, signals, objection, cosine, rank, score });
    }
    Ok(best(screened, MOST_SCREENED, |entry| entry.score))
}

fn rank(inquiry: &Inquiry<'_>, windows: &[Window], vectors: &mut Vectors<'_>) -> Result<Vec<Ranked>> {
    let question = inquiry.question;
    let texts: Vec<&str> = windows.iter().map(|window| window.text.as_str()).collect();
    let cosines = vectors.cosines(question.text(), &texts)?;
    let near = windows.iter().zip(cosines).filter(|(_, cosine)| *cosine >= LEAST_COSINE).collect();
    let near = best(near, MOST_RANKED, |(_, cosine)| *cosine);
    let introduced =
        near.into_iter().map(|(window, _)| Statement::introduced(window, windows, question.text(), vectors));
    let statements: Vec<Statement> = introduced.collect::<Result<_>>()?;

    let texts: Vec<String> = statements.iter().map(Statement::text).collect();
    let cosines = vectors.cosines(question.text(), &borrowed(&texts))?;
    let scores = cosines.into_iter().zip(inquiry.gate.models.rank(question.text(), &borrowed(&texts))?);
    let ranked =
        statements.into_iter().zip(scores).map(|(statement, (cosine, rank))| Ranked { statement, cosine, rank });
    Ok(best(ranked.collect(), MOST_RANKED, Ranked::closeness))
}
