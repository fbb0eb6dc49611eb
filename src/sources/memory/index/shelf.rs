//! The parts of the index. An entry's key says which it is on.

use std::ops::RangeInclusive;

use anyhow::Result;
use rusqlite::Connection;

use crate::sources::memory::record::Kind;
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
    pub(super) const KEY_BITS: u32 = 40;

    pub(super) fn keys(self) -> RangeInclusive<i64> {
        let first = (self as i64) << Self::KEY_BITS;
        first..=first + (1 << Self::KEY_BITS) - 1
    }

    pub(super) fn last_key(self, db: &Connection) -> Result<Option<i64>> {
        value(db, "SELECT key FROM entries WHERE key BETWEEN ? AND ? ORDER BY key DESC", self.keys().into_inner())
    }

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
