//! Rung 4: pages that the user's own SearXNG points to, fetched and read; in an outage, those that answered before.

mod address;
mod fetch;
mod outage;
mod pace;
mod page;
mod saved;
mod searxng;

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use lru::LruCache;
use parking_lot::Mutex;
use url::Url;

use self::address::{Guard, is_public};
use self::fetch::{Fetched, Fetcher};
use self::outage::Watch;
use self::pace::Pace;
use self::saved::SavedPages;
pub use self::saved::index_again;
use self::searxng::{Failure, Searxng};
use crate::clock::{Clock, Deadline};
use crate::config::WebSettings;
use crate::evidence::{Document, Origin, Source};
use crate::sources::{Finding, Request, Rung};
use crate::store::Store;
use crate::understand::PublicQuery;

/// How many fetched pages are held while the gate decides whether one of them is cited.
const HELD_PAGES: NonZeroUsize = NonZeroUsize::new(48).unwrap();
/// Searching, and then fetching, may each use this share of the time that is left, so that the gate still has some.
const SHARE_OF_TIME: f32 = 0.6;

pub struct Web {
    settings: WebSettings,
    offline: bool,
    store: Store,
    clock: Clock,
    saved: SavedPages,
    /// Built by the first question that climbs this far, since HTTP clients are slow to start.
    online: OnceLock<Result<Online>>,
    held: Mutex<LruCache<String, (Fetched, Arc<Document>)>>,
}

struct Online {
    watch: Arc<Watch>,
    pace: Pace,
    fetcher: Arc<Fetcher>,
}

/// How the web stood when it was last tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WebState {
    /// It is not to be asked, and why.
    Off(&'static str),
    Up,
    Down(String),
}

impl Web {
    pub fn new(settings: &WebSettings, offline: bool, store: Store, clock: Clock) -> Self {
        Self {
            saved: SavedPages::new(store.clone(), i64::from(settings.saved_megabytes) << 20),
            settings: settings.clone(),
            offline,
            store,
            clock,
            online: OnceLock::new(),
            held: Mutex::new(LruCache::new(HELD_PAGES)),
        }
    }

    /// Never waits. After a failure it turns to `Up` by itself once a search works again.
    pub fn state(&self) -> WebState {
        if let Err(reason) = self.searxng_url() {
            return WebState::Off(reason);
        }
        match self.online.get() {
            None => WebState::Up,
            Some(Ok(online)) => online.watch.trouble().map_or(WebState::Up, WebState::Down),
            Some(Err(error)) => WebState::Down(format!("{error:#}")),
        }
    }

    pub fn is_up(&self) -> bool {
        self.state() == WebState::Up
    }

    /// Runs a real search. The error names the remedy.
    pub fn check(&self) -> Result<()> {
        let url = self.searxng_url().map_err(|reason| anyhow!(reason))?;
        Ok(self.online(url)?.watch.searxng.probe()?)
    }

    /// Whether a search has worked since the start.
    pub fn has_answered(&self) -> bool {
        matches!(self.online.get(), Some(Ok(online)) if online.watch.searxng.has_answered())
    }

    /// Runs a real search, and takes a failure for an outage.
    pub fn probe(&self) {
        let started = Instant::now();
        if let Some(online) = self.searxng_url().ok().and_then(|url| self.online(url).ok())
            && let Err(failure) = online.watch.searxng.probe()
        {
            online.watch.failed(&failure.to_string(), started);
        }
    }

    pub fn saved_pages(&self) -> Result<u32> {
        self.saved.count()
    }

