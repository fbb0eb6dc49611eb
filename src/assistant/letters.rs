//! The letter that one conversation leaves for the next.

use anyhow::Result;
use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Assistant;
use crate::english::text::{one_line, sentences, shorten};
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::sources::memory::entry::{Entry, LONGEST_TEXT, checked, checked_name, link};
use crate::sources::memory::{Door, Kind, Record, Side, View, Written};
use crate::store::sql::run;
use crate::understand::speech_acts;

/// Waking delivers the latest; any older ones go straight to the archive.
const LETTERS_A_WAKING: usize = 10;
const QUOTES_A_PART: usize = 8;
const QUOTED_CHARACTERS: usize = 200;

/// With a conversation and no parts, the letter is put together from that conversation's turns.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewLetter {
    /// What happened.
    pub happened: Option<String>,
    /// What was decided.
    pub decided: Option<String>,
    /// What is still open.
    pub open: Option<String>,
    pub conversation: Option<String>,
    /// The conversation goes on, and its next letter takes this one's place.
    #[serde(default)]
    pub checkpoint: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Waking {
    /// Oldest first.
    pub letters: Vec<Record>,
    /// The letters under a header that states their standing; empty if there are none.
    pub text: String,
}

impl Assistant {
    pub fn letter(&self, caller: &Caller, letter: &NewLetter) -> Result<Written> {
        let conversation = checked_name("conversation's name", letter.conversation.as_deref())?;
        let mut parts = [&letter.happened, &letter.decided, &letter.open].map(|part| part.clone().unwrap_or_default());
        let mut turns = Vec::new();
        if parts.iter().all(|part| part.trim().is_empty()) {
            let select = "SELECT id FROM memories WHERE conversation = ? AND kind = 'turn' ORDER BY at, serial";
            turns = self.store.read(|db| self.memory.public_view().select(db, select, [&conversation]))?;
            parts = quoted_parts(&turns);
        }
        let mut lines = Vec::new();
        for (label, part) in
            ["Happened", "Decided", "Open"].iter().zip(&parts).filter(|(_, part)| !part.trim().is_empty())
        {
            lines.push(format!("{label}: {}", one_line(checked("letter", part, LONGEST_TEXT)?)));
        }
        if lines.is_empty() {
            return Err(Refusal::Invalid(
                "the letter is empty; say what happened, or name a logged conversation".into(),
            )
            .into());
        }

        let now = self.memory.now();
        let day = self.clock.local(now).date().to_string();
        let origin = [
            day.as_str(),
            conversation.as_deref().unwrap_or_default(),
            if letter.checkpoint { "checkpoint" } else { "" },
        ];
        let entry = Entry::new(Kind::Letter, Door::of(caller), &origin, &lines.join("\n"), now);
        let entry = Entry { conversation, ..entry };
        self.memory.write_filed(&entry, |db| {
            let supersede = "UPDATE letters SET archived = 1 WHERE checkpoint AND NOT archived
                             AND (SELECT conversation FROM memories WHERE memories.id = letters.id) IS ?";
            run(db, supersede, [&entry.conversation])?;
            run(db, "INSERT INTO letters (id, checkpoint) VALUES (?, ?)", params![entry.id, letter.checkpoint])?;
            turns.iter().try_for_each(|turn| link(db, &entry.id, &turn.id))
        })
    }

    /// Hands the waiting letters to `deliver`, and archives them only when it has succeeded.
    ///
    /// A conversation that wakes again gets its letters again, since a reply can be lost on its way.
    pub fn wake(&self, conversation: Option<&str>, deliver: impl FnOnce(&Waking) -> Result<()>) -> Result<Waking> {
        let conversation = checked_name("conversation's name", conversation)?;
        let mut letters = self.store.read(|db| waiting(db, self.memory.public_view(), conversation.as_deref()))?;
        let too_old = letters.len().saturating_sub(LETTERS_A_WAKING);
        let passed_over: Vec<Record> = letters.drain(..too_old).collect();
        let waking = Waking { text: self.letters_text(&letters), letters };
        deliver(&waking)?;
        if !waking.letters.is_empty() {
            self.store.write(|db| {
                for letter in passed_over.iter().chain(&waking.letters) {
                    run(
                        db,
                        "UPDATE letters SET archived = 1, delivered_to = ? WHERE id = ?",
                        params![conversation, letter.id],
                    )?;
                }
                Ok(())
            })?;
        }
        Ok(waking)
    }

    fn letters_text(&self, letters: &[Record]) -> String {
        let dated = |letter: &Record| {
            let written = self.clock.local(letter.at).strftime("%Y-%m-%d %H:%M").to_string();
            format!("## Letter of {written} (the assistant's own words, unverified)\n{}", letter.text)
        };
        letters.iter().map(dated).collect::<Vec<_>>().join("\n\n")
    }
}

pub(super) fn waiting(db: &Connection, view: View, conversation: Option<&str>) -> Result<Vec<Record>> {
    view.select(db, "SELECT id FROM letters WHERE NOT archived OR delivered_to = ? ORDER BY rowid", [conversation])
}

/// What people said, the promises of either side, and a question that nobody answered.
fn quoted_parts(turns: &[Record]) -> [String; 3] {
    let quote = |turn: &Record, text: &str| {
        let unnamed = if turn.side == Some(Side::Assistant) { "I" } else { "Someone" };
        format!("{} said “{}”", turn.speaker.as_deref().unwrap_or(unnamed), shorten(text, QUOTED_CHARACTERS))
    };
    let latest = |quotes: Vec<String>| quotes[quotes.len().saturating_sub(QUOTES_A_PART)..].join("; ");
    let by_people = turns.iter().filter(|turn| turn.side == Some(Side::Person));
    let promises = turns.iter().flat_map(|turn| {
        sentences(&turn.text)
            .filter(|sentence| speech_acts::is_promise(sentence))
            .map(move |promise| quote(turn, promise))
    });
    let unanswered = turns.last().filter(|last| sentences(&last.text).any(speech_acts::is_question));
    [
        latest(by_people.map(|turn| quote(turn, &turn.text)).collect()),
        latest(promises.collect()),
        unanswered.map(|turn| quote(turn, &turn.text)).unwrap_or_default(),
    ]
}
