//! A question in the middle of a guide: "how much oil does it take". The answer is a sentence of that guide, which the
//! listener would hear at its step anyway.

use std::sync::Arc;

use anyhow::Result;

use crate::english::{amounts, text};
use crate::evidence::Document;
use crate::gate::asked::Asked;
use crate::gate::checks;
use crate::gate::citation::Check;
use crate::gate::fact::as_question;
use crate::gate::lists::best;
use crate::gate::proposal::{Bar, Proposal, Quote};
use crate::gate::window::{Window, matched_in};
use crate::models::Reader;
use crate::understand::Wanted;

const MOST_RANKED: usize = 10;
const MOST_READ: usize = 3;
/// A question with fewer of its words in the guide is about something else.
const LEAST_SHARED: f32 = 0.5;
/// In the ranker's logits: what the reader's margin over no answer is worth, being in the step at hand, and giving an
/// amount where one is asked for.
const WEIGHT_OF_READING: f32 = 0.6;
const WIDEST_MARGIN: f32 = 6.0;
const HEAD_START_OF_STEP: f32 = 1.5;
const HEAD_START_OF_AMOUNT: f32 = 3.0;
const BAR: Bar = Bar::fixed(0.3);

struct Sentence<'a> {
    step: usize,
    text: &'a str,
    score: f32,
}

/// The likeliest sentence, and the number of its step. `step` is the one at hand, counted from 1.
pub fn propose(asked: &Asked<'_>, page: &Arc<Document>, step: usize) -> Result<Option<(usize, Proposal)>> {
    let Some(guide) = page.guide() else { return Ok(None) };
    let (models, in_guide) = (&asked.gate.models, matched_in(&asked.terms, page));
    if asked.terms.share(in_guide) < LEAST_SHARED {
        return Ok(None);
    }
    let mut sentences: Vec<Sentence> = Vec::new();
    for (number, lines) in (1..).zip(guide.steps.iter().map(|step| &step.lines)) {
        for text in lines.iter().flat_map(|line| text::sentences(&line.text)) {
            let has_the_amount = asked.question.wanted() == Wanted::Quantity && amounts::tells_quantity(text);
            let starts = [(number == step, HEAD_START_OF_STEP), (has_the_amount, HEAD_START_OF_AMOUNT)];
            let score = starts.iter().filter(|(holds, _)| *holds).map(|(_, start)| start).sum();
            sentences.push(Sentence { step: number, text, score });
        }
    }
    let skims = models.skim(&asked.text, &texts(&sentences))?;
    let skimmed =
        best(sentences.into_iter().zip(skims).collect(), MOST_RANKED, |(sentence, skim)| sentence.score + skim);
    let sentences: Vec<Sentence> = skimmed.into_iter().map(|(sentence, _)| sentence).collect();
    let ranks = models.rank(&asked.text, &texts(&sentences))?;
    let sentences = leading(sentences, ranks, MOST_READ);
    let readings = models.read(Reader::Careful, &as_question(&asked.text), &texts(&sentences))?;
    let margins = readings.iter().map(|reading| {
        let margin = reading.spans.first().map_or(-WIDEST_MARGIN, |span| span.logit - reading.no_answer);
        WEIGHT_OF_READING * margin.clamp(-WIDEST_MARGIN / 2.0, WIDEST_MARGIN)
    });
    let Some(sentence) = leading(sentences, margins.collect(), 1).pop() else { return Ok(None) };
    if checks::evidence(asked.question, &asked.terms, &format!("{} {}", page.source.title, sentence.text), in_guide)
        .is_err()
    {
        return Ok(None);
    }
    tracing::debug!("the likeliest sentence of the guide scores {:.1}: {}", sentence.score, sentence.text);
    let confidence = 1.0 / (1.0 + (-sentence.score / 2.0).exp());
    let window = Window::reworded(page, sentence.text.to_owned(), sentence.text.to_owned());
    let quote = Quote::whole(window, Check::Passage, confidence);
    Ok(Some((sentence.step, Proposal::quoting(sentence.text, quote, confidence, BAR))))
}

fn texts<'a>(sentences: &[Sentence<'a>]) -> Vec<&'a str> {
    sentences.iter().map(|sentence| sentence.text).collect()
}

/// The best, once each has gained its score.
fn leading(sentences: Vec<Sentence<'_>>, gains: Vec<f32>, most: usize) -> Vec<Sentence<'_>> {
    let sentences =
        sentences.into_iter().zip(gains).map(|(sentence, gain)| Sentence { score: sentence.score + gain, ..sentence });
    best(sentences.collect(), most, |sentence| sentence.score)
}
