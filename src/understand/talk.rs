//! Whether an utterance only makes conversation, and wants no fact.

use std::sync::LazyLock;

use regex::Regex;

use super::{Form, Kind, Question, Understanding};
use crate::english::words::any_case;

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

/// `replies` says that the other side has just asked something.
pub fn is_talk(said: &Question, understanding: &Understanding, replies: bool) -> bool {
    let text = said.text();
    if matches!(understanding.kind(), Kind::Chat | Kind::Command) || DEVICE_STATE.is_match(text) {
        return true;
    }
    let asks = said.asked().ends_with('?') || QUESTION_WORD.is_match(text) || understanding.form == Form::HowTo;
    let is_remark = !asks && (replies || STATEMENT.is_match(text));
    !understanding.danger.is_present() && (is_remark || INVENTION.is_match(text) || ABOUT_US.is_match(text))
}
