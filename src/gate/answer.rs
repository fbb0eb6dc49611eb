//! The gate's one exit. An answer's fields are private to this file, so nothing but [`admit`] can make one.

use super::checks::reaches;
use super::citation::{Check, Citation};
use super::danger;
use super::proposal::{Proposal, Quote};
use super::terms::Terms;
use crate::english::amounts;
use crate::evidence::Authority;
use crate::understand::Question;

/// The least entailment at which a quote may be cited, whatever else speaks for it.
pub const LEAST_SUPPORT: f32 = 0.5;

/// Says whether a person has marked this answer, from the source at this path, as wrong for the question at hand.
pub type Barred<'a> = &'a dyn Fn(&str, &str) -> bool;

/// What a proposal is checked against.
pub struct Asked<'a> {
    pub question: &'a Question,
    pub terms: &'a Terms,
    pub hazardous: bool,
    pub barred: Barred<'a>,
}

/// There is no answer without a citation.
#[derive(Clone, Debug)]
pub struct Answer {
    text: String,
    confidence: f32,
    /// Never empty.
    citations: Vec<Citation>,
}

/// Makes the answer, or gives the reason why not. Confidence is checked last, so that a refit can tell which candidates
/// lacked nothing else.
pub fn admit(asked: &Asked<'_>, proposal: &Proposal) -> Result<Answer, String> {
    let citations: Vec<Citation> = proposal.grounds.iter().map(|ground| ground.cite(&proposal.text)).collect();
    let Some(first) = citations.first() else { return Err("it cites nothing".into()) };
    let text = with_its_conditions(asked, proposal);
    let path = first.source().map_or("", |source| &source.path);
    if (asked.barred)(&proposal.text, path) || text != proposal.text && (asked.barred)(&text, path) {
        return Err("a person marked this answer as wrong".into());
    }
    proposal.quotes().try_for_each(|quote| may_be_cited(asked, quote))?;
    reaches("confidence", proposal.confidence, proposal.bar.at(asked.hazardous))?;
    Ok(Answer { text, confidence: proposal.confidence, citations })
}

fn may_be_cited(asked: &Asked<'_>, quote: &Quote) -> Result<(), String> {
    if quote.window.document.authority() == Authority::None {
        return Err("this archive is set to give leads only".into());
    }
    reaches("entailment", quote.support, LEAST_SUPPORT)?;
    if asked.hazardous { danger::check(asked.question.text(), asked.terms, quote) } else { Ok(()) }
}

/// A dose or a limit keeps its sentence.
fn with_its_conditions(asked: &Asked<'_>, proposal: &Proposal) -> String {
    let is_limit = asked.hazardous && amounts::tells_quantity(&proposal.text);
    match proposal.quotes().next().filter(|quote| is_limit && quote.check == Check::Entailment) {
        Some(quote) => quote.window.sentence(quote.focus.clone()).to_owned(),
        None => proposal.text.clone(),
    }
}

impl Answer {
    /// A phrase; Yes or No; a whole sentence for a dose or a limit; a guide's steps, a line each; or a thread's reply.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn confidence(&self) -> f32 {
        self.confidence
    }

    /// The one that the answer is spoken with.
    pub fn citation(&self) -> &Citation {
        &self.citations[0]
    }

    pub fn citations(&self) -> &[Citation] {
        &self.citations
    }
}
