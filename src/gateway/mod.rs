//! Builds everything from the settings. Front ends call nothing else.
//!
//! Each file here adds the methods of one subject to `Gateway`.

mod ask;
pub mod backups;
pub mod conversation;
pub mod doctor;
pub mod documents;
pub mod downloads;
mod emergency;
mod escalation;
pub mod library;
pub mod memory;
pub mod setup;
pub mod status;
mod steps;
pub mod tickets;
pub mod time;
pub mod tokens;
mod understanding;
mod verify;
pub mod wrong;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use url::Url;

pub use self::ask::AskOptions;
use crate::assistant::Assistant;
use crate::clock::{Clock, Occasion};
use crate::config::{EmergencySettings, Paths, Settings};
use crate::gate::Gate;
use crate::human::Human;
pub use crate::ladder::Only;
use crate::ladder::{Ladder, Workers};
use crate::llm::LanguageModel;
use crate::models::Models;
use crate::sources::Rung;
use crate::sources::archive::{Downloads, Library};
use crate::sources::documents::Documents;
use crate::sources::memory::Memory;
use crate::sources::web::Web;
use crate::store::Store;
use crate::understand::UtteranceClassifier;
use crate::workflows::conversation::Conversations;
use crate::workflows::derivation;

/// The way in to Rungs. Opening one loads no model; clones share their models, archives and database, and
/// may be used from several threads at once.
#[derive(Clone)]
pub struct Gateway {
    paths: Paths,
    settings: Arc<Settings>,
    sources: Sources,
    clock: Clock,
    models: Arc<Models>,
    classifier: Arc<UtteranceClassifier>,
    gate: Arc<Gate>,
    store: Store,
    language_model: Option<Arc<LanguageModel>>,
    memory: Arc<Memory>,
    assistant: Arc<Assistant>,
    documents: Arc<Documents>,
    library: Arc<Library>,
    web: Arc<Web>,
    human: Arc<Human>,
    ladder: Arc<Ladder>,
    conversations: Arc<Conversations>,
    downloads: Arc<Downloads>,
    /// In place of those in `settings`, since the page can change them.
    emergency_numbers: Arc<Mutex<EmergencySettings>>,
    /// Runs what a question needs of the database, so that a slow disk cannot break its deadline.
    chores: Workers,
    /// Apart from the chores, so that a hung disk cannot keep an emergency from being heard.
    classifying: Workers,
}

/// Where to look for one run, in place of what the settings say.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Archives and folders of them. Any at all replace the library.
    pub zim: Vec<PathBuf>,
    /// Documents and folders of them. Any at all replace the household's own.
    pub documents: Vec<PathBuf>,
    pub searxng: Option<Url>,
    /// Send nothing to the web.
    pub offline: bool,
    pub only: Option<Only>,
}

impl Gateway {
    /// Opens the home that `RUNGS_HOME` names, or the user's usual one.
    pub fn open() -> Result<Self> {
        Self::open_with(Sources::default())
    }

    /// Opens the home in this folder, which need not exist yet. Models are kept where `RUNGS_CACHE` says.
    pub fn open_at(home: impl Into<PathBuf>) -> Result<Self> {
        let paths = Paths { home: home.into(), ..Paths::from_environment()? };
        let settings = Settings::load(&paths.settings())?;
        Self::new(paths, settings, Sources::default(), Clock::system())
    }

    pub(crate) fn open_with(sources: Sources) -> Result<Self> {
        let paths = Paths::from_environment()?;
        let settings = Settings::load(&paths.settings())?;
        Self::new(paths, settings, sources, Clock::system())
    }

    pub(crate) fn new(paths: Paths, mut settings: Settings, sources: Sources, clock: Clock) -> Result<Self> {
        settings.web.url = sources.searxng.clone().or(settings.web.url);
        let store = derivation::store(paths.database());
        let models = Arc::new(Models::new(&settings.models.under(&paths.home), &paths.cache));
        let gate = Arc::new(Gate::new(models.clone(), &settings.gate, clock.clone())?);
        let language_model = LanguageModel::new(&settings.language_model)?.map(Arc::new);
        let assistant = Arc::new(Assistant::new(store.clone(), Arc::clone(&models), clock.clone(), &settings.memory));
        let memory = Arc::clone(assistant.memory());
        let indexes = Some(paths.indexes().join("archives"));
        let library = Arc::new(Library::open(&settings.library, &paths.home, &sources.zim, indexes)?);
        let documents = Arc::new(Documents::new(&settings.library, &paths, &sources.documents, models.clone())?);
        let web = Arc::new(Web::new(&settings.web, sources.offline, store.clone(), clock.clone()));

        let rungs: Vec<Arc<dyn Rung>> = vec![memory.clone(), documents.clone(), library.clone(), web.clone()];
        // A language model may be anywhere, so offline it is not asked for search words.
        let ladder = Ladder::new(Arc::clone(&gate), rungs, language_model.clone().filter(|_| !sources.offline));
        let gateway = Self {
            human: Arc::new(Human::new(store.clone(), clock.clone(), &settings)),
            ladder: Arc::new(ladder),
            conversations: Arc::new(Conversations::new(store.clone())),
            downloads: Arc::new(Downloads::new(paths.archives())),
            emergency_numbers: Arc::new(Mutex::new(settings.emergency.clone())),
            chores: Workers::default(),
            classifying: Workers::default(),
            classifier: Arc::new(UtteranceClassifier::new(models.clone())?),
            gate,
            language_model,
            memory,
            assistant,
            documents,
            library,
            web,
            settings: Arc::new(settings),
            paths,
            sources,
            clock,
            store,
            models,
        };
        gateway.keep_time_if_possible(Occasion::Start);
        Ok(gateway)
    }

    pub(crate) fn paths(&self) -> &Paths {
        &self.paths
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }
}
