//! A guide or thread that is asked for in other words than its title's. A regression says how likely it is the one
//! wanted. Where it is only likely, or is for a model that the asker did not name, it is offered and not given.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;

use super::Advice;
use super::task::Task;
use crate::config::Caution;
use crate::english::words;
use crate::evidence::{Document, Excerpt};
use crate::gate::candidate::Candidate;
use crate::gate::checks;
use crate::gate::citation::Check;
use crate::gate::inquiry::Inquiry;
use crate::gate::judgement::Inconclusive;
use crate::gate::lists::best;
use crate::gate::proposal::Bar;
use crate::gate::vectors::Vectors;
use crate::gate::window::{blocks, matched_in};
use crate::models::{Classifier, FittedOn, Judge, Model, Signals};
use crate::understand::{Form, Question, Wanted, speech_acts};

const MOST_COMPARED: usize = 4;
/// The cosine of question and title below which a page is not weighed, is no lead, and is not entailed.
const LEAST_LIKENESS: f32 = 0.3;
const LEAST_LIKENESS_OF_A_LEAD: f32 = 0.55;
const LEAST_LIKENESS_TO_ENTAIL: f32 = 0.75;
/// In bytes: how much of a page's start the ranker reads.
const LONGEST_OPENING: usize = 400;
/// Further words of a question or a title are not compared one by one.
const MOST_WORDS: usize = 12;

/// As `calibration/fit.py` fitted them. Both profiles have the two models that they need.
#[derive(Deserialize)]
pub struct Calibration {
    models: FittedOn,
    guide: Classifier,
    thread: Classifier,
}

impl Calibration {
    pub fn load() -> Result<Self> {
        let calibration: Self = serde_json::from_str(include_str!("../../../calibration/advice.json"))?;
        calibration.models.check([Model::Embedder, Model::Ranker])?;
        Ok(calibration)
    }

    fn of(&self, advice: &Advice<'_>) -> &Classifier {
        if advice.check == Check::SameTask { &self.guide } else { &self.thread }
    }
}

struct Compared<'a> {
    advice: Advice<'a>,
    likeness: f32,
    candidate: Candidate,
    /// Or why it cannot be the one.
    confidence: Result<f32, String>,
}

pub fn in_other_words(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let mut compared = best(compare(inquiry, documents)?, usize::MAX, |entry| entry.confidence.clone().unwrap_or(0.0));
    for entry in compared.iter().filter(|entry| entry.likeness >= LEAST_LIKENESS_OF_A_LEAD) {
        inquiry.lead(entry.advice.document, Excerpt::Text(opening(entry.advice.document)));
    }
    let others = compared.split_off(compared.len().min(1));
    if let Some(Compared { advice, likeness, mut candidate, confidence }) = compared.pop() {
        let classifier = inquiry.gate.advice.of(&advice);
        let is_named = confidence.clone().and_then(|sure| names_it(inquiry, &advice).map(|()| sure));
        let mut weighed = advice.weighed(candidate.clone(), is_named.clone(), inquiry.bar(classifier));
        let may_entail = is_named.is_ok() && likeness >= LEAST_LIKENESS_TO_ENTAIL && !names_a_part(&advice);
        if may_entail && !inquiry.would_admit(&weighed) {
            let support = mutual_entailment(inquiry, &advice, &mut candidate)?;
            let bar =
                Bar { usual: least_entailment(inquiry.gate.caution), in_danger: least_entailment(Caution::Strict) };
            weighed = advice.weighed(candidate.clone(), Ok(support), bar);
        }
        inquiry.settle(vec![weighed], |_, _| true);
        if !inquiry.is_settled() {
            let candidate = Candidate { scores: BTreeMap::new(), ..candidate };
            let bar = Bar::fixed(classifier.bar(Caution::Eager));
            inquiry.mention(advice.weighed(candidate, confidence, bar), Inconclusive::Offer);
        }
    }
    for other in others {
        inquiry.reject(other.candidate, other.confidence.err().unwrap_or_else(|| "another title is closer".into()));
    }
    Ok(())
}

