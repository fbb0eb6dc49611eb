//! What a sentence of conversation does: state, ask, promise or correct.

use std::sync::LazyLock;

use regex::Regex;

use crate::english::text::sentences;
use crate::english::words::{self, Lexicon, QUESTION_WORDS, pattern};
use crate::english::{clause, verbs};

static GUESSING: Lexicon = Lexicon::new(
    "maybe perhaps probably possibly might could would think thought guess suppose believe reckon bet hope wish wonder \
     wondering doubt assume if whether unless pretend imagine seems apparently supposedly allegedly heard says said \
     told claims dreamt dreamed joking kidding unsure sure story",
);
static REQUESTING: Lexicon = Lexicon::new("please let remind");

/// The sentences that plainly state something. Questions, guesses, hearsay and requests are left out.
pub fn statements(text: &str) -> impl Iterator<Item = &str> {
    // A hedge may stand in a sentence of its own: "The key is in the shed. I think."
    let hedged = sentences(text).any(|sentence| words::split(sentence).count() <= 3 && GUESSING.occurs_in(sentence));
    sentences(text).filter(move |sentence| !hedged && is_statement(sentence))
}

fn is_statement(sentence: &str) -> bool {
    let first = first_word(sentence);
    let is_order = REQUESTING.has(&first) || verbs::is_base(&first) && opens_an_object(sentence);
    !is_question(sentence)
        && !is_order
        && !GUESSING.occurs_in(sentence)
        && !sentence.contains(" may be ")
        && words::keys(sentence).len() >= 2
        && clause::is_clause(sentence)
}

/// "Check the gate is shut" gives an order, and "Paint is in the shed" does not.
fn opens_an_object(sentence: &str) -> bool {
    static OBJECTS: Lexicon = Lexicon::new("the a an my our me us that this it on off up down sure");
    words::split(sentence).nth(1).is_some_and(|word| OBJECTS.has(&words::fold(word)))
}

pub fn is_question(sentence: &str) -> bool {
    let first = first_word(sentence);
    // "May" opens more statements, as a month or a name, than questions.
    let is_inverted = verbs::is_auxiliary(first.trim_end_matches("n't")) && first != "may";
    sentence.contains('?') || QUESTION_WORDS.has(&first) || is_inverted
}

pub fn is_promise(sentence: &str) -> bool {
    static PROMISE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)\b(?:(?:I|we)(?: promise| swear| will| shall|['’]ll)|you have my word|count on me)\b")
    });
    PROMISE.is_match(sentence) && !is_question(sentence)
}

/// Whether a turn sets right what was said before it.
pub fn is_correction(text: &str) -> bool {
    static CORRECTION: LazyLock<Regex> = LazyLock::new(|| {
        let opening = r"^(?:no|nope|sorry|wait|oh)?[,.!]? ?(?:actually|correction|I meant)\b";
        let anywhere = r"\b(?:that|this|you)(?:['’]s|['’]re| is| was| are| were| got (?:it|that)) (?:wrong|mistaken|incorrect|not (?:right|true|correct))\b";
        pattern(&format!("(?i){opening}|{anywhere}"))
    });
    let gainsays = text.to_lowercase().starts_with("no,") && statements(text).next().is_some();
    (gainsays || CORRECTION.is_match(text)) && !sentences(text).all(is_question)
}

/// Speech comes without question marks, and often after "and", "so" or "hey".
fn first_word(sentence: &str) -> String {
    static OPENERS: Lexicon = Lexicon::new("and so but hey hi ok okay well um uh oh rungs");
    words::split(sentence).map(words::fold).find(|word| !OPENERS.has(word)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_guesses_and_orders_state_nothing() {
        for text in [
            "Is the saw in the shed",
            "so where is the saw",
            "The saw is in the shed?",
            "I think the saw is in the shed.",
            "The saw is in the shed. I think.",
            "The saw may be in the shed.",
            "Ben says the saw is in the shed.",
            "Check the saw is in the shed.",
            "Good morning!",
        ] {
            assert_eq!(statements(text).count(), 0, "{text}");
        }
        let mixed = "Hello! The saw is in the shed. Where is the drill?";
        assert_eq!(statements(mixed).collect::<Vec<_>>(), ["The saw is in the shed."]);
    }

    #[test]
    fn a_correction_gainsays_something() {
        for text in ["No, the bins go out on Thursday.", "That's wrong.", "Actually it is in the loft."] {
            assert!(is_correction(text), "{text}");
        }
        for text in ["No, thanks.", "Is that wrong?", "The film was actually good."] {
            assert!(!is_correction(text), "{text}");
        }
    }

    #[test]
    fn a_promise_is_a_speaker_binding_themselves() {
        assert!(is_promise("I'll fix the gate on Sunday."));
        assert!(is_promise("Yes, I promise to call her."));
        assert!(!is_promise("Will I need a coat?"));
        assert!(!is_promise("It will rain."));
    }
}
