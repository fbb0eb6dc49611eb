//! Which utterances are for the user's language model. In doubt it is the ladder's, since the model's words are unchecked.

use std::sync::LazyLock;

use regex::Regex;

use super::intent::Intent;
use super::recount;
use super::state::{Again, Conversation};
use crate::english::words::any_case;
use crate::understand::scope::{Kind, Scope};
use crate::understand::{Form, Question};

static INVENTION: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:(?:can|could|will|would) you (?:please )?)?(?:let's|pretend|imagine|make up|write|compose|sing",
        r"|(?:tell|read|give)(?: me| us)? (?:a|an|another|one more|some)(?: \S+){0,3}? ",
        r"(?:story|stories|tale|jokes?|poem|riddles?|limerick|haiku|song|compliment))\b",
    ))
});
static ABOUT_US: LazyLock<Regex> = LazyLock::new(|| {
    any_case(
        r"^(?:what do you think|what is your (?:favou?rite|name|opinion)|how (?:do you feel|was your)|do you (?:like|love))\b",
    )
});
static DEVICE_STATE: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:is|are) (?:the|my|our|any|all)\b.* (?:on|off|open|closed|locked|unlocked|running|playing)$",
        r"|^what (?:time|day) is it$|^what is the (?:time|date|(?:temperature|humidity) in the \w+(?: room)?)$",
    ))
});
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    any_case(r"^(?:i|we|my|our|you|it|that|this|he|she|they|today|yesterday|tomorrow|good|wow|haha|great|nice|sorry)\b")
});
static QUESTION_WORD: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"\b(?:who|what|when|where|which|why|how|whether)\b",
        r"|^(?:is|are|was|were|do|does|did|can|could|should|will|tell|explain|define|describe|name|list|look)\b",
    ))
});

pub fn is_talk(said: &Question, scope: &Scope, conversation: &Conversation) -> bool {
    if matches!(scope.kind, Kind::Emergency | Kind::AskPerson) || recount::is_asked_for(said) {
        return false;
    }
    let model_spoke_last = matches!(conversation.again, Again::Model { .. });
    match Intent::of(said) {
        Intent::Other => {}
        Intent::Yes | Intent::No | Intent::Stop | Intent::Repeat | Intent::Wrong => return model_spoke_last,
        Intent::Guide(_) => return model_spoke_last && conversation.walk.is_none(),
        _ => return false,
    }
    let text = said.text();
    if matches!(scope.kind, Kind::Chat | Kind::Command) || DEVICE_STATE.is_match(text) {
        return true;
    }
    let asks = said.asked().ends_with('?') || QUESTION_WORD.is_match(text) || said.form() == Form::HowTo;
    let replies = matches!(conversation.again, Again::Model { asked_back: true });
    let is_remark = !asks && (replies || STATEMENT.is_match(text));
    !said.is_hazardous() && (is_remark || INVENTION.is_match(text) || ABOUT_US.is_match(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn goes_to_the_model(said: &str) -> bool {
        let said = Question::new(said).unwrap();
        is_talk(&said, &Scope::of(&said, &|_| false), &Conversation::default())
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
