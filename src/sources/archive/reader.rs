//! One open archive: its indexes, and its pages as documents.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::about::{About, Layout, PageKind, Site, printable};
use super::cache::Cache;
use super::index::{Analyzer, Index};
use super::own_index::OwnIndex;
use super::region::Region;
use super::textbook;
use super::zim::{Clusters, Entry, Titles, Zim};
use crate::config::LibrarySettings;
use crate::evidence::{Body, Document, Origin, Source};
use crate::extract::{self, Page};

/// Only this much of a page is read. The longest on Wikipedia are about 3 MiB.
const LONGEST_PAGE: usize = 8 << 20;
const LARGEST_PICTURE: usize = 16 << 20;
/// SVG is left out because it can carry scripts.
const PICTURE_TYPES: [&str; 5] = ["image/avif", "image/gif", "image/jpeg", "image/png", "image/webp"];
const MOST_FORWARDINGS: usize = 3;
/// In an archive with no index at all, the words of this many titles are searched, and their pages indexed.
pub const MOST_UNINDEXED_TITLES: u32 = 50_000;
/// Bounds the memory that those take. A title and its path are seldom a tenth of this.
const LONGEST_KEPT_NAMES: usize = 2 << 10;

/// What the archives of one library keep in memory between questions.
pub struct Caches {
    clusters: Arc<Clusters>,
    documents: Cache<(u64, String), Document>,
}

impl Caches {
    pub fn new(settings: &LibrarySettings) -> Arc<Self> {
        let half = settings.cache_mb.saturating_mul(1 << 20) / 2;
        Arc::new(Self { clusters: Arc::new(Clusters::new(half)), documents: Cache::new(half) })
    }
}

pub struct Picture {
    pub mime_type: &'static str,
    pub bytes: Vec<u8>,
}

pub struct Archive {
    pub about: About,
    pub leads_only: bool,
    pub is_sample: bool,
    pub zim: Zim,
    pub titles: Titles,
    pub text_index: Option<Index>,
    pub title_index: Option<Index>,
    pub own_index: Option<OwnIndex>,
    /// For an archive with no index to take one from.
    analyzer: Analyzer,
    unindexed: OnceLock<Vec<Entry>>,
    caches: Arc<Caches>,
}

impl Archive {
    pub fn open(file: Region, file_name: &str, settings: &LibrarySettings, caches: &Arc<Caches>) -> Result<Self> {
        let zim = Zim::open(file, Arc::clone(&caches.clusters))?;
        let about = About::read(&zim, file_name).context("its description is damaged")?;
        let index = |namespace, path| -> Result<Option<Index>> {
            let Some(file) = zim.in_place(namespace, path)? else { return Ok(None) };
            Ok(Index::open(&file).context("its search index is damaged")?.filter(|index| index.documents() > 0))
        };
        let text_index = match index(b'X', "fulltext/xapian")? {
            None => index(b'Z', "/fulltextIndex/xapian")?,
            found => found,
        };
        Ok(Self {
            leads_only: settings.gives_leads_only(&[&about.name, &about.title, file_name]),
            is_sample: false,
            titles: Titles::of(&zim)?,
            text_index,
            title_index: index(b'X', "title/xapian")?,
            own_index: None,
            analyzer: Analyzer::new(&about.language, ""),
            unindexed: OnceLock::new(),
            caches: Arc::clone(caches),
            about,
            zim,
        })
    }

    pub fn analyzer(&self) -> &Analyzer {
        self.text_index.as_ref().or(self.title_index.as_ref()).map_or(&self.analyzer, Index::analyzer)
    }

    /// The share of our own index that is done, while it is unfinished.
    pub fn indexed_so_far(&self) -> Option<f32> {
        self.own_index.as_ref()?.unfinished()
    }

    /// The entries to look through where there is no index. None of a large archive: that is searched by exact title.
    pub fn unindexed_entries(&self) -> Result<&[Entry]> {
        if let Some(entries) = self.unindexed.get() {
            return Ok(entries);
        }
        let mut entries = Vec::new();
        if self.titles.count() <= MOST_UNINDEXED_TITLES {
            for position in 0..self.titles.count() {
                let entry = self.titles.get(&self.zim, position)?;
                entries.extend(entry.filter(|entry| entry.path.len() + entry.title.len() <= LONGEST_KEPT_NAMES));
            }
        }
        Ok(self.unindexed.get_or_init(|| entries))
    }

