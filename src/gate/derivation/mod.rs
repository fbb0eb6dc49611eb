//! Answers that follow from other answers. Each premise has been admitted by itself, and code does the rest.

mod comparison;
mod premise;
mod years;

use anyhow::Result;
use jiff::civil::Date;

pub use self::comparison::{Comparison, Measure, Wish};
pub use self::premise::Premise;
use super::Gate;
use super::citation::{Check, Citation};
use super::judgement::Verdict;
use super::proposal::{Bar, Ground, Proposal};
use crate::clock::Deadline;
use crate::english::dates::Period;
use crate::english::{numbers, words};
use crate::understand::Danger;

/// For the chance that all the premises are right.
const BAR: Bar = Bar::fixed(0.65);
/// Stands between the premises and the answer in the working.
pub const THEREFORE: &str = " Therefore: ";

/// How the answer follows from the premises, which are given in the order named here.
pub enum Derivation {
    /// From a birth to an event in the same life.
    AgeAt,
    /// From a birth to a death.
    AgeAtDeath,
    /// From a birth to today.
    Age { if_alive: bool },
    /// From one event to another, or to today.
    Elapsed,
    /// The first thing's premises, and as many for the second.
    Comparison(Comparison),
    /// The first premise names a thing, and the second answers the question of that thing.
    Chain { name: String, kind: Option<String> },
}

pub fn propose(
    gate: &Gate,
    derivation: &Derivation,
    premises: &[Premise],
    today: Date,
    deadline: Deadline,
) -> Result<Option<Proposal>> {
    let mut citations: Vec<Citation> = premises.iter().map(|premise| premise.answer.citation().clone()).collect();
    // What follows from a private fact would give it away.
    let is_fit =
        |cited: &Citation| cited.check() == Check::Entailment && cited.source().is_some_and(|from| !from.is_private());
    if !citations.iter().all(is_fit) {
        return Ok(None);
    }
    let today = gate.clock.doubt().is_none().then_some(today);
    let text = match (derivation, premises) {
        (Derivation::AgeAt, [birth, event]) => years::age_at(birth, event.date()),
        (Derivation::AgeAtDeath, [birth, death]) if birth.is_on_the_page_of(death) => {
            years::age_at(birth, death.date())
        }
        (Derivation::Age { if_alive: true }, [birth]) => today.and_then(|today| years::since(birth, today)),
        (Derivation::Age { .. }, [birth]) if birth.is_of_the_living() => years::age_at(birth, today.map(Period::day)),
        (Derivation::Elapsed, [event]) => {
            event.date().zip(today).and_then(|(then, today)| years::elapsed(then, Period::day(today)))
        }
        (Derivation::Elapsed, [start, end]) => {
            start.date().zip(end.date()).and_then(|(start, end)| years::elapsed(start, end))
        }
        (Derivation::Comparison(comparison), _) => comparison.decide(premises),
        (Derivation::Chain { name, kind }, [link, last]) if is_linked(name, link, last) => {
            if let Some(kind) = kind {
                let Some(citation) = proof_of_kind(gate, name, kind, last, deadline)? else { return Ok(None) };
                citations.push(citation);
            }
            Some(last.day().map_or_else(|| last.answer.text().to_owned(), Period::written))
        }
        _ => None,
    };
    let statements: Option<Vec<String>> = premises.iter().map(Premise::statement).collect();
    Ok(text.zip(statements).map(|(text, statements)| {
        let working = Ground::Working(format!("{}{THEREFORE}{text}", statements.join(" ")));
        let grounds = std::iter::once(working).chain(citations.into_iter().map(Ground::Premise)).collect();
        let confidence = premises.iter().map(|premise| premise.answer.confidence()).product();
        Proposal { text, grounds, confidence, bar: BAR }
    }))
}

/// Whether the first answer gives this name, and the second is from that very thing's page.
fn is_linked(name: &str, link: &Premise, last: &Premise) -> bool {
    let title = last.answer.citation().source().map(|source| words::keys(source.bare_title()));
    link.answer.text().contains(name) && title == Some(words::keys(name))
}

/// A reader that is asked for a country will give a town, if that is all that it finds.
fn proof_of_kind(gate: &Gate, name: &str, kind: &str, last: &Premise, deadline: Deadline) -> Result<Option<Citation>> {
    let page = last.answer.citation().document().cloned();
    let claim = format!("{} is {}.", words::capitalize(name), numbers::with_article(kind));
    let verification = gate.verify(&claim, Danger::None, page.as_slice(), deadline)?;
    Ok(verification.citation.filter(|_| verification.verdict == Verdict::Supported))
}
