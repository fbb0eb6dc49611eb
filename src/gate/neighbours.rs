//! True sentences about something next to what was asked: an earlier state, the newborn, a part, a longer name. The
//! entailment model drops such a restriction without noticing.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::asked::Asked;
use super::citation::Check;
use super::patient::Patients;
use super::proposal::Quote;
use super::window::opening;
use crate::english::words::{self, Lexicon, pattern};
use crate::english::{amounts, casing, verbs};
use crate::understand::{Form, Wanted};

static PRESENT: Lexicon = Lexicon::new("is are does do has have");
static PAST: Lexicon = Lexicon::new("was were did had");

/// What can be told without a model.
pub fn check(asked: &Asked<'_>, answer: &str, quote: &Quote) -> Result<(), String> {
    let sentence = &quote.window.text[quote.focus.clone()];
    if is_present(&asked.text) && has_ended(sentence) && asked.question.wanted() != Wanted::Time {
        return Err("the question is about now, and the evidence about a time that has ended".into());
    }
    let is_a_measure = quote.check == Check::Entailment && amounts::tells_quantity(answer);
    if is_a_measure && is_of_the_newborn(sentence) && !is_of_the_newborn(&asked.text) {
        return Err("the evidence is about the newborn".into());
    }
    if is_a_measure && asked.question.asks_for_a_count() && counts_an_unnamed_part(asked, answer, quote) {
        return Err("the evidence counts a part, and the question asks for the whole".into());
    }
    if is_plural_of_name(&asked.text, quote.window.document.source.bare_title()) {
        return Err("the page is about something that is named after it".into());
    }
    match only_in_a_longer_name(asked, &quote.window.framed()) {
        Some(name) => Err(format!("the evidence is about the {name}")),
        None => Ok(()),
    }
}

/// "Who was Vasco da Gama" is not answered by the football club.
pub fn check_person(asked: &Asked<'_>, quote: &Quote) -> Result<Result<(), String>> {
    let question = asked.question;
    let is_of_one = ["who is ", "who was "].iter().any(|start| asked.text.to_lowercase().starts_with(start));
    let title = quote.window.document.source.bare_title();
    let is_its_name = question
        .defined_term()
        .is_some_and(|term| words::keys(term).iter().all(|key| words::keys(title).contains(key)));
    if question.form() != Form::Definition || !is_of_one || !is_its_name {
        return Ok(Ok(()));
    }
    let lead = opening(&quote.window.document).and_then(|lead| Some(lead.premise(lead.sentences().first()?.clone())));
    let premise = lead.unwrap_or_else(|| quote.premise());
    let name =
        casing::restore(&format!("is {}", question.defined_term().unwrap_or(title)), &premise).split_off("is ".len());
    let denies =
        |what: &str| Ok::<_, anyhow::Error>(asked.gate.compare(&premise, &format!("{name} is {what}."))?.is_denial());
    // Gods and characters are neither.
    let is_a_thing = denies("a person")? && !denies("an organization, a place or a product")?;
    Ok(if is_a_thing { Err("the question asks for somebody, and the page is about something".into()) } else { Ok(()) })
}

pub fn is_present(text: &str) -> bool {
    PRESENT.occurs_in(text) && !PAST.occurs_in(text)
}

pub fn is_past(text: &str) -> bool {
    PAST.occurs_in(text) && !PRESENT.occurs_in(text)
}

fn has_ended(sentence: &str) -> bool {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i-u)\b(?:(?:until|till|from [0-9]{3,4} to|between [0-9]{3,4} and) [0-9]{3,4}|formerly)\b")
    });
    is_past(sentence) && END.is_match(sentence)
}

fn is_of_the_newborn(text: &str) -> bool {
    Patients::of(text).are_babies() || text.to_lowercase().contains("at birth") || text.contains("born with")
}

/// "6 percent of the town, about 600, are farmers" counts farmers, and answers only a question that names them.
fn counts_an_unnamed_part(asked: &Asked<'_>, answer: &str, quote: &Quote) -> bool {
    static SHARE_BEFORE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:%| per ?cent) of [^,(]+(?:,| \()(?: ?[a-z]+)? ?$"));
    static SHARE_AFTER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?: [a-z]+)?(?:, or| \()(?: ?[a-z]+)? ?[0-9.]+ ?(?:%|per ?cent)[^,)]*"));
    let Some((before, after)) = quote.window.text[quote.focus.clone()].split_once(answer) else { return false };
    let rest = [SHARE_BEFORE.replace(before, ""), SHARE_AFTER.replace(after, "")].join(" ");
    let in_title = asked.terms.met_in(&quote.window.document.source.title);
    let names_the_part = asked.terms.share(asked.terms.met_in(&rest).without(in_title)) > 0.0;
    (SHARE_BEFORE.is_match(before) || SHARE_AFTER.is_match(after)) && !names_the_part
}

/// The Buffalo Bills, for Buffalo Bill.
fn is_plural_of_name(question: &str, title: &str) -> bool {
    let is_a_name = title.contains(' ') && words::split(title).all(|word| word.starts_with(char::is_uppercase));
    let (question, title) = (format!(" {} ", question.to_lowercase()), title.to_lowercase());
    is_a_name && title.strip_suffix('s').is_some_and(|singular| question.contains(&format!(" {singular} ")))
}

/// "German Empire", for "the German flag": a word that qualifies a thing in the question, and that the evidence has only
/// at the head of another name.
fn only_in_a_longer_name(asked: &Asked<'_>, evidence: &str) -> Option<String> {
    static NATIONAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:an|ish|ese|ch)$"));
    let (question, seen): (Vec<&str>, Vec<&str>) =
        (words::split(&asked.text).collect(), words::split(evidence).collect());
    let qualifies = |pair: &&[&str]| {
        let next = words::fold(pair[1]);
        NATIONAL.is_match(pair[0]) && !words::is_stop_word(&next) && !verbs::is_finite(&next)
    };
    question.windows(2).filter(qualifies).find_map(|pair| {
        let places: Vec<usize> = (0..seen.len()).filter(|&at| seen[at].eq_ignore_ascii_case(pair[0])).collect();
        let longer = |&at: &usize| {
            let name = format!("{} {}", seen[at], seen.get(at + 1)?);
            let is_a_name =
                name.split(' ').all(|word| word.starts_with(char::is_uppercase)) && evidence.contains(&name);
            (is_a_name && asked.terms.share_of(seen[at + 1]) == 0.0).then_some(name)
        };
        places.iter().map(longer).collect::<Option<Vec<_>>>()?.pop()
    })
}
