//! Reading records with one caller's rights.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::record::{Door, Kind, Record, Side};
use crate::refusal::Refusal;
use crate::store::sql::column;
use crate::store::{Millis, Named};

/// What one caller can see at one moment. Every record is read through it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub now: Timestamp,
    pub private: bool,
}

impl View {
    pub fn record(self, db: &Connection, id: &str) -> Result<Option<Record>> {
        let mut select = db.prepare_cached(
            "SELECT memories.*, asked, coalesce(question, asked) AS question, coalesce(statement, text) AS statement, side,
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

    /// The event that an episode quotes; any other memory is itself.
    pub fn event_of(self, db: &Connection, id: &str) -> Result<Record> {
        let named = self.require(db, id)?;
        if named.kind != Kind::Episode {
            return Ok(named);
        }
        Ok(self.select(db, "SELECT source FROM links WHERE id = ?", [&named.id])?.pop().unwrap_or(named))
    }

    /// The ids of the facts that reply to a question in this wording and were not replaced, newest first.
    pub fn replies_to(self, db: &Connection, wording: &str) -> Result<Vec<String>> {
        let select = "SELECT id FROM facts JOIN memories USING (id)
                      WHERE asked = ? AND NOT replaced AND (NOT private OR ?) ORDER BY facts.rowid DESC";
        column(db, select, params![wording, self.private])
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
        let trust_label = match kind {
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
            trust_label: trust_label.to_owned(),
            evidence,
            speaker: row.get("speaker")?,
            at: row.get::<_, Millis>("at")?.0,
            private: row.get("private")?,
            expires,
            asked: row.get("asked")?,
            conversation: row.get("conversation")?,
            side,
            door,
            question: row.get("question")?,
            statement: row.get("statement")?,
            outdated: corrected || expired,
        })
    }
}
