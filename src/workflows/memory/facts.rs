//! Storing what a person says: one fact, a reply, an edit or a list.

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::corrections;
use super::list::{self, Item, Line, Structure};
use crate::gate::Gate;
use crate::refusal::Refusal;
use crate::role::{Caller, Person};
use crate::sources::memory::{FactEdit, Memory, NewFact, Remembered, stands_alone};

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewList {
    /// Sentences, bullets, "Gate code: 4471" or a table with a header, with any title and headings.
    pub text: String,
    #[serde(default)]
    pub private: bool,
    pub expires: Option<String>,
}

impl NewList {
    /// Each line that is not blank.
    pub fn lines(&self) -> Vec<Line> {
        let text = self.text.trim_start_matches('\u{feff}');
        let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
        list::read(&lines, true).into_iter().flatten().collect()
    }

    /// The facts that it would become.
    pub fn items(&self) -> Vec<Item> {
        self.lines()
            .into_iter()
            .flat_map(|line| if let Line::Items(items) = line { items } else { Vec::new() })
            .collect()
    }
}

/// What became of a line of a list.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Listed {
    Stored {
        #[serde(flatten)]
        fact: Box<Remembered>,
        /// The words that were stored.
        text: String,
        /// The facts from the further columns of a table's row.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[schema(no_recursion)]
        also: Vec<Listed>,
    },
    Skipped {
        /// `skipped`.
        status: &'static str,
        reason: Structure,
    },
    Refused {
        /// `error`.
        status: &'static str,
        error: String,
    },
}

impl Listed {
    pub fn refused(refusal: &Refusal) -> Self {
        Self::Refused { status: "error", error: refusal.to_string() }
    }

    pub fn has_refusal(&self) -> bool {
        match self {
            Self::Stored { also, .. } => also.iter().any(Self::has_refusal),
            Self::Skipped { .. } => false,
            Self::Refused { .. } => true,
        }
    }
}

/// Words that need a question, given right after an answer was marked wrong, are the right answer to that one.
pub fn remember(memory: &Memory, gate: &Gate, caller: &Caller, fact: &NewFact) -> Result<Remembered> {
    if fact.question.is_some() || fact.replaces.is_some() || stands_alone(&fact.text) {
        return store(memory, gate, caller, fact);
    }
    store(memory, gate, caller, &NewFact { question: memory.awaits_correction(caller.person()?)?, ..fact.clone() })
}

fn store(memory: &Memory, gate: &Gate, caller: &Caller, fact: &NewFact) -> Result<Remembered> {
    let person = caller.person()?;
    let named = fact.replaces.as_deref().map(|id| memory.fact(person, id)).transpose()?;
    let draft = memory.draft_fact(fact, caller.speaker.as_deref())?;
    let (draft, revision) = corrections::revise(memory, gate, person, draft, named)?;
    memory.store_fact(person, &draft, revision)
}

/// Stores a ticket's reply in the person's own words, with the question that gives them their meaning.
pub fn remember_reply(
    memory: &Memory,
    gate: &Gate,
    person: Person,
    reply: &NewFact,
    lapses: Option<Timestamp>,
) -> Result<Remembered> {
    let draft = memory.draft_fact(reply, None)?.lapsing(lapses);
    let (draft, revision) = corrections::revise(memory, gate, person, draft, None)?;
    memory.store_fact(person, &draft, revision)
}

/// Changes a fact's words, privacy or expiry, and keeps the rest.
pub fn edit(memory: &Memory, gate: &Gate, caller: &Caller, id: &str, edit: &FactEdit) -> Result<Remembered> {
    let person = caller.person()?;
    let fact = memory.fact(person, id)?;
    match edit.clone() {
        FactEdit { text: None, private: None, expires: None } => {
            Err(Refusal::Invalid("there is nothing to change; give new words, a privacy or an expiry".into()).into())
        }
        FactEdit { text: None, .. } => memory.amend_fact(person, &fact, edit),
        FactEdit { text: Some(text), private, expires } => {
            let (private, public) = (private == Some(true), private == Some(false));
            store(
                memory,
                gate,
                caller,
                &NewFact { text, private, public, expires, replaces: Some(fact.id), question: None },
            )
        }
    }
}

/// A fault of the line's own is given in its place. Any other would meet every line, so it is an error.
pub fn remember_line(memory: &Memory, gate: &Gate, caller: &Caller, line: Line, like: &NewFact) -> Result<Listed> {
    caller.person()?;
    let items = match line {
        Line::Structure(reason) => return Ok(Listed::Skipped { status: "skipped", reason }),
        Line::Items(items) => items,
    };
    let mut results = Vec::new();
    for Item { text, question, private } in items {
        let fact = NewFact {
            text,
            question,
            private: private || like.private,
            public: like.public && !private,
            ..like.clone()
        };
        results.push(match store(memory, gate, caller, &fact) {
            Ok(stored) => Listed::Stored { fact: Box::new(stored), text: fact.text, also: Vec::new() },
            Err(error) => Listed::refused(&error.downcast()?),
        });
    }
    let Some(first) = results.iter().position(|result| !result.has_refusal()) else {
        return Ok(results.pop().unwrap_or(Listed::Skipped { status: "skipped", reason: Structure::Empty }));
    };
    let mut listed = results.remove(first);
    if let Listed::Stored { also, .. } = &mut listed {
        *also = results;
    }
    Ok(listed)
}