    fn searxng_url(&self) -> Result<&Url, &'static str> {
        if self.offline { Err("offline") } else { self.settings.url.as_ref().ok_or("no SearXNG is set in web.url") }
    }

    fn online(&self, url: &Url) -> Result<&Online> {
        let built = self.online.get_or_init(|| {
            let settings = &self.settings;
            let searxng = Searxng::new(url, Duration::from_secs(settings.search_timeout_seconds.get().into()))?;
            let guard = (!settings.allow_private_pages).then_some(Guard { admits: is_public });
            Ok(Online {
                watch: Watch::new(searxng, self.store.clone(), self.clock.clone()),
                pace: Pace::per_minute(settings.searches_per_minute),
                fetcher: Fetcher::new(settings, guard)?,
            })
        });
        built.as_ref().map_err(|error| anyhow!("could not start an HTTP client: {error:#}"))
    }

    /// Searches, and reads the results. It fails if there were results and none could be read.
    fn search_online(&self, url: &Url, query: &PublicQuery, request: &Request<'_>) -> Result<Finding> {
        let online = self.online(url)?;
        let mut urls = online.find_pages(query, request.deadline)?;
        urls.truncate(self.settings.pages.get().into());

        let (today, trusted) = (self.clock.local_now().date(), self.settings.trusted_sites.clone());
        let read = move |fetched: Fetched| Ok((Arc::new(page::read(&fetched, today, false, &trusted)?), fetched));
        let pages = online.fetcher.fetch_all(&urls, request.deadline.left().mul_f32(SHARE_OF_TIME), read);

        let (mut documents, mut offers) = (Vec::<Arc<Document>>::new(), Vec::new());
        for (url, page) in urls.iter().zip(pages) {
            match page {
                Ok((document, _)) if documents.iter().any(|earlier| earlier.source == document.source) => {}
                Ok((document, fetched)) => {
                    offers.push(format!("{url}: read"));
                    // What answers a live question is stale within hours, so it is never saved.
                    if !request.live {
                        self.held.lock().put(document.source.path.clone(), (fetched, Arc::clone(&document)));
                    }
                    documents.push(document);
                }
                Err(error) => offers.push(format!("{url}: not read, since {error}")),
            }
        }
        if let ([], [first, ..]) = (documents.as_slice(), offers.as_slice()) {
            bail!("no result page could be read ({first})");
        }
        Ok(Finding::Looked { documents, offers, trouble: None })
    }

    /// Nothing, if no saved page fits.
    fn search_saved(&self, request: &Request<'_>, trouble: Option<String>) -> Option<Finding> {
        if request.live {
            return None;
        }
        let pages = self.saved.search(request.question.terms());
        let pages = pages.inspect_err(|error| tracing::warn!("could not search the saved pages: {error:#}")).ok()?;
        let documents: Vec<_> = pages
            .iter()
            .filter_map(|(fetched, date)| page::read(fetched, *date, true, &self.settings.trusted_sites).ok())
            .map(Arc::new)
            .collect();
        let offers = documents.iter().map(|document| format!("{}: saved copy", document.source.path)).collect();
        (!documents.is_empty()).then_some(Finding::Looked { documents, offers, trouble })
    }

    /// Reads again up to `most` of the saved pages that earlier rules indexed.
    pub fn index_waiting(&self, most: u32) -> Result<()> {
        self.saved.index_waiting(most, |fetched, date| Some(page::words(&page::read(fetched, date, true, &[]).ok()?)))
    }

    fn keep(&self, source: &Source) -> Result<()> {
        let Origin::Web { fetched: date, saved, .. } = source.origin else { return Ok(()) };
        if saved {
            return self.saved.mark_used(&source.path, self.clock.now());
        }
        let Some((fetched, document)) = self.held.lock().pop(&source.path) else { return Ok(()) };
        self.saved.save(&fetched, &page::words(&document), date, self.clock.now())
    }
}

impl Online {
    fn find_pages(&self, query: &PublicQuery, deadline: Deadline) -> Result<Vec<Url>> {
        if let Some(trouble) = self.watch.trouble_now() {
            bail!(trouble);
        }
        self.pace.wait("SearXNG", deadline)?;
        let started = Instant::now();
        let found = self.watch.searxng.search(query, deadline.left().mul_f32(SHARE_OF_TIME));
        if let Err(Failure::Outage(reason)) = &found {
            self.watch.failed(reason, started);
        }
        Ok(found?)
    }
}

impl Rung for Web {
    fn number(&self) -> u8 {
        4
    }

    fn search(&self, request: &Request<'_>) -> Finding {
        let Some(query) = request.public else {
            return Finding::Skipped("the question may be a household matter, so it stays at home".into());
        };
        let url = match self.searxng_url() {
            Ok(url) => url,
            Err(reason) => return self.search_saved(request, None).unwrap_or_else(|| Finding::Skipped(reason.into())),
        };
        match self.search_online(url, query, request) {
            Ok(Finding::Looked { documents, offers, trouble }) if documents.is_empty() => {
                self.search_saved(request, None).unwrap_or(Finding::Looked { documents, offers, trouble })
            }
            Ok(finding) => finding,
            Err(error) => {
                let reason = format!("{error:#}");
                self.search_saved(request, Some(reason.clone())).unwrap_or(Finding::Unavailable(reason))
            }
        }
    }

    fn cited(&self, source: &Source) {
        if let Err(error) = self.keep(source) {
            tracing::warn!("could not save the page that gave the answer: {error:#}");
        }
    }
}
