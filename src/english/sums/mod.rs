//! Questions that need no source: sums, conversions, the calendar, the clock and spelling.
//!
//! A rule must account for every word of the question, so one that only looks like a sum is left to the ladder.

mod arithmetic;
mod calendar;
mod conversion;
mod expression;
mod spelling;
#[cfg(test)]
mod tests;

use jiff::ZonedDateTime;

use super::tokens::{Cursor, tokens};

/// Nobody says a longer sum. This also bounds how deeply brackets, signs and powers nest, and so the stack.
const MOST_TOKENS: usize = 80;

/// What may come before a sum, and adds nothing to it.
const OPENINGS: &str = "what|what would|what is the answer to|what is|what are|what does|what do|what would be|how much is|how much are|how many is|\
    what do you get if you|what do you get when you|tell me|give me|find|if i|if you|if i have";
const CLOSINGS: [&[&str]; 5] = [&["again"], &["exactly"], &["roughly"], &["approximately"], &["for", "me"]];
/// These also say that what follows is a sum, however much it looks like a name.
const ORDERS: &str = "calculate|compute|work out|solve";

/// An answer, and what it is the answer to.
#[derive(Debug)]
pub struct Worked {
    /// The question as it was understood, such as "25% × 80".
    pub problem: String,
    pub answer: String,
}

pub fn work_out(question: &str, now: &ZonedDateTime) -> Option<Worked> {
    let tokens = tokens(question);
    let closing = CLOSINGS.iter().find(|closing| tokens.iter().rev().take(closing.len()).eq(closing.iter().rev()));
    let said = &tokens[..tokens.len() - closing.map_or(0, |closing| closing.len())];
    let mut words = Some(Cursor::new(said)).filter(|_| tokens.len() <= MOST_TOKENS)?;
    words.skip("can you|could you|would you|will you");
    words.skip("please");
    (words.read_all(conversion::question))
        .or_else(|| words.read_all(arithmetic::question))
        .or_else(|| words.read_all(arithmetic::comparison))
        .or_else(|| calendar::question(words, now))
        .or_else(|| words.read_all(spelling::question))
}
