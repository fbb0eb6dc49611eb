//! Who and what an exchange was about, for the pronouns of the next question.

use std::sync::LazyLock;

use regex::Regex;

use crate::english::pronouns::reference::{Reference, Sort};
use crate::english::words::any_case;
use crate::english::{verbs, words};
use crate::evidence::{Body, Content, Document};
use crate::ladder::Reply;
use crate::understand::{Form, Question, Wanted};

const LONGEST_NAME: usize = 6;

static ASKED_ABOUT: LazyLock<Regex> = LazyLock::new(|| any_case(r"^(?:who|what|where) (?:is|are|was|were) (.+)$"));
static LIFE_DATES: LazyLock<Regex> =
    LazyLock::new(|| any_case(r"^[^(]{0,80}\(.*?(?:\bborn\b|\d{3,4}(?: BC| AD)?\s*–)"));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub name: String,
    pub sort: Sort,
}

/// Likeliest first. Nothing is taken from memory's words, since a follow-up may reach a notification or the web.
pub fn of(question: &Question, reply: &Reply) -> Vec<Topic> {
    let page = reply.citations.first().and_then(|cited| cited.document.as_deref());
    let page = page.filter(|page| page.source.is_published());
    let (Some(page), Some(answer)) = (page, &reply.answer) else { return asked_about(question).into_iter().collect() };

    let title = page.source.bare_title();
    let subject = Topic { name: title.to_owned(), sort: sort_of(page) };
    let answer_is_subject = mentions(title, answer);
    let mut topics = Vec::new();
    if question.form() == Form::Fact && is_name(answer) && question.wanted() != Wanted::Time {
        let sort = if question.wanted() == Wanted::Person { Sort::Person } else { Sort::Thing };
        topics.push(if answer_is_subject { subject.clone() } else { Topic { name: answer.clone(), sort } });
    }
    if !answer_is_subject && (mentions(question.text(), title) || is_surname_in(question, &subject)) {
        topics.push(subject);
    }
    if topics.is_empty() { asked_about(question).into_iter().collect() } else { topics }
}

/// The topics that a pronoun could mean. Among things, the likeliest is taken.
pub fn meant_by<'a>(reference: &Reference, topics: &'a [Topic]) -> Vec<&'a Topic> {
    let most = if reference.needs_a_person() { 2 } else { 1 };
    topics.iter().filter(|topic| reference.may_mean(topic.sort)).take(most).collect()
}

/// "The fuse box" in "where is the fuse box", or else a name that the question spells with capitals.
fn asked_about(question: &Question) -> Option<Topic> {
    let phrase = ASKED_ABOUT.captures(question.text()).map(|found| found[1].to_owned()).filter(|phrase| {
        let words: Vec<String> = words::split(phrase).map(words::fold).collect();
        let is_clause = words.iter().any(|word| words::PREPOSITIONS.has(word))
            || words.last().is_some_and(|word| verbs::is_participle(word));
        !is_clause && words.len() <= LONGEST_NAME && !phrase.contains("'s")
    });
    let name = phrase.or_else(|| {
        let is_capitalised = |word: &&str| word.len() > 1 && word.starts_with(char::is_uppercase);
        let name = words::split(question.text()).skip(1).skip_while(|word| !is_capitalised(word));
        let name = name.take_while(is_capitalised).collect::<Vec<_>>().join(" ");
        Some(name.trim_end_matches("'s").to_owned()).filter(|name| !name.is_empty())
    })?;
    let is_thing =
        question.wanted() != Wanted::Person && ["the ", "a ", "an "].iter().any(|word| name.starts_with(word));
    Some(Topic { name, sort: if is_thing { Sort::Thing } else { Sort::Unknown } })
}

fn is_name(answer: &str) -> bool {
    answer.starts_with(char::is_uppercase) && words::split(answer).count() <= LONGEST_NAME
}

/// Whether every meaningful word of the name is in the text.
pub fn mentions(text: &str, name: &str) -> bool {
    let (text, name) = (words::keys(text), words::keys(name));
    !name.is_empty() && name.iter().all(|word| text.contains(word))
}

fn is_surname_in(question: &Question, subject: &Topic) -> bool {
    subject.sort != Sort::Thing
        && words::split(&subject.name).last().is_some_and(|last| mentions(question.text(), last))
}

/// An encyclopedia opens a life with its dates, and goes on with "he" or "she".
fn sort_of(page: &Document) -> Sort {
    let Body::Article(passages) = &page.body else { return Sort::Thing };
    let prose = passages.iter().filter_map(|passage| match &passage.content {
        Content::Prose(text) => Some(text.as_str()),
        _ => None,
    });
    let opening: Vec<&str> = prose.take(4).collect();
    let has_birth =
        passages.iter().any(|passage| matches!(&passage.content, Content::Field(cell) if cell.label == "Born"));
    if !has_birth && !opening.first().is_some_and(|first| LIFE_DATES.is_match(first)) {
        return Sort::Thing;
    }
    let count = |pronouns: [&str; 2]| {
        opening
            .iter()
            .flat_map(|text| words::split(text))
            .filter(|word| pronouns.contains(&&*words::fold(word)))
            .count()
    };
    match count(["he", "his"]).cmp(&count(["she", "her"])) {
        std::cmp::Ordering::Greater => Sort::Man,
        std::cmp::Ordering::Less => Sort::Woman,
        std::cmp::Ordering::Equal => Sort::Person,
    }
}