    /// None if there is no such page, or it holds no evidence.
    pub fn document(&self, path: &str) -> Result<Option<Arc<Document>>> {
        let mut path = path.to_owned();
        for _ in 0..MOST_FORWARDINGS {
            let key = (self.zim.serial(), path);
            if let Some(document) = self.caches.documents.get(&key) {
                return Ok(Some(document));
            }
            let Some(entry) = self.zim.page(&key.1)? else { break };
            let Some(html) = self.markup(&entry)? else { break };
            let read = if self.about.layout == Layout::Dictionary { extract::read_dictionary } else { extract::read };
            match read(&html, &|href| self.zim.link(&entry.path, href)) {
                Page::Redirect(target) => path = target,
                Page::Empty => break,
                Page::Content { title, body } => {
                    let document = Arc::new(Document { source: self.source(entry, title, &body), body });
                    // A page's text takes less room than its markup, so the markup's length is a safe measure.
                    self.caches.documents.put(key, Arc::clone(&document), html.len() + size_of::<Document>());
                    return Ok(Some(document));
                }
            }
        }
        Ok(None)
    }

    /// None for an entry that is no page.
    fn markup(&self, entry: &Entry) -> Result<Option<String>> {
        match self.about.layout {
            Layout::Textbooks => textbook::markup(&self.zim, entry, LONGEST_PAGE),
            _ if self.zim.is_page(entry) && !self.is_frame(entry) => {
                Ok(Some(String::from_utf8_lossy(&self.zim.content(entry, LONGEST_PAGE)?).into_owned()))
            }
            _ => Ok(None),
        }
    }

    /// A collection's one page, which holds only what leads to its documents.
    pub fn is_frame(&self, entry: &Entry) -> bool {
        self.about.layout == Layout::Collection && matches!(entry.path.as_str(), "home" | "home.html")
    }

    fn source(&self, entry: Entry, title: Option<String>, body: &Body) -> Source {
        let leads_only = self.leads_only || self.proves_nothing(&entry, body);
        Source {
            name: self.about.title.clone(),
            title: printable(&title.filter(|title| !title.is_empty()).unwrap_or_else(|| self.title_of(&entry))),
            path: entry.path,
            date: self.about.date,
            origin: Origin::Archive {
                id: self.about.id.clone(),
                publisher: self.about.publisher.clone(),
                leads_only,
                sample: self.is_sample,
                pages: Vec::new(),
            },
        }
    }

    /// In an unknown layout, a thread's question cannot be told from its answers, nor one language from another.
    fn proves_nothing(&self, entry: &Entry, body: &Body) -> bool {
        let About { site, layout, .. } = self.about;
        let is_forum = site == Site::StackExchange || site.kind_of(&entry.path) == Some(PageKind::Thread);
        match layout {
            Layout::Dictionary => !matches!(body, Body::Dictionary(_)),
            Layout::Textbooks => textbook::is_exercises(&entry.title),
            Layout::Pages | Layout::Collection => is_forum && !matches!(body, Body::Thread(_)),
        }
    }

    /// Some years' MediaWiki archives hold titles as they are displayed, such as "<i>Titanic</i> (film)".
    fn title_of(&self, entry: &Entry) -> String {
        match (self.about.layout, self.about.site) {
            (Layout::Textbooks, _) => textbook::unnumbered(&entry.title).to_owned(),
            (_, Site::Wiki) if entry.title.contains("</") => extract::plain(&entry.title),
            _ => entry.title.clone(),
        }
    }

    pub fn picture(&self, path: &str) -> Result<Option<Picture>> {
        let Some(entry) = self.zim.resource(path)? else { return Ok(None) };
        let Some(mime_type) = PICTURE_TYPES.into_iter().find(|&known| known == self.zim.mime_type(&entry)) else {
            return Ok(None);
        };
        let bytes = self.zim.content(&entry, LARGEST_PICTURE + 1)?;
        Ok((bytes.len() <= LARGEST_PICTURE).then_some(Picture { mime_type, bytes }))
    }
}
