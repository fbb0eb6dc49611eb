//! A turn that is typed and read. Its reader may see private facts, so it stays out of the chronicle, and "did anyone
//! answer" never reads its questions aloud.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;

use super::Turn;
use super::state::{Again, Conversation};
use super::utterance::Screen;
use crate::ladder::{Reply, Watcher};
use crate::understand::Question;

pub struct Shown {
    pub speech: String,
    /// The reply that `speech` gives, if the turn took a question up the ladder.
    pub reply: Option<Arc<Reply>>,
    /// The ticket that the turn opened or joined.
    pub ticket: Option<String>,
    /// Whom to call, if an earlier emergency goes on.
    pub warning: Option<String>,
    /// With no `reply` to say so, `speech` may hold the household's words, which can be forgotten or made private.
    pub from_household: bool,
}

impl Turn<'_> {
    pub fn take_on_screen(mut self, watcher: Watcher) -> Result<Shown> {
        self.screen = Some(Screen { watcher, ticket: RefCell::default(), warning: None });
        let speech = self.respond(&Question::new(&self.utterance.text)?)?;
        let last = self.conversation.last.as_ref().map(|last| Arc::clone(&last.reply));
        let is_plain = matches!(&self.conversation.again, Again::Say(said) if *said == speech);
        let from_household = !is_plain && last.as_ref().is_some_and(|reply| reply.holds_household_words());
        // A follow-up would carry its words into a question, and from there into a notification.
        if last.as_deref().is_some_and(is_private) {
            let Conversation { id, emergency, .. } = self.conversation;
            self.conversation = Conversation { id, emergency, ..Conversation::default() };
        }
        self.conversations.keep(self.utterance, &speech, &self.conversation, self.clock.now());
        let reply = last.filter(|reply| speech.contains(&reply.speech));
        let (ticket, warning) =
            self.screen.map(|screen| (screen.ticket.into_inner(), screen.warning)).unwrap_or_default();
        Ok(Shown { speech, reply, ticket, warning, from_household })
    }

    pub(super) fn watcher(&self) -> Option<Watcher> {
        self.screen.as_ref().map(|screen| Arc::clone(&screen.watcher))
    }
}

fn is_private(reply: &Reply) -> bool {
    reply.citations.iter().any(|cited| cited.private)
        || reply.leads.iter().any(|lead| lead.document.source.is_private())
}
