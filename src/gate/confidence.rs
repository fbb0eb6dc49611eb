//! The gate's classifiers, as `calibration/fit.py` fitted them for each profile.

use anyhow::Result;
use serde::Deserialize;

use crate::config::Profile;
use crate::models::{Classifier, FittedOn, Judge, Model, Reader};

/// The models whose scores are the gate's signals.
const SCORERS: [Model; 6] = [
    Model::Embedder,
    Model::Skimmer,
    Model::Ranker,
    Model::Reader(Reader::Quick),
    Model::Reader(Reader::Careful),
    Model::Judge(Judge::Careful),
];

#[derive(Debug, Deserialize)]
pub struct Calibration {
    models: FittedOn,
    /// From the cheap signals alone: whether an answer is worth the slow models' time.
    pub screen: Classifier,
    /// After the second reader: whether it is worth the entailment model's. The small profile has neither.
    pub second_screen: Option<Classifier>,
    pub fact: Classifier,
    pub yes: Classifier,
    pub no: Classifier,
    pub claim: Classifier,
    pub passage: Classifier,
    /// For a passage that says whether a thing is safe. It has been checked for the patient and the substance by then.
    pub warning: Classifier,
}

impl Calibration {
    pub fn of(profile: Profile) -> Result<Self> {
        let fitted = match profile {
            Profile::Standard => include_str!("../../calibration/standard.json"),
            Profile::Small => include_str!("../../calibration/small.json"),
        };
        let calibration: Self = serde_json::from_str(fitted)?;
        calibration.models.check(SCORERS.map(|model| model.under(profile)))?;
        Ok(calibration)
    }
}
