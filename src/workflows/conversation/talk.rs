//! Which utterances are for the user's language model. In doubt it is the ladder's, since the model's words are unchecked.

use super::recount;
use super::state::{Again, Conversation};
use crate::understand::{Form, Intent, Kind, Purpose, Question, Understanding, speech_acts};

pub fn is_talk(said: &Question, understanding: &Understanding, conversation: &Conversation) -> bool {
    if matches!(understanding.kind(), Kind::Emergency | Kind::AskPerson) || recount::is_asked_for(said) {
        return false;
    }
    let model_spoke_last = matches!(conversation.again, Again::Model { .. });
    match conversation.intent_of(said, understanding) {
        Intent::Other => {}
        Intent::Yes | Intent::No | Intent::Stop | Intent::Repeat | Intent::Wrong => return model_spoke_last,
        Intent::Guide(_) | Intent::Wait => return model_spoke_last && conversation.walk.is_none(),
        _ => return false,
    }
    let asks = speech_acts::is_question(said.asked()) || understanding.form == Form::HowTo;
    let replies = !asks && matches!(conversation.again, Again::Model { asked_back: true });
    match understanding.purpose {
        // Only the model can work a device, even a dangerous one.
        Purpose::Command => !(understanding.danger.is_present() && understanding.may_be_a_question),
        _ => (understanding.asks_nothing() || replies) && !understanding.danger.is_present(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::understand::tests::understood;

    fn goes_to_the_model(said: &str) -> bool {
        is_talk(&Question::new(said).unwrap(), &understood(said), &Conversation::default())
    }

    #[test]
    fn talk_stories_and_commands_go_to_the_model() {
        for said in [
            "good morning",
            "Tell me a bedtime story about a fox",
            "I had a long day at the allotment.",
            "turn on the kitchen light",
            "is the porch light on",
            "what's your favourite colour",
        ] {
            assert!(goes_to_the_model(said), "{said}");
        }
    }

    #[test]
    fn anything_that_wants_a_fact_goes_up_the_ladder() {
        for said in [
            "what is the capital of Australia",
            "capital of Australia",
            "tell me about Ray Charles",
            "I'd love to know who wrote Emma",
            "where is the fuse box",
            "write down the dose of paracetamol for a child",
            "I smell gas in the kitchen",
            "what did we talk about yesterday",
            "remember that the bins go out on Monday",
        ] {
            assert!(!goes_to_the_model(said), "{said}");
        }
    }
}
