//! Questions with a short answer: rank the windows, read the best, and entail what was read.
//!
//! Each stage costs more than the one before, and most questions end in an early one.

mod extraction;
mod phrase;
mod proof;
mod rivals;
mod role;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

pub use self::extraction::as_question;
use self::extraction::{Extraction, extract};
pub use self::phrase::{completed, mass, phrases};
use self::proof::{Screens, prove};
use super::candidate::Candidate;
use super::checks::{self, reaches};
use super::inquiry::Inquiry;
use super::judgement::{Effort, Inconclusive};
use super::lists::best;
use super::proposal::{Bar, Proposal, Weighed};
use super::ranked::Ranking;
use crate::config::Caution;
use crate::evidence::{Authority, Document};

/// A sentence is better to hear than a table's row.
const HEAD_START_OF_PROSE: f32 = 0.1;

/// How many windows are read, and how many of their answers go to the slow models.
struct Depth {
    read: usize,
    /// The ranker's logit below which a window is not read.
    least_rank: f32,
    /// Nor is one that lies this far behind the best.
    widest_rank_gap: f32,
    proved: usize,
    /// When the most promising answer fails, another is tried only with this screening score.
    least_for_another_try: f32,
}

const QUICK: Depth = Depth { read: 3, least_rank: 3.0, widest_rank_gap: 3.0, proved: 2, least_for_another_try: 0.62 };
const THOROUGH: Depth = Depth { read: 7, least_rank: 1.0, widest_rank_gap: 5.0, proved: 3, least_for_another_try: 0.4 };

/// An answer that was read, with what the slow models made of it if they were asked.
struct Tried<'a> {
    extraction: Extraction<'a>,
    weighed: Weighed,
    was_proved: bool,
}

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let depth = if inquiry.effort == Effort::Quick { QUICK } else { THOROUGH };
    let ranking = inquiry.rank(documents)?;
    let read = ranking.leading(depth.read, depth.least_rank, depth.widest_rank_gap);
    if !read.is_empty() && !inquiry.out_of_time() {
        let extractions = extract(inquiry, &ranking, &read)?;
        let tried = try_in_turn(inquiry, extractions, &depth)?;
        conclude(inquiry, &ranking, tried)?;
    }
    for unread in ranking.ranked.iter().filter(|entry| !read.iter().any(|other| std::ptr::eq(*entry, *other))) {
        inquiry.reject(unread.candidate(), "it ranked too low to be read");
    }
    Ok(())
}

/// Proves the most promising answers until one would be admitted.
fn try_in_turn<'a>(
    inquiry: &mut Inquiry<'_>,
    extractions: Vec<Extraction<'a>>,
    depth: &Depth,
) -> Result<Vec<Tried<'a>>> {
    let order = |extraction: &Extraction| {
        extraction.screening_score + if extraction.window().is_prose() { HEAD_START_OF_PROSE } else { 0.0 }
    };
    let (screens, mut tried, mut is_found) = (Screens::of(inquiry), Vec::<Tried>::new(), false);
    for mut extraction in best(extractions, usize::MAX, order) {
        let proved = tried.iter().filter(|earlier| earlier.was_proved).count();
        let is_promising = proved == 0 || extraction.screening_score >= depth.least_for_another_try;
        let is_worth_trying = screen(inquiry, &extraction)
            .and_then(|()| reaches("its screening score", extraction.screening_score, screens.first))
            .and_then(|()| match !is_found && is_promising && proved < depth.proved {
                true if inquiry.out_of_time() => Err("time ran out".into()),
                true => Ok(()),
                false => Err("another passage was more promising".into()),
            });
        let was_proved = is_worth_trying.is_ok();
        let weighed = match is_worth_trying {
            Ok(()) => prove(inquiry, &mut extraction, screens)?,
            Err(reason) => Weighed::failed(extraction.candidate(), reason),
        };
        is_found |= inquiry.would_admit(&weighed);
        tried.push(Tried { extraction, weighed, was_proved });
    }
    Ok(tried)
}

