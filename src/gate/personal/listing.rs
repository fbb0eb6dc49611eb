//! "What do you know about Noah": the statements that name him.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::recalled::Recalled;
use super::tokens::{met, tokens};
use crate::english::words::any_case;
use crate::gate::citation::Check;
use crate::gate::inquiry::Inquiry;
use crate::gate::proposal::{Bar, Quote, Weighed};
use crate::gate::vectors::Vectors;
use crate::gate::window::Window;

/// About half a minute of speech.
const MOST_LISTED: usize = 8;

static ASKING: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:tell me )?(?:what|everything|all)(?: else| that)? ",
        r"(?:(?:do )?(?:you|we) (?:know|remember)|(?:have|did) (?:i|we) (?:told|tell) you) (?:about|of) (.+)$",
    ))
});

pub fn answer(inquiry: &mut Inquiry<'_>, recalled: &Recalled<'_>, _: &mut Vectors<'_>) -> Result<()> {
    let Some(found) = ASKING.captures(inquiry.question.text()) else { return Ok(()) };
    let subject = tokens(&found[1]);
    let names_it = |window: &&Window| !subject.is_empty() && !met(&subject, &tokens(&window.text)).contains(&false);
    let listed = recalled.windows.iter().filter(names_it).take(MOST_LISTED);
    let quotes: Vec<Quote> = listed.map(|window| Quote::whole(window.clone(), Check::Passage, 1.0)).collect();
    if let Some(candidate) = quotes.first().map(|quote| quote.window.candidate()) {
        let outcome = Ok(recalled.in_own_words(quotes, 1.0, Bar::fixed(1.0)));
        inquiry.settle(vec![Weighed { candidate, outcome }], |_, _| true);
    }
    Ok(())
}