fn compare<'a>(inquiry: &mut Inquiry<'_>, documents: &'a [Arc<Document>]) -> Result<Vec<Compared<'a>>> {
    let (gate, question) = (inquiry.gate, inquiry.question);
    let may_want_a_guide = question.form() == Form::HowTo || question.wanted() == Wanted::Anything;
    let offered = documents.iter().filter_map(Advice::of);
    let offered: Vec<_> = offered.filter(|advice| may_want_a_guide || advice.check != Check::SameTask).collect();
    if offered.is_empty() || inquiry.out_of_time() {
        return Ok(Vec::new());
    }
    let mut vectors = Vectors::new(&*gate.models);
    let likeness = vectors.cosines(question.text(), &offered.iter().map(Advice::title).collect::<Vec<_>>())?;
    let near = offered.into_iter().zip(likeness).enumerate().filter(|(_, (_, likeness))| *likeness >= LEAST_LIKENESS);
    let near = best(near.collect(), MOST_COMPARED, |(_, (_, likeness))| *likeness);
    let all: Vec<f32> = near.iter().map(|(_, (_, likeness))| *likeness).collect();

    let mut compared = Vec::new();
    for (at, (place, (advice, likeness))) in near.into_iter().enumerate() {
        let mut candidate = advice.candidate();
        let mut confidence = may_be_meant(inquiry, &advice).map(|()| 0.0);
        if confidence.is_ok() {
            let mut signals = Signals::default();
            signals.set("likeness", likeness);
            signals.set("lead_in_likeness", likeness - all.get(usize::from(at == 0)).unwrap_or(&LEAST_LIKENESS));
            signals.set("search_place", ((place + 1) as f32).ln());
            note(inquiry, &advice, &mut vectors, &mut signals)?;
            confidence = Ok(gate.advice.of(&advice).confidence(&signals)?);
            candidate = Candidate { scores: signals.into_scores(), confidence: confidence.clone().ok(), ..candidate };
        }
        compared.push(Compared { advice, likeness, candidate, confidence });
    }
    Ok(compared)
}

/// Fails for another product than the one named, which is not even offered.
fn may_be_meant(inquiry: &Inquiry<'_>, advice: &Advice<'_>) -> Result<(), String> {
    if advice.check != Check::SameTask {
        return Ok(());
    }
    Task::of(inquiry.question.text()).fits_product_of(&Task::of(advice.title()))?;
    let unmet = inquiry.terms.unmet(matched_in(&inquiry.terms, advice.document)).map(|term| words::fold(&term.word));
    let title = advice.title().replace([' ', '-'], "").to_lowercase();
    let mut names =
        unmet.filter(|word| !words::has_digit(word) && !title.contains(word) && is_a_name(inquiry.question, word));
    match names.next().filter(|_| names_a_part(advice)) {
        Some(name) => Err(format!("the guide does not mention \"{name}\"")),
        None => Ok(()),
    }
}

fn note(inquiry: &Inquiry<'_>, advice: &Advice<'_>, vectors: &mut Vectors<'_>, signals: &mut Signals) -> Result<()> {
    let (question, title) = (inquiry.question, advice.title());
    let (asked, titled) = (Task::of(question.text()), Task::of(title));
    let page = format!("{title} {}", opening(advice.document));
    let ranks =
        inquiry.gate.models.rank(question.text(), &[title, &page[..page.floor_char_boundary(LONGEST_OPENING)]])?;
    signals.set("title_rank", ranks[0]);
    signals.set("page_rank", ranks[1]);
    signals.set("importance_in_title", inquiry.importance_in(title)?);
    signals.set("terms_in_page", inquiry.terms.share(matched_in(&inquiry.terms, advice.document)));
    signals.set("title_asked", 1.0 - asked.lacks(&titled).count() as f32 / titled.words().count().max(1) as f32);

    let [lacking, farthest] = remoteness(asked.lacks(&titled), &asked, vectors)?;
    signals.set("title_words_unmet", lacking);
    signals.set("farthest_title_word", farthest);
    let [added, farthest] = remoteness(asked.adds(&titled), &titled, vectors)?;
    signals.set("own_words_unmet", added);
    signals.set("farthest_own_word", farthest);
    // A title ends in its part, and opens with its maker.
    let is_unmet = |word: Option<&str>| asked.lacks(&titled).any(|lacked| Some(lacked) == word);
    signals.flag("last_word_unmet", is_unmet(titled.words().last()));
    signals.flag("first_word_unmet", is_unmet(titled.words().next()));
    signals.flag("name_unmet", asked.adds(&titled).any(|word| is_a_name(question, word)));

    signals.flag("same_action", asked.shares_action_with(&titled) == Some(true));
    signals.flag("other_action", asked.shares_action_with(&titled) == Some(false));
    signals.flag("how_to", question.form() == Form::HowTo);
    signals.flag("asks_for_a_fact", question.form() != Form::HowTo && speech_acts::is_question(question.text()));
    signals.flag("one_negated", words::is_negated(title) != words::is_negated(question.text()));
    signals.flag("is_guide", advice.check == Check::SameTask);
    Ok(())
}

