//! What memory keeps, and for how long.

use std::num::NonZeroU16;
use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemorySettings {
    /// Sleep erases turns that came by voice after this many days. Unset, they are kept for good.
    pub voice_turn_days: Option<NonZeroU16>,
    pub verdict_days: NonZeroU16,
    pub sleep_every_hours: NonZeroU16,
    pub note_idle_days: NonZeroU16,
    pub lesson_idle_days: NonZeroU16,
    pub working_items: NonZeroU16,
    pub working_half_life_hours: NonZeroU16,
    /// How much `context` returns when its caller names no budget.
    pub context_characters: usize,
    /// Lets the language model reword the opening of summaries and chapters, where the gate agrees with it.
    pub reword: bool,
    /// How many days' backups the server keeps. With 0 it makes none.
    pub daily_backups: u16,
    /// A folder that exists, best on another disk. Unset, it is `backups` in the home folder.
    pub backup_folder: Option<PathBuf>,
}

impl Default for MemorySettings {
    fn default() -> Self {
        let count = |value| NonZeroU16::new(value).expect("no default is zero");
        Self {
            voice_turn_days: None,
            verdict_days: count(30),
            sleep_every_hours: count(18),
            note_idle_days: count(28),
            lesson_idle_days: count(30),
            working_items: count(12),
            working_half_life_hours: count(48),
            context_characters: 8_000,
            reword: false,
            daily_backups: 3,
            backup_folder: None,
        }
    }
}
