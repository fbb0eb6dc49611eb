//! What memory tells whoever keeps something that is made from it.

use jiff::Timestamp;

use super::entry::Entry;
use super::record::{Feeling, Record, Side};

/// Something that is happening to memory. It is told within its transaction, so what follows from it is never lost.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A new turn.
    Logged {
        turn: &'a Entry,
        side: Side,
        feeling: Option<Feeling>,
    },
    Corrected {
        old: &'a Record,
        new: &'a Record,
    },
    /// A replaced or expired fact holds again.
    Restored(&'a str),
    /// `source` is the memory that gave the answer, if one did.
    MarkedWrong {
        question: &'a str,
        answer: &'a str,
        source: Option<&'a Record>,
    },
    /// A mark was taken back.
    MarkLifted {
        question: &'a str,
        answer: &'a str,
    },
    /// A search found a note.
    NoteFound(&'a str),
    /// A memory gave an answer.
    Cited(&'a str),
    /// The episode of an event at this time is being erased or hidden.
    EpisodeWithdrawn(Timestamp),
    Forgetting(&'a Record),
}
