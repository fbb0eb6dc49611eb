//! What the reader and the entailment model make of one statement.

use std::ops::Range;

use anyhow::Result;

use super::overlap::Overlap;
use super::screening::Screened;
use crate::english::words::{self, Lexicon};
use crate::english::{calendar, verbs};
use crate::evidence::Origin;
use crate::gate::answer::LEAST_SUPPORT;
use crate::gate::candidate::Candidate;
use crate::gate::fact::{as_question, completed, mass, phrases};
use crate::gate::inquiry::Inquiry;
use crate::gate::proposal::Bar;
use crate::gate::vectors::Vectors;
use crate::gate::{Gate, checks};
use crate::models::{Entailment, Judge, Reader, log_odds};
use crate::understand::{Form, Wanted};

/// The entailment of a statement, or of its denial, at which the answer is a plain Yes or No.
const SURE: f32 = 0.95;

/// The entailment model reads "Lock the door: failed" as half a yes.
static FAILING: Lexicon = Lexicon::new(
    "failed fail fails failure error unable couldn't didn't not aborted cancelled canceled skipped refused denied \
     timeout timed interrupted pending postponed unfinished incomplete partly partially",
);

pub struct Read {
    pub screened: Screened,
    /// What was read as the answer, however unsure.
    pub phrase: String,
    /// The phrase's entailment, if it is sure enough to be given without its sentence.
    pub support: Option<f32>,
    /// The chance that the statement answers the question.
    pub confidence: f32,
    pub bar: Bar,
    hypothesis: String,
}

impl Read {
    pub fn candidate(&self) -> Candidate {
        Candidate {
            answer: Some(self.phrase.clone()),
            statement: Some(self.hypothesis.clone()),
            confidence: Some(self.confidence),
            ..self.screened.candidate()
        }
    }
}

/// The entailment model takes the van's tyres for the car's, but tells a van from a car when it reads no more than that.
pub fn has_another_owner(gate: &Gate, screened: &Screened, vectors: &mut Vectors<'_>) -> Result<bool> {
    let text = screened.statement.text();
    let overlap = Overlap::of(&screened.asked, &text);
    let Some((asked, told)) = overlap.other_owner(vectors)? else { return Ok(false) };
    Ok(gate.compare(&format!("It is the {told}."), &format!("It is the {asked}."))?.is_denial())
}

pub fn read(inquiry: &Inquiry<'_>, screened: Screened) -> Result<Read> {
    let text = screened.statement.text();
    if screened.asked.form() == Form::YesNo { closed(inquiry, screened, &text) } else { open(inquiry, screened, &text) }
}

fn open(inquiry: &Inquiry<'_>, mut screened: Screened, text: &str) -> Result<Read> {
    let Screened { asked, signals, statement, .. } = &mut screened;
    let (gate, window, question) = (inquiry.gate, &statement.window, as_question(asked.text()));
    let reading = gate.models.read(Reader::Careful, &question, &[text])?.remove(0);
    let mut all = phrases(text, window, &reading);
    all.retain(|phrase| phrase.place.is_some());
    let fitting = all.iter().find(|phrase| checks::answer(asked, &inquiry.terms, phrase.text).is_ok());
    let best = fitting.or(all.first());
    let place = best.and_then(|best| completed(best, &all, &window.text, asked.wanted()));
    let place = place.map_or(window.whole(), |place| with_its_month(&window.text, place));
    let phrase = window.text[place.clone()].to_owned();
    let lead = best.map_or(f32::MIN, |best| best.logit - reading.no_answer);
    signals.set("read_lead", lead.clamp(-15.0, 15.0));
    signals.set("read_mass", mass(&all, &phrase));
    signals.set("phrase_share", phrase.len() as f32 / window.text.len().max(1) as f32);
    signals.set("phrase_echoes", inquiry.terms.share_of(&phrase));

    let echo = format!("The answer to \"{question}\" is {phrase}.");
    let hypothesis = asked.statement(&phrase).unwrap_or_else(|| format!("{question} {phrase}."));
    let scores = entail(gate, &[(text, &hypothesis), (text, &echo)])?;
    signals.entailment(["statement_entailed", "statement_contradicted"], scores[0]);
    signals.entailment(["echo_entailed", "echo_contradicted"], scores[1]);

    let (overlap, shift) = (Overlap::of(asked, text), text.len() - window.text.len());
    let place = place.start + shift..place.end + shift;
    overlap.leftovers(&place, signals);
    // A phrase would hide that the statement names another thing, or drop the "guest" of the guest wifi, the "not" of what is not allowed, or all but one of the steps.
    let may_stand_alone = matches!(asked.form(), Form::Fact | Form::Definition)
        && fitting.is_some()
        && !words::keys(&phrase).is_empty()
        && !overlap.lacks_a_noun()
        && (asked.wanted() != Wanted::Anything || !overlap.lacks_the_focus())
        && !overlap.narrows(&place)
        && words::is_negated(asked.text()) == words::is_negated(&window.text)
        && scores[0].entailed >= LEAST_SUPPORT;
    let is_sure = may_stand_alone && gate.recall.phrase.confidence(signals)? >= gate.recall.phrase.bar(gate.caution);
    let (confidence, bar) = (gate.recall.open.confidence(signals)?, inquiry.bar(&gate.recall.open));
    Ok(Read { screened, phrase, support: is_sure.then_some(scores[0].entailed), confidence, bar, hypothesis })
}

