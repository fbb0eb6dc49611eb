//! A person's statement on its way to becoming a fact.

use anyhow::Result;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Memory;
use super::entry::{Entry, LONGEST_LINE, checked, checked_name, identify};
use super::index::Embedding;
use super::language::{expiry, personal};
use super::record::{Door, Kind, Record};
use crate::english::calendar::{MONTHS, TIMES};
use crate::english::pronouns::{self, person};
use crate::english::text::{one_line, stems};
use crate::english::{clause, words};
use crate::refusal::Refusal;
use crate::understand::Question;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewFact {
    /// One statement, such as "The fuse box is in the garage."
    pub text: String,
    /// Keeps it from agents, voices and language models.
    #[serde(default)]
    pub private: bool,
    /// Lets agents have it, even if it corrects a private fact or answers the same question as one.
    #[serde(default)]
    pub public: bool,
    /// A length of time ("3 days"), a last day ("2030-01-31"), a moment, or "never".
    pub expires: Option<String>,
    /// The id of a fact that this one corrects. Plain corrections are noticed without it.
    pub replaces: Option<String>,
    /// The question that it answers, where the text means little alone: "It was Antonio Meucci".
    pub question: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    Stated,
    Reply,
    Confirmed,
    /// An agent proposed it, and a person's words in the chronicle entail it.
    Chronicle,
}

/// A checked and embedded statement. Storing it takes a `Person`, or a person's own words.
#[derive(Debug)]
pub struct FactDraft {
    pub(super) entry: Entry,
    pub(super) origin: Origin,
    /// The question that it replies to.
    pub(super) question: Option<Question>,
    pub(super) statement: String,
    pub(super) embedding: Option<Embedding>,
    /// Whether it is private, if the person said.
    pub(super) private: Option<bool>,
    /// The person gave its expiry, or said that it has none.
    pub(super) has_own_expiry: bool,
}

impl FactDraft {
    pub fn id(&self) -> &str {
        &self.entry.id
    }

    pub fn statement(&self) -> &str {
        &self.statement
    }

    pub fn speaker(&self) -> Option<&str> {
        self.entry.speaker.as_deref()
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// It lapses then, or sooner if its words say so.
    pub fn lapsing(mut self, at: Option<Timestamp>) -> Self {
        self.entry.expires = at.into_iter().chain(self.entry.expires).min();
        self
    }

    pub(super) fn asked(&self) -> Option<String> {
        self.question.as_ref().map(Question::wording)
    }

    /// Whether `old` is this very statement in other letter case, or an earlier reply to the same question.
    pub fn supersedes(&self, old: &Record) -> bool {
        let by_another = self.entry.speaker != old.speaker
            && (personal::is_first_person(&old.statement)
                || old.asked.as_deref().is_some_and(personal::is_first_person));
        let same_words = content(&old.statement).to_lowercase() == content(&self.statement).to_lowercase();
        !by_another && self.asked() == old.asked && (same_words || old.asked.is_some())
    }

    /// Whether `old` is these very words, which have since been tied to a question.
    pub fn repeats_reply(&self, old: &Record) -> bool {
        self.question.is_none()
            && old.asked.is_some()
            && content(&old.text) == content(&self.entry.text)
            && stands_alone(&old.text)
    }
}

impl Memory {
    pub fn draft_fact(&self, fact: &NewFact, speaker: Option<&str>) -> Result<FactDraft> {
        if fact.private && fact.public {
            return Err(Refusal::Invalid("it cannot be both private and public; give one or neither".into()).into());
        }
        let expires = fact.expires.as_deref().map(|text| expiry::parse(text, &self.clock.local_now())).transpose()?;
        let question = fact.question.as_deref().map(Question::new).transpose()?;
        let mut draft = self.draft(&fact.text, speaker, question, self.now())?;
        draft.private = (fact.private || fact.public).then_some(fact.private);
        draft.has_own_expiry = expires.is_some();
        draft.entry.expires = expires.unwrap_or(draft.entry.expires);
        Ok(draft)
    }

