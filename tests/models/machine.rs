//! A machine with a home and a cache of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tokio::net::TcpSocket;

use crate::common::{Home, Ran};
use crate::mirror::MODEL;

/// The built-in sample answers this.
pub const QUESTION: &str = "who invented the electric battery";

/// The packages in the user's cache, which tests borrow so that nothing large is fetched or compiled twice.
static USUAL_PACKAGES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    assert_done(&Home::with_settings("[models]\nprofile = 'small'").run(&["setup"]));
    let report = Home::with_settings("[models]\nprofile = 'standard'").json(&["setup"]);
    entries(Path::new(report["cache"].as_str().unwrap()))
});

pub struct Machine {
    pub home: Home,
    pub cache: PathBuf,
    /// At first an address where nothing listens.
    pub hub: String,
}

impl Machine {
    pub fn empty() -> Self {
        let home = Home::new();
        let cache = home.path().join("cache");
        fs::create_dir(&cache).unwrap();
        Self { home, cache, hub: closed_address() }
    }

    /// Has the runtime, and every model but the embedder.
    pub fn lacking_the_embedder() -> Self {
        Self::borrowing(|name| !name.starts_with(MODEL))
    }

    pub fn borrowing(wanted: impl Fn(&str) -> bool) -> Self {
        let machine = Self::empty();
        for package in USUAL_PACKAGES.iter().filter(|path| path.join("manifest.json").exists()) {
            if wanted(name_of(package)) {
                std::os::unix::fs::symlink(package, machine.cache.join(name_of(package))).unwrap();
            }
        }
        machine
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.home.command(args);
        command.env("RUNGS_CACHE", &self.cache).env("HF_ENDPOINT", &self.hub).env("PIP_NO_INDEX", "1");
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    pub fn package(&self, name: &str) -> Option<PathBuf> {
        entries(&self.cache).into_iter().find(|path| name_of(path).starts_with(name))
    }
}

/// A port that refuses every connection. It stays bound, so that no other program can take it.
pub fn closed_address() -> String {
    static SOCKET: LazyLock<TcpSocket> = LazyLock::new(|| {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        socket
    });
    format!("http://{}", SOCKET.local_addr().unwrap())
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

#[track_caller]
pub fn assert_done(ran: &Ran) {
    assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
}

#[track_caller]
pub fn assert_error(ran: &Ran, words: &[&str]) {
    assert_eq!(ran.code, 2, "{}{}", ran.stdout, ran.stderr);
    for word in words {
        assert!(ran.stderr.contains(word), "no {word:?} in: {}", ran.stderr);
    }
}
