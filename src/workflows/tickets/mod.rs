//! What becomes of a ticket: a person's reply turns into a fact, or a later climb finds the answer.

mod outcome;
mod reply;
mod retry;

use jiff::Timestamp;

pub use self::outcome::Replied;
pub use self::reply::{TicketDesk, TicketReply, private_answer};
pub use self::retry::retry;
use crate::human::Ticket;
use crate::ladder::speech::sentence;
use crate::role::{Caller, Role};
use crate::sources::memory::Memory;

/// Whether a reply may still be passed on: its day is not over, and its fact was not replaced, hidden or left to expire.
pub fn reply_holds(ticket: &Ticket, memory: &Memory, now: Timestamp) -> bool {
    let stands = |fact: &String| memory.is_evidence(&Caller::new(Role::Agent), fact).unwrap_or(false);
    !ticket.is_past(now) && ticket.fact.as_ref().is_none_or(stands)
}

/// A ticket's reply, as it is said to whoever asked. `found` is for one that came from a source.
pub fn spoken_reply(ticket: &Ticket, found: bool, reply: &str) -> String {
    let opening = if found { "I have since found this" } else { "A person replied" };
    format!("You asked: {} {opening}: {}", sentence(ticket.question.trim_end_matches('?')), sentence(reply))
}
