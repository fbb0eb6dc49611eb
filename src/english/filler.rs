//! Takes the hesitations and politeness of speech off a question.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::words::{self, any_case};

static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    any_case(
        r"^(?:(?:hey|hi|hello|ok|okay|so|um+|uh+|er+m?|hmm+|oh|please|rungs|quick question|just wondering)[ ,:]+|well, )*",
    )
});

/// A request that wraps a question. Without a question word after it, it may be the question itself.
static WRAPPER: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:(?:(?:can|could|would) you )?(?:please )?(?:(?:tell|show|teach|remind) me|look up|find out|explain)",
        r"|do you (?:happen to )?(?:know|remember)|i(?:'d| would) like to know|i (?:want|need) to know",
        r"|i wonder|i was wondering|any idea),? ((?:who|what|when|where|which|why|how)\b.*)",
    ))
});

/// The ways to say "tell me about".
static TELLING: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:(?:(?:what )?(?:can|could|would) you )?(?:please )?(?:tell|teach) (?:me|us)",
        r"|(?:i|we)(?:'d like| would like| want) to (?:know|learn|hear))",
        r"(?: a (?:little bit|little|bit)| something| anything| all| some (?:facts|things))? about ",
    ))
});

/// The ways to ask for the steps of a task that is named next, and not asked about.
static INSTRUCTING: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:(?:(?:can|could|would|will) you )?(?:please )?",
        r"(?:(?:walk|talk|take|guide|run) (?:me|us) through|(?:give|read) (?:me|us) (?:the )?(?:steps|instructions) for)",
        r"|how (?:do|would|should|can) (?:i|we|you) go about) (.+)",
    ))
});

static HESITATION: LazyLock<Regex> = LazyLock::new(|| any_case(r",? (?:um+|uh+|erm),? "));
static CLOSING: LazyLock<Regex> = LazyLock::new(|| any_case(r"(?:,? please|[,?.] (?:thanks|thank you))?[ ?.!]*$"));
static CONTRACTION: LazyLock<Regex> = LazyLock::new(|| any_case(r"\b(?:(what|where|when|how)'?s|(who)'s)\b"));

pub fn strip(asked: &str) -> String {
    let spaced: String = asked.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    let plain = spaced.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
    let text = OPENING.replace(&plain, "");
    let text = HESITATION.replace_all(&text, " ");
    let text = WRAPPER.replace(&text, "$1");
    let text = TELLING.replace(&text, "tell me about ");
    let text = INSTRUCTING.replace(&text, |found: &Captures| match &found[1] {
        question if question.starts_with("how ") => question.to_owned(),
        // "Walk me through it" accepts a guide that was offered.
        task if words::keys(task).iter().all(|key| key == "step") => found[0].to_owned(),
        task => format!("steps for {task}"),
    });
    let text = CLOSING.replace(&text, "");
    let text = CONTRACTION.replace_all(&text, "$1$2 is");
    if text.chars().any(char::is_alphanumeric) { text.into_owned() } else { plain.clone() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_filler_is_dropped() {
        for (asked, left) in [
            ("Hey, um, what's a  fuse, please?", "what is a fuse"),
            ("could you tell me who, uh, wrote Emma? Thanks!", "who wrote Emma"),
            ("do you know the way to San Jose", "do you know the way to San Jose"),
            ("So, what can you tell us about owls?", "tell me about owls"),
            ("I'd like to learn a bit about Peru", "tell me about Peru"),
            ("could you talk me through bleeding a radiator", "steps for bleeding a radiator"),
            ("walk us through how to wire a plug", "how to wire a plug"),
            ("can you show me how to tie a bowline", "how to tie a bowline"),
            ("talk me through CPR", "steps for CPR"),
            ("talk me through it", "talk me through it"),
            ("right angle meaning", "right angle meaning"),
            ("well water testing", "well water testing"),
            ("hello", "hello"),
        ] {
            assert_eq!(super::strip(asked), left);
        }
    }
}
