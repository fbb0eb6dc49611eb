//! The jobs of embedding, ranking, reading and entailing, run on ONNX Runtime, and the regressions over their scores.
//!
//! Every text runs by itself, with no padding, so its score never depends on what else was asked.

mod budget;
mod cache;
mod catalog;
mod compile;
#[cfg(test)]
pub mod fake;
mod install;
mod jobs;
mod loader;
mod platform;
mod profile;
mod reading;
mod regression;
mod runtime;
#[cfg(test)]
mod tests;
mod tokenizer;
mod upkeep;
mod waiting;
mod words;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use self::budget::Budget;
use self::catalog::Job;
use self::loader::{Loaded, Loader};
use self::waiting::Wait;
use crate::config::{ModelSettings, Profile};
use crate::refusal::Refusal;

pub use self::catalog::{Judge, Model, Reader};
pub use self::jobs::{Embed, Entail, Entailment, Jobs, Rank, Read};
pub use self::platform::Platform;
pub use self::profile::Choice;
pub use self::reading::Reading;
pub use self::regression::{Classifier, FittedOn, Signals, log_odds};
pub use self::runtime::exit;

#[cfg(any(test, feature = "internals"))]
pub const EMBEDDING_WIDTH: usize = 384;

/// These two leave room for the passage in a sequence of 512.
const MAX_QUESTION_TOKENS: usize = 128;
const MAX_STATEMENT_TOKENS: usize = 384;
/// A question seldom has more texts to run at once, and a home server has other work.
const MAX_DEFAULT_THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

/// Loads each model when it is first needed. Safe to share between threads.
pub struct Models {
    loader: Arc<Loader>,
    budget: Budget,
}

impl Models {
    pub fn new(settings: &ModelSettings, cache: &Path) -> Self {
        runtime::disable_telemetry();
        let threads = thread_count(settings);
        Self { loader: Arc::new(Loader::new(settings, cache, threads)), budget: Budget::new(threads) }
    }

    /// How many texts run at once, over all models and callers.
    pub fn threads(&self) -> usize {
        self.budget.threads()
    }

    /// The name of the embedding model, which stored vectors record.
    pub fn embedder_name(&self) -> &'static str {
        Model::Embedder.name()
    }

    /// How long any caller in this process has waited for models to be fetched and loaded, up to this moment.
    pub fn time_spent_loading() -> Duration {
        Wait::total()
    }

    /// Whether the model can run with nothing fetched or compiled first.
    pub fn is_set_up(&self, model: Model) -> bool {
        self.loader.is_set_up(model)
    }

    /// Starts loading these models in the background, in this order, and returns at once.
    /// Nothing is downloaded, and a failure is left for the first real use to report.
    pub fn warm(&self, models: &[Model]) {
        let models: Vec<Model> = models.iter().map(|model| model.under(self.profile())).collect();
        let queue = Arc::new(parking_lot::Mutex::new(models.into_iter()));
        for _ in 0..self.threads() {
            let (loader, queue) = (Arc::clone(&self.loader), Arc::clone(&queue));
            thread::spawn(move || {
                for model in std::iter::from_fn(|| queue.lock().next()).filter(|model| loader.is_set_up(*model)) {
                    loader.get(model).ok();
                }
            });
        }
    }

    fn vectors(&self, embedder: Model, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let Job::Embed { max_tokens } = embedder.entry().job else { bail!("{} gives no vectors", embedder.name()) };
        self.each(
            embedder,
            texts,
            |text| text.len(),
            |model, text| model.run(&model.tokenizer.single(&model.tokenizer.tokens(text, max_tokens)?)),
        )
    }

    fn relevance(&self, ranker: Model, question: &str, passages: &[&str]) -> Result<Vec<f32>> {
        self.each(
            ranker,
            passages,
            |passage| passage.len(),
            |model, passage| Ok(model.run(&question_and_passage(model, question, passage)?)?[0]),
        )
    }

    fn readings(&self, reader: Model, question: &str, passages: &[&str]) -> Result<Vec<Reading>> {
        self.each(
            reader,
            passages,
            |passage| passage.len(),
            |model, passage| {
                let sequence = question_and_passage(model, question, passage)?;
                Ok(Reading::new(passage, &sequence, &model.run(&sequence)?))
            },
        )
    }

    fn verdicts(&self, judge: Model, pairs: &[(&str, &str)]) -> Result<Vec<Entailment>> {
        let size = |(premise, statement): &(&str, &str)| premise.len() + statement.len();
        self.each(judge, pairs, size, |model, (premise, statement)| {
            let statement = model.tokenizer.tokens(statement, MAX_STATEMENT_TOKENS)?;
            if statement.is_cut {
                bail!(Refusal::TooLarge(format!(
                    "a statement of over {MAX_STATEMENT_TOKENS} tokens (about 280 words) is too long to check; \
                     split it into shorter sentences"
                )));
            }
            let premise = model.tokenizer.tokens_beside(premise, &statement)?;
            let verdicts = model.run(&model.tokenizer.pair(&premise, &statement))?;
            Ok(Entailment { entailed: verdicts[0], neutral: verdicts[1], contradicted: verdicts[2] })
        })
    }

    fn each<T: Sync, R: Send>(
        &self,
        model: Model,
        items: &[T],
        size: impl Fn(&T) -> usize,
        work: impl Fn(&Loaded, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let wait = Wait::start();
        let loaded = self.loader.get(model.under(self.profile()))?;
        drop(wait);
        self.budget.map(items, size, |item| work(&loaded, item))
    }
}

impl Embed for Models {
    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        self.vectors(Model::Embedder, texts)
    }

    fn embed_multilingual(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        self.vectors(Model::MultilingualEmbedder, texts)
    }
}

impl Rank for Models {
    fn skim(&self, question: &str, passages: &[&str]) -> Result<Vec<f32>> {
        self.relevance(Model::Skimmer, question, passages)
    }

    fn rank(&self, question: &str, passages: &[&str]) -> Result<Vec<f32>> {
        self.relevance(Model::Ranker, question, passages)
    }
}

impl Read for Models {
    fn read(&self, reader: Reader, question: &str, passages: &[&str]) -> Result<Vec<Reading>> {
        self.readings(Model::Reader(reader), question, passages)
    }
}

impl Entail for Models {
    fn entail(&self, judge: Judge, pairs: &[(&str, &str)]) -> Result<Vec<Entailment>> {
        self.verdicts(Model::Judge(judge), pairs)
    }
}

impl Jobs for Models {
    fn profile(&self) -> Profile {
        self.loader.profile
    }
}

fn question_and_passage(model: &Loaded, question: &str, passage: &str) -> Result<tokenizer::Sequence> {
    let question = model.tokenizer.tokens(question, MAX_QUESTION_TOKENS)?;
    let passage = model.tokenizer.tokens_beside(passage, &question)?;
    Ok(model.tokenizer.pair(&question, &passage))
}

fn thread_count(settings: &ModelSettings) -> NonZeroUsize {
    let from_environment = std::env::var("RUNGS_THREADS").ok().filter(|text| !text.is_empty()).and_then(|text| {
        text.parse().inspect_err(|_| tracing::warn!("RUNGS_THREADS is ignored: it must be a number from 1 up")).ok()
    });
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    from_environment.or(settings.threads).unwrap_or(cores.min(MAX_DEFAULT_THREADS))
}
