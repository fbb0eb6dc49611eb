//! The classifiers for memory, as `calibration/recall.py` fitted them for each profile.

use anyhow::Result;
use serde::Deserialize;

use crate::config::Profile;
use crate::models::{Classifier, FittedOn, Judge, Model, Reader};

const SCORERS: [Model; 4] =
    [Model::Embedder, Model::Ranker, Model::Reader(Reader::Careful), Model::Judge(Judge::Careful)];

#[derive(Debug, Deserialize)]
pub struct Calibration {
    models: FittedOn,
    /// From the cheap signals alone: whether a statement is worth the slow models' time.
    pub screen: Classifier,
    /// Whether it answers an open question.
    pub open: Classifier,
    /// If so, whether the phrase that was read is that answer.
    pub phrase: Classifier,
    /// Whether it settles a question of yes or no.
    pub closed: Classifier,
    /// If it does not answer, whether it is close enough to read out.
    pub lead: Classifier,
    /// Whether it tells of an allergy, a condition or a medicine.
    pub health: Classifier,
}

impl Calibration {
    pub fn of(profile: Profile) -> Result<Self> {
        let fitted = match profile {
            Profile::Standard => include_str!("../../../calibration/recall-standard.json"),
            Profile::Small => include_str!("../../../calibration/recall-small.json"),
        };
        let calibration: Self = serde_json::from_str(fitted)?;
        calibration.models.check(SCORERS.map(|model| model.under(profile)))?;
        Ok(calibration)
    }
}
