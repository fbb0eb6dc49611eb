//! What every kind of memory has in common: its id, its text, where it came from and what it can prove.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::role::{Caller, Role};

const LONGEST_PAGE: u32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = MemoryKind)]
pub enum Kind {
    Fact,
    Turn,
    Journal,
    Proposal,
    Note,
    #[serde(rename = "self")]
    SelfNote,
    Lesson,
    Working,
    Letter,
    Episode,
    Summary,
    Chapter,
}

/// Who a turn is said to be from. Only the door decides whether it proves anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Person,
    Assistant,
}

/// A feeling is reported by name. How much it weighs is not the reporter's to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Feeling {
    Glad,
    Excited,
    Calm,
    Curious,
    Worried,
    Frustrated,
    Sad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Person,
    Agent,
    /// Sleep, or the mining of a lesson.
    Rungs,
}

impl Door {
    pub fn of(caller: &Caller) -> Self {
        match caller.role {
            Role::Person(_) => Self::Person,
            Role::Agent => Self::Agent,
        }
    }
}

/// A memory as it is shown.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Record {
    pub id: String,
    pub kind: Kind,
    pub text: String,
    /// What it is worth, in words.
    #[serde(rename = "standing")]
    pub trust_label: String,
    /// Whether it may be cited now.
    pub evidence: bool,
    pub speaker: Option<String>,
    pub at: Timestamp,
    pub private: bool,
    pub expires: Option<Timestamp>,
    /// The question that a ticket's reply answered.
    pub asked: Option<String>,
    pub conversation: Option<String>,
    pub side: Option<Side>,
    #[serde(skip)]
    pub door: Door,
    /// The question that it answers, as it was asked.
    #[serde(skip)]
    pub question: Option<String>,
    /// A fact as a whole sentence, and otherwise the text.
    #[serde(skip)]
    pub statement: String,
    /// Replaced, corrected or expired.
    #[serde(skip)]
    pub outdated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = WriteStatus)]
pub enum Status {
    Stored,
    Unchanged,
    Replaced,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Written {
    pub id: String,
    pub status: Status,
}

impl Written {
    pub fn new(id: impl Into<String>, changed: bool) -> Self {
        Self { id: id.into(), status: if changed { Status::Stored } else { Status::Unchanged } }
    }
}

/// A part of a list. At most 1,000 items come at a time.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, ToSchema, utoipa::IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct Page {
    pub offset: u32,
    pub limit: u32,
}

impl Default for Page {
    fn default() -> Self {
        Self { offset: 0, limit: 50 }
    }
}

impl Page {
    pub fn size(self) -> u32 {
        self.limit.min(LONGEST_PAGE)
    }
}
