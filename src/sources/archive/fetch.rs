//! Downloading archives, from the mirrors that their Metalink files list.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanBytes;
use reqwest::header::{CONTENT_RANGE, RANGE};
use tokio_util::sync::CancellationToken;
use url::Url;

use super::catalog::{Offering, child_text, children, fetch_text, name_and_edition};
use crate::net::{self, Download};
use crate::refusal::Refusal;

/// Left free on the disk, for the database to go on growing.
const SPARE: u64 = 100 << 20;

/// What a Metalink 4 file says of one archive, and where that is to go.
struct Order {
    label: String,
    destination: PathBuf,
    bytes: u64,
    sha256: String,
    /// The preferred first. Never empty.
    mirrors: Vec<Url>,
    stop: CancellationToken,
}

/// Downloads what `folder` lacks of these archives, once it is known that all of them fit. Returns their paths.
pub fn fetch(offerings: &[Offering], folder: &Path, stop: &CancellationToken) -> Result<Vec<PathBuf>> {
    let missing = offerings.iter().filter(|offering| !folder.join(&offering.file).exists());
    let orders = missing.map(|offering| Order::new(offering, folder, stop)).collect::<Result<Vec<_>>>()?;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let needed = orders.iter().map(Order::bytes_to_come).fold(0, u64::saturating_add);
    let free = fs4::available_space(folder).with_context(|| format!("cannot examine {}", folder.display()))?;
    if needed > free.saturating_sub(SPARE) {
        bail!(Refusal::TooLarge(format!(
            "this needs {} and {} has {} free; make room, choose a smaller archive, or name another disk with --to",
            HumanBytes(needed.saturating_add(SPARE)),
            folder.display(),
            HumanBytes(free)
        )));
    }
    orders.iter().try_for_each(Order::run)?;
    for file in offerings.iter().flat_map(|offering| earlier_editions(offering, folder)) {
        tracing::warn!("{} is an earlier edition; it is searched too until you delete it", folder.join(file).display());
    }
    Ok(offerings.iter().map(|offering| folder.join(&offering.file)).collect())
}

impl Order {
    fn new(offering: &Offering, folder: &Path, stop: &CancellationToken) -> Result<Self> {
        let read = || {
            let metalink = fetch_text(&offering.metalink)?;
            let metalink = super::xml::parse(&metalink)?;
            let file = children(metalink.root_element(), "file").next().context("it names no file")?;
            let hash = children(file, "hash").find(|hash| hash.attribute("type") == Some("sha-256"));
            let mut mirrors: Vec<(u32, Url)> = children(file, "url").filter_map(mirror).collect();
            mirrors.sort_by_key(|(priority, _)| *priority);
            ensure!(!mirrors.is_empty(), "it names no mirror");
            Ok(Self {
                label: offering.file.clone(),
                destination: folder.join(&offering.file),
                bytes: child_text(file, "size").parse().context("it gives no size")?,
                sha256: hash.and_then(|hash| hash.text()).context("it gives no SHA-256 checksum")?.trim().to_owned(),
                mirrors: mirrors.into_iter().map(|(_, url)| url).collect(),
                stop: stop.clone(),
            })
        };
        read().with_context(|| format!("the list of mirrors for {} cannot be used; try again later", offering.name))
    }

    fn download<'a>(&'a self, url: &'a Url) -> Download<'a> {
        Download { url, destination: &self.destination, sha256: &self.sha256, label: &self.label, stop: &self.stop }
    }

    fn bytes_arrived(&self) -> u64 {
        self.download(&self.mirrors[0]).partial_path().metadata().map_or(0, |partial| partial.len())
    }

    fn bytes_to_come(&self) -> u64 {
        self.bytes.saturating_sub(self.bytes_arrived())
    }

    /// Each mirror takes up where the last left off. One that would start again, and so lose hours, is tried last.
    fn run(&self) -> Result<()> {
        let mut untried: Vec<&Url> = self.mirrors.iter().collect();
        loop {
            let next = untried.iter().position(|mirror| self.bytes_arrived() == 0 || self.can_resume_at(mirror));
            match self.download(untried.remove(next.unwrap_or(0))).run() {
                Err(error) if !untried.is_empty() && !self.stop.is_cancelled() => {
                    tracing::warn!("{error}; trying the next mirror")
                }
                outcome => return outcome,
            }
        }
    }

    fn can_resume_at(&self, mirror: &Url) -> bool {
        let client = net::client_for(mirror).no_gzip().build();
        let reply = client.and_then(|client| client.get(mirror.clone()).header(RANGE, "bytes=0-0").send());
        let expected = format!("bytes 0-0/{}", self.bytes);
        reply.is_ok_and(|reply| reply.headers().get(CONTENT_RANGE).is_some_and(|range| *range == *expected))
    }
}

/// Files in `folder` that are earlier editions of this archive.
fn earlier_editions(offering: &Offering, folder: &Path) -> Vec<String> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names = files.filter_map(|file| file.file_name().into_string().ok());
    let is_earlier = |(name, edition): (&str, &str)| name == offering.name && edition < offering.edition.as_str();
    names.filter(|file| file.strip_suffix(".zim").map(name_and_edition).is_some_and(is_earlier)).collect()
}

/// A mirror that speaks HTTP, with its priority: the lowest number is the most preferred.
fn mirror(element: roxmltree::Node<'_, '_>) -> Option<(u32, Url)> {
    let url = Url::parse(element.text()?.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some((element.attribute("priority").and_then(|priority| priority.parse().ok()).unwrap_or(u32::MAX), url))
}