/// That Sam is allergic to eggs "contradicts" his being allergic to nuts, so a No needs the denial to be entailed.
fn closed(inquiry: &Inquiry<'_>, mut screened: Screened, text: &str) -> Result<Read> {
    let Screened { asked, signals, statement, .. } = &mut screened;
    let (gate, affirmed) = (inquiry.gate, asked.statement("Yes").unwrap_or_default());
    let scores = entail(gate, &[(text, &affirmed), (text, &denied(&affirmed))])?;
    let (yes, no) = (scores[0].entailed, scores[1].entailed.min(scores[0].contradicted));
    signals.entailment(["statement_entailed", "statement_contradicted"], scores[0]);
    signals.entailment(["denial_entailed", "denial_contradicted"], scores[1]);
    signals.set("either_entailed", log_odds(scores[0].entailed.max(scores[1].entailed)));
    signals.set("undecided", log_odds(scores[0].neutral));

    let is_a_failure = statement.window.document.source.origin == Origin::Journal && FAILING.occurs_in(text);
    let has_a_catch = words::is_negated(text) || is_a_failure && !FAILING.occurs_in(asked.text());
    let (phrase, support) = if yes > no { ("Yes", if has_a_catch { 0.0 } else { yes }) } else { ("No", no) };
    // Whoever asks "are there any" or "this or that" wants to hear which, and a Yes to "isn't it" says nothing.
    let wants_more =
        words::split(asked.text()).any(|word| matches!(word, "any" | "or")) || words::is_negated(asked.text());
    // The entailment model takes walnuts for cashews, and a bare Yes or No would hide that.
    let may_stand_alone = !wants_more && !Overlap::of(asked, text).lacks_a_noun();
    let support = Some(support).filter(|support| *support >= SURE && may_stand_alone);
    let (confidence, bar) = (gate.recall.closed.confidence(signals)?, inquiry.bar(&gate.recall.closed));
    Ok(Read { screened, phrase: phrase.to_owned(), support, confidence, bar, hypothesis: affirmed })
}

fn entail(gate: &Gate, pairs: &[(&str, &str)]) -> Result<Vec<Entailment>> {
    gate.models.entail(Judge::Careful, pairs)
}

fn denied(statement: &str) -> String {
    let mut words: Vec<&str> = statement.split(' ').collect();
    let is_helper = |word: &&str| verbs::is_auxiliary(word) && !matches!(*word, "has" | "have" | "had");
    match words.iter().position(is_helper) {
        Some(at) => {
            words.insert(at + 1, "not");
            words.join(" ")
        }
        None => format!("It is not true that {statement}"),
    }
}

/// The reader may take the "3" out of "3 March". It is checked, and given, as the date that it is.
fn with_its_month(text: &str, place: Range<usize>) -> Range<usize> {
    let is_month = |word: &&str| calendar::MONTHS.occurs_in(word);
    let ends_in_a_number = words::split(&text[place.clone()]).last().is_some_and(words::has_digit);
    let next = text[place.end..].strip_prefix(' ').and_then(|after| after.split(|c: char| !c.is_alphabetic()).next());
    place.start..place.end + next.filter(is_month).filter(|_| ends_in_a_number).map_or(0, |month| 1 + month.len())
}
