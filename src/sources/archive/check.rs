//! Whether an archive is whole.

use anyhow::{Context, Result, ensure};
use md5::{Digest, Md5};

use super::reader::Archive;

/// How many pages, spread over the archive, are read as a question would read them.
const PAGES_TRIED: u32 = 10;
const BUFFER: usize = 1 << 20;

impl Archive {
    /// Reads a few pages and their places in the index. That takes a moment, whatever the archive's size.
    pub fn try_pages(&self) -> Result<()> {
        let spread = |count: u32| (0..count).step_by(count.div_ceil(PAGES_TRIED).max(1) as usize);
        for position in spread(self.titles.count()) {
            let entry = self.titles.get(&self.zim, position)?.context("a title has no entry")?;
            self.document(&entry.path).with_context(|| format!("the page {:?} cannot be read", entry.path))?;
        }
        for index in self.text_index.iter().chain(&self.title_index) {
            for document in spread(index.documents()) {
                index.title(document + 1).context("its search index is damaged")?;
            }
        }
        Ok(())
    }

    /// Reads every byte, telling `progress` of each further run of them.
    pub fn verify_checksum(&self, progress: &dyn Fn(u64)) -> Result<()> {
        let (covered, stored) = self.zim.checksummed()?;
        let mut hasher = Md5::new();
        for at in (0..covered.size()).step_by(BUFFER) {
            let bytes = covered.up_to(at, BUFFER)?;
            hasher.update(&bytes);
            progress(bytes.len() as u64);
        }
        ensure!(hasher.finalize()[..] == stored, "its contents do not match its checksum");
        Ok(())
    }
}
