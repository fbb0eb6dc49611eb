//! Conversations with a voice or a chat client.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::SignedDuration;

use super::{AskOptions, Gateway};
use crate::clock::Deadline;
use crate::evidence::Document;
use crate::gate::Answer;
use crate::ladder::{Allowance, Reply, Watcher};
use crate::role::Caller;
use crate::sources::memory::{NewFact, NewTurn, Proposed};
use crate::understand::{Danger, Kind, Purpose, Question, Understanding};
use crate::workflows::conversation::recount::Period;
use crate::workflows::conversation::{Asking, Chat, Services, Setting, Shown, Spoken, Turn, Utterance};

/// The rest of a listener's wait is kept for opening a ticket and logging the turn.
const SHARE_FOR_THE_LADDER: f32 = 0.9;
/// The chronicle is given this long even after the deadline. If it needs more, it finishes after the reply.
const TIME_FOR_THE_CHRONICLE: Duration = Duration::from_millis(50);

impl Gateway {
    pub(crate) fn converse(&self, utterance: &Utterance) -> Result<Spoken> {
        self.turn(utterance).take()
    }

    pub(crate) fn converse_on_screen(&self, utterance: &Utterance, watcher: Watcher) -> Result<Shown> {
        self.turn(utterance).take_on_screen(watcher)
    }

    /// The assistant's reply, or nothing if the utterance is for [`Self::converse_with_model`].
    pub(crate) fn converse_unless_talk(&self, utterance: &Utterance, chat: &Chat) -> Result<Option<Spoken>> {
        self.turn(utterance).take_unless_talk(chat)
    }

    pub(crate) fn converse_with_model(&self, utterance: &Utterance, chat: &Chat) -> Result<Spoken> {
        let model = self.language_model.as_deref().context("the assistant needs language_model.url in the settings")?;
        let allowed = Duration::from_secs(self.settings.language_model.timeout_seconds.get().into());
        let utterance = Utterance { deadline: Deadline::after(allowed), ..utterance.clone() };
        self.turn(&utterance).take_with_model(model, chat, self.time_for_the_ladder())
    }

    pub(crate) fn has_assistant(&self) -> bool {
        self.settings.voice.assistant && self.language_model.is_some()
    }

    /// How long a spoken question may take on the ladder.
    pub(crate) fn time_for_the_ladder(&self) -> Duration {
        self.settings.voice.deadline_seconds.0.mul_f32(SHARE_FOR_THE_LADDER)
    }

    /// Writes the letter of each of the assistant's conversations that has gone idle. With none it only reads.
    pub(crate) fn write_letters(&self) -> Result<()> {
        let idle = SignedDuration::from_mins(self.settings.voice.letter_after_minutes.get().into());
        self.conversations.awake.write_letters(&self.assistant, self.clock.now().checked_sub(idle)?)
    }

    /// The reply to "what did we talk about yesterday". It proves nothing, so it is speech and no answer.
    pub(super) fn recount(&self, question: &Question, caller: &Caller, time: Allowance) -> Result<Option<Reply>> {
        let Some(period) = Period::asked_about(question, &self.clock.local_now())? else { return Ok(None) };
        let listener = Caller { overheard: true, ..caller.clone() };
        let is_idle =
            |said: &Question| matches!(self.understand_words(said, time).purpose, Purpose::Chat(_) | Purpose::Command);
        let speech = period.recount(&self.memory.chronicle(&listener, period.from, period.until)?, is_idle);
        Ok(Some(Reply { speech, ..Reply::unknown(question.asked(), Kind::Chat) }))
    }

    fn turn<'a>(&'a self, utterance: &'a Utterance) -> Turn<'a> {
        let Self { memory, assistant, human, clock, conversations, .. } = self;
        Turn::begin(Setting { services: self, memory, assistant, human, clock, conversations }, utterance)
    }
}

impl Services for Gateway {
    fn understand(&self, caller: &Caller, question: &Question, deadline: Deadline) -> Understanding {
        Self::understand(self, question, caller, Allowance::by_the_wall_clock(deadline.left()))
    }

    fn ask(&self, caller: &Caller, question: &str, asking: Asking) -> Result<Reply> {
        let Asking { escalate, only, deadline, watcher } = asking;
        let deadline = watcher.is_none().then(|| deadline.left());
        self.ask_with(question, &AskOptions { escalate, only, deadline, watcher, ..AskOptions::new(caller.clone()) })
    }

    fn consult(
        &self,
        question: &Question,
        danger: Danger,
        place: (&Arc<Document>, usize),
    ) -> Result<Option<(usize, Answer)>> {
        self.gate.consult(question, danger, place, &*self.wrong_answer_filter(question))
    }

    fn record(&self, question: &Question, reply: &mut Reply, deadline: Deadline) {
        self.keep_records(question, reply, Allowance::by_the_wall_clock(deadline.left()));
    }

    fn log(&self, caller: &Caller, turns: Vec<NewTurn>, deadline: Deadline) {
        let (gateway, caller) = (self.clone(), caller.clone());
        let write = move || {
            if let Err(error) = turns.iter().try_for_each(|turn| Self::log(&gateway, &caller, turn).map(drop)) {
                tracing::warn!("a turn was not written to the chronicle: {error:#}");
            }
        };
        self.chores.run(Allowance::by_the_wall_clock(deadline.left().max(TIME_FOR_THE_CHRONICLE)), write).ok();
    }

    fn propose(&self, caller: &Caller, text: &str) -> Result<Proposed> {
        Self::propose(self, caller, text)
    }

    fn remember(&self, caller: &Caller, text: &str) -> Result<()> {
        Self::remember(self, caller, &NewFact { text: text.to_owned(), ..NewFact::default() }).map(drop)
    }
}
