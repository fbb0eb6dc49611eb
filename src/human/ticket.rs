//! A question that waits for a person.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, Params, Row};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::store::{Json, Millis};

/// Why a person is needed, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    /// Somebody may be in danger.
    Emergency,
    /// Somebody said that an answer was wrong.
    Dispute,
    /// Somebody asked for a person.
    Requested,
    /// Only the household can know.
    Household,
    /// Somebody asked to have a thing remembered.
    Proposal,
    /// A question about the world that no source proved.
    Public,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TicketState)]
pub enum State {
    Open,
    /// A person replied.
    Answered,
    /// A later try found the answer in a source.
    Found,
    /// A person did not know either.
    Unanswered,
    Dismissed,
    /// Nobody replied in time.
    Lapsed,
}

/// A question that waits, or waited, for a person.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Ticket {
    /// The ticket's id.
    #[serde(rename = "ticket")]
    pub id: String,
    pub question: String,
    /// When it was first asked.
    #[schema(value_type = String, format = DateTime)]
    pub asked: Timestamp,
    #[serde(skip)]
    pub last_asked: Timestamp,
    pub times_asked: u32,
    pub matter: Matter,
    /// The answer holds for one day only.
    pub live: bool,
    pub state: State,
    /// When it closes by itself, if ever.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub lapses: Option<Timestamp>,
    /// The fact that waits to be confirmed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal: Option<String>,
    /// The answer that somebody called wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disputed: Option<String>,
    /// What happened on each rung when it was last asked.
    #[schema(value_type = Vec<Object>)]
    pub trail: Value,
    /// The closest pages, unverified.
    #[schema(value_type = Vec<Object>)]
    pub leads: Value,
    /// What a person replied or a later try found; while it is open, a promise to look. A private reply is never here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    /// The id of the fact that the reply became.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fact: Option<String>,
    /// The id of a private fact that may answer it. A reply is then private, unless it is marked as public.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private_fact: Option<String>,
    /// A proposal's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal_id: Option<String>,
    /// How the fact that the reply or the proposal became stands now. Only a person is told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored: Option<Stored>,
    /// The proposal's id, or the path of the disputed answer's source.
    #[serde(skip)]
    pub reference: Option<String>,
    #[serde(skip)]
    pub(super) link: String,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[schema(as = StoredReply)]
pub struct Stored {
    pub private: bool,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires: Option<Timestamp>,
    /// False once it has expired or been replaced.
    pub holds: bool,
}

impl Ticket {
    /// Whether it is about a day that has ended, so that its "today" and "tomorrow" no longer mean the same.
    pub fn is_past(&self, now: Timestamp) -> bool {
        self.live && self.lapses.is_some_and(|lapses| lapses <= now)
    }

    /// The tickets that the rest of a `SELECT` picks, as they stand at `now`.
    pub(super) fn select(db: &Connection, now: Timestamp, rest: &str, params: impl Params) -> Result<Vec<Self>> {
        let mut query = db.prepare_cached(&format!("SELECT tickets.* FROM tickets {rest}"))?;
        Ok(query.query_map(params, |row| Self::read(row, now))?.collect::<Result<_, _>>()?)
    }

    fn read(row: &Row<'_>, now: Timestamp) -> rusqlite::Result<Self> {
        let matter = row.get("matter")?;
        let statement: Option<String> = row.get("statement")?;
        let reference: Option<String> = row.get("reference")?;
        let lapses = row.get::<_, Option<Millis>>("lapses_at")?.map(|time| time.0);
        let state = match row.get("state")? {
            State::Open if lapses.is_some_and(|lapses| lapses <= now) => State::Lapsed,
            state => state,
        };
        Ok(Self {
            id: row.get::<_, i64>("id")?.to_string(),
            question: row.get("question")?,
            asked: row.get::<_, Millis>("asked_at")?.0,
            last_asked: row.get::<_, Millis>("last_asked_at")?.0,
            times_asked: row.get("times_asked")?,
            matter,
            live: row.get("live")?,
            state,
            lapses,
            proposal: statement.clone().filter(|_| matter == Matter::Proposal),
            disputed: statement.filter(|_| matter != Matter::Proposal),
            trail: row.get::<_, Json<Value>>("trail")?.0,
            leads: row.get::<_, Json<Value>>("leads")?.0,
            reply: row.get("reply")?,
            fact: row.get("fact")?,
            private_fact: None,
            proposal_id: reference.clone().filter(|_| matter == Matter::Proposal),
            stored: None,
            reference,
            link: row.get("link")?,
        })
    }
}

/// Keeps an enum in a column under the name that it has in JSON.
macro_rules! stored_by_name {
    ($($type:ty),*) => {$(
        impl ToSql for $type {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                Ok(serde_json::json!(self).as_str().unwrap_or_default().to_owned().into())
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                serde_json::from_value(value.as_str()?.into()).map_err(FromSqlError::other)
            }
        }
    )*};
}

stored_by_name!(Matter, State, super::notice::Kind);
