//! Turns "when did he die" into a whole question.
//!
//! A wrong guess would give a true answer about the wrong thing, so in doubt the asker is asked, and a guess is said aloud.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::SPEAKERS;
use crate::english::verbs::is_auxiliary;
use crate::english::words::{self, Lexicon, any_case};

static CLAUSE_WORDS: Lexicon = Lexicon::new("and but or if when while because after before until that so");
static NO_SUBJECTS: Lexicon = Lexicon::new("tell more people else");
/// After "it", these show that it stands for nothing: "is it safe to ...", "will it rain".
static EMPTY_IT: Lexicon = Lexicon::new(
    "to that if when for outside today tonight tomorrow now rain raining snow snowing sunny windy cold hot warm dark late",
);
static CALENDAR: Lexicon = Lexicon::new("time day date month year");

static OPENING_AND: LazyLock<Regex> = LazyLock::new(|| any_case(r"^(?:and|but) "));

/// What a pronoun can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Man,
    Woman,
    /// A man or a woman.
    Person,
    Thing,
    Unknown,
}

/// A question with a pronoun that points outside it.
#[derive(Clone, Debug)]
pub struct Reference {
    text: String,
    pronoun: Range<usize>,
    possessive: bool,
    sort: Option<Sort>,
    place: bool,
}

impl Reference {
    pub fn find(text: &str) -> Option<Self> {
        let text = OPENING_AND.replace(text, "").into_owned();
        let found: Vec<&str> = words::split(&text).collect();
        let lower: Vec<String> = found.iter().map(|word| word.to_lowercase()).collect();
        let at = lower.iter().position(|word| sort_of(word).is_some())?;
        let (before, word, after) = (&lower[..at], lower[at].as_str(), &lower[at + 1..]);
        let means_nothing = match word {
            "it" => {
                after.iter().any(|word| EMPTY_IT.has(word))
                    || before.iter().any(|word| CALENDAR.has(word)) && after.is_empty()
            }
            "there" => !after.is_empty() || before.last().is_some_and(|word| is_auxiliary(word)),
            _ => false,
        };
        // "IT" and "Her" are names.
        let is_name = found[at] != word;
        if before.is_empty() || means_nothing || is_name || has_own_subject(before) {
            return None;
        }
        let start = found[at].as_ptr().addr() - text.as_ptr().addr();
        let owns = after.first().is_some_and(|next| !words::is_stop_word(next));
        Some(Self {
            pronoun: start..start + found[at].len(),
            possessive: matches!(word, "his" | "its" | "their") || word == "her" && owns,
            sort: sort_of(word)?,
            place: word == "there",
            text,
        })
    }

    /// Whether it is "he" or "she", which make no sense with nobody in mind.
    pub fn needs_a_person(&self) -> bool {
        matches!(self.sort, Some(Sort::Man | Sort::Woman))
    }

    /// As in "when did he die" and "where is her coat".
    pub fn is_a_person_as_subject(&self) -> bool {
        let before = words::split(&self.text[..self.pronoun.start]).last().map(words::fold);
        self.needs_a_person() && before.is_some_and(|word| is_auxiliary(&word))
    }

    /// Whether it could stand for something of this sort.
    pub fn may_mean(&self, sort: Sort) -> bool {
        match (self.sort, sort) {
            (None, _) | (_, Sort::Unknown) => true,
            (Some(Sort::Man | Sort::Woman), Sort::Person) => true,
            (Some(wanted), sort) => wanted == sort,
        }
    }

    pub fn with(&self, name: &str) -> String {
        let opening = if self.place { "in " } else { "" };
        let ending = if self.possessive { "'s" } else { "" };
        format!("{}{opening}{name}{ending}{}", &self.text[..self.pronoun.start], &self.text[self.pronoun.end..])
    }
}

/// What a pronoun can stand for, where `Some(None)` is anything.
fn sort_of(word: &str) -> Option<Option<Sort>> {
    match word {
        "he" | "him" | "his" => Some(Some(Sort::Man)),
        "she" | "her" => Some(Some(Sort::Woman)),
        "it" | "its" | "there" => Some(Some(Sort::Thing)),
        "they" | "them" | "their" => Some(None),
        _ => None,
    }
}

/// Whether the words before a pronoun may hold what it stands for, as in "when did Ray Charles lose his sight".
fn has_own_subject(before: &[String]) -> bool {
    if before.iter().skip(1).any(|word| CLAUSE_WORDS.has(word)) {
        return true;
    }
    let Some(verb) = before.iter().position(|word| is_auxiliary(word)) else {
        // "Who wrote it", "how many people live there", "tell me more about him".
        return before.iter().filter(|word| !words::is_stop_word(word) && !NO_SUBJECTS.has(word)).count() > 1;
    };
    // "Dad's on warfarin can he take it": a remark comes before the question.
    let is_after_a_remark = !words::is_stop_word(&before[0]) && !words::PREPOSITIONS.has(&before[0]) && verb > 2;
    if is_after_a_remark {
        return true;
    }
    let rest = &before[verb + 1..];
    let content = rest.iter().filter(|word| !words::is_stop_word(word)).count();
    // "How do I clean it", "what is the name of his band".
    let allowed = rest.first().is_some_and(|word| SPEAKERS.has(word)) || rest.last().is_some_and(|word| word == "of");
    content > usize::from(allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pronoun_that_points_outside_is_replaced() {
        for (asked, whole) in [
            ("when did he die", "when did X die"),
            ("and where was she born", "where was X born"),
            ("what instrument did he play", "what instrument did X play"),
            ("what is the name of his band", "what is the name of X's band"),
            ("who was her father", "who was X's father"),
            ("who married her", "who married X"),
            ("how do I clean it", "how do I clean X"),
            ("what year was it founded", "what year was X founded"),
            ("how many people live there", "how many people live in X"),
        ] {
            assert_eq!(Reference::find(asked).map(|found| found.with("X")).as_deref(), Some(whole), "{asked}");
        }
    }

    #[test]
    fn a_whole_question_is_left_alone() {
        for asked in [
            "when did ray charles lose his sight",
            "is Mara at her school",
            "grandad takes statins now can he have grapefruit",
            "is the dog in its crate",
            "how do I reset the router when it blinks",
            "how long does it take to boil an egg",
            "is it safe to eat raw eggs",
            "what time is it",
            "will it rain",
            "how many planets are there",
            "who directed Her",
            "it was a long day",
        ] {
            assert!(Reference::find(asked).is_none(), "{asked}");
        }
    }
}
