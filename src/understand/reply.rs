//! What a reply amounts to. Only an answer may become a fact: "I'll check" must not be where the fuse box is.

use std::sync::LazyLock;

use regex::Regex;

use crate::english::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyMeaning {
    NoIdea,
    /// "I'll check": the answer is still to come.
    Promise,
    /// A guess, a remark or a question back: worth passing on, but not keeping.
    Aside,
    Yes,
    No,
    /// "That's right", of something that the ticket showed.
    Right,
    Wrong,
    Answer,
}

const NO_IDEA: &str = concat!(
    r"(sorry |um+ |hmm+ |honestly )*(i (really )?|we |i'm |im |i am |i have |i've (got )?)?",
    r"(no idea|no clue|not a clue|(don't|dont|do not|can't|cant|cannot) (know|remember|recall|say)|dunno|idk",
    r"|not sure|unsure|beats me|who knows)( sorry| either| really| at all| i'm afraid)*",
);
const PROMISE: &str = concat!(
    r"(ok |okay )?((one|just a|wait a|give me a) (moment|minute|second|sec)|hang on|hold on|later",
    r"|(i'll|i will|let me) (check|look|find out|ask|show you|tell you|call|get back)( .*)?)",
);
/// "Ask Dad" hands the question on, but these say whom to ask for or how to reach them.
const DIRECTIONS: &str = r"ask (for .*|.*\d{3}.*)";
const ASIDE: &str = concat!(
    r"(ok |okay )?(on my way|coming|thanks)",
    r"|(maybe|probably|perhaps|possibly|i think|i guess|ask) .*|.* (i think|i guess|maybe|probably)",
);
const IT_IS: &str = "(yes |no )?(that's |that is |it's |it is |it was |the answer (is|was) )?";

/// Each pattern must match a whole reply, in lower case with no punctuation. The first that does decides.
static MEANINGS: LazyLock<[(Regex, ReplyMeaning); 8]> = LazyLock::new(|| {
    let meanings = [
        (format!("{NO_IDEA}|"), ReplyMeaning::NoIdea),
        (format!("({NO_IDEA} )?{PROMISE}"), ReplyMeaning::Promise),
        (DIRECTIONS.into(), ReplyMeaning::Answer),
        (format!("{NO_IDEA} .*|{ASIDE}"), ReplyMeaning::Aside),
        ("yes|y|yep|yeah|ok|okay|confirm".into(), ReplyMeaning::Yes),
        ("no|n|nope|reject".into(), ReplyMeaning::No),
        (format!("{IT_IS}(right|correct|true|fine)"), ReplyMeaning::Right),
        (format!("{IT_IS}(wrong|incorrect|false|not (right|correct|true))"), ReplyMeaning::Wrong),
    ];
    meanings.map(|(source, meaning)| (words::pattern(&format!("^(?:{source})$")), meaning))
});

impl ReplyMeaning {
    pub fn of(reply: &str) -> Self {
        let bare = words::split(reply).collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'");
        match MEANINGS.iter().find(|(pattern, _)| pattern.is_match(&bare)).map_or(Self::Answer, |(_, meaning)| *meaning)
        {
            Self::NoIdea => Self::NoIdea,
            _ if reply.ends_with('?') => Self::Aside,
            meaning => meaning,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ReplyMeaning::{self, *};

    #[test]
    fn only_an_answer_is_taken_for_one() {
        for (meaning, replies) in [
            (NoIdea, ["Sorry, I don’t know.", "no idea", "???"]),
            (Aside, ["Not sure, try the shed", "On my way", "Which one?"]),
            (Promise, ["I'll check when I'm home", "Not sure, let me look", "OK, hang on"]),
            (Answer, ["Ask for Dr Lee on 555 0134", "Ask for the duty nurse", "Ask the surgery on 555 0134"]),
            (Aside, ["Maybe in the shed", "In the shed, I think", "Ask Dad"]),
            (Right, ["That's right", "No, it is correct.", "true"]),
            (Wrong, ["Yes, that's wrong", "Incorrect", "not true"]),
            (Answer, ["Right of the door", "No, it opens at nine", "Holding up the shelf"]),
        ] {
            assert_eq!(replies.map(ReplyMeaning::of), [meaning; 3], "{replies:?}");
        }
    }
}
