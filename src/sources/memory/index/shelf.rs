//! The parts of the index. An entry's key says which it is on.

use std::ops::RangeInclusive;

use anyhow::Result;
use rusqlite::Connection;

use crate::sources::memory::record::Kind;
use crate::sources::memory::view::View;
use crate::store::sql::value;

/// Each shelf is searched by itself, so that a large one neither slows nor crowds out a small one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    Facts = 0,
    /// Turns that were evidence when they were logged.
    Statements = 1,
    Journal = 2,
    /// All other turns.
    Talk = 3,
    Notes = 4,
    Lessons = 5,
    /// Letters, summaries and chapters.
    Writings = 6,
}

impl Shelf {
    pub const ALL: [Self; 7] =
        [Self::Facts, Self::Statements, Self::Journal, Self::Talk, Self::Notes, Self::Lessons, Self::Writings];

    /// An episode has none: it is found through the event that it quotes.
    pub(super) fn of(kind: Kind, citable: bool) -> Option<Self> {
        match kind {
            Kind::Fact => citable.then_some(Self::Facts),
            Kind::Turn => Some(if citable { Self::Statements } else { Self::Talk }),
            Kind::Journal => Some(Self::Journal),
            Kind::Note | Kind::SelfNote => Some(Self::Notes),
            Kind::Lesson => Some(Self::Lessons),
            Kind::Letter | Kind::Summary | Kind::Chapter => Some(Self::Writings),
            Kind::Proposal | Kind::Working | Kind::Episode => None,
        }
    }
}

/// The public or the private half of a shelf. Each has its own keys, vectors and counts of words, so a search that
/// may not see private entries neither reads them nor scores differently for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Partition {
    pub shelf: Shelf,
    pub private: bool,
}

impl Partition {
    pub const KEY_BITS: u32 = 40;
    /// Every private entry's key is at least this.
    pub const FIRST_PRIVATE_KEY: i64 = 8 << Self::KEY_BITS;

    /// The halves of the shelves that a view can see.
    pub fn visible(view: View, shelves: &[Shelf]) -> impl Iterator<Item = Self> {
        let halves = shelves.iter().flat_map(|&shelf| [false, true].map(|private| Self { shelf, private }));
        halves.filter(move |half| view.private || !half.private)
    }

    pub fn number(self) -> i64 {
        self.keys().start() >> Self::KEY_BITS
    }

    pub fn keys(self) -> RangeInclusive<i64> {
        let first = ((self.shelf as i64) << Self::KEY_BITS) + i64::from(self.private) * Self::FIRST_PRIVATE_KEY;
        first..=first + (1 << Self::KEY_BITS) - 1
    }

    pub fn last_key(self, db: &Connection) -> Result<Option<i64>> {
        value(db, "SELECT key FROM entries WHERE key BETWEEN ? AND ? ORDER BY key DESC", self.keys().into_inner())
    }
}
