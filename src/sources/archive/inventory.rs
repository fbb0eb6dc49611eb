//! What the library tells people about itself.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;
use utoipa::ToSchema;

use super::about::{About, printable};
use super::readable::Readable;
use super::reader::Archive;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Inventory {
    pub archives: Vec<Listing>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Listing {
    #[serde(flatten)]
    pub about: About,
    /// None for the built-in sample.
    pub file: Option<String>,
    pub bytes: u64,
    /// The pages in its index, or else its titles, which count redirects too.
    pub pages: u32,
    /// Without a full-text index, only titles are searched.
    pub full_text: bool,
    pub leads_only: bool,
    pub sample: bool,
    /// The share of it that can be read, from 0 to 1. Finding that takes a moment, so most listings leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f32>)]
    pub readable: Option<Readable>,
}

impl Listing {
    pub(super) fn new(archive: &Archive, file: Option<&Path>) -> Self {
        Self {
            about: archive.about.clone(),
            file: file.map(shown),
            bytes: archive.zim.size(),
            pages: archive.page_count(),
            full_text: archive.text_index.is_some(),
            leads_only: archive.leads_only,
            sample: archive.is_sample,
            readable: None,
        }
    }

    /// What its owner should know, if little of it can be read.
    pub fn warning(&self) -> Option<String> {
        let little = self.readable.filter(|share| share.is_little())?;
        Some(format!("it is {little}; Rungs reads no video, scanned documents or pages that a script draws"))
    }
}

/// A file or folder that should hold archives and cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Fault {
    pub file: String,
    pub problem: String,
    pub remedy: String,
}

impl Fault {
    pub(super) fn new(file: &Path, problem: impl Display, remedy: impl Display) -> Self {
        Self { file: shown(file), problem: problem.to_string(), remedy: remedy.to_string() }
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}; {}", self.file, self.problem, self.remedy)
    }
}

/// What a refresh found to be different. Each change is reported once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The titles of archives that can be searched now. A replaced archive is both added and removed.
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
