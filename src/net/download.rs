//! Large files, fetched so that an interruption loses nothing and a damaged copy is never used.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use reqwest::StatusCode;
use reqwest::blocking::{Client, Response};
use reqwest::header::{CONTENT_RANGE, RANGE};
use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;
use url::Url;

/// How long a server may stay silent. Mirrors that fill on demand take minutes over the first byte.
const SILENCE: Duration = Duration::from_secs(300);
const BUFFER_BYTES: usize = 256 * 1024;

/// One file to fetch. It grows as `DESTINATION.part`, and takes its name only when it is whole and checked.
pub struct Download<'a> {
    pub url: &'a Url,
    pub destination: &'a Path,
    /// In hexadecimal.
    pub sha256: &'a str,
    /// What the progress bar calls the file.
    pub label: &'a str,
    /// Ends the download with an error. What has arrived is kept.
    pub stop: &'a CancellationToken,
}

enum Transfer {
    Complete,
    Interrupted(io::Error),
}

impl Download<'_> {
    /// Fetches what is still missing. Does nothing if the destination exists.
    pub fn run(&self) -> Result<()> {
        if self.destination.exists() {
            return Ok(());
        }
        let path = self.partial_path();
        let mut partial = open_locked(&path).with_context(|| format!("cannot write {}", path.display()))?;
        // Another process may have finished the file while this one waited for the lock.
        if self.destination.exists() {
            return Ok(());
        }

        let resumed = partial.metadata()?.len() > 0;
        let mut sha256 = self.fetch_rest(&mut partial)?;
        if resumed && !sha256.eq_ignore_ascii_case(self.sha256) {
            // A power cut can leave rubbish at the end of the part that was kept.
            partial.set_len(0)?;
            sha256 = self.fetch_rest(&mut partial)?;
        }
        if !sha256.eq_ignore_ascii_case(self.sha256) {
            fs::remove_file(&path)?;
            bail!(
                "the download of {} is damaged and was deleted: its SHA-256 checksum is {sha256}, not {}; \
                 try again, or use another mirror",
                self.label,
                self.sha256
            );
        }
        partial.sync_all()?;
        fs::rename(&path, self.destination).with_context(|| format!("cannot write {}", self.destination.display()))
    }

    /// Where the bytes that have arrived so far are kept.
    pub fn partial_path(&self) -> PathBuf {
        self.destination.with_added_extension("part")
    }

    /// Reconnects for as long as each connection brings more. Returns the checksum of the whole file.
    fn fetch_rest(&self, partial: &mut File) -> Result<String> {
        let client = super::client_for(self.url).timeout(SILENCE).no_gzip().build()?;
        loop {
            let had = partial.metadata()?.len();
            match self.transfer(&client, partial, had)? {
                Transfer::Complete => return Ok(sha256_of(&self.partial_path())?),
                Transfer::Interrupted(_) if partial.metadata()?.len() > had => {}
                Transfer::Interrupted(error) => {
                    return Err(error).context(format!(
                        "the download of {} was interrupted; run the command again to resume it",
                        self.label
                    ));
                }
            }
        }
    }

    fn transfer(&self, client: &Client, partial: &mut File, had: u64) -> Result<Transfer> {
        let host = self.url.host_str().unwrap_or_default();
        let mut request = client.get(self.url.clone());
        if had > 0 {
            request = request.header(RANGE, format!("bytes={had}-"));
        }
        let response = request.send().map_err(reqwest::Error::without_url);
        let mut response = response.with_context(|| format!("cannot reach {host} to download {}", self.label))?;
        let start = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT => {
                ensure!(range_start(&response) == Some(had), "{host} sent the wrong part of {}", self.label);
                had
            }
            StatusCode::RANGE_NOT_SATISFIABLE if had > 0 => return Ok(Transfer::Complete),
            status => bail!("{host} answered {status} when asked for {}", self.label),
        };
        partial.set_len(start)?;
        partial.seek(io::SeekFrom::Start(start))?;

        let bar = progress_bar(self.label, response.content_length().map(|rest| start.saturating_add(rest)));
        bar.set_position(start);
        bar.reset_eta();
        let mut buffer = vec![0; BUFFER_BYTES];
        loop {
            ensure!(!self.stop.is_cancelled(), "the download of {} was stopped", self.label);
            let count = match response.read(&mut buffer) {
                Ok(0) => return Ok(Transfer::Complete),
                Ok(count) => count,
                Err(error) => return Ok(Transfer::Interrupted(error)),
            };
            partial.write_all(&buffer[..count]).with_context(|| {
                format!("cannot write {}; make room and run the command again", self.partial_path().display())
            })?;
            bar.inc(count as u64);
        }
    }
}

/// A bar of bytes on standard error, which clears itself. Where that is not a terminal, one plain line instead.
fn progress_bar(label: &str, total: Option<u64>) -> ProgressBar {
    if !io::stderr().is_terminal() {
        let size = total.map(|bytes| format!(" ({})", HumanBytes(bytes))).unwrap_or_default();
        eprintln!("Downloading {label}{size}");
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}")
        .expect("the template is valid");
    total
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// A file's checksum, in hexadecimal.
pub fn sha256_of(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; BUFFER_BYTES];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hasher.finalize())),
            count => hasher.update(&buffer[..count]),
        }
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    Ok(file)
}

fn range_start(response: &Response) -> Option<u64> {
    let range = response.headers().get(CONTENT_RANGE)?.to_str().ok()?;
    range.strip_prefix("bytes ")?.split('-').next()?.parse().ok()
}
