//! The ZIM container: entries in path order, whose contents lie in clusters.

mod cluster;
mod entry;
mod titles;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};

pub use self::cluster::Clusters;
pub use self::entry::{Entry, Target};
pub use self::titles::Titles;
use super::region::Region;

const MAGIC: [u8; 4] = *b"ZIM\x04";
const HEADER: usize = 80;
const CHECKSUM: u64 = 16;
const LONGEST_MIME_LIST: usize = 16 << 10;
const MOST_REDIRECTS: usize = 16;

pub struct Zim {
    file: Region,
    /// Tells this opening from every other in the shared caches, even from one of the same file.
    serial: u64,
    uuid: [u8; 16],
    /// Since format 6.1 all content is in namespace `C`. Before, pages were in `A` and pictures in `I`.
    one_namespace: bool,
    entry_count: u32,
    entry_offsets: Region,
    cluster_offsets: Region,
    title_list_at: u64,
    checksum_at: u64,
    mime_types: Vec<String>,
    clusters: Arc<Clusters>,
}

impl Zim {
    /// Reads only the header and the list of media types.
    pub fn open(file: Region, clusters: Arc<Clusters>) -> Result<Self> {
        static OPENED: AtomicU64 = AtomicU64::new(0);

        let header = file.up_to(0, HEADER)?;
        ensure!(header.starts_with(&MAGIC), "it is not a ZIM archive");
        ensure!(header.len() == HEADER, "it is truncated");
        let number = |at: usize, len: usize| little_endian(&header[at..at + len]);
        let (major, minor) = (number(4, 2), number(6, 2));
        ensure!(matches!(major, 5 | 6), "it is in ZIM format {major}, and Rungs reads formats 5 and 6");
        let checksum_at = number(72, 8);
        let expected = checksum_at.saturating_add(CHECKSUM);
        ensure!(expected <= file.size(), "it is truncated, at {} of {expected} bytes", file.size());

        let mime_list = file.up_to(number(56, 8), LONGEST_MIME_LIST).context("its header is damaged")?;
        let mime_types = mime_list.split(|&byte| byte == 0).take_while(|name| !name.is_empty());
        Ok(Self {
            serial: OPENED.fetch_add(1, Ordering::Relaxed),
            uuid: file.array(8)?,
            one_namespace: major == 6 && minor >= 1,
            entry_count: number(24, 4) as u32,
            entry_offsets: file.slice(number(32, 8), number(24, 4) * 8).context("its list of entries is damaged")?,
            cluster_offsets: file.slice(number(48, 8), number(28, 4) * 8).context("its list of clusters is damaged")?,
            title_list_at: number(40, 8),
            checksum_at,
            mime_types: mime_types.map(|name| String::from_utf8_lossy(name).into_owned()).collect(),
            clusters,
            file,
        })
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn uuid(&self) -> [u8; 16] {
        self.uuid
    }

    pub fn size(&self) -> u64 {
        self.file.size()
    }

    /// The bytes that the stored MD5 checksum covers, and that checksum.
    pub fn checksummed(&self) -> Result<(Region, [u8; 16])> {
        Ok((self.file.slice(0, self.checksum_at)?, self.file.array(self.checksum_at)?))
    }

    pub fn entry_count(&self) -> u32 {
        self.entry_count
    }

    pub fn entry(&self, number: u32) -> Result<Entry> {
        let at = u64::from_le_bytes(self.entry_offsets.array(u64::from(number) * 8)?);
        Entry::read(&self.file, at)
    }

    pub fn find(&self, namespace: u8, path: &str) -> Result<Option<Entry>> {
        let wanted = (namespace, path);
        let number = first_not(0, self.entry_count, |number| Ok(self.entry(number)?.key() < wanted))?;
        if number == self.entry_count {
            return Ok(None);
        }
        Ok(Some(self.entry(number)?).filter(|entry| entry.key() == wanted))
    }

    fn page_namespace(&self) -> u8 {
        if self.one_namespace { b'C' } else { b'A' }
    }

    pub fn page_or_redirect(&self, path: &str) -> Result<Option<Entry>> {
        self.find(self.page_namespace(), path)
    }

    /// The page at `path`, after any redirects.
    pub fn page(&self, path: &str) -> Result<Option<Entry>> {
        self.page_or_redirect(path)?.map(|entry| self.resolve(entry)).transpose()
    }

    /// What a link in the page at `from` leads to, as a path for [`Zim::resource`].
    pub fn link(&self, from: &str, href: &str) -> Option<String> {
        let mut page = url::Url::parse(if self.one_namespace { "zim://archive" } else { "zim://archive/A" }).ok()?;
        page.path_segments_mut().ok()?.extend(from.split('/'));
        let target = page.join(href).ok().filter(|url| url.scheme() == "zim" && url.host() == page.host())?;
        let path = percent_encoding::percent_decode_str(target.path().strip_prefix('/')?).decode_utf8().ok()?;
        Some(if self.one_namespace { &path } else { path.strip_prefix("A/").unwrap_or(&path) }.to_owned())
    }

    /// A picture or the like, after any redirects. In older archives its path starts with its namespace.
    pub fn resource(&self, path: &str) -> Result<Option<Entry>> {
        match path.as_bytes() {
            [namespace @ (b'I' | b'J' | b'-'), b'/', ..] if !self.one_namespace => {
                self.find(*namespace, &path[2..])?.map(|entry| self.resolve(entry)).transpose()
            }
            _ => self.page(path),
        }
    }

    pub fn resolve(&self, mut entry: Entry) -> Result<Entry> {
        for _ in 0..MOST_REDIRECTS {
            match entry.target {
                Target::Redirect(number) => entry = self.entry(number)?,
                _ => return Ok(entry),
            }
        }
        bail!("its redirects form a loop")
    }

    /// Without parameters such as the character set. Empty for a redirect.
    pub fn mime_type(&self, entry: &Entry) -> &str {
        let Target::Blob { mime, .. } = entry.target else { return "" };
        self.mime_types().nth(usize::from(mime)).unwrap_or_default()
    }

    /// Every type that some entry has.
    pub fn mime_types(&self) -> impl Iterator<Item = &str> {
        self.mime_types.iter().filter_map(|name| name.split(';').next())
    }

    pub fn is_page(&self, entry: &Entry) -> bool {
        entry.namespace == self.page_namespace()
            && matches!(self.mime_type(entry), "text/html" | "application/xhtml+xml")
    }

    /// An entry's content, of which only the first `most` bytes are read.
    pub fn content(&self, entry: &Entry, most: usize) -> Result<Vec<u8>> {
        let (cluster, blob) = entry.blob()?;
        self.clusters.read((self.serial, cluster), &self.cluster(cluster)?, blob, most)
    }

    /// The content of an entry that is stored uncompressed, as indexes are, to be read where it lies.
    pub fn in_place(&self, namespace: u8, path: &str) -> Result<Option<Region>> {
        let Some(entry) = self.find(namespace, path)? else { return Ok(None) };
        let (cluster, blob) = entry.blob()?;
        cluster::in_place(&self.cluster(cluster)?, blob)
    }

    pub fn metadata(&self, name: &str) -> Result<Option<String>> {
        const LONGEST: usize = 4 << 10;
        let Some(entry) = self.find(b'M', name)? else { return Ok(None) };
        let value = self.content(&self.resolve(entry)?, LONGEST)?;
        Ok(Some(String::from_utf8_lossy(&value).trim().to_owned()).filter(|value| !value.is_empty()))
    }

    /// From the cluster's first byte to the file's end, for its length is not recorded.
    fn cluster(&self, number: u32) -> Result<Region> {
        self.file.tail(u64::from_le_bytes(self.cluster_offsets.array(u64::from(number) * 8)?))
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Binary search for the first position in `low..high` that is not `before` the wanted one; `high` if all are.
fn first_not(mut low: u32, mut high: u32, before: impl Fn(u32) -> Result<bool>) -> Result<u32> {
    while low < high {
        let middle = low + (high - low) / 2;
        if before(middle)? {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(low)
}
