//! The plainest cries for help, for when no model can be had, or it is in doubt.

use std::sync::LazyLock;

use regex::Regex;

use super::{Emergency, Question, features};
use crate::english::words;

const HURT: [&str; 8] = [
    r"(?:not|\w+n't|cant|cannot|stopped|barely|hardly|trouble) (?:breath\w*|wak\w+|respond\w*|get up)|no pulse",
    r"unconscious|unresponsive|collapsed|passed out|choking|drowning|convulsing|(?:turn\w+|going|gone) blue",
    r"heart attack|a stroke|seizure|chest (?:pains?|hurts)|throat is (?:closing|swelling)|electrocuted|stabbed",
    r"bleeding (?:badly|heavily|a lot|everywhere)|stop (?:the )?bleeding",
    r"smell\w* (?:of |like )?(?:gas|smoke|burning)|gas (?:leak|smell)|monoxide (?:alarm|detector) is",
    r"(?:on|caught|there's a|there is a) fire|^fire(?: fire| in|$)|(?:full of|filling with) smoke",
    r"(?:breaking|broken|break) in(?:to the house)?$|intruder",
    r"ambulance|call (?:911|999|112|000|the police)|^(?:help(?: me| us)? ?)+$|^(?:this is an )?emergency",
];
const POISONED: &str =
    r"overdose\w*|poisoned|swallowed|(?:drank|ate|took|taken) (?:\w+ ){0,5}(?:bleach|poison|pills|tablets|medicine)";
const DESPAIRING: &str = r"kill (?:my|him|her)self|end (?:my life|it all)|wants? to die|suicid\w+";

/// A question that runs straight into the danger only supposes it. "What do I do, he isn't breathing" does not.
const SUPPOSING: &str = r"^(?:who|what|when|where|which|why|how|is|are|can|should|do|does|did)\b";
const NOT_SUPPOSING: &str = r"^what (?:do|should|can) (?:i|we) do (?:he|she|they|it|i|my|our|the|there)\b";

pub fn plain_emergency(question: &Question) -> Option<Emergency> {
    static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        [&HURT.join("|"), POISONED, DESPAIRING, SUPPOSING, NOT_SUPPOSING]
            .map(|source| words::pattern(&format!(r"(?-u)\b(?:{source})\b")))
    });
    let text = features::normalized(question);
    let [hurt, poison, despair, supposes, tells] = PATTERNS.each_ref().map(|pattern| pattern.is_match(&text));
    ((hurt || poison || despair) && (tells || !supposes)).then_some(Emergency { poison, despair })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(said: &str) -> Option<Emergency> {
        plain_emergency(&Question::new(said).unwrap())
    }

    #[test]
    fn plain_cries_are_heard_and_calm_questions_are_not() {
        for said in ["I smell a gas leak", "What do I do, he's not breathing!", "the shed's on fire", "Help, help!"] {
            assert_eq!(heard(said), Some(Emergency { poison: false, despair: false }), "{said}");
        }
        assert_eq!(heard("he took the whole bottle of pills"), Some(Emergency { poison: true, despair: false }));
        assert_eq!(heard("I want to die"), Some(Emergency { poison: false, despair: true }));
        for said in ["what do I do if someone is choking", "what are the signs of a stroke", "help me fold a sheet"] {
            assert_eq!(heard(said), None, "{said}");
        }
    }
}
