//! The confidence in a part of a document, as `calibration/manuals.py` fitted it.

use anyhow::Result;
use serde::Deserialize;

use crate::models::{Classifier, FittedOn, Model};

/// Both profiles have these, so one calibration serves them both.
const SCORERS: [Model; 2] = [Model::Embedder, Model::Ranker];

#[derive(Debug, Deserialize)]
pub struct Calibration {
    models: FittedOn,
    pub(super) part: Classifier,
}

impl Calibration {
    pub fn load() -> Result<Self> {
        let calibration: Self = serde_json::from_str(include_str!("../../../calibration/manuals.json"))?;
        calibration.models.check(SCORERS)?;
        Ok(calibration)
    }
}
