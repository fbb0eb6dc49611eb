//! Which of an archive's entries are to be indexed.

use anyhow::Result;

use super::titles;
use crate::extract::file::Format;
use crate::sources::archive::about::{Layout, Site};
use crate::sources::archive::own_index::Plan;
use crate::sources::archive::reader::{Archive, MOST_UNINDEXED_TITLES};
use crate::sources::archive::zim::Entry;

pub fn document_format(mime_type: &str) -> Option<Format> {
    [Format::Pdf, Format::Epub].into_iter().find(|format| format.media_type() == mime_type)
}

/// An index is larger than its text, so a large archive is left to be searched by title.
pub fn takes_pages(archive: &Archive) -> bool {
    let is_searched = matches!(archive.about.layout, Layout::Pages | Layout::Textbooks);
    archive.text_index.is_none() && is_searched && archive.titles.count() <= MOST_UNINDEXED_TITLES
}

/// A wiki's or a forum's few attachments are not worth going through its millions of entries, nor are novels.
pub fn takes_documents(archive: &Archive) -> bool {
    let has_some = archive.zim.mime_types().any(|mime_type| document_format(mime_type).is_some());
    has_some && archive.about.site == Site::Other && !archive.leads_only
}

pub fn of(archive: &Archive) -> Result<Plan> {
    let (zim, about) = (&archive.zim, &archive.about);
    let (takes_pages, takes_documents) = (takes_pages(archive), takes_documents(archive));
    let is_a_page = |entry: &Entry| zim.is_page(entry) && about.site.kind_of(&entry.path).is_some();
    let (mut pages, mut documents, mut other_files) = (Vec::new(), Vec::new(), 0);
    for number in 0..zim.entry_count() {
        let entry = zim.entry(number)?;
        // In the order of their clusters, each of those is unpacked once.
        let Ok(place) = entry.blob() else { continue };
        if takes_documents && document_format(zim.mime_type(&entry)).is_some() {
            documents.push((place, number));
        } else if takes_pages && is_a_page(&entry) {
            pages.push((place, number));
        } else if about.layout == Layout::Collection && entry.path.starts_with("files/") {
            other_files += 1;
        }
    }
    pages.sort_unstable();
    documents.sort_unstable();
    let entries = pages.iter().chain(&documents).map(|&(_, number)| number).collect();
    Ok(Plan { entries, pages: pages.len(), other_files, titles: titles::of(archive)? })
}
