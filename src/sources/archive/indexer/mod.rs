//! Fills an archive's own index, a step at a time, so that it survives a power cut and answers before it is full.

mod plan;
mod titles;

use anyhow::{Context, Result};

use self::plan::document_format;
pub use self::plan::{takes_documents, takes_pages};
use super::own_index::{OwnIndex, Plan, Progress};
use super::reader::Archive;
use super::zim::Entry;
use crate::english::text::one_line;
use crate::evidence::{Body, Passage};
use crate::extract::file::{self, Contents, LARGEST_FILE, Unreadable};
use crate::sources::text_index;

const PAGES_AT_A_TIME: usize = 50;
const DAMAGED: &str = "run `rungs library check`, for it may be damaged";

/// Indexes one more document, or some more pages. Says no if another process is doing that just now.
pub fn advance(archive: &Archive, index: &OwnIndex) -> Result<bool> {
    let Some(_turn) = index.take_turn()? else { return Ok(false) };
    let plan = match index.plan.get() {
        Some(plan) => plan,
        None => plan::of(archive).map(|plan| index.plan.get_or_init(|| plan)).context(DAMAGED)?,
    };
    let planned = plan.entries.len();
    let documents = planned - plan.pages + plan.other_files;
    let start = Progress { planned, documents, documents_tried: plan.other_files, ..Progress::default() };
    let mut progress = index.progress()?.filter(|known| known.planned == planned).unwrap_or(start);
    let mut texts = Vec::new();
    if progress.done < plan.pages {
        for &number in plan.entries[progress.done..plan.pages].iter().take(PAGES_AT_A_TIME) {
            texts.extend(page(archive, number).context(DAMAGED)?);
            progress.done += 1;
        }
    } else if let Some(&number) = plan.entries.get(progress.done) {
        let text = document(archive, plan, &archive.zim.entry(number)?)?;
        progress.documents_read += text.contents.as_ref().map_or(0.0, share_with_text);
        progress.documents_tried += 1;
        progress.done += 1;
        texts.push(text);
    }
    index.add(texts, progress).map(|()| true)
}

/// An archive never changes, so its texts need no stamp.
fn text(path: &str, title: &str, contents: Result<Contents, String>) -> text_index::Entry {
    text_index::Entry { key: path.to_owned(), stamp: String::new(), title: one_line(title), contents }
}

/// None for one that holds nothing, or only leads to another.
fn page(archive: &Archive, number: u32) -> Result<Option<text_index::Entry>> {
    let path = archive.zim.entry(number)?.path;
    let Some(page) = archive.document(&path)?.filter(|page| page.source.path == path) else { return Ok(None) };
    let contents = match &page.body {
        Body::Article(passages) => Contents::of_passages(passages),
        other => Contents::of_passages(&other.texts().into_iter().map(Passage::prose).collect::<Vec<_>>()),
    };
    Ok(Some(text(&path, &page.source.title, Ok(contents))))
}

fn document(archive: &Archive, plan: &Plan, entry: &Entry) -> Result<text_index::Entry> {
    let format = document_format(archive.zim.mime_type(entry)).context("an entry has changed its type")?;
    let bytes = archive.zim.content(entry, LARGEST_FILE as usize + 1).context(DAMAGED)?;
    let contents = match file::read(format, bytes) {
        Err(passing @ Unreadable::NoReader(_)) => return Err(passing.into()),
        contents => contents.map_err(|problem| problem.to_string()),
    };
    if let Err(problem) = &contents {
        tracing::debug!("{:?} in {} was not read: {problem}", entry.path, archive.about.title);
    }
    let file_name = entry.path.rsplit('/').next().unwrap_or_default();
    let file_name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).replace(['_', '-'], " ");
    let own = contents.as_ref().ok().and_then(|contents| contents.title.as_deref());
    let listed = plan.titles.get(entry.path.trim_start_matches("files/"));
    let listed = listed.or(Some(&entry.title).filter(|&title| *title != entry.path)).map(String::as_str);
    let title = listed.or(own).map_or(file_name, str::to_owned);
    Ok(text(&entry.path, &title, contents))
}

fn share_with_text(contents: &Contents) -> f32 {
    1.0 - contents.pages.map_or(0.0, |pages| contents.scanned_pages as f32 / pages.max(1) as f32)
}