    /// The draft as a correction of `old`, with the question, speaker and expiry that it does not change. If a person
    /// `named` the old fact they are its editor, and it stays its speaker's.
    pub fn inherit(&self, draft: FactDraft, old: &Record, named: bool) -> Result<FactDraft> {
        let FactDraft { entry, question, origin, private, has_own_expiry, .. } = draft;
        let question = question.or_else(|| Question::new(old.question.as_deref()?).ok());
        let speaker = entry.speaker.filter(|_| !named).or_else(|| old.speaker.clone());
        let mut new = self.draft(&entry.text, speaker.as_deref(), question, entry.at)?;
        // "The plumber comes on Friday" must not lapse when "the plumber comes tomorrow" would have.
        let was_implied = old.expires == expiry::implied(&old.text, &self.clock.local(old.at));
        let is_rescheduled = was_implied && (TIMES.occurs_in(&entry.text) || MONTHS.occurs_in(&entry.text));
        let inherited = old.expires.filter(|&at| at > self.now() && !is_rescheduled);
        new.entry.expires = if has_own_expiry { entry.expires } else { entry.expires.or(inherited) };
        Ok(FactDraft { origin, private, has_own_expiry, ..new })
    }

    pub(super) fn draft(
        &self,
        text: &str,
        speaker: Option<&str>,
        question: Option<Question>,
        said: Timestamp,
    ) -> Result<FactDraft> {
        let text = one_line(checked("fact", text, LONGEST_LINE)?);
        if !text.contains(char::is_alphanumeric) {
            return Err(Refusal::Invalid("the fact has no words; give a sentence".into()).into());
        }
        let speaker = checked_name("speaker's name", speaker)?;
        let statement = question.as_ref().map_or_else(|| text.clone(), |asked| joined(asked, &text));
        let asked = question.as_ref().map(Question::wording).unwrap_or_default();

        // "The key is in the shed" is one fact whoever says it, and "I am 40" is not.
        let about = speaker.as_deref().filter(|_| personal::is_first_person(&text)).unwrap_or_default().to_lowercase();
        let (origin, local) = ([asked.as_str(), &about], self.clock.local(said));
        let entry = Entry {
            id: identify(Kind::Fact, Door::Person, &origin, &content(&text)),
            speaker,
            expires: expiry::of_question(&asked, &local).or_else(|| expiry::implied(&text, &local)),
            ..Entry::new(Kind::Fact, Door::Person, &origin, &text, said)
        };
        let origin = if question.is_some() { Origin::Reply } else { Origin::Stated };
        let embedding = self.embed(&statement);
        Ok(FactDraft { entry, origin, question, statement, embedding, private: None, has_own_expiry: false })
    }
}

/// Whether the text says what it is about, as "In the shed" and "It was Antonio Meucci" do not.
pub fn stands_alone(text: &str) -> bool {
    let first = words::split(text).next().map(words::fold).unwrap_or_default();
    let leans = words::PREPOSITIONS.has(&first) && !text.contains(',')
        || person::without_pronoun(text) != text
        || pronouns::points_elsewhere(&first) && first != "there";
    !leans && (clause::is_clause(text) || text.contains(": "))
}

/// What makes two statements the same fact. Letter case counts after the first letter, as it does in a password.
fn content(text: &str) -> String {
    words::capitalize(text.trim_end_matches(['.', '!', ' ']))
}

/// A question and its reply as one statement.
pub(super) fn joined(asked: &Question, reply: &str) -> String {
    let subject = stems(asked.text());
    let restates_the_question = 2 * subject.intersection(&stems(reply)).count() > subject.len();
    if restates_the_question && clause::is_clause(reply) {
        return reply.to_owned();
    }
    // A sentence with a subject of its own cannot stand in for the question's missing word.
    if stands_alone(reply) && words::split(reply).count() >= 5 {
        return format!("{}? {reply}", asked.text());
    }
    let answer = person::without_pronoun(reply);
    let answer = match answer.split_once(' ') {
        Some((first, rest)) if words::PREPOSITIONS.has(&words::fold(first)) => format!("{} {rest}", words::fold(first)),
        _ => answer.to_owned(),
    };
    asked.statement(&answer).unwrap_or_else(|| format!("{}? {reply}", asked.text()))
}
