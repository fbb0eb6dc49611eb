//! Questions with a short answer: rank the windows, read the best, and entail what was read.
//!
//! Each stage costs more than the one before, and most questions end in an early one.

mod extraction;
mod phrase;
mod proof;
mod role;

use std::sync::Arc;

use anyhow::Result;

pub use self::extraction::as_question;
use self::extraction::{Extraction, extract};
pub use self::phrase::phrases;
use self::proof::prove;
use super::checks::{self, reaches};
use super::inquiry::Inquiry;
use super::lists::best;
use super::proposal::Weighed;
use super::ranked::Ranked;
use super::window::agree;
use crate::evidence::{Authority, Document};

const WINDOWS_READ: usize = 3;
/// The ranker's logit below which a window is not read.
const LEAST_RANK: f32 = 3.0;
/// Nor is one that lies this far behind the best.
const WIDEST_RANK_GAP: f32 = 3.0;
/// A sentence is better to hear than a table's row.
const HEAD_START_OF_PROSE: f32 = 0.1;
/// When the most promising answer fails, the next is tried only with this screening score.
const LEAST_FOR_A_SECOND_TRY: f32 = 0.62;

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let ranked = best(inquiry.rank(documents)?, usize::MAX, Ranked::priority);
    let least = ranked.first().map_or(LEAST_RANK, |top| LEAST_RANK.max(top.priority() - WIDEST_RANK_GAP));
    let worth_reading = ranked.iter().take(WINDOWS_READ).take_while(|entry| entry.priority() >= least).count();
    if worth_reading > 0 && !inquiry.out_of_time() {
        let extractions = extract(inquiry, &ranked, worth_reading)?;
        let weighed = weigh(inquiry, extractions)?;
        inquiry.settle(weighed, |one, other| agree(one.text(), other.text()));
    }
    for unread in &ranked[worth_reading..] {
        inquiry.reject(unread.candidate(), "it ranked too low to be read");
    }
    Ok(())
}

/// Proves the most promising answers until one passes, and then any from another document that disagrees with it.
fn weigh(inquiry: &mut Inquiry<'_>, extractions: Vec<Extraction<'_>>) -> Result<Vec<Weighed>> {
    let mut weighed: Vec<Weighed> = Vec::new();
    let mut leader: Option<(Extraction, bool)> = None;
    let order = |extraction: &Extraction| {
        extraction.screening_score + if extraction.window().is_prose() { HEAD_START_OF_PROSE } else { 0.0 }
    };
    for mut extraction in best(extractions, WINDOWS_READ, order) {
        let is_worth_trying = screen(inquiry, &extraction)
            .and_then(|()| match &leader {
                Some((leader, true)) if extraction.disputes(leader) => Ok(()),
                Some((_, false)) if extraction.screening_score >= LEAST_FOR_A_SECOND_TRY => Ok(()),
                Some(_) => Err("another passage was more promising".into()),
                None => Ok(()),
            })
            .and_then(|()| if inquiry.out_of_time() { Err("time ran out".into()) } else { Ok(()) });
        if let Err(reason) = is_worth_trying {
            weighed.push(Weighed::failed(extraction.candidate(), reason));
            continue;
        }
        let entry = prove(inquiry, &mut extraction)?;
        if leader.as_ref().is_none_or(|(_, passed)| !passed) {
            leader = Some((extraction, inquiry.would_admit(&entry)));
        }
        weighed.push(entry);
    }
    Ok(weighed)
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
    checks::evidence(question, terms, &window.framed(), extraction.ranked.listed.in_document)?;
    checks::same_in_series(question, &window.document.source.title)?;
    reaches(
        "its screening score",
        extraction.screening_score,
        inquiry.gate.calibration.screen.bar(inquiry.gate.caution),
    )
}
