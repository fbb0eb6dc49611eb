//! Answers from memory. Its statements are few, short and true, so the whole difficulty is the near miss: the spare
//! car key asked for, and the spare house key known. Fitted classifiers judge that.

mod calibration;
mod listing;
mod overlap;
mod precautions;
mod reading;
mod recalled;
mod rivals;
mod screening;
mod statement;
mod tokens;

use std::sync::Arc;

use anyhow::Result;

pub use self::calibration::Calibration;
use self::reading::Read;
use self::recalled::Recalled;
use self::rivals::Rivals;
use self::screening::Screened;
pub use self::statement::windows;
use self::statement::{replied_to, text_of};
use super::candidate::Candidate;
use super::checks::reaches;
use super::citation::Check;
use super::inquiry::Inquiry;
use super::lists::best;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::Window;
use crate::evidence::Document;
use crate::gate::vectors::Vectors;

/// The documents are newest first.
pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    if documents.is_empty() {
        return Ok(());
    }
    let recalled = Recalled::new(documents, inquiry.question.text(), inquiry.gate.clock.today());
    let mut vectors = Vectors::new(&*inquiry.gate.models);
    if inquiry.hazardous {
        precautions::give(inquiry, &recalled, &mut vectors)?;
    }
    type Way = fn(&mut Inquiry<'_>, &Recalled<'_>, &mut Vectors<'_>) -> Result<()>;
    for way in [reply_to_this_wording, listing::answer, best_statement] as [Way; 3] {
        if !inquiry.is_settled() {
            way(inquiry, &recalled, &mut vectors)?;
        }
    }
    Ok(())
}

fn reply_to_this_wording(inquiry: &mut Inquiry<'_>, recalled: &Recalled<'_>, _: &mut Vectors<'_>) -> Result<()> {
    let wording = inquiry.question.wording();
    let is_the_reply = |document: &&Arc<Document>| replied_to(document).is_some_and(|asked| asked.wording() == wording);
    if let Some(document) = recalled.windows.iter().map(|window| &window.document).find(is_the_reply) {
        let text = text_of(document);
        let candidate = Candidate { answer: Some(text.clone()), ..Candidate::of(document, text.clone()) };
        let quote = Quote::whole(Window::reworded(document, text.clone(), text), Check::PersonReply, 1.0);
        let proposal = recalled.in_own_words(vec![quote], 1.0, Bar::fixed(1.0));
        inquiry.settle(vec![Weighed { candidate, outcome: Ok(proposal) }], |_, _| true);
    }
    Ok(())
}

fn best_statement(inquiry: &mut Inquiry<'_>, recalled: &Recalled<'_>, vectors: &mut Vectors<'_>) -> Result<()> {
    let screened = screening::screen(inquiry, &recalled.windows, vectors)?;
    lead(inquiry, recalled, &screened)?;
    let mut rivals = Rivals::among(&screened);
    let mut others = read(inquiry, screened, vectors)?;
    // An answer that a person marked as wrong makes way for the next.
    while !others.is_empty() && !inquiry.is_settled() {
        let leader = others.remove(0);
        let proposal = propose(recalled, &leader, rivals.of(&leader, &others, recalled));
        inquiry.settle(vec![Weighed { candidate: leader.candidate(), outcome: Ok(proposal) }], |_, _| true);
    }
    others.iter().for_each(|other| inquiry.reject(other.candidate(), "another statement answers better"));
    Ok(())
}

/// Points to the closest statement, in case nothing answers.
fn lead(inquiry: &mut Inquiry<'_>, recalled: &Recalled<'_>, screened: &[Screened]) -> Result<()> {
    let classifier = &inquiry.gate.recall.lead;
    let mut closest = (None, classifier.bar(inquiry.gate.caution));
    for Screened { statement, signals, .. } in screened {
        let confidence = classifier.confidence(signals)?;
        if confidence >= closest.1 && !recalled.may_have_changed(&statement.window) {
            closest = (Some(&statement.window), confidence);
        }
    }
    if let Some(window) = closest.0 {
        inquiry.lead(&window.document, window.excerpt(window.whole()));
    }
    Ok(())
}

/// Reads those that pass the screen, and gives the surest first.
fn read(inquiry: &mut Inquiry<'_>, screened: Vec<Screened>, vectors: &mut Vectors<'_>) -> Result<Vec<Read>> {
    let bar = inquiry.gate.recall.screen.bar(inquiry.gate.caution);
    let mut read = Vec::new();
    for entry in screened {
        match entry.objection.clone().map_or_else(|| reaches("its screening score", entry.score, bar), Err) {
            Err(reason) => inquiry.reject(entry.candidate(), reason),
            // What is left unread might change what was read, so nothing is given.
            Ok(()) if inquiry.out_of_time() => return Ok(Vec::new()),
            Ok(()) if reading::has_another_owner(inquiry.gate, &entry, vectors)? => {
                inquiry.reject(entry.candidate(), "it is about another's");
            }
            Ok(()) => read.push(reading::read(inquiry, entry)?),
        }
    }
    Ok(best(read, usize::MAX, |read| read.confidence))
}

/// The phrase if it is sure and nothing else need be said, and otherwise the person's own sentences.
fn propose(recalled: &Recalled<'_>, leader: &Read, rivals: Vec<Window>) -> Proposal {
    let statement = &leader.screened.statement;
    let quote = |window: &Window| match leader.support {
        Some(support) => Quote::entailing(window, window.whole(), support),
        None => Quote::whole(window.clone(), Check::Passage, leader.confidence),
    };
    let stands_alone = rivals.is_empty() && !recalled.may_have_changed(&statement.window);
    let mut proposal = if leader.support.is_some() && stands_alone {
        Proposal::quoting(&leader.phrase, quote(&statement.window), leader.confidence, leader.bar)
    } else {
        let windows = [statement.window.clone()].into_iter().chain(rivals);
        let quotes = windows.map(|window| Quote::whole(window, Check::Passage, leader.confidence));
        recalled.in_own_words(quotes.collect(), leader.confidence, leader.bar)
    };
    if let Some(introduction) = &statement.introduction {
        recalled.cite_too(&mut proposal, quote(introduction));
    }
    proposal
}
