//! The health of the household's own documents.

use super::finding::{Finding, Part};
use crate::gateway::Gateway;
use crate::gateway::documents::{DocumentListing, DocumentState};
use crate::role::{Caller, Role};

impl Gateway {
    /// A checkup is pasted into bug reports, so it knows nothing of private files.
    pub(super) fn examine_documents(&self) -> Vec<Finding> {
        let listings = match self.read_documents().and_then(|()| self.documents(&Caller::new(Role::Agent))) {
            Ok(listings) => listings,
            Err(error) => {
                let remedy = format!("Make room, or delete {}: it is made again.", self.paths.indexes().display());
                return vec![Part::Documents.failed(format!("{error:#}"), remedy)];
            }
        };
        if listings.is_empty() {
            return vec![
                Part::Documents.off(format!("none; put your manuals in {}", self.paths.documents().display())),
            ];
        }
        let count = |state| listings.iter().filter(|listing| listing.state == state).count();
        let (ready, indexing) = (count(DocumentState::Ready), count(DocumentState::Indexing));
        let by_words = if indexing > 0 { format!(", {indexing} of them so far by words alone") } else { String::new() };
        let summary = format!("{} of {} files can be searched{by_words}", ready + indexing, listings.len());
        [Part::Documents.ok(summary)].into_iter().chain(listings.iter().filter_map(trouble)).collect()
    }
}

fn trouble(DocumentListing { path, problem, scanned_pages, pages, .. }: &DocumentListing) -> Option<Finding> {
    if let Some(problem) = problem {
        let (cause, cure) = problem.rsplit_once("; ").unwrap_or((problem, "replace it, or take it out"));
        return Some(Part::Documents.warning(format!("{path}: {cause}"), crate::ladder::speech::sentence(cure)));
    }
    let pages = pages.filter(|pages| 4 * scanned_pages > *pages)?;
    let detail = format!("{path}: {scanned_pages} of its {pages} pages are pictures with no text");
    Some(Part::Documents.warning(detail, "Run it through OCR, such as `ocrmypdf --skip-text`."))
}
