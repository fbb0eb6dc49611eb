//! What speaks for and against a part. None of it depends on how large the file is, or on what else was indexed.

use anyhow::Result;

use super::part::Part;
use crate::english::{text, words};
use crate::gate::asked::Asked;
use crate::gate::fact::as_question;
use crate::gate::lists::{best, borrowed};
use crate::gate::terms::MatchedTerms;
use crate::gate::window::matched_in;
use crate::models::{Reader, Signals};
use crate::understand::Form;

const MOST_SENTENCES_RANKED: usize = 2;
/// In logits.
const WIDEST_GAP: f32 = 6.0;
const WIDEST_MARGIN: f32 = 10.0;

/// `all` are the parts that were ranked, best first.
pub fn of(asked: &Asked<'_>, part: &Part, all: &[Part]) -> Result<Signals> {
    let mut signals = Signals::default();
    note_standing(part, all, &mut signals);
    note_words(asked, part, &mut signals)?;
    note_meaning(asked, part, &mut signals)?;
    let form = asked.question.form();
    signals.flag("how_to", form == Form::HowTo);
    signals.flag("yes_no", form == Form::YesNo);
    signals.set("part_length", (part.window.text.split(' ').count() as f32).ln());
    signals.flag("opens_section", part.section.found.start == 0);
    Ok(signals)
}

fn note_standing(part: &Part, all: &[Part], signals: &mut Signals) {
    let elsewhere = all.iter().find(|other| other.heading() != part.heading());
    signals.set("rank", part.rank);
    signals.set("behind_best", all[0].rank - part.rank);
    signals.set("lead_over_sections", elsewhere.map_or(WIDEST_GAP, |it| (part.rank - it.rank).min(WIDEST_GAP)));
    signals.set("search_place", ((part.place + 1) as f32).ln());
}

fn note_words(asked: &Asked<'_>, part: &Part, signals: &mut Signals) -> Result<()> {
    let (terms, importance, window) = (&asked.terms, asked.importance()?, &part.window);
    let weight = |met: MatchedTerms| importance.iter().enumerate().filter(|(at, _)| met.has(*at)).map(|it| it.1).sum();
    let in_part = terms.scan([window.framed().as_str()]);
    signals.set("importance_in_part", weight(in_part.met));
    signals.set("terms_adjacent", terms.share(in_part.adjacent));
    signals.set("importance_in_section", weight(matched_in(terms, &window.document)));
    signals.set("importance_in_heading", weight(terms.met_in(part.heading())));
    signals.set("heading_asked", terms.share_of(own_heading(part)));
    let is_in_file = |word: &str| part.section.vocabulary.share(&words::fold(word)) > 0.0;
    let in_file = terms.iter().zip(importance).filter(|(term, _)| is_in_file(&term.word));
    signals.set("importance_in_file", in_file.map(|(_, share)| share).sum());
    Ok(())
}

fn note_meaning(asked: &Asked<'_>, part: &Part, signals: &mut Signals) -> Result<()> {
    let (models, window) = (&asked.gate.models, &part.window);
    let sentences: Vec<&str> = text::sentences(&window.text).collect();
    let closest = best(sentences, MOST_SENTENCES_RANKED, |it| asked.terms.share(asked.terms.met_in(it)));
    let heading =
        if part.heading().is_empty() { closest.first().copied().unwrap_or_default() } else { own_heading(part) };
    let texts: Vec<String> = [heading].iter().chain(&closest).map(|text| (*text).to_owned()).collect();
    let ranks = models.rank(&asked.text, &borrowed(&texts))?;
    signals.set("heading_rank", ranks[0]);
    signals.set("sentence_rank", ranks[1..].iter().copied().fold(-WIDEST_MARGIN, f32::max));
    signals.set("heading_likeness", asked.likeness(heading)?);
    signals.set("sentence_likeness", asked.likeness(closest.first().copied().unwrap_or_default())?);
    let headed = format!("{}: {}", part.heading(), window.text);
    signals.set("part_likeness", asked.likeness(&headed)?);
    let reading = models.read(Reader::Quick, &as_question(&asked.text), &[&window.framed()])?.remove(0);
    let margin = reading.spans.first().map_or(-WIDEST_MARGIN, |span| span.logit - reading.no_answer);
    signals.set("part_read", margin.clamp(-WIDEST_MARGIN, WIDEST_MARGIN));
    Ok(())
}

/// Without the one above it.
fn own_heading(part: &Part) -> &str {
    part.heading().split_once(": ").map_or(part.heading(), |(_, own)| own)
}