/// Gives the answer that passed, unless a rival has its own support.
fn conclude(inquiry: &mut Inquiry<'_>, ranking: &Ranking, mut tried: Vec<Tried<'_>>) -> Result<()> {
    let admitted = tried.iter().position(|entry| inquiry.would_admit(&entry.weighed));
    // Two sound answers each lower the other's confidence, so at the last both may be under the bar.
    let is_last_try = inquiry.effort == Effort::Thorough;
    let leader = admitted
        .or_else(|| tried.iter().position(|entry| is_last_try && rivals::contender(inquiry, &entry.weighed).is_some()));
    let mut dispute = None;
    if let Some(leader) = leader.map(|at| tried.remove(at)) {
        let own = rivals::contender(inquiry, &leader.weighed)
            .or_else(|| inquiry.admit(leader.weighed.outcome.as_ref().ok()?).ok());
        let others = tried.iter_mut().filter(|other| screen(inquiry, &other.extraction).is_ok());
        let others = others.map(|other| (&mut other.extraction, &mut other.weighed));
        dispute = own.zip(rivals::find(inquiry, ranking, &leader.extraction, others)?);
        tried.insert(0, leader);
    }
    let mut weighed: Vec<Weighed> = tried.into_iter().map(|entry| entry.weighed).collect();
    for (at, entry) in weighed.iter_mut().enumerate().filter(|(_, entry)| inquiry.would_admit(entry)) {
        match (&dispute, at) {
            (Some(_), _) => entry.outcome = Err("it has a rival with support of its own".into()),
            (None, 0) => {}
            (None, _) => entry.outcome = Err("another passage was more promising".into()),
        }
    }
    let likeliest = probable_sentence(inquiry, &weighed).filter(|_| is_last_try && dispute.is_none());
    inquiry.settle(weighed, |_, _| true);
    if let Some(sentence) = likeliest.filter(|_| !inquiry.hazardous && !inquiry.is_settled()) {
        inquiry.mention(sentence, Inconclusive::Related);
    }
    if let Some((own, rival)) = dispute {
        inquiry.dispute(vec![own, rival]);
    }
    Ok(())
}

/// The sentence that entails the most confident phrase. It is worth hearing where the phrase alone would not be.
fn probable_sentence(inquiry: &Inquiry<'_>, weighed: &[Weighed]) -> Option<Weighed> {
    const LONGEST_WORDS: usize = 50;
    let proposals = weighed.iter().filter_map(|entry| Some((&entry.candidate, entry.outcome.as_ref().ok()?)));
    let (candidate, proposal) = best(proposals.collect(), 1, |(_, proposal)| proposal.confidence).pop()?;
    let text = proposal.quotes().next()?.text().to_owned();
    let candidate = Candidate { scores: BTreeMap::new(), ..candidate.clone() };
    let bar = Bar::fixed(inquiry.gate.calibration.fact.bar(Caution::Eager));
    let is_short = text.split(' ').count() <= LONGEST_WORDS;
    is_short.then(|| Weighed { candidate, outcome: Ok(Proposal { text, bar, ..proposal.clone() }) })
}

/// All that can be held against an answer without a slow model.
fn screen(inquiry: &Inquiry<'_>, extraction: &Extraction<'_>) -> Result<(), String> {
    let (question, terms, window) = (inquiry.question, &inquiry.terms, extraction.window());
    if window.document.authority() == Authority::None {
        return Err("this archive is set to give leads only".into());
    }
    if inquiry.is_barred(&extraction.answer, &window.document) {
        return Err("a person marked this answer as wrong".into());
    }
    if question.text().to_lowercase().starts_with("what are ") && window.is_an_item() {
        return Err("one item would pass for the whole list".into());
    }
    checks::evidence(question, terms, &window.framed(), extraction.ranked.listed.in_document)?;
    checks::same_in_series(question, &window.document.source.title)
}
