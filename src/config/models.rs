//! Which models run, and where they come from.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    /// Unset, it is the one that is installed, or else the one that suits the machine.
    pub profile: Option<Profile>,
    /// How many cores all models share. `RUNGS_THREADS` overrides it. Unset means all of them, up to four.
    pub threads: Option<NonZeroUsize>,
    /// Checkpoints, the runtime's wheel or an unpacked bundle, used before anything is downloaded.
    pub folder: Option<PathBuf>,
    /// An ONNX Runtime library that the user already has. `ORT_DYLIB_PATH` overrides it.
    pub runtime: Option<PathBuf>,
    /// Whether a question may download what is missing. `rungs setup` always may.
    pub download: bool,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { profile: None, threads: None, folder: None, runtime: None, download: true }
    }
}

impl ModelSettings {
    /// These settings with their relative paths taken from Rungs's home folder.
    pub fn under(&self, home: &Path) -> Self {
        let place = |path: &PathBuf| home.join(path);
        Self { folder: self.folder.as_ref().map(place), runtime: self.runtime.as_ref().map(place), ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    Standard,
    /// For a Raspberry Pi: the quick reader and the quick judge stand in for the careful ones.
    Small,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Small => "small",
        }
    }
}
