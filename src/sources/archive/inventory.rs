//! What the library tells people about itself.

use std::fmt::{self, Display};
use std::path::Path;

use indicatif::HumanCount;
use serde::Serialize;
use utoipa::ToSchema;

use super::about::{About, Layout, printable};
use super::indexer;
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
    /// The share of it that can be read, from 0 to 1. This and what follows take a moment, so most listings lack them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f32>)]
    pub readable: Option<Readable>,
    /// How many PDFs and the like it holds, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub documents: Option<usize>,
    /// The share that has been indexed, while that is unfinished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indexed: Option<f32>,
}

impl Listing {
    pub(super) fn new(archive: &Archive, file: Option<&Path>) -> Self {
        Self {
            about: archive.about.clone(),
            file: file.map(shown),
            bytes: archive.zim.size(),
            pages: archive.page_count(),
            full_text: archive.text_index.is_some()
                || archive.about.layout == Layout::Collection
                || indexer::takes_pages(archive),
            leads_only: archive.leads_only,
            sample: archive.is_sample,
            readable: None,
            documents: None,
            indexed: None,
        }
    }

    pub(super) fn add_sample_of(&mut self, archive: &Archive) {
        let progress = archive.own_index.as_ref().and_then(|index| index.progress().ok()?);
        self.documents = progress.map(|progress| progress.documents).filter(|&count| count > 0);
        (self.readable, self.indexed) = (archive.readable(), archive.indexed_so_far());
    }

    /// Such as "120 pages, 3 documents". A collection's one page is not worth a mention.
    pub fn contents(&self) -> String {
        let counted = |count: u64, thing| format!("{} {thing}{}", HumanCount(count), if count == 1 { "" } else { "s" });
        let pages = (self.pages > 1 || self.documents.is_none()).then(|| counted(self.pages.into(), "page"));
        let documents = self.documents.map(|count| counted(count as u64, "document"));
        pages.into_iter().chain(documents).collect::<Vec<_>>().join(", ")
    }

    /// How it falls short, in words that follow its name, and the remedy.
    pub fn shortcoming(&self) -> Option<(String, &'static str)> {
        let unreadable = |share| {
            let detail = format!("is {share}: Rungs reads no video, scans or pages that a script draws");
            (detail, "`rungs library search` may show another on its subject")
        };
        self.indexed.map(partly_indexed).or(self.readable.filter(|share| share.is_little()).map(unreadable))
    }

    /// The same as one sentence.
    pub fn warning(&self) -> Option<String> {
        self.shortcoming().map(|(detail, remedy)| format!("it {detail}; {remedy}"))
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

pub(super) fn partly_indexed(share: f32) -> (String, &'static str) {
    let detail = format!("is only {}% indexed", (share * 100.0).floor());
    (detail, "`rungs serve` does the rest by itself, and `rungs library index` does it now")
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
