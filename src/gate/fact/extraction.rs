//! The reader's short answers, with the signals that cost little.

use std::ops::Range;

use anyhow::Result;

use super::phrase::{Phrase, completed, joined, mass, phrases};
use super::role;
use crate::english::casing;
use crate::english::{verbs, words};
use crate::gate::candidate::Candidate;
use crate::gate::checks;
use crate::gate::inquiry::Inquiry;
use crate::gate::judgement::Effort;
use crate::gate::lists::borrowed;
use crate::gate::neighbours;
use crate::gate::ranked::{Ranked, Ranking};
use crate::gate::shortlist::Shortlisted;
use crate::gate::window::{Window, agree, find_whole};
use crate::models::{Reader, Reading, Signals};
use crate::understand::Wanted;

/// A gap wider than this between two logits says no more than this.
const WIDEST_GAP: f32 = 10.0;
/// A window that holds the answer counts as repeating it only with this share of the question's words.
const LEAST_OVERLAP_OF_A_REPEAT: f32 = 0.5;

pub struct Extraction<'a> {
    pub ranked: &'a Ranked,
    /// The question with the capitals of this evidence.
    pub asked: String,
    pub answer: String,
    /// Where the answer stands in the window's text; none if only the title has it.
    place: Option<Range<usize>>,
    /// How far the reader prefers the answer to none.
    margin: f32,
    /// The ranker's logit for the sentences that hold it.
    pub sentence_rank: f32,
    pub signals: Signals,
    /// The screen's confidence in it.
    pub screening_score: f32,
}

pub fn as_question(text: &str) -> String {
    format!("{}?", words::capitalize(text))
}

/// Reads these windows. Those that hold no fit answer are rejected.
pub fn extract<'a>(
    inquiry: &mut Inquiry<'_>,
    ranking: &Ranking,
    windows: &[&'a Ranked],
) -> Result<Vec<Extraction<'a>>> {
    let mut extractions = Vec::new();
    for (entry, read) in windows.iter().zip(read(inquiry, windows)?) {
        match read {
            Ok(extraction) => extractions.push(extraction),
            Err(reason) => inquiry.reject(entry.candidate(), reason),
        }
    }
    compared(inquiry, ranking, extractions)
}

/// Reads one more window, by itself.
pub fn reread<'a>(inquiry: &Inquiry<'_>, ranking: &Ranking, window: &'a Ranked) -> Result<Option<Extraction<'a>>> {
    let extractions = read(inquiry, &[window])?.into_iter().flatten().collect();
    Ok(compared(inquiry, ranking, extractions)?.pop())
}

fn read<'a>(inquiry: &Inquiry<'_>, windows: &[&'a Ranked]) -> Result<Vec<Result<Extraction<'a>, String>>> {
    let framed: Vec<String> = windows.iter().map(|entry| entry.listed.window.framed()).collect();
    let asked = casing::restore(inquiry.question.text(), &framed.join("\n"));
    let readings = inquiry.gate.models.read(Reader::Quick, &as_question(&asked), &borrowed(&framed))?;
    let read = windows.iter().zip(&framed).zip(&readings);
    Ok(read.map(|((entry, framed), reading)| Extraction::best_in(inquiry, entry, framed, reading)).collect())
}

fn compared<'a>(
    inquiry: &Inquiry<'_>,
    ranking: &Ranking,
    mut extractions: Vec<Extraction<'a>>,
) -> Result<Vec<Extraction<'a>>> {
    let sentences: Vec<String> = extractions.iter().map(Extraction::premise).collect();
    let ranks = inquiry.gate.models.rank(inquiry.question.text(), &borrowed(&sentences))?;
    for (at, rank) in ranks.into_iter().enumerate() {
        let mut signals = std::mem::take(&mut extractions[at].signals);
        extractions[at].sentence_rank = rank;
        signals.set("sentence_rank", rank);
        extractions[at].compare(&mut signals, &extractions, ranking);
        extractions[at].screening_score = inquiry.gate.calibration.screen.confidence(&signals)?;
        extractions[at].signals = signals;
    }
    Ok(extractions)
}

