//! Questions that want an explanation, a list or advice. The answer is two or three of the source's own sentences.

mod list;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::candidate::Candidate;
use super::citation::Check;
use super::danger;
use super::fact::as_question;
use super::inquiry::Inquiry;
use super::judgement::{Effort, Inconclusive};
use super::lists::{best, borrowed};
use super::patient::Patients;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::ranked::{Ranked, Ranking};
use super::sentence_kind::SentenceKind;
use super::window::{Window, opening};
use super::{checks, namesakes};
use crate::english::words::{self, Lexicon};
use crate::english::{amounts, casing, pronouns};
use crate::evidence::{Body, Document};
use crate::models::{Reader, Reading, Signals, log_odds};
use crate::understand::{Danger, Form, Wanted};

/// The ranker's logit below which a window is not read, and how far behind the best it may lie.
const LEAST_RANK: f32 = -2.0;
const WIDEST_RANK_GAP: f32 = 5.0;
/// A warning seldom has the words of the question that it answers.
const LEAST_RANK_IN_DANGER: f32 = -7.0;
/// For sentences that are read out after "I can't be sure".
const WORTH_HEARING: Bar = Bar::fixed(0.5);
const MOST_SENTENCES: usize = 3;
/// In words. A sentence that would make a passage longer is left for "tell me more".
const LONGEST: usize = 75;
/// What holding the reader's answer, and giving a warning that was asked for, are worth in the ranker's logits.
const WEIGHT_OF_READING: f32 = 2.5;
const WEIGHT_OF_WARNING: f32 = 3.0;
const WIDEST_MARGIN: f32 = 10.0;

/// The words by which a sentence gives a reason or a purpose.
static CAUSAL: Lexicon = Lexicon::new(
    "because due cause causes caused causing result results resulting reason reasons therefore thus since allows allowing \
     enables helps purpose order",
);

/// What a passage is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Answer,
    /// To be read out beside "I can't be sure".
    Related,
}

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let weighed = weigh_best(inquiry, documents, Use::Answer)?;
    let likeliest = weighed.first().and_then(|entry| Some((entry.candidate.clone(), entry.outcome.clone().ok()?)));
    inquiry.settle(weighed, |_, _| true);
    // One that only probably answers is still worth hearing, as what it is.
    let is_last_try = inquiry.effort == Effort::Thorough && !inquiry.hazardous && !inquiry.is_settled();
    if let Some((candidate, proposal)) = likeliest.filter(|_| is_last_try) {
        let candidate = Candidate { scores: BTreeMap::new(), ..candidate };
        inquiry.mention(
            Weighed { candidate, outcome: Ok(Proposal { bar: WORTH_HEARING, ..proposal }) },
            Inconclusive::Related,
        );
    }
    Ok(())
}

/// For a dangerous question of yes or no, or of a dose, that could not be settled.
pub fn related(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    for weighed in weigh_best(inquiry, documents, Use::Related)? {
        inquiry.mention(weighed, Inconclusive::Related);
    }
    Ok(())
}

/// The most confident first.
fn weigh_best(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>], used: Use) -> Result<Vec<Weighed>> {
    let ranking = inquiry.rank(documents)?;
    let most = if inquiry.effort == Effort::Quick { 3 } else { 6 };
    let is_an_articles = |window: &Window| window.is_prose() && matches!(window.document.body, Body::Article(_));
    let leading = ranking
        .leading(usize::MAX, if inquiry.hazardous { LEAST_RANK_IN_DANGER } else { LEAST_RANK }, WIDEST_RANK_GAP)
        .into_iter();
    let mut weighed = Vec::new();
    for entry in leading.filter(|entry| is_an_articles(&entry.listed.window)).take(most) {
        if !inquiry.out_of_time() {
            weighed.push(weigh(inquiry, &ranking, entry, used)?);
        }
    }
    Ok(best(weighed, usize::MAX, |entry| entry.candidate.confidence.unwrap_or(0.0)))
}

/// A sentence of a window, with what the models make of it.
struct Sentence {
    place: Range<usize>,
    rank: f32,
    /// The reader's margin over no answer, if its answer lies here.
    read: Option<f32>,
    /// Judged only where there is danger.
    kind: SentenceKind,
}

/// The reader's answer in a window, and how far it prefers that to none.
struct Read {
    phrase: String,
    margin: f32,
}

