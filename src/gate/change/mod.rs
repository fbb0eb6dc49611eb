//! What a new statement does to earlier ones, by the regressions that `calibration/changes.py` fitted.
//!
//! The safe side is to keep both and link them, so the bar for a link is low and the bar for replacing is high.

mod signals;

use anyhow::Result;
use serde::Deserialize;

use self::signals::{Pair, Statement};
use super::Gate;
use crate::config::{Caution, Profile};
use crate::english::pronouns::{FIRST_PERSON, person};
use crate::english::text::shorten;
use crate::models::{Classifier, FittedOn, Jobs, Judge, Model, Signals};

const SCORERS: [Model; 2] = [Model::Embedder, Model::Judge(Judge::Careful)];
/// Each earlier statement that passes the screen costs two runs of the entailment model.
const MOST_COMPARED: usize = 3;
/// In characters. The entailment model refuses a long statement, so only the start of one is compared.
const LONGEST: usize = 350;

/// In the order of how much it does to the earlier statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Unrelated,
    Restates,
    AddsTo,
    PossiblyChanges,
    /// More likely than not, but not surely.
    LikelyChanges,
    Replaces,
}

/// A statement, and whose "I" it has.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    pub text: &'a str,
    pub speaker: Option<&'a str>,
}

#[derive(Deserialize)]
pub(super) struct Calibration {
    models: FittedOn,
    /// From the words and the cosine alone: whether the two are worth the entailment model's time.
    screen: Classifier,
    related: Classifier,
    /// These two are fitted on related pairs.
    restates: Classifier,
    changes: Classifier,
    /// This is fitted on pairs with one subject.
    replaces: Classifier,
}

impl Calibration {
    pub(super) fn of(profile: Profile) -> Result<Self> {
        let fitted = match profile {
            Profile::Standard => include_str!("../../../calibration/changes-standard.json"),
            Profile::Small => include_str!("../../../calibration/changes-small.json"),
        };
        let calibration: Self = serde_json::from_str(fitted)?;
        calibration.models.check(SCORERS.map(|model| model.under(profile)))?;
        Ok(calibration)
    }
}

/// Two statements on their way to a judgement.
struct Comparison {
    /// The old one and the new one, as the models read them.
    texts: [String; 2],
    signals: Signals,
    one_subject: bool,
    differs_exactly: bool,
    is_kept_apart: bool,
    may_replace: bool,
    is_only_a_new_value: bool,
}

impl Comparison {
    fn of(old: Stated<'_>, new: Stated<'_>, cosine: f32) -> Self {
        let texts = [named(old, new), named(new, old)].map(|text| shorten(&text, LONGEST));
        let is_cut = texts.iter().any(|text| text.ends_with('…'));
        let [old, new] = texts.each_ref().map(|text| Statement::of(text));
        let pair = Pair::of(&old, &new);
        let mut signals = pair.signals();
        signals.set("cosine", cosine);
        Self {
            texts,
            signals,
            one_subject: pair.has_one_subject(),
            differs_exactly: pair.differs_exactly(),
            is_kept_apart: pair.is_kept_apart(),
            may_replace: pair.shows_a_correction() && !is_cut && !old.is_compound(),
            is_only_a_new_value: pair.is_only_a_new_value(),
        }
    }

    fn entail_both_ways(&mut self, models: &dyn Jobs) -> Result<()> {
        let [old, new] = &self.texts;
        let verdicts = models.entail(Judge::Careful, &[(new, old), (old, new)])?;
        self.signals.entailment(["old_entailed", "old_contradicted"], verdicts[0]);
        self.signals.entailment(["new_entailed", "new_contradicted"], verdicts[1]);
        Ok(())
    }

    fn conclude(&self, fitted: &Calibration) -> Result<Change> {
        let passes = |classifier: &Classifier, caution| -> Result<bool> {
            Ok(classifier.confidence(&self.signals)? >= classifier.bar(caution))
        };
        let to_replace = if self.is_only_a_new_value { Caution::Balanced } else { Caution::Strict };
        Ok(if !passes(&fitted.related, Caution::Eager)? {
            Change::Unrelated
        } else if !self.differs_exactly && passes(&fitted.restates, Caution::Strict)? {
            Change::Restates
        } else if !passes(&fitted.changes, Caution::Eager)? {
            Change::AddsTo
        } else if !(passes(&fitted.related, Caution::Balanced)? && passes(&fitted.changes, Caution::Balanced)?) {
            Change::PossiblyChanges
        } else if self.may_replace && passes(&fitted.replaces, to_replace)? {
            Change::Replaces
        } else {
            Change::LikelyChanges
        })
    }
}

impl Gate {
    /// What `new` does to each earlier statement, which comes with the cosine of their vectors.
    pub fn changes(&self, new: Stated<'_>, earlier: &[(Stated<'_>, f32)]) -> Result<Vec<Change>> {
        let screen = &self.change_calibration.screen;
        let mut likeliest = Vec::new();
        for (at, &(old, cosine)) in earlier.iter().enumerate() {
            let comparison = Comparison::of(old, new, cosine);
            if !comparison.is_kept_apart {
                likeliest.push((screen.confidence(&comparison.signals)?, at, comparison));
            }
        }
        likeliest.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut changes = vec![Change::Unrelated; earlier.len()];
        for (place, (confidence, at, mut comparison)) in likeliest.into_iter().enumerate() {
            // A thing that has been told of many times must have every telling linked.
            let caution = if place < MOST_COMPARED { Caution::Eager } else { Caution::Strict };
            if confidence < screen.bar(caution) || place == 4 * MOST_COMPARED {
                break;
            }
            comparison.entail_both_ways(&*self.models)?;
            changes[at] = comparison.conclude(&self.change_calibration)?;
        }
        Ok(changes)
    }
}

/// For fitting: the checksums of the models that give the signals, and every signal of one pair.
#[cfg(feature = "internals")]
pub mod fitting {
    use std::collections::BTreeMap;

    use super::*;

    pub fn checksums(profile: Profile) -> BTreeMap<&'static str, &'static str> {
        SCORERS.iter().map(|model| model.under(profile)).map(|model| (model.name(), model.weights().sha256)).collect()
    }

    pub fn signals(models: &dyn Jobs, old: &str, new: &str) -> Result<Signals> {
        let vectors = models.embed(&[old, new])?;
        let cosine = vectors[0].iter().zip(&vectors[1]).map(|(a, b)| a * b).sum();
        let [old, new] = [old, new].map(|text| Stated { text, speaker: None });
        let mut comparison = Comparison::of(old, new, cosine);
        comparison.entail_both_ways(models)?;
        comparison.signals.flag("may_replace", comparison.may_replace);
        Ok(comparison.signals)
    }
}

impl Change {
    /// When no model can run, whatever has the same subject is in doubt.
    pub fn by_words_alone(old: Stated<'_>, new: Stated<'_>) -> Self {
        if Comparison::of(old, new, 0.0).one_subject { Self::LikelyChanges } else { Self::Unrelated }
    }
}

/// The text with its speaker's name for "I", where the other statement names that speaker or has another "I".
fn named(own: Stated<'_>, other: Stated<'_>) -> String {
    let is_another = own.speaker.map(str::to_lowercase) != other.speaker.map(str::to_lowercase);
    let is_named = own.speaker.is_some_and(|name| person::is_named_in(other.text, name));
    if is_named || is_another && FIRST_PERSON.occurs_in(other.text) {
        return person::named(own.text, own.speaker.unwrap_or("Someone"));
    }
    own.text.to_owned()
}