impl<'a> Extraction<'a> {
    fn best_in(inquiry: &Inquiry<'_>, ranked: &'a Ranked, framed: &str, reading: &Reading) -> Result<Self, String> {
        let window = &ranked.listed.window;
        let phrases = phrases(framed, window, reading);
        let check = |phrase: &Phrase| {
            checks::answer(inquiry.question, &inquiry.terms, phrase.text)?;
            let before = phrase.place.as_ref().map_or("", |place| &window.text[..place.start]);
            role::is_the_one_asked(&inquiry.terms, before)
        };
        let mut fit = phrases.iter().filter(|phrase| check(phrase).is_ok());
        let Some(best) = fit.next() else {
            return Err(phrases.first().and_then(|phrase| check(phrase).err()).unwrap_or("no answer was read".into()));
        };
        let rival = fit.find(|phrase| !overlaps(phrase.text, best.text));
        let margin = best.logit - reading.no_answer;

        let mut signals = Signals::default();
        signals.set("read", bounded(margin));
        signals.set("read_mass", mass(&phrases, best.text));
        signals.set("read_lead", rival.map_or(WIDEST_GAP, |rival| best.logit - rival.logit).min(WIDEST_GAP));
        // A page is often about the answer. A page about what was asked has its name in many a wrong one.
        let subject = window.document.source.bare_title();
        signals.flag("answer_in_title", agree(best.text, subject) && inquiry.terms.share_of(subject) < 1.0);
        let place = completed(best, &phrases, &window.text, inquiry.question.wanted());
        let answer = place.clone().map_or(best.text, |place| &window.text[place]);
        signals.flag("answer_unquoted", place.is_none());

        let mut extraction = Self {
            ranked,
            asked: casing::restore(inquiry.question.text(), &window.cased_text()),
            answer: answer.to_owned(),
            place,
            margin,
            signals,
            sentence_rank: 0.0,
            screening_score: 0.0,
        };
        extraction.note_wording(inquiry);
        Ok(extraction)
    }