fn weigh(inquiry: &Inquiry<'_>, ranking: &Ranking, entry: &Ranked, used: Use) -> Result<Weighed> {
    let window = &entry.listed.window;
    let fit = checks::evidence(inquiry.question, &inquiry.terms, &window.framed(), entry.listed.in_document);
    if let Err(reason) = fit.and_then(|()| checks::same_in_series(inquiry.question, &window.document.source.title)) {
        return Ok(Weighed::failed(entry.candidate(), reason));
    }
    let (sentences, reading) = read(inquiry, window)?;
    let Some(focus) = focus(inquiry, entry, &sentences, used) else {
        return Ok(Weighed::failed(entry.candidate(), "none of its sentences is safe to give for this patient"));
    };
    let run = run_from(inquiry, window, &sentences, focus, used);
    if inquiry.danger == Danger::Permission && !run.iter().any(|sentence| sentence.kind.is_clear_warning()) {
        let reassures = run.iter().any(|sentence| sentence.kind.is_reassurance());
        if !(reassures && danger::covers_the_question(inquiry, window)) {
            return Ok(Weighed::failed(entry.candidate(), "it says neither that this is safe nor that it is not"));
        }
    }
    let (focus, part) = (&sentences[focus], run[0].place.start..run[run.len() - 1].place.end);
    let quote = Quote { focus: focus.place.clone(), check: Check::Passage, ..Quote::entailing(window, part, 0.0) };
    // The sentence that opens a list answers nothing by itself, so the list is read anew.
    let listed = list::with_its_list(&quote)
        .map(|quote| Ok::<_, anyhow::Error>((read(inquiry, &quote.window)?, quote)))
        .transpose()?;
    let (quote, focus, reading) = match &listed {
        Some(((whole, reading), quote)) => (quote.clone(), &whole[0], reading),
        None => (quote, focus, &reading),
    };

    let mut signals = Signals::default();
    entry.note(&inquiry.terms, &mut signals);
    entry.note_among(&ranking.ranked, &mut signals);
    note(inquiry, &quote, focus, reading, &mut signals)?;
    let is_a_warning =
        inquiry.danger == Danger::Permission || used == Use::Related && inquiry.question.wanted() == Wanted::Quantity;
    let calibration = &inquiry.gate.calibration;
    let classifier = if is_a_warning { &calibration.warning } else { &calibration.passage };
    let confidence = classifier.confidence(&signals)?;
    let confidence = if listed.is_some() { confidence.max(list::support(inquiry, &quote)?) } else { confidence };
    let text = quote.text().to_owned();
    let candidate = Candidate {
        answer: Some(text.clone()),
        scores: signals.into_scores(),
        confidence: Some(confidence),
        ..window.candidate()
    };
    let proposal = Proposal::quoting(text, Quote { support: confidence, ..quote }, confidence, inquiry.bar(classifier));
    Ok(Weighed { candidate, outcome: Ok(proposal) })
}

fn read(inquiry: &Inquiry<'_>, window: &Window) -> Result<(Vec<Sentence>, Read)> {
    let (models, places, framed) = (&inquiry.gate.models, window.sentences(), window.framed());
    let premises: Vec<String> = places.iter().map(|place| window.premise(place.clone())).collect();
    let ranks = models.rank(&inquiry.text, &borrowed(&premises))?;
    let texts = places.iter().map(|place| &window.text[place.clone()]);
    let kinds =
        if inquiry.hazardous { inquiry.gate.kinds_of(texts)? } else { vec![SentenceKind::default(); places.len()] };
    let asked = as_question(&casing::restore(&inquiry.text, &window.cased_text()));
    let Reading { spans, no_answer } = models.read(Reader::Careful, &asked, &[&framed])?.remove(0);
    let frame = framed.len() - window.text.len();
    let span = spans.iter().find(|span| span.range.start >= frame);
    let margin = span.map_or(-WIDEST_MARGIN, |span| (span.logit - no_answer).clamp(-WIDEST_MARGIN, WIDEST_MARGIN));
    let sentences = places.into_iter().zip(ranks).zip(kinds).map(|((place, rank), kind)| {
        let read = span.filter(|span| place.contains(&(span.range.start - frame))).map(|_| margin);
        Sentence { place, rank, read, kind }
    });
    let phrase = span.map_or("", |span| &framed[span.range.clone()]).to_owned();
    Ok((sentences.collect(), Read { phrase, margin }))
}

/// The place of the sentence that answers best. In danger it must be about the patient.
fn focus(inquiry: &Inquiry<'_>, entry: &Ranked, sentences: &[Sentence], used: Use) -> Option<usize> {
    let window = &entry.listed.window;
    if defines(inquiry, window) && !inquiry.hazardous {
        return Some(0).filter(|_| !sentences.is_empty());
    }
    let may_lead = |sentence: &Sentence| {
        let quote = Quote { check: Check::Passage, ..Quote::entailing(window, sentence.place.clone(), 0.0) };
        !inquiry.hazardous || danger::check(inquiry, &quote).is_ok() && may_be_read(inquiry, window, sentence, used)
    };
    let score = |sentence: &Sentence| {
        let asks_if_safe = inquiry.danger == Danger::Permission;
        let warns = if asks_if_safe { sentence.kind.warning.max(sentence.kind.safe) } else { 0.0 };
        let is_read = sentence.read.is_some_and(|margin| margin > 0.0) && !asks_if_safe;
        let is_on_them = Patients::of(&inquiry.text).overlap(&Patients::of(&window.text[sentence.place.clone()]));
        let warns = warns + f32::from(u8::from(inquiry.hazardous && is_on_them));
        sentence.rank + WEIGHT_OF_WARNING * warns + if is_read { WEIGHT_OF_READING } else { 0.0 }
    };
    let leading = (0..sentences.len()).filter(|&at| may_lead(&sentences[at]));
    best(leading.collect(), 1, |&at| score(&sentences[at])).pop()
}

