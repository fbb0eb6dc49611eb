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
    let (Some(page), Some(answer)) = (page_of(reply), &reply.answer) else {
        return asked_about(question).into_iter().collect();
    };

    let title = page.source.bare_title();
    let subject = Topic { name: title.to_owned(), sort: sort_of(page) };
    let answer_is_subject = mentions(title, answer);
    let mut topics = Vec::new();
    if question.form() == Form::Fact && is_name(answer) && question.wanted() != Wanted::Time {
        let sort = if question.wanted() == Wanted::Person { Sort::Person } else { Sort::Thing };
        topics.push(if answer_is_subject { subject.clone() } else { Topic { name: answer.clone(), sort } });
    }
    if !answer_is_subject && (reply.name_meant.is_some() || is_named_in(question, &subject)) {
        topics.push(subject);
    }
    if topics.is_empty() { asked_about(question).into_iter().collect() } else { topics }
}

/// What the question itself was about.
pub fn subject(question: &Question, reply: &Reply) -> Option<String> {
    let page = page_of(reply).map(|page| Topic { name: page.source.bare_title().to_owned(), sort: sort_of(page) });
    page.filter(|page| is_named_in(question, page)).or_else(|| name_in(question)).map(|topic| topic.name)
}

/// The published page that the reply rests on. For an age or a comparison it is the first premise's.
fn page_of(reply: &Reply) -> Option<&Document> {
    reply.citations.iter().find_map(|cited| cited.document.as_deref()).filter(|page| page.source.is_published())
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
    let Some(name) = phrase else { return name_in(question) };
    let is_thing =
        question.wanted() != Wanted::Person && ["the ", "a ", "an "].iter().any(|word| name.starts_with(word));
    Some(Topic { name, sort: if is_thing { Sort::Thing } else { Sort::Unknown } })
}

fn name_in(question: &Question) -> Option<Topic> {
    let is_capitalised = |word: &&str| word.len() > 1 && word.starts_with(char::is_uppercase);
    let name = words::split(question.text()).skip(1).skip_while(|word| !is_capitalised(word));
    let name = name.take_while(is_capitalised).collect::<Vec<_>>().join(" ");
    (!name.is_empty()).then(|| Topic { name: name.trim_end_matches("'s").to_owned(), sort: Sort::Unknown })
}

fn is_name(answer: &str) -> bool {
    answer.starts_with(char::is_uppercase) && words::split(answer).count() <= LONGEST_NAME
}

/// Whether every meaningful word of the name is in the text.
pub fn mentions(text: &str, name: &str) -> bool {
    let (text, name) = (words::keys(text), words::keys(name));
    !name.is_empty() && name.iter().all(|word| text.contains(word))
}

/// A person may go by their surname.
fn is_named_in(question: &Question, subject: &Topic) -> bool {
    let surname = words::split(&subject.name).last().filter(|_| subject.sort != Sort::Thing);
    mentions(question.text(), surname.unwrap_or(&subject.name))
}

/// An encyclopedia opens a life with its dates, and goes on with "he" or "she" far more than with "it".
fn sort_of(page: &Document) -> Sort {
    let Body::Article(passages) = &page.body else { return Sort::Thing };
    let prose = passages.iter().filter_map(|passage| match &passage.content {
        Content::Prose(text) => Some(text.as_str()),
        _ => None,
    });
    let opening: Vec<&str> = prose.take(4).collect();
    let has_birth =
        passages.iter().any(|passage| matches!(&passage.content, Content::Field(cell) if cell.label == "Born"));
    let count = |pronouns: [&str; 2]| {
        opening
            .iter()
            .flat_map(|text| words::split(text))
            .filter(|word| pronouns.contains(&&*words::fold(word)))
            .count()
    };
    let (he, she) = (count(["he", "his"]), count(["she", "her"]));
    let has_dates = opening.first().is_some_and(|first| LIFE_DATES.is_match(first));
    let things = count(["it", "its"]) + count(["they", "their"]);
    let is_a_life = has_birth || if has_dates { he.max(she) >= things } else { he.max(she) > things + 1 };
    match he.cmp(&she) {
        _ if !is_a_life => Sort::Thing,
        std::cmp::Ordering::Greater => Sort::Man,
        std::cmp::Ordering::Less => Sort::Woman,
        std::cmp::Ordering::Equal => Sort::Person,
    }
}