/// How far the words lie from the closest of the task's, in sum and at most.
fn remoteness<'a>(unmet: impl Iterator<Item = &'a str>, task: &Task, vectors: &mut Vectors<'_>) -> Result<[f32; 2]> {
    let own: Vec<&str> = task.words().take(MOST_WORDS).collect();
    let distance = |word| Ok(1.0 - vectors.closest(word, &own)?);
    let distances = unmet.take(MOST_WORDS).map(distance).collect::<Result<Vec<f32>>>()?;
    Ok([distances.iter().sum(), distances.into_iter().fold(0.0, f32::max)])
}

/// The models cannot tell one product or part from the next, so to give a guide unasked, its words must have been said.
fn names_it(inquiry: &Inquiry<'_>, advice: &Advice<'_>) -> Result<(), String> {
    let (question, title) = (inquiry.question, advice.title());
    let (asked, titled) = (Task::of(question.text()), Task::of(title));
    if asked.leaves_product_open(&titled) {
        return Err("the question does not say that it is this model".into());
    }
    let is_particular = |word: &&str| Some(*word) != titled.maker_left_out_of(&asked) && names_a_part(advice);
    if let Some(word) = asked.lacks(&titled).find(is_particular) {
        return Err(format!("the guide is for something more particular: \"{word}\""));
    }
    if names_a_part(advice) {
        return match asked.adds(&titled).find(|word| is_a_name(question, word)) {
            Some(name) => Err(format!("the guide's title lacks \"{name}\"")),
            None => Ok(()),
        };
    }
    if words::is_negated(title) != words::is_negated(question.text()) {
        return Err("only one of the two is negated".into());
    }
    checks::evidence(question, &inquiry.terms, title, inquiry.terms.met_in(title))
}

/// Whether the question writes this word with a capital or a digit. An owner, as in "Mum's", names no product.
fn is_a_name(question: &Question, word: &str) -> bool {
    let is_it = |said: &str| words::starts_upper(said) && said.to_lowercase() == word;
    words::has_digit(word) || words::split(question.text()).skip(1).any(is_it)
}

/// As "Acme Z5 Battery Replacement" does, where "How to bleed a radiator" is a sentence that entailment can read.
fn names_a_part(advice: &Advice<'_>) -> bool {
    advice.check == Check::SameTask && !advice.title().to_lowercase().starts_with("how")
}

fn opening(document: &Document) -> String {
    blocks(document).first().map(|block| block.texts().join(" ")).unwrap_or_default()
}

/// Two questions are the same if each entails the other: one way alone lets in a wider or a narrower one.
fn mutual_entailment(inquiry: &Inquiry<'_>, advice: &Advice<'_>, candidate: &mut Candidate) -> Result<f32> {
    let as_asked = |text: &str| format!("{}?", words::capitalize(text.trim_end_matches(['?', '.'])));
    let (asked, title) = (as_asked(inquiry.question.text()), as_asked(advice.title()));
    let scores = inquiry.gate.models.entail(Judge::Careful, &[(&title, &asked), (&asked, &title)])?;
    candidate.scores.extend([("title_entails", scores[0].entailed), ("question_entails", scores[1].entailed)]);
    Ok(scores[0].entailed.min(scores[1].entailed))
}

fn least_entailment(caution: Caution) -> f32 {
    match caution {
        Caution::Strict => 0.95,
        Caution::Balanced => 0.8,
        Caution::Eager => 0.6,
    }
}
