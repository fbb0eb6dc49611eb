//! Brings each model into memory when it is first needed, setting it up first if need be.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::cache::{Cache, Package, Part};
use super::catalog::Model;
use super::compile::{GRAPH_FILE, with_weights_in_place};
use super::install::Installer;
use super::platform::Platform;
use super::profile::Choice;
use super::runtime::{Runtime, Session};
use super::tokenizer::{Sequence, Tokenizer};
use super::words::{WORDS_FILE, WordVectors};
use crate::config::{ModelSettings, Profile};

const NOT_SET_UP: &str = "the models are not set up; run `rungs setup` while online, \
                          or `rungs setup --from FILE` with a bundle from another machine";
/// In an outage, each question must not wait for another try at fetching a model that it can do without.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(600);

pub struct Loader {
    pub settings: ModelSettings,
    pub profile: Profile,
    pub cache: Cache,
    /// Whether each model will run only a few times, so that a quick load matters more than quick runs.
    pub brief: AtomicBool,
    threads: NonZeroUsize,
    set_up_failed: Mutex<Option<Instant>>,
    /// The runtime that was installed with the program, if any.
    installed_runtime: Option<PathBuf>,
    runtime: Slot<Runtime>,
    /// By the checksum of the published file.
    tokenizers: HashMap<&'static str, Slot<Tokenizer>>,
    models: HashMap<Model, Slot<Loaded>>,
}

pub struct Loaded {
    pub tokenizer: Arc<Tokenizer>,
    words: WordVectors,
    session: Session,
}

/// Filled by whoever comes first, while others wait. A failure is not kept, so the next caller tries again.
struct Slot<T>(Mutex<Option<Arc<T>>>);

impl Loader {
    pub fn new(settings: &ModelSettings, cache: &Path, threads: NonZeroUsize) -> Self {
        let mut settings = settings.clone();
        if let Some(library) = std::env::var_os("ORT_DYLIB_PATH").filter(|path| !path.is_empty()) {
            settings.runtime = Some(library.into());
        }
        Self {
            profile: Choice::new(settings.profile, cache, settings.folder.as_deref()).profile,
            settings,
            cache: Cache::new(cache),
            brief: AtomicBool::new(false),
            threads,
            set_up_failed: Mutex::new(None),
            installed_runtime: Platform::current().ok().and_then(Platform::library_beside_program),
            runtime: Slot::empty(),
            tokenizers: Model::all().map(|model| (model.tokenizer().sha256, Slot::empty())).collect(),
            models: Model::all().map(|model| (model, Slot::empty())).collect(),
        }
    }

    /// What the cache must hold for these models to run on this machine.
    pub fn parts(&self, models: &[Model]) -> Result<Vec<Part>> {
        let has_runtime = self.settings.runtime.is_some() || self.installed_runtime.is_some();
        let runtime = if has_runtime { None } else { Some(Part::Runtime(Platform::current()?)) };
        Ok(runtime.into_iter().chain(models.iter().copied().map(Part::Model)).collect())
    }

    pub fn is_set_up(&self, model: Model) -> bool {
        self.parts(&[model]).is_ok_and(|parts| parts.iter().all(|part| self.cache.package(*part).exists()))
    }

    pub fn get(&self, model: Model) -> Result<Arc<Loaded>> {
        self.models[&model].get_or_fill(|| {
            if !self.is_set_up(model) {
                self.set_up(model).context(NOT_SET_UP)?;
            }
            self.load(model)
        })
    }

    /// Sets up the rest of the profile too, so that no later question needs the network.
    fn set_up(&self, needed: Model) -> Result<()> {
        let failed_lately = self.set_up_failed.lock().is_some_and(|when| when.elapsed() < PAUSE_AFTER_FAILURE);
        ensure!(!(needed.is_optional() && failed_lately), "{} could not be fetched a moment ago", needed.name());
        let installer = Installer {
            cache: &self.cache,
            local: self.settings.folder.as_deref(),
            may_download: self.settings.download,
        };
        let mut models = Model::of(self.profile);
        if !models.contains(&needed) {
            models.push(needed);
        }
        let added = installer.add(&self.parts(&models)?);
        if added.is_err() {
            *self.set_up_failed.lock() = Some(Instant::now());
        }
        let is_enough = || models.iter().all(|model| self.is_set_up(*model) || model.is_optional() && *model != needed);
        added.or_else(|error| if is_enough() { Ok(()) } else { Err(error) })
    }

    fn load(&self, model: Model) -> Result<Loaded> {
        let package = self.cache.package(Part::Model(model));
        let (folder, spec) = (package.folder(), model.entry().tokenizer);
        let mut since = Instant::now();
        let mut lap = || std::mem::replace(&mut since, Instant::now()).elapsed().as_millis();

        package.verify_skimming(Some(WORDS_FILE))?;
        let checksum_ms = lap();
        // Before the runtime, which another thread may be loading meanwhile.
        let tokenizer = self.tokenizers[spec.sha256].get_or_fill(|| Tokenizer::load(spec, folder))?;
        let tokenizer_ms = lap();
        let runtime = self.runtime()?;
        let runtime_ms = lap();
        let graph = folder.join(GRAPH_FILE);
        let session = match folder.to_str().filter(|_| self.brief.load(Ordering::Relaxed)) {
            Some(folder) => runtime.open_bytes(&with_weights_in_place(&std::fs::read(graph)?)?, folder)?,
            None => runtime.open(&graph)?,
        };
        tracing::debug!(checksum_ms, tokenizer_ms, runtime_ms, graph_ms = lap(), "loaded {}", model.name());
        Ok(Loaded { tokenizer, words: WordVectors::open(folder)?, session })
    }

    pub fn runtime(&self) -> Result<Arc<Runtime>> {
        self.runtime.get_or_fill(|| match (&self.settings.runtime, &self.installed_runtime) {
            (Some(library), _) => Runtime::load(library, self.threads).context(
                "ORT_DYLIB_PATH, or `runtime` under [models], must name ONNX Runtime's library, 1.23 or later; \
                 unset it to use the one that `rungs setup` fetches",
            ),
            (None, Some(library)) => Runtime::load(library, self.threads)
                .context("the ONNX Runtime that came with Rungs does not load; install Rungs's wheel again"),
            (None, None) => {
                let platform = Platform::current()?;
                let library = verified_library(&self.cache.package(Part::Runtime(platform)), platform)?;
                Runtime::load(&library, self.threads).context(
                    "ONNX Runtime does not load here (on Linux it needs glibc 2.28 or later); \
                     name a library built for this system in ORT_DYLIB_PATH",
                )
            }
        })
    }
}

fn verified_library(package: &Package, platform: Platform) -> Result<PathBuf> {
    package.verify()?;
    Ok(std::path::absolute(package.folder().join(platform.library))?)
}

impl Loaded {
    pub fn run(&self, sequence: &Sequence) -> Result<Vec<f32>> {
        self.session.run(&self.words.look_up(&sequence.ids)?, &sequence.segments)
    }
}

impl<T> Slot<T> {
    fn empty() -> Self {
        Self(Mutex::new(None))
    }

    fn get_or_fill(&self, fill: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut slot = self.0.lock();
        match &*slot {
            Some(filled) => Ok(Arc::clone(filled)),
            None => Ok(Arc::clone(slot.insert(Arc::new(fill()?)))),
        }
    }
}
