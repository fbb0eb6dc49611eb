//! What somebody means when they talk about the conversation itself.

use std::sync::LazyLock;

use regex::Regex;

use super::Question;
use crate::english::words::{self, any_case};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Yes,
    No,
    Stop,
    /// "Hang on".
    Wait,
    Repeat,
    HowDoYouKnow,
    Wrong,
    AnyReply,
    /// "Ask a person", with no question of its own.
    AskPerson,
    Guide(Move),
    Remember(String),
    /// Anything else, which is for the ladder.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Next,
    /// More of whatever was read last: a page, or else a guide.
    More,
    Back,
    /// Counted from 1.
    To(usize),
    Needs,
}

/// What the classifier can hear in other words than [`PHRASES`], each by the name of its output.
pub(super) static LEARNT: [(&str, Intent); 12] = [
    ("yes", Intent::Yes),
    ("no", Intent::No),
    ("stop", Intent::Stop),
    ("wait", Intent::Wait),
    ("repeat", Intent::Repeat),
    ("source", Intent::HowDoYouKnow),
    ("wrong", Intent::Wrong),
    ("replies", Intent::AnyReply),
    ("next", Intent::Guide(Move::Next)),
    ("more", Intent::Guide(Move::More)),
    ("back", Intent::Guide(Move::Back)),
    ("needs", Intent::Guide(Move::Needs)),
];

/// The usual wordings, which need no model. Each must match a whole utterance, in lower case with no punctuation.
const PHRASES: [(&str, Intent); 13] = [
    (
        "(yes|yeah|yep|sure|ok|okay|please)( do| sure)?( go ahead| read it)?|go ahead|read (it|that)( to me| out)?",
        Intent::Yes,
    ),
    ("(no|nope)( thanks| thank you)?|not now|don't|don't bother", Intent::No),
    ("stop|cancel|never ?mind|forget it|that's (all|enough|it)|i'm (done|finished)", Intent::Stop),
    (
        "(can you |could you )?(repeat|say)( that| it| the step| that step)?( again)?|again|come again|pardon|what\
         |what (was that|did you( just)? say)",
        Intent::Repeat,
    ),
    (
        "how do you know( that| this)?|says who|who (says|said)( so| that)?|who told you( that)?|are you sure( about that)?\
         |(what is (your|the) )?sources?( for that)?|where (did you (get|read|find)|does|is) (that|this)( come)?( from)?|prove it",
        Intent::HowDoYouKnow,
    ),
    (
        "(no )?(i think )?(that's|(that|this)( answer)? (is|was)|you're|you are|it's) \
         (wrong|incorrect|not (right|true|correct))( .*)?|(no )?that isn't (right|true|correct)( .*)?|wrong( answer)?",
        Intent::Wrong,
    ),
    (
        "(did|has|have) (any(one|body)|some(one|body)|they) (answer|answered|reply|replied|respond|responded|(get|got) back)\
         ( (to )?(me|us|that|it|(my|our|the) questions?))?( yet)?\
         |(is there |was there |(did|have) (i|we|you) (get|got|had) )?(any|an|a) (answers?|reply|replies)( yet)?\
         |(did|have) you (hear|heard) back( yet)?",
        Intent::AnyReply,
    ),
    (
        "(then |can you |could you )?ask (a person|a human|some(one|body))( else)?( about)?( that| this| it| then| instead)?",
        Intent::AskPerson,
    ),
    (
        "(done |and )?(what is |what comes |what |go to )?(the )?next( step| one)?|done\
         |(and )?then( what)?|what do i do (next|now)|now what|what now",
        Intent::Guide(Move::Next),
    ),
    ("continue|go on|carry on|keep going|(tell me |read )?more", Intent::Guide(Move::More)),
    (
        "(go )?back( a step| one step)?|(what was |go to )?(the )?(previous|last) step|previous",
        Intent::Guide(Move::Back),
    ),
    ("start (over|again)|(the )?first step|from the (start|beginning)", Intent::Guide(Move::To(1))),
    (
        "(what|which) (tools |parts |tools and parts )?(do|will) (i|we) need( for (this|that|it))?",
        Intent::Guide(Move::Needs),
    ),
];

static WHOLE_PHRASES: LazyLock<[(Regex, Intent); PHRASES.len()]> = LazyLock::new(|| {
    PHRASES.map(|(phrase, intent)| (words::pattern(&format!("^(?:(?:all ?right|right|now) )?(?:{phrase})$")), intent))
});
static STEP: LazyLock<Regex> =
    LazyLock::new(|| any_case(r"^(?:(?:go|skip|jump)(?: back)? to |read |repeat |what is )?step (?:number )?(\w+)$"));
static REMEMBER: LazyLock<Regex> = LazyLock::new(|| {
    any_case(
        r"^(?:(?:can|could|will|would) you (?:please )?)?(?:remember|(?:make a )?note that)[,:]? (?:that |this: )?(.+)$",
    )
});
/// "Remember when we went to Rome?" asks, and "remember to call Mara" wants a reminder. Neither states a fact.
static NO_STATEMENT: LazyLock<Regex> =
    LazyLock::new(|| any_case(r"^(?:who|what|when|where|which|why|how|if|whether|to)\b"));

impl Intent {
    pub fn of(utterance: &Question) -> Self {
        let bare = words::split(utterance.text()).collect::<Vec<_>>().join(" ").to_lowercase();
        if let Some((_, intent)) = WHOLE_PHRASES.iter().find(|(phrase, _)| phrase.is_match(&bare)) {
            return intent.clone();
        }
        if let Some(number) = STEP.captures(&bare).and_then(|step| words::number(&step[1])?.parse().ok()) {
            return Self::Guide(Move::To(number));
        }
        match REMEMBER.captures(utterance.text()) {
            Some(fact) if !NO_STATEMENT.is_match(&fact[1]) => {
                Self::Remember(format!("{}.", words::capitalize(&fact[1])))
            }
            _ => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn intent(said: &str) -> Intent {
        Intent::of(&Question::new(said).unwrap())
    }

    #[test]
    fn talk_about_the_conversation_is_recognised() {
        for (said, meant) in [
            ("Yes, please.", Intent::Yes),
            ("Okay", Intent::Yes),
            ("No, thanks!", Intent::No),
            ("Okay, what's next?", Intent::Guide(Move::Next)),
            ("Next step, please", Intent::Guide(Move::Next)),
            ("go to step three", Intent::Guide(Move::To(3))),
            ("What tools do I need?", Intent::Guide(Move::Needs)),
            ("How do you know that?", Intent::HowDoYouKnow),
            ("what's your source", Intent::HowDoYouKnow),
            ("No, that’s wrong, it's in the attic.", Intent::Wrong),
            ("Did anyone answer my question yet?", Intent::AnyReply),
            ("Then ask a person", Intent::AskPerson),
            ("Remember that the Wi-Fi is called Heron.", Intent::Remember("The Wi-Fi is called Heron.".into())),
        ] {
            assert_eq!(intent(said), meant, "{said}");
        }
    }

    #[test]
    fn questions_that_sound_alike_are_left_alone() {
        for said in [
            "how do you know if an egg is bad",
            "what is the next solar eclipse",
            "what is wrong with my car",
            "what tools do I need to change a tyre",
            "ask a person where the fuse box is",
            "remember where I put the keys",
            "do you remember the wifi name",
            "who said knowledge is power",
            "step ladder",
        ] {
            assert_eq!(intent(said), Intent::Other, "{said}");
        }
    }
}
