//! The chronicle of every turn, and the assistant's journal of what it did.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Transaction, params};
use schemars::JsonSchema;
use serde::Deserialize;
use utoipa::ToSchema;

use super::entry::{Entry, LONGEST_TEXT, checked, checked_name};
use super::event::Event;
use super::index::{self, Embedding, Query, Shelf};
use super::language::{Echo, expiry};
use super::record::{Door, Feeling, Kind, Record, Side, Written};
use super::{Memory, facts, relations};
use crate::english::text::one_line;
use crate::english::words;
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::store::sql::run;
use crate::store::{Millis, Named};
use crate::understand::speech_acts;

/// Another machine's clock may be this far ahead of ours.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(10);
const MOST_TURNS_AT_ONCE: u32 = 2_000;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTurn {
    /// The words as they were said.
    pub text: String,
    /// Any name for the conversation. Without one, each day is a conversation.
    pub conversation: Option<String>,
    #[serde(default)]
    pub side: Side,
    /// The speaker's name. It is a label, and gives no rights.
    pub speaker: Option<String>,
    /// When it was said, if not now.
    #[schemars(with = "Option<String>")]
    pub at: Option<Timestamp>,
    /// How the assistant felt about it.
    pub feeling: Option<Feeling>,
    #[serde(default)]
    pub private: bool,
    /// It came by voice, so it may be kept for a limited time. The door sets this.
    #[serde(skip)]
    pub voice: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAction {
    /// What the assistant did, such as "Backed up the photos".
    pub action: String,
    /// How it ended, such as "finished, 212 files".
    pub outcome: String,
}

/// A turn on its way in.
pub(super) struct Turn {
    pub entry: Entry,
    pub side: Side,
    pub voice: bool,
    pub feeling: Option<Feeling>,
}

impl Turn {
    /// Says whether it is new.
    pub fn insert(&self, db: &Transaction<'_>, embedding: Option<&Embedding>) -> Result<bool> {
        if !self.entry.insert(db)? {
            return Ok(false);
        }
        let asserts = speech_acts::statements(&self.entry.text).next().is_some();
        let insert = "INSERT INTO turns (id, side, voice, feeling, asserts) VALUES (?, ?, ?, ?, ?)";
        run(db, insert, params![self.entry.id, Named(self.side), self.voice, self.feeling.map(Named), asserts])?;
        index::add(db, &self.entry.id, embedding)?;
        Ok(true)
    }
}

impl Memory {
    /// Whether anybody has lately talked to Rungs through a voice or chat door.
    pub fn has_heard_a_voice(&self) -> Result<bool> {
        self.store.read(|db| Ok(db.prepare_cached("SELECT 1 FROM turns WHERE voice")?.exists([])?))
    }

    pub fn log(&self, caller: &Caller, turn: &NewTurn) -> Result<Written> {
        let turn = self.checked_turn(caller, turn)?;
        let embedding = self.embed(&turn.entry.text);
        self.store.write(|db| {
            let added = turn.insert(db, embedding.as_ref())?;
            if added {
                self.tie_to_facts(db, &turn.entry.id)?;
                relations::compare_later(db, &turn.entry.id)?;
                self.notify(db, Event::Logged { turn: &turn.entry, side: turn.side, feeling: turn.feeling })?;
            }
            Ok(Written::new(&turn.entry.id, added))
        })
    }

    pub(super) fn checked_turn(&self, caller: &Caller, turn: &NewTurn) -> Result<Turn> {
        let text = checked("turn", &turn.text, LONGEST_TEXT)?;
        let at = turn.at.unwrap_or_else(|| self.now());
        if at > self.now() + CLOCK_SKEW || at < Timestamp::UNIX_EPOCH {
            return Err(
                Refusal::Invalid(format!("{at} is in the future or before 1970; give the time of the turn")).into()
            );
        }
        let local = self.clock.local(at);
        let conversation = checked_name("conversation's name", turn.conversation.as_deref())?;
        let conversation = conversation.unwrap_or_else(|| local.date().to_string());
        let named = checked_name("speaker's name", turn.speaker.as_deref().or(caller.speaker.as_deref()))?;
        // Whoever writes `--speaker assistant` means the assistant's side, and must not make evidence by it.
        let is_assistant = |name: &String| ["assistant", "rungs"].contains(&name.to_lowercase().as_str());
        let side = if named.as_ref().is_some_and(is_assistant) { Side::Assistant } else { turn.side };
        let speaker = named.filter(|_| side == Side::Person);

        let (time, whose) = (at.as_millisecond().to_string(), Named(side).to_string());
        let origin = [time.as_str(), &conversation, &whose, speaker.as_deref().unwrap_or_default()];
        let entry = Entry::new(Kind::Turn, Door::of(caller), &origin, text, at);
        let statements: Vec<&str> = speech_acts::statements(text).collect();
        let expires = expiry::implied(&statements.join(" "), &local).filter(|_| side == Side::Person);
        let entry = Entry { speaker, conversation: Some(conversation), expires, private: turn.private, ..entry };
        Ok(Turn { entry, side, voice: turn.voice, feeling: turn.feeling })
    }

    /// A person who repeats a fact has not made a second one: the turn is corrected and expires with it.
    fn tie_to_facts(&self, db: &Transaction<'_>, id: &str) -> Result<()> {
        let view = self.full_view();
        let Some(turn) = view.record(db, id)?.filter(|turn| turn.evidence) else { return Ok(()) };
        for hit in Query::new(&turn.text, None).search_by_words(db, view, &[Shelf::Facts])? {
            let Some(fact) = view.record(db, &hit.id)?.filter(|fact| fact.evidence) else { continue };
            let echo = Echo::of(&fact.statement);
            let agrees = |said: &str| words::is_negated(said) == words::is_negated(&fact.statement);
            if speech_acts::statements(&turn.text).any(|said| echo.is_in(said) && agrees(said)) {
                facts::came_from(db, &fact.id, id)?;
            }
        }
        Ok(())
    }

    pub fn journal(&self, caller: &Caller, done: &NewAction) -> Result<Written> {
        let action = one_line(checked("action", &done.action, LONGEST_TEXT)?);
        let outcome = one_line(checked("outcome", &done.outcome, LONGEST_TEXT)?);
        let text = format!("{}: {outcome}", action.trim_end_matches(['.', ':']));
        let now = self.now();
        let entry = Entry::new(Kind::Journal, Door::of(caller), &[&now.as_millisecond().to_string()], &text, now);
        let embedding = self.embed(&text);
        self.store.write(|db| {
            let added = entry.insert(db)?;
            index::add(db, &entry.id, embedding.as_ref())?;
            Ok(Written::new(&entry.id, added))
        })
    }

    /// The turns from `from` until before `to`, oldest first. Of more than 2,000, the latest are given.
    pub fn chronicle(&self, caller: &Caller, from: Timestamp, to: Timestamp) -> Result<Vec<Record>> {
        let select = "SELECT id FROM memories WHERE kind = 'turn' AND at >= ? AND at < ? AND (NOT private OR ?)
                      ORDER BY at DESC, serial DESC LIMIT ?";
        let range = params![Millis(from), Millis(to), caller.may_see_private(), MOST_TURNS_AT_ONCE];
        let mut turns = self.store.read(|db| self.view(caller).select(db, select, range))?;
        turns.reverse();
        Ok(turns)
    }
}
