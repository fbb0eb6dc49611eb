//! A reply in plain sentences. The supporting words are spoken too, so that a listener can hear a mismatch.

mod calculation;
mod emergency;
mod inconclusive;
mod memory;
mod unanswered;

use jiff::civil::Date;

pub use self::emergency::{warning, who_was_told};
pub use self::memory::precautions;
pub use self::unanswered::{UNKNOWN_SUBJECT, passed_on};
use super::{Cited, Reply};
use crate::english::aloud::aloud;
pub use crate::english::plain::plain;
use crate::english::{pronouns, rows, sentences, words};
use crate::evidence::{Cell, Document, Excerpt, Guide, Origin, Source};
use crate::gate::Check;
use crate::understand::{Freshness, Understanding};

/// In characters: about fifteen seconds of speech, half a minute, and a minute.
const LONGEST_QUOTE: usize = 240;
const LONGEST_ADVICE: usize = 480;
const LONGEST_READING: usize = 900;

pub fn of(reply: &Reply, understanding: &Understanding) -> String {
    let body = match (&reply.answer, reply.citations.first()) {
        (Some(answer), Some(cited)) if cited.check == Check::Calculation && reply.citations.len() > 1 => {
            Some(calculation::from_premises(answer, &reply.citations, understanding))
        }
        (Some(answer), Some(cited)) if memory::is_from_memory(cited) => {
            Some(memory::answered(answer, &reply.citations))
        }
        (Some(_), Some(cited)) if cited.private => Some(memory::PRIVATE.into()),
        (Some(answer), Some(cited)) => {
            let needs_date = understanding.danger.is_present() || understanding.freshness != Freshness::Lasting;
            Some(for_the_ear(
                answered(answer, cited, needs_date) + &conditions(answer, &reply.citations) + &page(cited),
                cited.document.as_deref(),
            ))
        }
        _ => unanswered::of(reply, understanding),
    };
    let told = reply.alarm.map(|alarm| who_was_told(alarm).to_owned());
    let taken = reply.name_meant.as_ref().map(|name| sentence(&format!("I take you to mean {name}")));
    [reply.warning.clone(), told, taken, body].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn answered(answer: &str, cited: &Cited, needs_date: bool) -> String {
    let Some(document @ Document { source, .. }) = cited.document.as_deref() else {
        return calculation::of(answer);
    };
    let says = attribution(source, needs_date) + &subject(source, &cited.quote);
    if let Some(telling) = telling(source, &cited.quoted) {
        let (told, said) = (
            format!("{} {}.", as_subject(source, needs_date), plain(&telling).trim_end_matches('.')),
            words::keys(answer),
        );
        if words::keys(&cited.quote).iter().all(|word| said.contains(word)) {
            return told;
        } else if cited.quote.chars().count() <= LONGEST_QUOTE {
            return format!("{} {told}", sentence(answer));
        }
    }
    match (cited.check, document.guide()) {
        (Check::SameTask, Some(guide)) => guide_advice(cited, source, guide, needs_date),
        (Check::SameTask | Check::SameQuestion, _) => {
            let (site, title) = (dated(source, needs_date), sentence(&source.title));
            format!("This is advice from {site}, on: {title} {}", opening(answer, LONGEST_ADVICE))
        }
        (Check::Passage, _) => format!("{says}: {}", sentence(answer)),
        _ => {
            let (answer, quote) = (sentence(answer), sentence(&cited.quote));
            if answer.contains(&quote) || words::keys(&answer) == words::keys(&quote) {
                format!("{says}: {answer}")
            } else if is_most_of(&answer, &quote) && source.is_published() {
                format!("{says}: {quote}")
            } else if quote.chars().count() <= LONGEST_QUOTE {
                format!("{answer} {says}: {quote}")
            } else {
                format!("{answer} That is from {}, on the page {}", dated(source, needs_date), sentence(&source.title))
            }
        }
    }
}

/// Where to find it on paper. After a step, it would pass for a part of that.
fn page(cited: &Cited) -> String {
    let page = cited.page.filter(|_| cited.check != Check::SameTask);
    page.map(|page| format!(" That is on page {page}.")).unwrap_or_default()
}

/// A definition is nearly its whole sentence, and is said once. So is an explanation, which is poor without its end.
fn is_most_of(answer: &str, quote: &str) -> bool {
    const LONGEST_PHRASE: usize = 5;
    let words = answer.split(' ').count();
    words > LONGEST_PHRASE && 2 * answer.len() > quote.len()
        || words > 2 * LONGEST_PHRASE && quote.len() <= LONGEST_ADVICE
}

/// The warnings from the same page that the answer had no room for.
fn conditions(answer: &str, citations: &[Cited]) -> String {
    let is_left = |cited: &&Cited| cited.check == Check::Passage && !answer.contains(&cited.quote);
    citations.iter().skip(1).filter(is_left).map(|cited| format!(" It also says: {}", sentence(&cited.quote))).collect()
}

/// ", on Sam's Club" where the quote says only "it", or does not tell the page from its namesakes.
fn subject(source: &Source, quote: &str) -> String {
    let said = words::keys(quote);
    let is_named = words::keys(&source.title).iter().all(|key| said.contains(key));
    let leans_on_title = words::split(quote).any(|word| pronouns::points_elsewhere(&words::fold(word)))
        && words::split(&source.title).last().is_some_and(|last| !said.contains(&words::key(last)));
    let is_qualified = source.title.contains([',', '(']);
    let is_its_name = matches!(&source.origin, Origin::Archive { publisher, .. } if publisher.ends_with(&source.title));
    if source.is_published() && !is_named && !is_its_name && (leans_on_title || is_qualified) {
        format!(", on {}", plain(&source.title))
    } else {
        String::new()
    }
}

/// Who vouches for a quote. What memory holds always comes with who said it and when.
fn attribution(source: &Source, needs_date: bool) -> String {
    let when = source.date.map(|date| format!(" on {}", day(date))).unwrap_or_default();
    match source.origin {
        Origin::Fact { .. } | Origin::Said { .. } => format!("{} said{when}", words::capitalize(&plain(&source.name))),
        Origin::Journal => format!("The assistant reported{when}"),
        Origin::Document(_) | Origin::Archive { .. } | Origin::Web { .. } | Origin::Supplied => {
            format!("{} says", as_subject(source, needs_date))
        }
    }
}

/// A source's name as it opens a sentence.
fn as_subject(source: &Source, needs_date: bool) -> String {
    let name = dated(source, needs_date);
    let name = name.strip_prefix("the ").map_or(name.clone(), |rest| format!("The {rest}"));
    if name.contains(", ") { name + "," } else { name }
}

/// Words of a source that has just been named, read out: "It says: ...".
pub fn reading(document: Option<&Document>, excerpt: &Excerpt) -> String {
    let said = match document.and_then(|document| telling(&document.source, excerpt)) {
        Some(telling) => sentence(&format!("It {telling}")),
        None => format!("It says: {}", opening(&excerpt.text(), LONGEST_READING)),
    };
    for_the_ear(said, document)
}

/// With a source's units, fractions and ranges in words. What a person said stays as they gave it.
fn for_the_ear(said: String, document: Option<&Document>) -> String {
    if document.is_some_and(|document| !document.source.origin.is_remembered()) { aloud(&said) } else { said }
}

/// What the source does in a row, such as "gives the capital of Australia as Canberra".
fn telling(source: &Source, excerpt: &Excerpt) -> Option<String> {
    // A row below a heading may be about that heading, and not about the page's own subject.
    let subject = |heading: &Option<String>| {
        let under = heading.as_ref().map(|heading| format!(", under {},", plain(heading)));
        plain(&source.title) + &under.unwrap_or_default()
    };
    match excerpt {
        Excerpt::Text(_) => None,
        Excerpt::Field { heading, cell } => Some(rows::field_report(&subject(heading), cell.parts())),
        Excerpt::Row { heading, cells } => {
            let given = rows::row_report(cells.iter().map(Cell::parts));
            Some(format!("has a table on the page {} that gives {given}", subject(heading)))
        }
    }
}

/// A source's name in speech. A saved page always gives its date, since the site may say otherwise by now.
fn dated(source: &Source, needs_date: bool) -> String {
    let name = match &source.origin {
        Origin::Document(_) if source.title.starts_with("The ") => plain(source.bare_title()),
        Origin::Document(_) => format!("the document {}", plain(source.bare_title())),
        Origin::Archive { sample: true, .. } => "the sample archive".into(),
        Origin::Archive { publisher, .. } => plain(publisher),
        _ => plain(source.name.trim_start_matches("www.")),
    };
    match (&source.origin, source.date) {
        (Origin::Web { fetched, saved, .. }, Some(date)) if date < *fetched && (needs_date || *saved) => {
            format!("{name}, on a page written on {}", day(date))
        }
        (Origin::Web { saved: true, .. }, Some(date)) => format!("{name}, as saved on {}", day(date)),
        (Origin::Web { .. }, _) if needs_date => format!("{name}, as read today"),
        (_, Some(date)) if needs_date => format!("{name}, as of {}", day(date)),
        (_, None) if needs_date => format!("{name}, which is undated"),
        _ => name,
    }
}

/// The first step is read whole, so that no warning in it is cut off.
fn guide_advice(cited: &Cited, source: &Source, guide: &Guide, needs_date: bool) -> String {
    let page = cited.page.map(|page| format!(", page {page}")).unwrap_or_default();
    let task = cited.document.as_deref().map_or(source.title.as_str(), Document::task);
    let mut said = vec![format!("This is a guide from {}{page}: {}", dated(source, needs_date), sentence(task))];
    if !guide.tools.is_empty() {
        said.push(sentence(&format!("You will need: {}", guide.tools.join(", "))));
    }
    if let Some(first) = guide.steps.first() {
        said.push(format!("Step 1 of {}:", guide.steps.len()));
        said.extend(first.lines.iter().map(|line| sentence(&line.text)));
    }
    said.join(" ")
}

/// As many whole sentences as fit, and always the first.
fn opening(text: &str, longest: usize) -> String {
    let text = plain(text);
    let ranges = sentences::ranges(&text);
    let fitting = ranges.iter().take_while(|range| range.end <= longest).last().or(ranges.first());
    match fitting {
        Some(last) if Some(last) != ranges.last() => format!("{} There is more in the source.", &text[..last.end]),
        _ => sentence(&text),
    }
}

/// Plain, with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let text = plain(text);
    let text = text.trim_end_matches([':', ';']);
    // A password or a model number keeps its case.
    let starts_with_word = text.split(' ').next().is_some_and(|first| first.chars().all(char::is_lowercase));
    let text = if starts_with_word && text.contains(' ') { words::capitalize(text) } else { text.to_owned() };
    let is_closed = text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?']);
    if is_closed { text } else { text + "." }
}

pub fn day(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}
