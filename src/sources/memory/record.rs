//! What every kind of memory has in common: its id, its text, where it came from and what it can prove.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::language::trace::Trace;
use crate::english::text::one_line;
use crate::refusal::Refusal;
use crate::role::{Caller, Role};
use crate::store::sql::{column, run};
use crate::store::{Millis, Named};

/// In characters: a fact, a proposal, a lesson or an item of working memory.
pub const LONGEST_LINE: usize = 2_000;
/// In characters: a turn, a note, a journal's field or a letter's part.
pub const LONGEST_TEXT: usize = 50_000;
/// In characters: a speaker's name or a conversation's id.
const LONGEST_NAME: usize = 200;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Door {
    Person,
    Agent,
    /// Sleep, or the mining of a lesson.
    Rungs,
}

impl Door {
    pub fn of(caller: &Caller) -> Self {
        match caller.role {
            Role::Person => Self::Person,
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
    pub standing: String,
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
    pub(super) fn new(id: impl Into<String>, changed: bool) -> Self {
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
    pub(super) fn size(self) -> u32 {
        self.limit.min(LONGEST_PAGE)
    }
}

/// What one caller can see at one moment. Every record is read through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    pub now: Timestamp,
    pub private: bool,
}

impl Sight {
    pub fn record(self, db: &Connection, id: &str) -> Result<Option<Record>> {
        let mut select = db.prepare_cached(
            "SELECT memories.*, asked, coalesce(statement, text) AS statement, side,
                    coalesce(replaced, retired, 0) AS corrected,
                    EXISTS (SELECT 1 FROM evidence WHERE evidence.id = ?1) AS citable
             FROM memories LEFT JOIN facts USING (id) LEFT JOIN turns USING (id)
             WHERE id = ?1 AND (NOT private OR ?2)",
        )?;
        Ok(select.query_row(params![id, self.private], |row| self.read(row)).optional()?)
    }

    /// A private memory is refused in the same words as one that does not exist.
    pub fn require(self, db: &Connection, id: &str) -> Result<Record> {
        let missing = || Refusal::NotFound(format!("no memory has the id {id:?}; `rungs memory recall` shows ids"));
        Ok(self.record(db, &id.trim().to_lowercase())?.ok_or_else(missing)?)
    }

    /// The records whose ids a query selects.
    pub fn select(self, db: &Connection, ids: &str, params: impl Params) -> Result<Vec<Record>> {
        self.records(db, &column(db, ids, params)?)
    }

    pub fn records(self, db: &Connection, ids: &[String]) -> Result<Vec<Record>> {
        ids.iter().filter_map(|id| self.record(db, id).transpose()).collect()
    }

    fn read(self, row: &Row<'_>) -> rusqlite::Result<Record> {
        let (Named::<Kind>(kind), Named::<Door>(door)) = (row.get("kind")?, row.get("door")?);
        let side = row.get::<_, Option<Named<Side>>>("side")?.map(|side| side.0);
        let expires = row.get::<_, Option<Millis>>("expires")?.map(|at| at.0);
        let expired = expires.is_some_and(|at| at <= self.now);
        let corrected: bool = row.get("corrected")?;
        let evidence = row.get::<_, bool>("citable")? && !expired;
        let standing = match kind {
            _ if corrected => "since corrected",
            _ if expired => "expired",
            Kind::Fact => "a person's word",
            Kind::Turn if evidence => "said by a person",
            Kind::Turn if side == Some(Side::Assistant) => "said by the assistant, unverified",
            Kind::Turn if door == Door::Agent => "logged by an agent, unverified",
            Kind::Turn => "a question or remark, not evidence",
            Kind::Journal => "the assistant reported",
            Kind::Proposal => "proposed, unverified",
            Kind::Episode | Kind::Summary | Kind::Chapter => "written by sleep, not evidence",
            Kind::Note | Kind::SelfNote | Kind::Lesson | Kind::Working | Kind::Letter => "unverified",
        };
        Ok(Record {
            id: row.get("id")?,
            kind,
            text: row.get("text")?,
            standing: standing.to_owned(),
            evidence,
            speaker: row.get("speaker")?,
            at: row.get::<_, Millis>("at")?.0,
            private: row.get("private")?,
            expires,
            asked: row.get("asked")?,
            conversation: row.get("conversation")?,
            side,
            statement: row.get("statement")?,
            outdated: corrected || expired,
        })
    }
}

/// A memory on its way in.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: String,
    pub kind: Kind,
    pub door: Door,
    pub text: String,
    pub speaker: Option<String>,
    pub conversation: Option<String>,
    pub at: Timestamp,
    pub expires: Option<Timestamp>,
    pub private: bool,
}

impl Entry {
    /// The id is a hash of the kind, the door, `origin` and the text, so the same write always gets the same one.
    pub fn new(kind: Kind, door: Door, origin: &[&str], text: &str, at: Timestamp) -> Self {
        let id = identify(kind, door, origin, text);
        Self {
            id,
            kind,
            door,
            text: text.to_owned(),
            speaker: None,
            conversation: None,
            at,
            expires: None,
            private: false,
        }
    }

