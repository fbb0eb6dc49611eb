//! Setting the models up, and loading them ahead of need.

use std::path::Path;

use anyhow::Result;

use crate::gateway::Gateway;
use crate::models::{Choice, Judge, Model, Platform, Reader};

impl Gateway {
    pub(crate) fn choose_profile(&self, from: Option<&Path>) -> Choice {
        self.models.choose_profile(from)
    }

    pub(crate) fn megabytes_to_download(&self, models: &[Model], from: Option<&Path>) -> u32 {
        self.models.megabytes_to_download(models, from)
    }

    /// Adds what is missing, mends what is damaged, and tries each model. With `from`, nothing is downloaded.
    /// Gives those that are ready, which is all but any optional one that `from` lacks.
    pub(crate) fn set_up_models(&self, models: &[Model], from: Option<&Path>) -> Result<Vec<Model>> {
        let ready = self.models.set_up(models, from)?;
        self.models.expect_few_runs();
        let in_use = Model::of(self.choose_profile(from).profile);
        ready.iter().filter(|model| in_use.contains(model)).try_for_each(|model| self.models.try_out(*model))?;
        Ok(ready)
    }

    /// For a process that ends after one question. Starts loading the models in the order in which it needs them.
    pub(crate) fn expect_one_question(&self) {
        self.models.expect_few_runs();
        self.models.warm(&[
            Model::MultilingualEmbedder,
            Model::Embedder,
            Model::Skimmer,
            Model::Ranker,
            Model::Reader(Reader::Quick),
            Model::Reader(Reader::Careful),
            Model::Judge(Judge::Careful),
        ]);
    }

    pub(crate) fn bundle_models(
        &self,
        models: &[Model],
        from: Option<&Path>,
        platform: Option<Platform>,
        file: &Path,
    ) -> Result<()> {
        self.models.bundle(models, from, platform.map_or_else(Platform::current, Ok)?, file)
    }
}