    pub fn window(&self) -> &'a Window {
        &self.ranked.listed.window
    }

    /// The sentences of the window that hold the answer.
    pub fn sentence(&self) -> Range<usize> {
        self.place.as_ref().map_or_else(|| self.window().whole(), |place| self.window().sentences_around(place))
    }

    /// Those sentences, after their page's title.
    pub fn premise(&self) -> String {
        self.window().premise(self.sentence())
    }

    /// How the question's words and kind are met.
    fn note_wording(&mut self, inquiry: &Inquiry<'_>) {
        let in_sentence = inquiry.terms.met_in(&self.premise());
        let sentence = &self.window().text[self.sentence()];
        let (terms, signals) = (&inquiry.terms, &mut self.signals);
        self.ranked.note(terms, signals);
        signals.set("terms_in_sentence", terms.share(in_sentence));
        signals.flag("verb_unmet", terms.unmet(in_sentence).any(|term| verbs::is_verb(&words::fold(&term.word))));

        signals.flag("superlative_unmet", terms.unmet(in_sentence).any(|term| words::is_superlative(&term.word)));
        signals.flag("tense_differs", neighbours::is_present(&inquiry.text) && neighbours::is_past(sentence));
        signals.set("sentence_length", (sentence.split(' ').count() as f32).ln());
        signals.flag("thorough", inquiry.effort == Effort::Thorough);

        let wanted = inquiry.question.wanted();
        signals.flag("where", wanted == Wanted::Place);
        signals.flag("how_much", wanted == Wanted::Quantity);
        signals.set("question_length", (terms.len().max(1) as f32).ln());
        let said: Vec<&str> = words::split(&self.answer).collect();
        let is_name = said.last().is_some_and(|word| word.starts_with(char::is_uppercase));
        let has_year = said.iter().any(|word| word.len() == 4 && word.parse::<u16>().is_ok());
        signals.flag("who_by_name", wanted == Wanted::Person && is_name);
        signals.flag("who_unnamed", wanted == Wanted::Person && !is_name);
        signals.flag("when_by_year", wanted == Wanted::Time && has_year);
        signals.flag("when_without_year", wanted == Wanted::Time && !has_year);
        // Counts go out of date and are given for several things in one breath; measures seldom are.
        signals.flag("how_many", inquiry.question.asks_for_a_count());
        signals.set("answer_length", (said.len().max(3) as f32).ln());
    }

    /// Has the careful reader read the window too. Where it gives the same answer more fully, its words are taken.
    pub fn read_again(&mut self, inquiry: &Inquiry<'_>) -> Result<()> {
        let (window, framed) = (self.window(), self.window().framed());
        let reading = inquiry.gate.models.read(Reader::Careful, &as_question(&self.asked), &[&framed])?.remove(0);
        let second = phrases(&framed, window, &reading);
        let same = second.iter().find(|phrase| agree(phrase.text, &self.answer));
        let margin = same.map_or(-WIDEST_GAP, |phrase| phrase.logit - reading.no_answer);
        self.signals.set("second_read", bounded(margin));
        self.signals.set("second_mass", mass(&second, &self.answer));
        let agreeing = second.first().filter(|phrase| agree(phrase.text, &self.answer));
        self.signals.flag("second_agrees", agreeing.is_some());

        let theirs = agreeing.and_then(|best| completed(best, &second, &window.text, inquiry.question.wanted()));
        if let Some(fuller) = theirs.zip(self.place.clone()).and_then(|(theirs, own)| joined(&window.text, theirs, own))
        {
            self.answer = window.text[fuller.clone()].to_owned();
            self.place = Some(fuller);
        }
        Ok(())
    }

    /// How it stands among the other windows and their answers.
    fn compare(&self, signals: &mut Signals, all: &[Self], ranking: &Ranking) {
        let others = || all.iter().filter(|other| !std::ptr::eq(self.ranked, other.ranked));
        let strength = |extraction: &Self| extraction.ranked.priority() + extraction.margin / 2.0;
        let strongest_rival =
            others().filter(|other| !agree(core(&other.answer), core(&self.answer))).map(strength).reduce(f32::max);
        let lead = strongest_rival.map_or(WIDEST_GAP, |rival| strength(self) - rival);
        signals.set("lead_over_rivals", lead.clamp(-WIDEST_GAP, WIDEST_GAP));
        signals.flag("seconded", others().any(|other| other.margin > 0.0 && agree(&other.answer, &self.answer)));
        self.ranked.note_among(&ranking.ranked, signals);

        let sure = || others().filter(|other| other.is_preferred_to_none());
        let elsewhere = |other: &&Self| other.ranked.listed.place != self.ranked.listed.place;
        let agrees = |other: &&Self| agree(core(&other.answer), core(&self.answer));
        let count = |count: usize| (count as f32).ln_1p();
        signals.set("pages_agreeing", count(sure().filter(agrees).filter(elsewhere).count()));
        signals.set("readings_against", count(sure().filter(|other| !agrees(other)).count()));
        let repeats = |listed: &&Shortlisted| {
            listed.overlap >= LEAST_OVERLAP_OF_A_REPEAT
                && listed.window.text != self.window().text
                && find_whole(&listed.window.text, core(&self.answer)).is_some()
        };
        let places: Vec<usize> = ranking.all().filter(repeats).map(|listed| listed.place).collect();
        signals.set("windows_repeating", count(places.len()));
        signals.flag("repeated_elsewhere", places.iter().any(|place| *place != self.ranked.listed.place));
    }

    pub fn is_preferred_to_none(&self) -> bool {
        self.margin > 0.0
    }

    pub fn candidate(&self) -> Candidate {
        let mut scores = self.signals.clone().into_scores();
        scores.insert("screening_score", self.screening_score);
        Candidate { answer: Some(self.answer.clone()), scores, ..self.window().candidate() }
    }
}

/// A reader's margin over "no answer", within the range in which it tells anything.
fn bounded(margin: f32) -> f32 {
    margin.clamp(-WIDEST_GAP, 1.5 * WIDEST_GAP)
}

/// "4 hours" for "up to 4 hours" and for "after 4 hours", which are no rivals.
fn core(answer: &str) -> &str {
    &answer[answer.find(|c: char| c.is_numeric() || c.is_uppercase()).unwrap_or(0)..]
}

pub fn overlaps(one: &str, other: &str) -> bool {
    let other = words::keys(other);
    words::keys(one).iter().any(|key| other.contains(key))
}
