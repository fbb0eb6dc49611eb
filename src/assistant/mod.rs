//! An assistant's own life: notes, letters, mood, lessons, working memory and sleep. None of it is evidence.
//!
//! The views and exports that show it together with what can be cited are here too.

mod context;
mod episodes;
mod export;
mod lessons;
mod letters;
mod mood;
mod notes;
mod overview;
mod periods;
mod rules;
mod sleep;
mod tone;
mod working;

use std::sync::Arc;

use anyhow::Result;
use rusqlite::Transaction;

pub use self::context::{Context, ContextRequest};
pub use self::export::{Exported, Imported};
pub use self::lessons::{Lesson, NewLesson};
pub use self::letters::{NewLetter, Waking};
pub use self::notes::NewNote;
pub use self::overview::{History, Moment, Stats, Trends};
pub use self::sleep::{Calibration, SleepReport};
pub use self::working::WorkingItem;
use crate::clock::Clock;
use crate::config::MemorySettings;
use crate::models::Models;
use crate::sources::memory::{Event, Memory};
use crate::store::Store;

pub struct Assistant {
    memory: Arc<Memory>,
    store: Store,
    clock: Clock,
    settings: MemorySettings,
}

impl Assistant {
    /// An assistant, and beneath it the memory whose events it follows.
    pub fn new(store: Store, models: Arc<Models>, clock: Clock, settings: &MemorySettings) -> Self {
        let memory = Arc::new(Memory::new(store.clone(), models, clock.clone(), observe));
        Self { memory, store, clock, settings: settings.clone() }
    }

    pub fn memory(&self) -> &Arc<Memory> {
        &self.memory
    }
}

fn observe(clock: &Clock, db: &Transaction<'_>, event: Event<'_>) -> Result<()> {
    let now = clock.now();
    match event {
        Event::Logged { turn, side, feeling } => mood::notice(db, turn, side, feeling),
        Event::Corrected { old, new } => {
            episodes::score_again(db, &new.id)?;
            lessons::mine_correction(db, old, new, now)
        }
        Event::Restored(fact) => {
            episodes::score_again(db, fact)?;
            lessons::drop_mined_from(db, fact)
        }
        Event::MarkedWrong { question, answer, source } => {
            lessons::mine_wrong_answer(db, question, answer, source, now)
        }
        Event::MarkLifted { question, answer } => lessons::drop_wrong_answer(db, question, answer),
        Event::NoteFound(note) => notes::found(db, note, now),
        Event::Cited(id) => episodes::rehearse(db, id, now),
        Event::EpisodeWithdrawn(at) => periods::withdraw_summaries(db, clock, at),
        // A topic that vanished would tell an agent a word of the secret.
        Event::Forgetting(record) if record.private => Ok(()),
        Event::Forgetting(record) => mood::drop_topics_of(db, record),
    }
}
