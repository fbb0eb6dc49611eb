//! Clusters: a byte that names the compression, then a table of offsets and the blobs that it points to.

use std::io::{BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use zstd::zstd_safe::{DCtx, ResetDirective};

use super::little_endian;
use crate::sources::archive::cache::Cache;
use crate::sources::archive::region::Region;

/// The most that is unpacked from one cluster. Writers close a cluster at 1 or 2 MiB, unless one blob is larger.
const LARGEST: u64 = 64 << 20;
/// Enough for the dictionary of xz's highest preset.
const XZ_MEMORY: u64 = 96 << 20;
const READ_AHEAD: usize = 64 << 10;

/// An opened archive's serial number, and the cluster's number in it.
type Key = (u64, u32);

/// Unpacks clusters, each only as far as the blob that is wanted, and keeps the latest.
pub struct Clusters(Cache<Key, Vec<u8>>);

#[derive(Clone, Copy, PartialEq)]
enum Compression {
    None,
    Xz,
    Zstd,
}

#[derive(Clone, Copy)]
struct Layout {
    compression: Compression,
    offset_width: u64,
}

impl Clusters {
    pub fn new(bytes: usize) -> Self {
        Self(Cache::new(bytes))
    }

    pub(super) fn read(&self, key: Key, cluster: &Region, blob: u32, most: usize) -> Result<Vec<u8>> {
        if let Some(stored) = in_place(cluster, blob)? {
            return stored.up_to(0, most);
        }
        let layout = Layout::of(cluster)?;
        if let Some(kept) = self.0.get(&key)
            && let Some(content) = layout.content(&kept, blob, most)
        {
            return Ok(content.to_vec());
        }
        let unpacked = layout.unpack(cluster.tail(1)?, blob, most).context("a cluster cannot be unpacked")?;
        let content = layout.content(&unpacked, blob, most).context("a cluster ends early")?.to_vec();
        let bytes = unpacked.capacity();
        self.0.put(key, Arc::new(unpacked), bytes);
        Ok(content)
    }
}

/// A blob where it lies, unless its cluster is compressed.
pub(super) fn in_place(cluster: &Region, blob: u32) -> Result<Option<Region>> {
    let layout = Layout::of(cluster)?;
    if layout.compression != Compression::None {
        return Ok(None);
    }
    let body = cluster.tail(1)?;
    let pair = body.slice(layout.pair(blob).start, 2 * layout.offset_width)?;
    let span = layout.span(blob, &pair.up_to(0, 16)?).context("a cluster's offsets are damaged")?;
    body.slice(span.start, span.end - span.start).map(Some)
}

impl Layout {
    fn of(cluster: &Region) -> Result<Self> {
        let [info] = cluster.array(0)?;
        let compression = match info & 0x0F {
            0 | 1 => Compression::None,
            4 => Compression::Xz,
            5 => Compression::Zstd,
            other => bail!("a cluster has the unknown compression {other}"),
        };
        Ok(Self { compression, offset_width: if info & 0x10 == 0 { 4 } else { 8 } })
    }

    /// Where the table holds the offsets of a blob's start and end.
    fn pair(self, blob: u32) -> Range<u64> {
        let start = u64::from(blob) * self.offset_width;
        start..start + 2 * self.offset_width
    }

    /// A blob lies after the table. So the zeros in an unfinished download are damage, and not an empty page.
    fn span(self, blob: u32, pair: &[u8]) -> Option<Range<u64>> {
        let (start, end) = pair.split_at(pair.len() / 2);
        let span = little_endian(start)..little_endian(end);
        (self.pair(blob).end <= span.start && span.start <= span.end).then_some(span)
    }

    fn locate(self, unpacked: &[u8], blob: u32, most: usize) -> Option<Range<u64>> {
        let span = self.span(blob, part(unpacked, self.pair(blob))?)?;
        Some(span.start..span.end.min(span.start.saturating_add(most as u64)))
    }

    fn content(self, unpacked: &[u8], blob: u32, most: usize) -> Option<&[u8]> {
        part(unpacked, self.locate(unpacked, blob, most)?)
    }

    fn unpack(self, packed: Region, blob: u32, most: usize) -> Result<Vec<u8>> {
        /// Kept because their windows are megabytes, which cost more to fault in afresh than to fill.
        static IDLE: Mutex<Vec<DCtx<'static>>> = Mutex::new(Vec::new());

        // To zstd, zeros are empty blocks, which it would follow to the end of the file.
        let packed = BufReader::with_capacity(READ_AHEAD, packed.take(LARGEST));
        if self.compression == Compression::Xz {
            let stream = liblzma::stream::Stream::new_stream_decoder(XZ_MEMORY, 0)?;
            return self.read_through(liblzma::bufread::XzDecoder::new_stream(packed, stream), blob, most);
        }
        let mut context = IDLE.lock().pop().unwrap_or_else(DCtx::create);
        ensure!(context.reset(ResetDirective::SessionOnly).is_ok(), "zstd cannot be reset");
        let unpacked =
            self.read_through(zstd::Decoder::with_context(packed, &mut context).single_frame(), blob, most)?;
        IDLE.lock().push(context);
        Ok(unpacked)
    }

    fn read_through(self, mut decoder: impl Read, blob: u32, most: usize) -> Result<Vec<u8>> {
        let mut unpacked = Vec::new();
        let mut extend = |unpacked: &mut Vec<u8>, end: u64| {
            ensure!(end <= LARGEST, "it claims to be over {} MiB", LARGEST >> 20);
            let more = end.saturating_sub(unpacked.len() as u64);
            unpacked.reserve_exact(more as usize);
            Ok(decoder.by_ref().take(more).read_to_end(unpacked)?)
        };
        extend(&mut unpacked, self.pair(blob).end)?;
        let span = self.locate(&unpacked, blob, most).context("its offsets are damaged")?;
        extend(&mut unpacked, span.end)?;
        Ok(unpacked)
    }
}

fn part(bytes: &[u8], range: Range<u64>) -> Option<&[u8]> {
    bytes.get(usize::try_from(range.start).ok()?..usize::try_from(range.end).ok()?)
}
