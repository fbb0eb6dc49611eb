//! The folders that Rungs keeps things in.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// Neither folder is made until something is written to it.
#[derive(Clone, Debug)]
pub struct Paths {
    pub home: PathBuf,
    /// Holds the runtime and the models.
    pub cache: PathBuf,
}

impl Paths {
    /// `RUNGS_HOME` and `RUNGS_CACHE`, or else the platform's usual folders.
    pub fn from_environment() -> Result<Self> {
        let platform = etcetera::base_strategy::choose_native_strategy().ok();
        Ok(Self {
            home: folder("RUNGS_HOME", platform.as_ref().map(BaseStrategy::data_dir))?,
            cache: folder("RUNGS_CACHE", platform.as_ref().map(BaseStrategy::cache_dir))?,
        })
    }

    pub fn settings(&self) -> PathBuf {
        self.home.join("config.toml")
    }

    pub fn database(&self) -> PathBuf {
        self.home.join("rungs.db")
    }

    pub fn clock(&self) -> PathBuf {
        self.home.join("clock.json")
    }

    /// What a running server holds a lock on.
    pub fn server_lock(&self) -> PathBuf {
        self.home.join("server.lock")
    }

    pub fn archives(&self) -> PathBuf {
        self.home.join("archives")
    }

    pub fn documents(&self) -> PathBuf {
        self.home.join("documents")
    }

    /// Holds only what can be made again.
    pub fn indexes(&self) -> PathBuf {
        self.home.join("index")
    }
}

fn folder(variable: &str, usual: Option<PathBuf>) -> Result<PathBuf> {
    let chosen = std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    let folder = chosen.or(usual.map(|usual| usual.join("rungs")));
    let folder =
        folder.with_context(|| format!("this user has no home folder; set {variable} to a folder for Rungs"))?;
    anyhow::ensure!(!folder.is_file(), "{} is a file; set {variable} to a folder", folder.display());
    Ok(std::path::absolute(folder)?)
}
