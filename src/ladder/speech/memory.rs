//! What memory holds, in speech. It always comes with who said it and when.

use super::{LONGEST_QUOTE, attribution, sentence};
use crate::english::words;
use crate::evidence::Source;
use crate::gate::Answer;
use crate::ladder::{Cited, Lead};

pub const PRIVATE: &str = "That is private, so I won't say it aloud.";
const PRIVATE_PRECAUTION: &str = "I hold a private note on their health, which I won't say aloud.";

pub fn is_from_memory(cited: &Cited) -> bool {
    cited.document.as_ref().is_some_and(|document| document.source.origin.is_remembered())
}

/// The answer, unless it only repeats its quotes, and then each of them.
pub fn answered(answer: &str, citations: &[Cited]) -> String {
    if citations.iter().any(|cited| cited.private) {
        return PRIVATE.into();
    }
    let quotes: Vec<(&Source, String)> =
        citations.iter().filter_map(|cited| Some((&cited.document.as_ref()?.source, cited.quote.clone()))).collect();
    let said = words::keys(answer);
    let is_repeated = |quote: &str| said.starts_with(&words::keys(quote));
    match &quotes[..] {
        [(_, quote), ..] if is_repeated(quote) => told(&quotes, answer),
        [(source, quote)] if quote.chars().count() > LONGEST_QUOTE => {
            format!("{}: {}", attribution(source, false), sentence(answer))
        }
        _ => format!("{} {}", sentence(answer), told(&quotes, answer)),
    }
}

/// Somebody's allergies, conditions and medicines, but for those that the answer itself gives.
pub fn precautions(precautions: &Answer, citations: &[Cited]) -> Option<String> {
    let quotes = precautions.citations().iter().filter_map(|cited| Some((cited.source()?, cited.excerpt().text())));
    let is_new = |(source, _): &(&Source, String)| citations.iter().all(|cited| cited.path != source.path);
    let (private, open): (Vec<_>, Vec<_>) = quotes.filter(is_new).partition(|(source, _)| source.is_private());
    let withheld = (!private.is_empty()).then(|| PRIVATE_PRECAUTION.to_owned());
    let said: Vec<String> = (!open.is_empty()).then(|| told(&open, "")).into_iter().chain(withheld).collect();
    (!said.is_empty()).then(|| said.join(" "))
}

/// The closest statement, as what it is. A private one is never a lead.
pub fn closest(leads: &[Lead]) -> Option<String> {
    let is_fit = |lead: &&Lead| lead.document.source.origin.is_remembered() && lead.excerpt.len() <= LONGEST_QUOTE;
    let lead = leads.iter().find(is_fit)?;
    let says = attribution(&lead.document.source, false);
    Some(format!("I only have this, which may be about something else. {says}: {}", sentence(&lead.excerpt)))
}

/// Quotes in a row from one person on one day share their attribution. Those that make up `answer` are newest first.
fn told(quotes: &[(&Source, String)], answer: &str) -> String {
    let mut last = String::new();
    let each = quotes.iter().map(|(source, quote)| {
        let says = attribution(source, false);
        let opening = match std::mem::replace(&mut last, says.clone()) == says {
            true if answer.contains(quote.as_str()) => "Before that",
            true => "Also",
            false => &says,
        };
        format!("{opening}: {}", sentence(quote))
    });
    each.collect::<Vec<_>>().join(" ")
}
