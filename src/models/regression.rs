//! Logistic regressions over named signals. Their weights are data under `calibration/`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::catalog::Model;
use super::jobs::Entailment;
use crate::config::Caution;

/// What is known about a candidate, by name. `--explain` shows it, and the fitting script reads it from there.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Signals(BTreeMap<&'static str, f32>);

impl Signals {
    pub fn set(&mut self, name: &'static str, value: f32) {
        self.0.insert(name, value);
    }

    pub fn flag(&mut self, name: &'static str, holds: bool) {
        self.set(name, f32::from(u8::from(holds)));
    }

    pub fn entailment(&mut self, [entailed, contradicted]: [&'static str; 2], scores: Entailment) {
        self.set(entailed, log_odds(scores.entailed));
        self.set(contradicted, log_odds(scores.contradicted));
    }

    pub fn into_scores(self) -> BTreeMap<&'static str, f32> {
        self.0
    }
}

/// Probabilities crowd at the ends; their log odds do not.
pub fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(0.0001, 0.9999);
    (probability / (1.0 - probability)).ln()
}

/// A logistic regression, and the confidence that each level of caution asks of it.
#[derive(Debug, Deserialize)]
pub struct Classifier {
    bias: f32,
    weights: BTreeMap<String, f32>,
    strict: f32,
    balanced: f32,
    eager: f32,
}

impl Classifier {
    /// Fails if a signal that it was fitted on is missing, since no value would be a safe guess.
    pub fn confidence(&self, signals: &Signals) -> Result<f32> {
        let weighted = self.weights.iter().map(|(name, weight)| {
            let value = signals.0.get(name.as_str());
            value
                .map(|value| weight * value)
                .with_context(|| format!("the calibration needs the signal {name}; refit it"))
        });
        Ok(1.0 / (1.0 + (-self.bias - weighted.sum::<Result<f32>>()?).exp()))
    }

    pub fn bar(&self, caution: Caution) -> f32 {
        match caution {
            Caution::Strict => self.strict,
            Caution::Balanced => self.balanced,
            Caution::Eager => self.eager,
        }
    }
}

/// The models whose scores a calibration was fitted on: each one's name, and the SHA-256 of its weights.
/// `rungs setup --json` prints them as `checksums`.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct FittedOn(BTreeMap<String, String>);

impl FittedOn {
    /// Fails unless these very models are among them. Weights fitted on one model's scores mean nothing for another's.
    pub fn check(&self, models: impl IntoIterator<Item = Model>) -> Result<()> {
        for model in models {
            let (name, sha256) = (model.name(), model.weights().sha256);
            ensure!(
                self.0.get(name).is_some_and(|fitted| fitted == sha256),
                "the calibration was not fitted on {name} with the checksum {sha256}; refit it"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_missing_signal_is_an_error_and_a_further_one_is_not() {
        let fitted = json!({"bias": -1, "weights": {"rank": 0.5}, "strict": 0.9, "balanced": 0.8, "eager": 0.7});
        let classifier = Classifier::deserialize(fitted).unwrap();
        let mut signals = Signals::default();
        signals.set("skim", 7.0);
        assert!(classifier.confidence(&signals).unwrap_err().to_string().contains("rank"));
        signals.set("rank", 2.0);
        assert_eq!(classifier.confidence(&signals).unwrap(), 0.5);
    }

    #[test]
    fn a_calibration_is_refused_beside_other_weights_and_other_models() {
        let ranker = Model::Ranker;
        let fitted_on = |sha256: &str| FittedOn::deserialize(json!({ranker.name(): sha256})).unwrap();
        assert!(fitted_on(ranker.weights().sha256).check([ranker]).is_ok());
        assert!(fitted_on(ranker.weights().sha256).check([ranker, Model::Skimmer]).is_err());
        assert!(fitted_on(Model::Skimmer.weights().sha256).check([ranker]).is_err());
    }
}