    /// Says whether it is new. An event joins the queue for the next sleep.
    pub fn insert(&self, db: &Transaction<'_>) -> Result<bool> {
        // An agent's text is never hidden this way: whether it vanished would tell the agent that its guess was right.
        let private = self.private
            || self.door != Door::Agent && self.kind != Kind::Fact && repeats_a_private_fact(db, &self.text)?;
        let mut insert = db.prepare_cached(
            "INSERT INTO memories (id, kind, door, text, speaker, conversation, at, expires, private)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        )?;
        let added = insert.execute(params![
            self.id,
            Named(self.kind),
            Named(self.door),
            self.text,
            self.speaker,
            self.conversation,
            Millis(self.at),
            self.expires.map(Millis),
            private
        ])? > 0;
        if added && matches!(self.kind, Kind::Fact | Kind::Turn | Kind::Journal) {
            run(db, "INSERT INTO unscored (id) VALUES (?)", [&self.id])?;
        }
        Ok(added)
    }
}

pub(super) fn identify(kind: Kind, door: Door, origin: &[&str], content: &str) -> String {
    let (kind, door) = (Named(kind).to_string(), Named(door).to_string());
    let mut hash = Sha256::new();
    for part in [kind.as_str(), door.as_str(), content].iter().chain(origin) {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part.as_bytes());
    }
    hex::encode(&hash.finalize()[..8])
}

fn repeats_a_private_fact(db: &Connection, text: &str) -> Result<bool> {
    let private: Vec<String> = column(
        db,
        "SELECT statement FROM memories INDEXED BY private_facts JOIN facts USING (id) WHERE private AND kind = 'fact'",
        [],
    )?;
    Ok(private.iter().any(|statement| Trace::of_fact(statement).is_in(text)))
}

pub(super) fn link(db: &Transaction<'_>, id: &str, source: &str) -> Result<()> {
    run(db, "INSERT OR IGNORE INTO links (id, source) SELECT ?, id FROM memories WHERE id = ?", [id, source]).map(drop)
}

/// The text without the space around it, if there is some and not too much. `what` names it in the refusal.
pub(super) fn checked<'a>(what: &str, text: &'a str, longest: usize) -> Result<&'a str, Refusal> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if text.is_empty() {
        return Err(Refusal::Invalid(format!("the {what} is empty; give its text")));
    }
    if text.chars().nth(longest).is_some() {
        return Err(Refusal::TooLarge(format!("the {what} is over {longest} characters; shorten or split it")));
    }
    Ok(text)
}

/// A blank name is no name.
pub(super) fn checked_name(what: &str, name: Option<&str>) -> Result<Option<String>, Refusal> {
    let given = name.filter(|name| !name.trim().is_empty());
    given.map(|name| checked(what, name, LONGEST_NAME).map(one_line)).transpose()
}
