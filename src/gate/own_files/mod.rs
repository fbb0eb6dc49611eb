//! What admission asks of a quote from the household's own files, and what it adds to one.

mod subject;
mod warnings;

pub use self::subject::{USUAL_SHARE, is_about_the_thing_asked};
pub use self::warnings::marked_warnings;
use super::asked::Asked;
use super::proposal::Quote;
use super::sentence_kind::speaks_of_answering;
use crate::english::amounts;
use crate::english::words::{self, Lexicon};
use crate::understand::Wanted;

/// Words that hint at an order to an assistant on a web page, and are every manual's own.
static OF_MANUALS: Lexicon = Lexicon::new("model models system systems user users instructions report state");

/// What any quote from the household's files must pass, whichever way proposed it. Other quotes pass.
pub fn check(asked: &Asked<'_>, answer: &str, quote: &Quote) -> Result<(), String> {
    let document = &quote.window.document;
    // "10W-30" says which oil, and not how much.
    let is_a_code =
        |word: &str| word.trim_start_matches(|letter: char| !letter.is_alphabetic()).contains(char::is_numeric);
    let has_an_amount = answer.split_whitespace().any(|word| !is_a_code(word) && amounts::tells_quantity(word));
    if document.source.file_section().is_some() && asked.question.wanted() == Wanted::Quantity && !has_an_amount {
        return Err("the question asks for a quantity".into());
    }
    is_about_the_thing_asked(asked, document)
}

/// A manual is made of orders to its reader, so only those that speak of answering are suspect.
pub fn may_address_an_assistant(sentence: &str) -> bool {
    words::split(sentence).any(|word| speaks_of_answering(word) && !OF_MANUALS.occurs_in(word))
}
