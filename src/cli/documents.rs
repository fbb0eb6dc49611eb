//! The household's own documents, as `rungs library` shows them.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanBytes;

use super::output::{BAD, FAINT, STRONG, print, safe, styled};
use super::{Context, Exit};
use crate::gateway::documents::{DocumentListing, DocumentState};
use crate::gateway::{Gateway, Sources};

#[derive(clap::Args)]
pub struct WhichDocuments {
    /// This document, or every document in this folder, in place of your own; may be repeated
    #[arg(long, value_name = "FILE_OR_DIR")]
    documents: Vec<PathBuf>,
}

impl WhichDocuments {
    pub fn gateway(self, zim: Vec<PathBuf>) -> Result<Gateway> {
        Gateway::open_with(Sources { zim, documents: self.documents, ..Sources::default() })
    }
}

/// New files are read first, so that one which cannot be is named. An index that fails does not hide the archives.
pub fn listings(gateway: &Gateway, context: &Context) -> Vec<DocumentListing> {
    let listings = gateway.read_documents().and_then(|()| gateway.documents(&context.caller));
    listings.inspect_err(|error| tracing::warn!("could not list the documents: {error:#}")).unwrap_or_default()
}

pub fn index(gateway: &Gateway, context: &Context) -> Result<Exit> {
    gateway.index_documents()?;
    let listings = gateway.documents(&context.caller)?;
    if listings.is_empty() {
        print(format!("There are no documents. Put some in {}.", gateway.paths().documents().display()))?;
    }
    listings.iter().try_for_each(print_listing)?;
    Ok(if listings.iter().any(|listing| listing.problem.is_some()) { Exit::Failed } else { Exit::Done })
}

pub fn print_listing(listing: &DocumentListing) -> Result<()> {
    let state = match listing.state {
        DocumentState::Waiting => Some("not read yet".to_owned()),
        DocumentState::Indexing => Some(format!("searched by words, {:.0}% by meaning", 100.0 * listing.progress)),
        DocumentState::Ready | DocumentState::Unreadable => None,
    };
    let facts = [
        listing.date.map(|date| date.to_string()),
        listing.pages.map(|pages| format!("{pages} {}", if pages == 1 { "page" } else { "pages" })),
        (listing.scanned_pages > 0).then(|| format!("{} of them only pictures", listing.scanned_pages)),
        Some(HumanBytes(listing.bytes).to_string()),
        listing.private.then(|| "private".to_owned()),
        state,
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let problem =
        listing.problem.as_ref().map(|problem| format!("\n  {}", styled(BAD, &format!("not read: {problem}"))));
    let (title, path) = (styled(STRONG, &listing.title), styled(FAINT, &listing.path));
    print(format!("{title}  {}\n  {path}{}", safe(&facts.join(", ")), problem.unwrap_or_default()))
}
