//! The rungs, by the numbers that the trail shows.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::sources::Rung;

pub const LANGUAGE_MODEL: u8 = 1;
pub const MEMORY: u8 = 2;
pub const ARCHIVES: u8 = 3;
pub const WEB: u8 = 4;
pub const PERSON: u8 = 5;

/// One rung, to be asked alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Only {
    Memory,
    Documents,
    Archive,
    Web,
    /// Memory and documents, for what follows from a household matter.
    #[serde(skip)]
    #[value(skip)]
    Household,
}

impl Only {
    /// The value that asks for this rung.
    pub(super) fn of(rung: &dyn Rung) -> Self {
        match rung.number() {
            _ if rung.is_documents() => Self::Documents,
            MEMORY => Self::Memory,
            ARCHIVES => Self::Archive,
            _ => Self::Web,
        }
    }

    pub fn includes(self, rung: Self) -> bool {
        self == rung || self == Self::Household && matches!(rung, Self::Memory | Self::Documents)
    }
}
