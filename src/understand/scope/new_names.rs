//! Names that neither a list nor memory holds. "What does Biscuit eat" shows by its grammar that somebody is meant, but
//! not whether the world knows them, so it is in doubt: archives may be asked, and the web may not.

use super::Phrases;
use super::household::{Word, stands_alone};
use super::lexicon::{self, PERSONAL, THINGS};
use crate::english::verbs;
use crate::english::words::{self, Lexicon, PREPOSITIONS};

/// What only a person or an animal does.
static LIVING: Lexicon =
    Lexicon::new("eat drink like love hate prefer want wear sleep nap wake weigh owe bark bite cry study visit");
/// What is only done to one.
static CARING: Lexicon = Lexicon::new("feed fed walk bathe wake babysit remind groom worm");
static THEIRS: Lexicon = Lexicon::new("he she him his her");
static LATELY: Lexicon = Lexicon::new("last yesterday today tonight tomorrow morning yet home");
/// After these a name is a place, a maker or a kind.
static NO_PERSON_AFTER: Lexicon = Lexicon::new("a an the my our your his her their in of at on from near what which");

/// Asked of shops, services, feasts and words, and never of a person.
static OF_A_PUBLIC_THING: Phrases = Phrases::new(&[
    r"\b(?:open|closed?|shut|start|end|down)(?: (?:today|tonight|tomorrow|now|this \w+|on \w+))?$",
    r"\b(?:costs?|price|come (?:out|from)|made (?:of|from|with)|stand for|located|used for|look like)\b",
    r"^how does .* work$",
]);

/// `is_general` says that advice is asked for, where a word in lower case is far more often a thing than a name.
pub fn may_be_ours(text: &str, words: &[Word], is_general: bool) -> bool {
    let has = |listed: &dyn Fn(&str) -> bool| words.iter().any(|word| listed(&word.folded));
    let is_history = has(&|word| matches!(word, "did" | "was" | "were"));
    let is_homely = has(&|word| LATELY.has(word) || lexicon::lists(&THINGS, word) || lexicon::lists(&PERSONAL, word));
    let is_everyday = words.iter().filter(|word| word.is_strange()).count() == 1;
    let is_ours = |at: usize| {
        let (name, rest) = (&words[at], &words[at + 1..]);
        let previous = at.checked_sub(1).map_or("", |at| words[at].folded.as_str());
        let next = rest.first().map_or("", |word| word.folded.as_str());
        if name.is_possessive && !is_history && rest.iter().take(2).any(|word| lexicon::lists(&PERSONAL, &word.folded))
        {
            return true;
        }
        let is_plural = !name.is_capitalized && name.folded.ends_with('s');
        if NO_PERSON_AFTER.has(previous) || is_plural || !stands_alone(words, at) {
            return false;
        }
        let is_subject = verbs::is_auxiliary(previous.trim_end_matches("n't"))
            || at == 0 && (verbs::is_auxiliary(next) || verbs::is_finite(next));
        let lives = is_subject && lexicon::lists(&LIVING, next);
        let is_cared_for = CARING.has(previous) || previous == "up" && text.contains("pick");
        if lives || is_cared_for || name.is_capitalized && !is_history && has(&|word| THEIRS.has(word)) {
            return true;
        }
        // What is left could be said of anything, so it counts only among a household's own words.
        let is_told_of = if name.is_possessive {
            true
        } else if is_subject && rest.is_empty() {
            text.starts_with("where ") || text.starts_with("how old ")
        } else if is_subject {
            matches!(next, "at" | "have" | "has" | "do") || !(words::is_stop_word(next) || PREPOSITIONS.has(next))
        } else {
            name.is_capitalized && is_homely && !is_general
        };
        is_told_of && is_everyday && (is_homely || !is_history) && (name.is_capitalized || !is_general)
    };
    let could_be_a_name = |at: &usize| words[*at].is_strange() && !words::has_digit(&words[*at].folded);
    (0..words.len()).filter(could_be_a_name).any(is_ours) && !OF_A_PUBLIC_THING.occur_in(text)
}
