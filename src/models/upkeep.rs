//! What a short-lived command does with the models: setting them up, bundling them, and examining them.

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};

use super::cache::Part;
use super::catalog::Job;
use super::install::{Installer, write_bundle};
use super::{Choice, Model, Models, Platform};

impl Models {
    /// From now on models are loaded for a few runs each: sooner, but to run a little slower. Scores are the same.
    pub fn expect_few_runs(&self) {
        self.loader.brief.store(true, Ordering::Relaxed);
    }

    /// The profile to set up `from` a folder or a bundle, or from wherever the settings say.
    pub fn choose_profile(&self, from: Option<&Path>) -> Choice {
        Choice::new(self.loader.settings.profile, self.loader.cache.root(), self.installer(from).local)
    }

    /// About how many megabytes of checkpoints it takes to add those of the models that are missing.
    pub fn megabytes_to_download(&self, models: &[Model], from: Option<&Path>) -> u32 {
        let parts = models.iter().copied().map(Part::Model);
        let missing: Vec<Part> = parts.filter(|part| !self.loader.cache.package(*part).exists()).collect();
        self.installer(from).megabytes_to_download(&missing)
    }

    /// Adds what is missing and replaces what is damaged. With `from`, a folder or a bundle, nothing is downloaded.
    /// Gives the models that are ready: an older bundle sets up the others though it lacks an optional one.
    pub fn set_up(&self, models: &[Model], from: Option<&Path>) -> Result<Vec<Model>> {
        let Err(error) = self.installer(from).mend(&self.loader.parts(models)?) else { return Ok(models.to_vec()) };
        let required: Vec<Model> = models.iter().copied().filter(|model| !model.is_optional()).collect();
        let is_sound = |part: &Part| self.loader.cache.package(*part).verify().is_ok();
        if from.is_none() || required.is_empty() || !self.loader.parts(&required)?.iter().all(is_sound) {
            return Err(error);
        }
        eprintln!("Going on without an optional model, which a newer bundle would bring: {error:#}");
        Ok(required)
    }

    /// Writes these models and a platform's runtime into one file.
    pub fn bundle(&self, models: &[Model], from: Option<&Path>, platform: Platform, file: &Path) -> Result<()> {
        let mut parts = vec![Part::Runtime(platform)];
        parts.extend(models.iter().copied().map(Part::Model));
        self.installer(from).mend(&parts)?;
        write_bundle(&self.loader.cache, &parts, file)
    }

    /// Loads the runtime. Downloads nothing.
    pub fn examine_runtime(&self) -> Result<()> {
        for part in self.loader.parts(&[])? {
            self.ensure_present(part)?;
        }
        self.loader.runtime().map(drop)
    }

    /// Reads all of a model's files, and fails if one is missing or damaged.
    pub fn examine_files(&self, model: Model) -> Result<()> {
        self.ensure_present(Part::Model(model))?;
        self.loader.cache.package(Part::Model(model)).verify()
    }

    /// Has a model do its job on a plain case.
    pub fn try_out(&self, model: Model) -> Result<()> {
        ensure!(
            self.passes_trial(model)?,
            "{} gives wrong results; delete {} and run `rungs setup`",
            model.name(),
            self.loader.cache.root().display()
        );
        Ok(())
    }

    fn ensure_present(&self, part: Part) -> Result<()> {
        let cache = &self.loader.cache;
        ensure!(cache.package(part).exists(), "it is missing from {}", cache.root().display());
        Ok(())
    }

    fn passes_trial(&self, model: Model) -> Result<bool> {
        let (question, fitting, stray) = ("Where is the lamp?", "The lamp is in the cellar.", "Bees make honey.");
        Ok(match model.entry().job {
            Job::Embed { .. } => {
                let vectors = self.vectors(model, &[question, fitting, stray])?;
                let nearness = |other: &[f32]| vectors[0].iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
                nearness(&vectors[1]) > nearness(&vectors[2])
            }
            Job::Rank => {
                let logits = self.relevance(model, question, &[fitting, stray])?;
                logits[0] > logits[1]
            }
            Job::Read => {
                let readings = self.readings(model, question, &[fitting])?;
                readings[0].spans.first().is_some_and(|span| fitting[span.range.clone()].contains("cellar"))
            }
            Job::Entail => {
                let verdicts =
                    self.verdicts(model, &[(fitting, "There is a lamp in the cellar."), (fitting, stray)])?;
                verdicts[0].entailed > 0.5 && verdicts[1].entailed < 0.5
            }
        })
    }

    fn installer<'a>(&'a self, from: Option<&'a Path>) -> Installer<'a> {
        let local = from.or(self.loader.settings.folder.as_deref());
        Installer { cache: &self.loader.cache, local, may_download: from.is_none() }
    }
}
