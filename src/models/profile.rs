//! Which profile runs where none is set.

use std::fmt;
use std::fs;
use std::path::Path;

use super::catalog::Model;
use super::install::holds;
use crate::config::Profile;

/// A machine that is sold with 2 GB has too little for the standard models beside Home Assistant.
const LEAST_MEMORY_FOR_STANDARD: u64 = 3 << 30;

/// A profile, and why it is the one.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub profile: Profile,
    reason: &'static str,
}

impl Choice {
    /// What is set or installed stays, so that neither an upgrade nor a move to another machine changes the answers.
    pub fn new(set: Option<Profile>, cache: &Path, source: Option<&Path>) -> Self {
        let because = |reason| move |profile| Self { profile, reason };
        (set.map(because("the settings name it")))
            .or_else(|| held_by(cache).map(because("its models are installed")))
            .or_else(|| held_by(source?).map(because("its models are in the bundle or folder")))
            .or_else(|| why_small().map(|reason| Self { profile: Profile::Small, reason }))
            .unwrap_or(Self { profile: Profile::Standard, reason: "this machine can run it" })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "The profile is `{}`, since {}", self.profile.name(), self.reason)
    }
}

/// The profile of which `place` holds a model that the other lacks; of both, the standard one.
fn held_by(place: &Path) -> Option<Profile> {
    let has_its_own = |(profile, other): &(Profile, Profile)| {
        Model::of(*profile).into_iter().any(|model| !Model::of(*other).contains(&model) && holds(place, model))
    };
    let pairs = [(Profile::Standard, Profile::Small), (Profile::Small, Profile::Standard)];
    pairs.into_iter().find(has_its_own).map(|(profile, _)| profile)
}

/// Only Linux is asked, since no other system that Rungs runs on comes this small.
fn why_small() -> Option<&'static str> {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    if read("/proc/device-tree/model").starts_with("Raspberry Pi") {
        return Some("this is a Raspberry Pi");
    }
    let total_kib = read("/proc/meminfo").split_whitespace().nth(1).and_then(|total| total.parse::<u64>().ok());
    let container_limit = read("/sys/fs/cgroup/memory.max").trim().parse().ok();
    let memory = total_kib.map(|total| total << 10).into_iter().chain(container_limit).min()?;
    (memory < LEAST_MEMORY_FOR_STANDARD).then_some("this machine has under 3 GB of memory")
}
