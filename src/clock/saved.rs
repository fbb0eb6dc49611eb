//! The file that carries the timeline from one process to the next, and what the system can say of its own clock.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::timeline::Timeline;

/// The file is padded to one sector and written in place, so that neither a power cut nor a full disk spoils it.
const SIZE: usize = 512;
/// systemd-timesyncd touches this whenever a time server has answered, which is every 34 minutes at the least.
const SYNCHRONIZED: &str = "/run/systemd/timesync/synchronized";
const RECENTLY: SignedDuration = SignedDuration::from_hours(2);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub timeline: Timeline,
    uptime: Option<Uptime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Uptime {
    boot: String,
    ms: i64,
}

/// Other processes wait for it until it is dropped.
pub struct ClockFile(File);

impl Saved {
    pub fn now(timeline: Timeline) -> Self {
        Self { timeline, uptime: Uptime::read() }
    }

    /// Its timeline, which has learnt whether the machine was off since.
    pub fn resumed(&self) -> Timeline {
        let mut timeline = self.timeline.clone();
        if self.uptime.as_ref().zip(Uptime::read()).is_some_and(|(then, now)| then.boot != now.boot) {
            timeline.note_restart();
        }
        timeline
    }

    /// How long ago it was saved, if Linux has been running ever since. Otherwise nothing is sure to have passed.
    pub fn age(&self) -> SignedDuration {
        let readings = self.uptime.as_ref().zip(Uptime::read()).filter(|(then, now)| then.boot == now.boot);
        SignedDuration::from_millis(readings.map_or(0, |(then, now)| now.ms - then.ms))
    }
}

impl Uptime {
    fn read() -> Option<Self> {
        let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?.trim().to_owned();
        let seconds: f64 = fs::read_to_string("/proc/uptime").ok()?.split(' ').next()?.parse().ok()?;
        Some(Self { boot, ms: (seconds * 1000.0) as i64 })
    }
}

impl ClockFile {
    /// On a read-only disk it can still be read.
    pub fn open(path: &Path) -> io::Result<Self> {
        let writable = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = writable.or_else(|error| File::open(path).map_err(|_| error))?;
        file.lock()?;
        Ok(Self(file))
    }

    /// Nothing if the file is new or damaged.
    pub fn read(&mut self) -> Option<Saved> {
        let mut text = String::new();
        self.0.read_to_string(&mut text).ok()?;
        serde_json::from_str(&text).ok()
    }

    pub fn write(&mut self, saved: &Saved) -> io::Result<()> {
        let text = format!("{:SIZE$}", serde_json::to_string(saved)?);
        self.0.rewind()?;
        self.0.write_all(text.as_bytes())?;
        self.0.set_len(text.len() as u64)
    }
}

/// Whether a time server has lately agreed with the system's clock.
pub fn is_synchronized() -> bool {
    let touched = fs::metadata(SYNCHRONIZED).and_then(|marker| marker.modified());
    touched.is_ok_and(|at| at.elapsed().is_ok_and(|age| age < RECENTLY.unsigned_abs()))
}
