//! What was said: its words, and what they amount to.

mod form;
mod intent;
mod question;
mod reply;
pub mod rules;
pub mod speech_acts;
pub mod talk;
mod understanding;

pub use self::form::{Form, Wanted};
pub use self::intent::{Intent, Move};
pub use self::question::{LONGEST, Question};
pub use self::reply::ReplyMeaning;
pub use self::rules::is_a_substance;
pub use self::understanding::{Danger, Freshness, Kind, Privacy, PublicQuery, Purpose, Understanding};
