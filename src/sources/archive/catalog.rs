//! The Kiwix catalog: an OPDS feed of archives to download.
//!
//! The whole feed is fetched and searched here. It is a few megabytes, the search words then stay at home, and nothing
//! depends on the feed's `name`, which holds an archive's flavour in some years and not in others.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use roxmltree::Node;
use serde::Serialize;
use url::Url;

use super::about::printable;
use crate::net;
use crate::refusal::Refusal;

/// Wikipedia's whole text, repair guides, and the Stack Exchange sites about a household's work.
const STARTER_SET: [&str; 5] = [
    "wikipedia_en_all_nopic",
    "ifixit_en_all",
    "diy.stackexchange.com_en_all",
    "cooking.stackexchange.com_en_all",
    "mechanics.stackexchange.com_en_all",
];

/// Water, food, first aid and medicine, for when nobody can be reached. They take the place of the sample's advice.
const OUTAGE_SET: [&str; 6] = [
    "zimgit-water_en",
    "zimgit-food-preparation_en",
    "zimgit-medicine_en",
    "zimgit-post-disaster_en",
    "medlineplus.gov_en_all",
    "wikipedia_en_medicine_nopic",
];

const TIMEOUT: Duration = Duration::from_secs(120);
const LARGEST_REPLY: u64 = 32 << 20;

/// Archives that are suggested together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Set {
    Starter,
    Outage,
}

impl Set {
    pub const ALL: [Self; 2] = [Self::Starter, Self::Outage];

    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Starter => &STARTER_SET,
            Self::Outage => &OUTAGE_SET,
        }
    }
}

/// An archive that can be downloaded.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Offering {
    /// Its file's name without the date, which is the same for every edition.
    pub name: String,
    /// The year and month of this edition.
    pub edition: String,
    pub title: String,
    pub summary: String,
    pub language: String,
    /// To the nearest kibibyte.
    pub bytes: u64,
    pub file: String,
    /// The suggested set that it belongs to, if any.
    pub set: Option<Set>,
    #[serde(skip)]
    pub(super) metalink: Url,
}

/// The newest edition of each archive, by name.
pub struct Catalog(Vec<Offering>);

impl Catalog {
    /// `language` is a three-letter code.
    pub fn fetch(address: &str, language: Option<&str>) -> Result<Self> {
        let Ok(mut url) = Url::parse(address) else {
            bail!(Refusal::Invalid(format!("library.catalog_url must be a whole web address, not {address:?}")));
        };
        url.query_pairs_mut().append_pair("count", "-1").extend_pairs(language.map(|code| ("lang", code)));
        let feed = fetch_text(&url).context("the Kiwix catalog cannot be fetched; this needs the internet")?;
        Self::parse(&feed, &url).context("the reply is not a Kiwix catalog; check library.catalog_url")
    }

    fn parse(feed: &str, base: &Url) -> Result<Self> {
        let feed = super::xml::parse(feed)?;
        ensure!(feed.root_element().has_tag_name("feed"), "it is no Atom feed");
        let mut offerings: Vec<Offering> =
            children(feed.root_element(), "entry").filter_map(|entry| Offering::parse(entry, base)).collect();
        offerings.sort_by(|a, b| a.name.cmp(&b.name).then(b.edition.cmp(&a.edition)));
        offerings.dedup_by(|a, b| a.name == b.name);
        Ok(Self(offerings))
    }

    /// The archives whose name, title or summary holds every word. With no words, the suggested sets.
    pub fn search(&self, words: &[String]) -> Vec<Offering> {
        if words.is_empty() {
            return Set::ALL.into_iter().flat_map(Set::names).filter_map(|name| self.named(name).ok()).collect();
        }
        let words = words.join(" ").to_lowercase();
        let matches = |offering: &&Offering| {
            let text = format!("{} {} {}", offering.file, offering.title, offering.summary).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        self.0.iter().filter(matches).cloned().collect()
    }

    /// By its name, or by its file's name with or without the extension.
    pub fn named(&self, name: &str) -> Result<Offering, Refusal> {
        const MOST_SUGGESTED: usize = 5;

        let name = name.trim().to_lowercase();
        let is_meant = |offering: &&Offering| {
            offering.name.eq_ignore_ascii_case(&name)
                || offering.file.to_lowercase().trim_end_matches(".zim") == name.trim_end_matches(".zim")
        };
        self.0.iter().find(is_meant).cloned().ok_or_else(|| {
            let close = self.0.iter().map(|offering| offering.name.as_str()).filter(|known| known.contains(&name));
            let cure = match close.take(MOST_SUGGESTED).collect::<Vec<_>>().as_slice() {
                [] => "`rungs library search WORDS` shows the names".to_owned(),
                close => format!("it has {}", close.join(", ")),
            };
            Refusal::NotFound(format!("the catalog has no archive named {name:?}; {cure}"))
        })
    }
}

impl Offering {
    fn parse(entry: Node<'_, '_>, base: &Url) -> Option<Self> {
        let link = children(entry, "link").find(|link| link.attribute("type") == Some("application/x-zim"))?;
        let metalink = base.join(link.attribute("href")?).ok()?;
        let file = metalink.path_segments()?.next_back()?.strip_suffix(".meta4")?.to_owned();
        // The name becomes a file's on this machine.
        let is_plain = file.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-+".contains(letter));
        let stem = file.strip_suffix(".zim").filter(|stem| is_plain && !stem.starts_with('.'))?;
        let (name, edition) = name_and_edition(stem);
        Some(Self {
            set: Set::ALL.into_iter().find(|set| set.names().contains(&name)),
            name: name.to_owned(),
            edition: edition.to_owned(),
            title: child_text(entry, "title"),
            summary: child_text(entry, "summary"),
            language: child_text(entry, "language"),
            bytes: link.attribute("length").and_then(|length| length.parse().ok()).unwrap_or(0),
            file,
            metalink,
        })
    }
}

/// The two parts of a file's name such as `ifixit_en_all_2025-12`.
pub(super) fn name_and_edition(stem: &str) -> (&str, &str) {
    stem.rsplit_once('_').filter(|(_, end)| end.starts_with("20") && end.contains('-')).unwrap_or((stem, ""))
}

pub(super) fn children<'a, 'x>(parent: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}

pub(super) fn child_text(parent: Node<'_, '_>, name: &'static str) -> String {
    printable(children(parent, name).next().and_then(|child| child.text()).unwrap_or_default().trim())
}

pub(super) fn fetch_text(url: &Url) -> Result<String> {
    let response = net::client_for(url).timeout(TIMEOUT).build()?.get(url.clone()).send()?.error_for_status()?;
    let mut text = String::new();
    response.take(LARGEST_REPLY + 1).read_to_string(&mut text)?;
    ensure!(text.len() as u64 <= LARGEST_REPLY, "the reply is over {} MiB", LARGEST_REPLY >> 20);
    Ok(text)
}
