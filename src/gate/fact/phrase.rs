//! A reader's spans as phrases, and the words beside one that an answer must not lose.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::english::words::pattern;
use crate::gate::checks;
use crate::gate::window::{Window, agree, find_whole};
use crate::models::Reading;
use crate::understand::Wanted;

/// A longer span that holds the best one takes its place if it is at least this share as likely.
const LEAST_SHARE_OF_BEST: f32 = 0.15;
const LONGEST_COMPLETED: usize = 14;

/// "More than 200" is not "200".
static BOUND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:(?:no )?(?:more|less|fewer) than|at (?:least|most)|up to|about|around|nearly|approximately) $")
});
/// "The British band" says which Argent is meant.
static DESCRIPTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:the )?\p{Lu}\p{Ll}+(?:an|ish|ese|ch) (?:[\p{Ll}-]+ ){0,3}(?:band|group|duo|trio|artist|[\p{Ll}-]+[eo]r) $",
    )
});
/// "Lennon" is half an answer where the source says "Lennon and McCartney".
static REST_OF_LIST: LazyLock<Regex> = LazyLock::new(|| {
    const NAME: &str = r"\p{Lu}[\w'’-]+(?: \p{Lu}(?:\.|[\w'’-]+))*";
    pattern(&format!(r"^(?<rest>(?:, {NAME})*,? and {NAME})(?:[.,;)]|$| (?:in|on|for|and)\b)"))
});
static FULL_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\p{Lu}[\w'’-]+(?: (?:\p{Lu}\.|"\p{Lu}\w+"|\p{Lu}[\w'’-]+))+"#));
static LINKING_VERB: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:is|are|was|were) (?:(?:located|situated) )?"));
static WORD_BEFORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+$"));
static WORD_AFTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\w+"));

/// A span of a framed window, without the punctuation around it.
#[derive(Clone)]
pub struct Phrase<'a> {
    pub text: &'a str,
    /// Its bytes in the window's own text; none if it lies in the title.
    pub place: Option<Range<usize>>,
    pub logit: f32,
    pub probability: f32,
}

pub fn phrases<'a>(framed: &'a str, window: &Window, reading: &Reading) -> Vec<Phrase<'a>> {
    let frame = framed.len() - window.text.len();
    let title = window.document.source.title.len();
    let within_one_part = reading.spans.iter().filter(|span| span.range.start >= frame || span.range.end <= title);
    within_one_part
        .map(|span| {
            let text = tidy(&framed[span.range.clone()]);
            let start = span.range.start + framed[span.range.clone()].find(text).unwrap_or(0);
            let place = start.checked_sub(frame).map(|start| start..start + text.len());
            Phrase { text, place, logit: span.logit, probability: span.probability }
        })
        .filter(|phrase| window.has_in_own_words(phrase.text))
        .collect()
}

fn tidy(span: &str) -> &str {
    let span = span.trim_matches([' ', ',', ';', ':']);
    let unclosed = span.rfind('(').filter(|&at| at > 0 && !span[at..].contains(')'));
    let span = span[..unclosed.unwrap_or(span.len())].trim_end();
    let span = if span.matches('.').count() == 1 { span.trim_end_matches('.') } else { span };
    let span = if span.contains('(') && span.contains(')') { span } else { span.trim_matches(['(', ')']) };
    let inner = span.trim_matches(['"', '“', '”']);
    if inner.contains(['"', '“', '”']) { span } else { inner }
}

/// The probability that the reader gives to all the ways of saying this answer.
pub fn mass(phrases: &[Phrase<'_>], answer: &str) -> f32 {
    phrases.iter().filter(|phrase| agree(phrase.text, answer)).map(|phrase| phrase.probability).sum()
}

/// Where the text gives a name that was read in the title, perhaps at greater length: "Samuel Lee" for "Sam Lee".
fn named_in(text: &str, name: &str) -> Option<Range<usize>> {
    let surname = name.rsplit_once(' ')?.1;
    let is_the_same = |found: &regex::Match<'_>| {
        found.as_str().ends_with(surname) && found.as_str().chars().next() == name.chars().next()
    };
    FULL_NAME.find_iter(text).find(is_the_same).map(|found| found.range())
}

/// Two readings of one answer as one, if they overlap and it stays a phrase.
pub fn joined(text: &str, one: Range<usize>, other: Range<usize>) -> Option<Range<usize>> {
    let both = one.start.min(other.start)..one.end.max(other.end);
    (one.start < other.end && other.start < one.end && is_a_phrase(&text[both.clone()])).then_some(both)
}

fn is_a_phrase(text: &str) -> bool {
    text.split(' ').count() <= LONGEST_COMPLETED && !text.contains(". ") && checks::is_whole(text)
}

/// The bytes of the window's text that say the best phrase in full; none if only the title has it.
pub fn completed(best: &Phrase<'_>, all: &[Phrase<'_>], text: &str, wanted: Wanted) -> Option<Range<usize>> {
    let Some(core) = best.place.clone() else {
        return find_whole(text, best.text).or_else(|| named_in(text, best.text));
    };
    let likely = all.iter().filter(|phrase| phrase.probability >= LEAST_SHARE_OF_BEST * best.probability);
    let around = likely
        .filter_map(|phrase| phrase.place.clone())
        .filter(|place| place.start <= core.start && core.end <= place.end && is_a_phrase(&text[place.clone()]));
    let Range { mut start, mut end } = around.max_by_key(Range::len).unwrap_or(core);

    let length = |found: Option<regex::Match<'_>>| found.map_or(0, |found| found.len());
    start -= length(WORD_BEFORE.find(&text[..start]));
    end += length(WORD_AFTER.find(&text[end..]));
    if text[start..].starts_with(char::is_numeric) || wanted == Wanted::Quantity {
        start -= length(BOUND.find(&text[..start]));
    } else if text[start..].starts_with(char::is_uppercase) && wanted != Wanted::Time {
        end += length(REST_OF_LIST.captures(&text[end..]).and_then(|found| found.name("rest")));
        if wanted == Wanted::Person {
            start -= length(DESCRIPTION.find(&text[..start]));
        }
    }
    start += length(LINKING_VERB.find(&text[start..end]));
    Some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_keeps_its_bound_its_fellows_and_its_whole_words() {
        for (text, read, wanted, full) in [
            ("It has more than 200 rooms.", "200", Wanted::Quantity, "more than 200"),
            ("It was written by Ann Lee and Bo Day in 1960.", "Ann Lee", Wanted::Person, "Ann Lee and Bo Day"),
            ("Ann Lee and Bo Day married, and Ann wrote it.", "Ann Lee", Wanted::Person, "Ann Lee"),
            ("It is a song by the Irish rock band Moss.", "Moss", Wanted::Person, "the Irish rock band Moss"),
            ("Elba is an island in Tuscany.", "is an island in Tuscany", Wanted::Place, "an island in Tuscany"),
            ("It opened in the 1960s.", "1960", Wanted::Time, "1960s"),
        ] {
            let start = text.find(read).unwrap();
            let best = Phrase { text: read, place: Some(start..start + read.len()), logit: 0.0, probability: 1.0 };
            assert_eq!(&text[completed(&best, &[], text, wanted).unwrap()], full);
        }
    }
}
