//! Words that go on with an emergency, though they would be none by themselves.

use super::Turn;
use crate::english::pronouns::reference::Reference;
use crate::understand::{Form, Intent, Kind, Question};

impl Turn<'_> {
    /// The last turn's emergency, if this one asks what to do, or about the person in danger. "I don't know who you
    /// mean" would be no reply to that.
    pub(super) fn emergency_continued_by(&self, said: &Question) -> Option<Question> {
        let is_in_a_guide = self.conversation.walk.as_ref().is_some_and(|walk| !walk.was_left());
        let goes_on = match Intent::of(said) {
            Intent::Guide(_) | Intent::Repeat => !is_in_a_guide,
            Intent::AskPerson => true,
            Intent::Other => {
                let names_nothing = said.terms().len() < 2 && matches!(said.form(), Form::HowTo | Form::YesNo);
                names_nothing || Reference::find(said.text()).is_some()
            }
            _ => false,
        };
        if !goes_on {
            return None;
        }
        match &self.conversation.last {
            Some(last) => (last.reply.kind == Kind::Emergency).then(|| last.question.clone()),
            // A chat's history can be older than this process.
            None => {
                let earlier = Question::new(&self.utterance.thread.previous.as_ref()?.0).ok()?;
                (self.understand(&earlier).kind() == Kind::Emergency).then_some(earlier)
            }
        }
    }
}
