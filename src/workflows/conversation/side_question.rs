//! A question in the middle of a guide.

use std::sync::Arc;

use anyhow::Result;

use super::Turn;
use super::state::Exchange;
use crate::english::aloud::aloud;
use crate::ladder::speech::{plain, sentence};
use crate::ladder::{ARCHIVES, Reply};
use crate::understand::{Question, speech_acts};

impl Turn<'_> {
    /// Answers a side question from the guide at hand, and keeps the place in it.
    pub(super) fn ask_the_guide(&mut self, said: &Question) -> Result<Option<String>> {
        let Some(walk) = self.conversation.walk.as_ref().filter(|_| speech_acts::is_question(said.asked())) else {
            return Ok(None);
        };
        let understanding = self.understand(said);
        let found = self.services.consult(said, understanding.danger, walk.place())?;
        let Some((step, answer)) = found else { return Ok(None) };
        let guide = if walk.was_left() { plain(walk.place().0.task()) } else { "the guide".into() };
        let mut reply = Reply::unknown(said.asked(), understanding.kind());
        reply.set_answer(Some(ARCHIVES), &answer, self.clock.local_now().date());
        reply.speech = format!("Step {step} of {guide} says: {}", aloud(&sentence(answer.text())));
        self.services.record(said, &mut reply, self.utterance.deadline);
        let speech = self.say(reply.speech.clone());
        self.conversation.last = Some(Exchange { question: said.clone(), reply: Arc::new(reply), only: None });
        Ok(Some(speech))
    }
}
