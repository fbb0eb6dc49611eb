//! Other answers that their own quotes support, on another page or in the next sentence. A rival need not reach the bar.

use anyhow::Result;

use super::extraction::{Extraction, overlaps, reread};
use super::proof::{Screens, prove};
use crate::english::amounts::year_in;
use crate::english::words;
use crate::gate::answer::Answer;
use crate::gate::inquiry::Inquiry;
use crate::gate::namesakes::are_namesakes;
use crate::gate::proposal::{Bar, Proposal, Weighed};
use crate::gate::ranked::{Ranked, Ranking};
use crate::gate::window::agree;
use crate::understand::{Question, Wanted};

/// What a rival needs: nearly certain entailment, and better than an even chance.
const LEAST_SUPPORT: f32 = 0.95;
const BAR: Bar = Bar::fixed(0.55);
/// Its sentence must answer the question nearly as well as the leader's, in the ranker's logits, and deny the leader's answer.
const WIDEST_RANK_GAP: f32 = 2.0;
const LEAST_CONTRADICTION: f32 = 0.8;
/// Two measurements this close are one, rounded differently.
const TOLERANCE: f64 = 0.03;
const MOST_PROVED: usize = 2;

/// The answer, if it is sound enough to stand against another.
pub fn contender(inquiry: &Inquiry<'_>, weighed: &Weighed) -> Option<Answer> {
    let proposal = weighed.outcome.as_ref().ok()?;
    let is_supported = proposal.quotes().all(|quote| quote.support >= LEAST_SUPPORT);
    is_supported.then(|| inquiry.admit(&Proposal { bar: BAR, ..proposal.clone() }).ok()).flatten()
}

/// The first rival among the other answers that were read, or in the rest of the leader's own window.
pub fn find<'a, 'b: 'a>(
    inquiry: &Inquiry<'_>,
    ranking: &Ranking,
    leader: &Extraction<'_>,
    others: impl Iterator<Item = (&'a mut Extraction<'b>, &'a mut Weighed)>,
) -> Result<Option<Answer>> {
    for (other, weighed) in others.filter(|(other, _)| conflicts(inquiry, leader, other)).take(MOST_PROVED) {
        if !denies(inquiry, leader, other)? {
            continue;
        }
        if weighed.outcome.is_err() {
            *weighed = prove(inquiry, other, Screens::NONE)?;
        }
        // The second reader may have lengthened its answer into the leader's.
        let may_stand = conflicts(inquiry, leader, other) && (!is_aside(leader, other) || inquiry.would_admit(weighed));
        if let Some(rival) = contender(inquiry, weighed).filter(|_| may_stand) {
            return Ok(Some(rival));
        }
    }
    let Some(rest) = rest_of_window(inquiry, leader) else { return Ok(None) };
    match reread(inquiry, ranking, &rest)?.filter(|other| conflicts(inquiry, leader, other)) {
        Some(mut other) if denies(inquiry, leader, &other)? => {
            Ok(contender(inquiry, &prove(inquiry, &mut other, Screens::NONE)?))
        }
        _ => Ok(None),
    }
}

/// A page seldom contradicts itself from afar. Another of its paragraphs is more likely on a father or a successor, so
/// it must reach the usual bar.
fn is_aside(leader: &Extraction<'_>, other: &Extraction<'_>) -> bool {
    leader.window().document.source == other.window().document.source && leader.window().text != other.window().text
}

/// Two answers may differ and both be true, as two stars of one film are.
fn denies(inquiry: &Inquiry<'_>, leader: &Extraction<'_>, other: &Extraction<'_>) -> Result<bool> {
    if are_namesakes(&leader.window().document, &other.window().document) {
        return Ok(true);
    }
    let statement = Question::new(&leader.asked)?.statement(&leader.answer).unwrap_or_default();
    Ok(inquiry.gate.compare(&other.premise(), &statement)?.contradicted >= LEAST_CONTRADICTION)
}

/// Another sentence of the leader's window that has every word of the question that the leader's has.
fn rest_of_window(inquiry: &Inquiry<'_>, leader: &Extraction<'_>) -> Option<Ranked> {
    let (window, own) = (leader.window(), leader.sentence());
    let met = inquiry.terms.met_in(&leader.premise());
    let mut others = window.sentences().into_iter().filter(|other| other.end <= own.start || other.start >= own.end);
    let other = others.find(|other| inquiry.terms.met_in(&window.premise(other.clone())).holds(met))?;
    let mut rest = leader.ranked.clone();
    rest.listed.window.text = window.text[other].to_owned();
    Some(rest)
}

/// Whether the two cannot both be the answer, and the other is as much about what was asked.
fn conflicts(inquiry: &Inquiry<'_>, leader: &Extraction<'_>, other: &Extraction<'_>) -> bool {
    if agree(&leader.answer, &other.answer) || !other.is_preferred_to_none() {
        return false;
    }
    if are_namesakes(&leader.window().document, &other.window().document) {
        return true;
    }
    let met = |extraction: &Extraction<'_>| inquiry.terms.met_in(&extraction.premise());
    // A sequel's page has every word of the first film's name.
    let [own, title] = [leader, other].map(|extraction| extraction.window().document.source.title.as_str());
    let is_about_more = title != own && title.contains(own) && inquiry.terms.share_of(title) < 1.0;
    met(other).holds(met(leader))
        && !is_about_more
        && other.sentence_rank >= leader.sentence_rank - WIDEST_RANK_GAP
        && match inquiry.question.wanted() {
            Wanted::Quantity => differ_in_amount(&leader.answer, &other.answer),
            Wanted::Time => {
                year_in(&leader.answer).zip(year_in(&other.answer)).is_some_and(|(one, other)| one != other)
            }
            Wanted::Person => !overlaps(&leader.answer, &other.answer),
            // A city and its country are both where a thing is, and most things can be described in two ways.
            Wanted::Place => false,
            Wanted::Anything if leader.answer.starts_with(char::is_numeric) => {
                differ_in_amount(&leader.answer, &other.answer)
            }
            Wanted::Anything => {
                is_name(&leader.answer) && is_name(&other.answer) && !overlaps(&leader.answer, &other.answer)
            }
        }
}

/// Amounts in different units are not compared.
fn differ_in_amount(one: &str, other: &str) -> bool {
    let amount = |text: &str| {
        let keys = words::keys(text);
        let at = keys.iter().position(|key| key.parse::<f64>().is_ok_and(f64::is_finite))?;
        Some((keys[at].parse::<f64>().ok()?, keys.get(at + 1).cloned()))
    };
    amount(one).zip(amount(other)).is_some_and(|((one, unit), (other, other_unit))| {
        let is_same_unit = unit == other_unit || unit.is_none() || other_unit.is_none();
        is_same_unit && (one - other).abs() > TOLERANCE * one.max(other)
    })
}

fn is_name(text: &str) -> bool {
    words::split(text).last().is_some_and(|word| word.starts_with(char::is_uppercase))
}

#[cfg(test)]
mod tests {
    #[test]
    fn amounts_differ_only_in_one_unit_and_beyond_rounding() {
        for (one, other, differ) in [
            ("212 metres", "187 metres", true),
            ("212 metres", "696 feet", false),
            ("8,848 metres", "8,850 meters", false),
            ("nine", "25 players", true),
        ] {
            assert_eq!(super::differ_in_amount(one, other), differ, "{one} and {other}");
        }
    }
}
