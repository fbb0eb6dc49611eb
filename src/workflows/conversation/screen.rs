//! A turn that is typed and read. Its reader may see private facts, so it stays out of the chronicle, and "did anyone
//! answer" never reads its questions aloud.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;

use super::Turn;
use super::state::Conversation;
use super::utterance::Screen;
use crate::ladder::{Reply, Watcher};
use crate::understand::Question;

pub struct Shown {
    pub speech: String,
    /// The reply that `speech` gives, if the turn took a question up the ladder.
    pub reply: Option<Arc<Reply>>,
    /// The ticket that the turn opened or joined.
    pub ticket: Option<String>,
}

impl Turn<'_> {
    pub fn take_on_screen(mut self, watcher: Watcher) -> Result<Shown> {
        self.screen = Some(Screen { watcher, ticket: RefCell::default() });
        let speech = self.respond(&Question::new(&self.utterance.text)?)?;
        let last = self.conversation.last.as_ref().map(|last| Arc::clone(&last.reply));
        // A follow-up would carry its words into a question, and from there into a notification.
        if last.as_deref().is_some_and(is_private) {
            let Conversation { id, emergency, .. } = self.conversation;
            self.conversation = Conversation { id, emergency, ..Conversation::default() };
        }
        self.conversations.keep(self.utterance, &speech, &self.conversation, self.clock.now());
        let reply = last.filter(|reply| speech.contains(&reply.speech));
        Ok(Shown { speech, reply, ticket: self.screen.and_then(|screen| screen.ticket.into_inner()) })
    }

    pub(super) fn watcher(&self) -> Option<Watcher> {
        self.screen.as_ref().map(|screen| Arc::clone(&screen.watcher))
    }
}

fn is_private(reply: &Reply) -> bool {
    reply.citations.iter().any(|cited| cited.private)
        || reply.leads.iter().any(|lead| lead.document.source.is_private())
}
