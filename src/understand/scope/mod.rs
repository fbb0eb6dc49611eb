//! Whose question it is and how fresh its answer must be. Words alone decide, so this needs no model.

mod emergency;
mod freshness;
mod household;
mod lexicon;
mod new_names;
mod remarks;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use regex::Regex;

use self::household::Reach;
use super::Question;
use crate::english::words;

/// Words that may leave the house. Only this module makes one, and in doubt it makes none.
#[derive(Clone, Debug)]
pub struct PublicQuery(String);

impl PublicQuery {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What sort of question it is, which decides the rungs that may be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// About the world.
    Public,
    /// About this household, so only memory or a person can answer.
    Household,
    /// Somebody may be in danger.
    Emergency,
    /// The asker wants a person.
    AskPerson,
    /// A greeting, thanks or small talk.
    Chat,
    /// An order for a device.
    Command,
}

/// How soon an answer goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Lasting,
    /// "Current", "latest": an old answer must say its age.
    TimeBound,
    /// The weather, a score, "tomorrow": nothing stored earlier will do.
    Live,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub kind: Kind,
    pub freshness: Freshness,
    /// It is no household matter, so archives may be searched.
    pub archives: bool,
    pub public: Option<PublicQuery>,
    /// The whole reply to small talk or to an order for a device.
    pub remark: Option<&'static str>,
}

/// Says whether memory knows a word as the name of a person, pet or thing of this household.
pub type Known<'a> = &'a dyn Fn(&str) -> bool;

impl Scope {
    pub fn of(question: &Question, known: Known<'_>) -> Self {
        let text = question.text().to_lowercase();
        if emergency::is_happening(&text) {
            // Who is hurt, and how, is the household's own business.
            return Self { archives: true, ..Self::at_home(Kind::Emergency) };
        }
        if let Some((kind, remark)) = remarks::reply_to(&text) {
            return Self { remark: Some(remark), ..Self::at_home(kind) };
        }
        let scope = Self::of_claim(question, known);
        match remarks::after_request_for_person(question.text()) {
            Some(_) => Self { freshness: scope.freshness, ..Self::at_home(Kind::AskPerson) },
            None => scope,
        }
    }

    /// For a sentence that is to be checked, which is never a request or a cry for help.
    pub fn of_claim(claim: &Question, known: Known<'_>) -> Self {
        let reach = household::reach(claim, known);
        Self {
            kind: if reach == Reach::Home { Kind::Household } else { Kind::Public },
            freshness: freshness::of(&claim.text().to_lowercase(), reach == Reach::Home),
            archives: reach != Reach::Home,
            public: (reach == Reach::Web).then(|| PublicQuery(claim.text().to_owned())),
            remark: None,
        }
    }

    pub fn is_live(&self) -> bool {
        self.freshness == Freshness::Live
    }

    fn at_home(kind: Kind) -> Self {
        Self { kind, freshness: Freshness::Lasting, archives: false, public: None, remark: None }
    }
}

/// The question inside "ask a person where the key is", which is what their reply will answer.
pub fn for_a_person(question: &Question) -> Question {
    let inner = remarks::after_request_for_person(question.text()).and_then(|inner| Question::new(inner).ok());
    inner.unwrap_or_else(|| question.clone())
}

pub fn is_emergency(question: &Question) -> bool {
    emergency::is_happening(&question.text().to_lowercase())
}

/// Reads a scope when memory cannot say what it knows. If knowing any one word would make it a household matter, the
/// question is in doubt.
pub fn without_memory(read: fn(&Question, Known<'_>) -> Scope, question: &Question) -> Scope {
    let makes_it_ours = |known: String| read(question, &|word| word == known).kind == Kind::Household;
    let scope = read(question, &|_| false);
    Scope {
        public: scope.public.filter(|_| !words::split(question.text()).map(words::fold).any(makes_it_ours)),
        ..scope
    }
}

/// Alternative patterns over lower-case English, compiled on first use.
struct Phrases {
    patterns: &'static [&'static str],
    compiled: OnceLock<Regex>,
}

impl Phrases {
    const fn new(patterns: &'static [&'static str]) -> Self {
        Self { patterns, compiled: OnceLock::new() }
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            // Unicode's word classes take far longer to compile than a one-shot question should wait.
            let pattern = self.patterns.join("|").replace(r"\w", "[a-z0-9'À-ž-]").replace(r"\b", r"(?-u:\b)");
            words::pattern(&pattern)
        })
    }

    fn occur_in(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }
}

/// Titles are full of "my", "tonight" and "on fire", and mean none of it.
static ABOUT_A_WORK: Phrases = Phrases::new(&[
    r"^who (?:originally |first )?(?:sang|sings|sung|wrote|plays|played|directed|composed|starred|performed|recorded)\b",
    r"\b(?:lyrics|true story|the (?:song|movie|film|album|novel|musical) \w+ \w+|(?:season|episode) [0-9]+)\b",
    r"\b(?:ends? up (?:with|together|getting married)|still on (?:tv|the air)|filmed|the voice of|actor|actress|sequel)\b",
]);
