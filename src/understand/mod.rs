//! What was said: its words, and what they amount to.

mod asked_word;
mod backup;
mod classifier;
mod decision;
pub mod features;
mod form;
mod intent;
mod network;
mod question;
mod reply;
mod request;
pub mod speech_acts;
#[cfg(test)]
pub mod tests;
mod understanding;

pub use self::asked_word::AskedWord;
pub use self::backup::plain_emergency;
pub use self::classifier::{Scores, SmallTalk, UtteranceClassifier};
pub use self::decision::Familiarity;
pub use self::form::{Form, Wanted};
pub use self::intent::{Intent, Move};
pub use self::question::{LONGEST, Question};
pub use self::reply::ReplyMeaning;
pub use self::request::for_a_person;
pub use self::understanding::{Danger, Emergency, Freshness, Kind, Privacy, PublicQuery, Purpose, Understanding};
