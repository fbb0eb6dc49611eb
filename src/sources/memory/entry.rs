//! Checking a new memory, giving it its id, and writing its row.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, Transaction, params};
use sha2::{Digest, Sha256};

use super::fingerprint::Fingerprint;
use super::record::{Door, Kind};
use crate::english::text::one_line;
use crate::refusal::Refusal;
use crate::store::sql::{column, run};
use crate::store::{Millis, Named};

/// In characters: a fact, a proposal, a lesson or an item of working memory.
pub const LONGEST_LINE: usize = 2_000;
/// In characters: a turn, a note, a journal's field or a letter's part.
pub const LONGEST_TEXT: usize = 50_000;
/// In characters: a speaker's name or a conversation's id.
const LONGEST_NAME: usize = 200;

/// A memory on its way in.
#[derive(Clone, Debug)]
pub struct Entry {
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
        let may_be_hidden = self.kind != Kind::Fact && !may_be_a_guess(self.kind, self.door);
        let private = self.private || may_be_hidden && repeats_a_private_fact(db, &self.text)?;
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

pub fn identify(kind: Kind, door: Door, origin: &[&str], content: &str) -> String {
    let (kind, door) = (Named(kind).to_string(), Named(door).to_string());
    let mut hash = Sha256::new();
    for part in [kind.as_str(), door.as_str(), content].iter().chain(origin) {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part.as_bytes());
    }
    hex::encode(&hash.finalize()[..8])
}

/// Whether an agent may have chosen its words: it wrote them, or sleep quotes them. Such a text is never hidden for
/// repeating a secret, since its vanishing would tell the agent that it had guessed right.
pub(super) fn may_be_a_guess(kind: Kind, door: Door) -> bool {
    door == Door::Agent || matches!(kind, Kind::Episode | Kind::Summary | Kind::Chapter)
}

pub(super) fn repeats_a_private_fact(db: &Connection, text: &str) -> Result<bool> {
    let private: Vec<String> = column(
        db,
        "SELECT statement FROM memories INDEXED BY private_facts JOIN facts USING (id) WHERE private AND kind = 'fact'",
        [],
    )?;
    Ok(private.iter().any(|statement| Fingerprint::of_fact(statement).may_be_in(text)))
}

pub fn link(db: &Transaction<'_>, id: &str, source: &str) -> Result<()> {
    run(db, "INSERT OR IGNORE INTO links (id, source) SELECT ?, id FROM memories WHERE id = ?", [id, source]).map(drop)
}

/// The text without the space around it, if there is some and not too much. `what` names it in the refusal.
pub fn checked<'a>(what: &str, text: &'a str, longest: usize) -> Result<&'a str, Refusal> {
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
pub fn checked_name(what: &str, name: Option<&str>) -> Result<Option<String>, Refusal> {
    let given = name.filter(|name| !name.trim().is_empty());
    given.map(|name| checked(what, name, LONGEST_NAME).map(one_line)).transpose()
}
