//! The rungs, by the numbers that the trail shows.

use serde::Deserialize;
use utoipa::ToSchema;

pub const LANGUAGE_MODEL: u8 = 1;
pub const MEMORY: u8 = 2;
pub const ARCHIVES: u8 = 3;
pub const WEB: u8 = 4;
pub const PERSON: u8 = 5;

/// One rung, to be asked alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Only {
    Memory = MEMORY,
    Archive = ARCHIVES,
    Web = WEB,
}
