//! Words that go on with an emergency, though they would be none by themselves.

use jiff::SignedDuration;

use super::Turn;
use super::state::Ongoing;
use crate::english::pronouns::reference::Reference;
use crate::human::{Escalation, Matter};
use crate::ladder::{Reply, Status};
use crate::understand::{Form, Intent, Kind, Purpose, Question, SmallTalk};

/// How long an emergency colours the conversation once it is raised.
const LASTS: SignedDuration = SignedDuration::from_mins(15);

impl Turn<'_> {
    /// The emergency in hand, if this turn asks what to do, asks about the person in danger, or only pleads. "All
    /// right" or "I don't know who you mean" would be no reply to those.
    pub(super) fn emergency_continued_by(&self, said: &Question) -> Option<Question> {
        let emergency = self.emergency_in_hand()?;
        let was_last = self.conversation.last.as_ref().is_none_or(|last| last.reply.kind == Kind::Emergency);
        let is_in_a_guide = self.conversation.walk.as_ref().is_some_and(|walk| !walk.was_left());
        let goes_on = match Intent::of(said) {
            Intent::Guide(_) => !is_in_a_guide,
            Intent::Repeat | Intent::AskPerson => was_last && !is_in_a_guide,
            Intent::Other => match self.understand(said).purpose {
                Purpose::Chat(SmallTalk::Aside | SmallTalk::Idle) | Purpose::Statement => true,
                // It may be news, which a person should have.
                Purpose::Emergency(_) => false,
                _ if said.terms().len() < 2 && matches!(said.form(), Form::HowTo | Form::YesNo) => true,
                _ => was_last && Reference::find(said.text()).is_some(),
            },
            _ => false,
        };
        goes_on.then_some(emergency)
    }

    /// Keeps track of an emergency through a reply, and gives the warning to say before it, if any. A dangerous
    /// question that nothing answers meanwhile goes to a person at once, and a harmless answer ends the emergency.
    pub(super) fn follow_emergency(&mut self, question: &Question, reply: &Reply) -> Option<String> {
        let now = self.clock.now();
        let ongoing = self.conversation.emergency.take().filter(|ongoing| now.duration_since(ongoing.raised) < LASTS);
        if let Some(warning) = reply.warning.as_ref().filter(|_| reply.kind == Kind::Emergency) {
            let first = || Ongoing { cry: question.clone(), warning: warning.clone(), raised: now };
            self.conversation.emergency = Some(ongoing.unwrap_or_else(first));
            return None;
        }
        let ongoing = ongoing?;
        let is_dangerous = self.understand(question).danger.is_present();
        if reply.status == Status::Answered && reply.kind == Kind::Public && !is_dangerous {
            return None;
        }
        let warning = self.conversation.emergency.insert(ongoing).warning.clone();
        if reply.status != Status::Escalated || !is_dangerous {
            return None;
        }
        if let Err(error) = self.human.escalate(&Escalation::direct(question, Matter::Emergency, false)) {
            tracing::warn!("a question in an emergency was not made urgent: {error:#}");
        }
        Some(warning)
    }

    fn emergency_in_hand(&self) -> Option<Question> {
        if self.conversation.last.is_some() {
            let ongoing = self.conversation.emergency.as_ref()?;
            return (self.clock.now().duration_since(ongoing.raised) < LASTS).then(|| ongoing.cry.clone());
        }
        // A chat's history can be older than this process.
        let earlier = Question::new(&self.utterance.thread.previous.as_ref()?.0).ok()?;
        (self.understand(&earlier).kind() == Kind::Emergency).then_some(earlier)
    }
}