/// In danger, no amount is read that the gate could not prove, nor one for another patient.
fn may_be_read(inquiry: &Inquiry<'_>, window: &Window, sentence: &Sentence, used: Use) -> bool {
    let text = &window.text[sentence.place.clone()];
    let is_on_them = || {
        !Patients::of(&inquiry.text).is_anyone() && (!Patients::of(text).is_anyone() || Patients::of(text).have_ages())
    };
    let is_for_them = || Patients::of(&inquiry.text).are_among(&Patients::of(text), false).is_ok();
    match used {
        _ if !inquiry.hazardous => true,
        Use::Related if inquiry.question.wanted() == Wanted::Quantity => {
            is_on_them()
                && sentence.kind.is_warning()
                && !danger::gives_a_dose(text)
                && (!amounts::tells_quantity(text) || Patients::of(text).have_ages())
        }
        Use::Answer | Use::Related => !danger::gives_a_dose(text) || is_for_them(),
    }
}

/// The sentence, after the one that its opening pronoun points to, and before as many as fit.
fn run_from<'a>(
    inquiry: &Inquiry<'_>,
    window: &Window,
    sentences: &'a [Sentence],
    focus: usize,
    used: Use,
) -> &'a [Sentence] {
    let fits = |at: usize| may_be_read(inquiry, window, &sentences[at], used);
    let first_word = words::split(&window.text[sentences[focus].place.clone()]).next().map(words::fold);
    let leans_back = focus > 0 && first_word.is_some_and(|word| pronouns::points_elsewhere(&word)) && fits(focus - 1);
    // Where only the heading names the patient, what is said of them starts with the paragraph.
    let names_nobody = Patients::of(&window.text[sentences[focus].place.clone()]).is_anyone();
    let needs_start =
        inquiry.hazardous && names_nobody && !Patients::of(&inquiry.text).is_anyone() && (0..focus).all(fits);
    let first = if needs_start { 0 } else { focus - usize::from(leans_back) };
    // "It harms the unborn. Most patients take it for months" must not end on its second sentence.
    let is_warning = inquiry.danger == Danger::Permission && sentences[focus].kind.is_warning();
    let keeps_warning = |at: usize| !is_warning || sentences[at].kind.is_clear_warning();
    let length = |last: usize| window.text[sentences[first].place.start..sentences[last].place.end].split(' ').count();
    let following = (focus + 1..sentences.len().min(first + MOST_SENTENCES))
        .take_while(|&at| fits(at) && keeps_warning(at) && length(at) <= LONGEST);
    &sentences[first..=focus + following.count()]
}

/// Whether it opens the page on the very thing that is to be described.
fn defines(inquiry: &Inquiry<'_>, window: &Window) -> bool {
    let is_named = inquiry.question.defined_term().is_some_and(|term| namesakes::is_named(term, &window.document));
    is_named && opening(&window.document).is_some_and(|opening| opening.text == window.text)
}

fn note(inquiry: &Inquiry<'_>, quote: &Quote, focus: &Sentence, reading: &Read, signals: &mut Signals) -> Result<()> {
    let (question, window) = (inquiry.question, &quote.window);
    let framed = window.premise(quote.part.clone());
    let asks_if_safe = inquiry.danger == Danger::Permission;
    let asks_for_a_phrase = question.form() != Form::YesNo && !asks_if_safe;
    let heading = window.heading().unwrap_or_default();
    signals.set("sentence_rank", focus.rank);
    signals.set("passage_rank", inquiry.gate.models.rank(&inquiry.text, &[&framed])?[0]);
    signals.set("passage_read", if asks_for_a_phrase { reading.margin } else { 0.0 });
    signals.flag("read_in_focus", asks_for_a_phrase && focus.read.is_some());
    signals.set("importance_in_passage", inquiry.importance_in(&framed)?);
    signals.set("importance_in_sentence", inquiry.importance_in(&quote.premise())?);
    signals.set("heading_asked", inquiry.terms.share_of(heading));
    signals.set("passage_length", (quote.text().split(' ').count() as f32).ln());
    signals.flag("why", question.form() == Form::Why);
    signals.flag("gives_reason", question.asks_for_a_cause() && CAUSAL.occurs_in(quote.text()));
    signals.flag("how_to", question.form() == Form::HowTo);
    signals.flag("permission", asks_if_safe);
    signals.flag("in_lead", window.is_in_lead());
    signals.set("sentence_asked", inquiry.terms.share_of(&window.text[quote.focus.clone()]));
    // Whether the passage bears out what the reader took from it.
    let statement = format!("The answer to \"{}\" is {}.", as_question(&inquiry.text), reading.phrase);
    let verdict = asks_for_a_phrase.then(|| inquiry.gate.compare(&framed, &statement)).transpose()?;
    signals.set("passage_entails", verdict.map_or(0.0, |verdict| log_odds(verdict.entailed)));
    signals.set("passage_contradicts", verdict.map_or(0.0, |verdict| log_odds(verdict.contradicted)));
    signals.set("passage_likeness", inquiry.likeness(&framed)?);
    Ok(())
}
