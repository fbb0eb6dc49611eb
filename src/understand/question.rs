//! What was asked: the question without its filler, its form, and its search terms.

use super::form::{self, Form, Wanted};
use super::speech_acts;
use crate::english::words::is_stop_word;
use crate::english::{filler, statement, text};
use crate::refusal::Refusal;

/// The longest question, in characters.
pub const LONGEST: usize = 2_000;

#[derive(Clone, Debug)]
pub struct Question {
    asked: String,
    text: String,
    lower: String,
    terms: Vec<String>,
    speaker: Option<String>,
}

impl Question {
    pub fn new(asked: &str) -> Result<Self, Refusal> {
        let asked = asked.trim();
        if asked.chars().nth(LONGEST).is_some() {
            return Err(Refusal::TooLarge(format!("the question is over {LONGEST} characters; ask a shorter one")));
        }
        if !asked.chars().any(char::is_alphanumeric) {
            return Err(Refusal::Invalid("the question is empty; ask one, such as \"what is a fuse\"".into()));
        }
        let text = filler::strip(asked);
        let lower = text.to_lowercase();
        let terms = lower
            .split_whitespace()
            .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && !"+#".contains(c)).trim_end_matches("'s"))
            .filter(|word| word.contains(char::is_alphanumeric) && !is_stop_word(word))
            .map(str::to_owned)
            .collect();
        // Capitals throughout tell nothing about names, and the cased models read them badly.
        let text = if text.contains(char::is_lowercase) { text } else { lower.clone() };
        Ok(Self { asked: asked.to_owned(), text, lower, terms, speaker: None })
    }

    /// The same question, from somebody whose name the door knows.
    pub fn asked_by(self, speaker: Option<String>) -> Self {
        Self { speaker, ..self }
    }

    pub fn speaker(&self) -> Option<&str> {
        self.speaker.as_deref()
    }

    /// Its closing "now" or "today", and the question without it. An archive never says "now"; its date is spoken.
    pub fn without_present(&self) -> Option<(&'static str, Self)> {
        const PRESENT: [&str; 7] =
            ["right now", "now", "today", "currently", "nowadays", "these days", "at the moment"];
        let is_present_tense = self.lower.split(' ').any(|word| matches!(word, "is" | "are" | "does" | "do"));
        let (words, rest) =
            PRESENT.into_iter().find_map(|words| Some((words, self.text.strip_suffix(words)?.strip_suffix(' ')?)))?;
        Some((words, Self::new(rest).ok().filter(|_| is_present_tense)?))
    }

    /// The words as they came.
    pub fn asked(&self) -> &str {
        &self.asked
    }

    /// Without spoken filler or closing punctuation.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same for two askings of one wording, whatever their case, filler and punctuation.
    pub fn wording(&self) -> String {
        let bare = self.lower.split_whitespace().map(|word| word.trim_matches(|c| ",.;:!?\"'“”*()".contains(c)));
        bare.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    pub fn form(&self) -> Form {
        form::form(&self.lower)
    }

    pub fn wanted(&self) -> Wanted {
        form::wanted(&self.lower)
    }

    /// Whether its grammar asks something, whatever it is for. "How do I turn on the TV" sounds much like an order.
    pub fn is_worded_as_one(&self) -> bool {
        self.form() == Form::HowTo
            || self.asks_to_be_told()
            || self.lower.contains(" how ")
            || text::sentences(self.asked()).any(speech_acts::is_question)
    }

    pub fn asks_for_a_count(&self) -> bool {
        form::asks_for_a_count(&self.lower)
    }

    /// Whether it asks why a thing happened, or in what way.
    pub fn asks_for_a_cause(&self) -> bool {
        form::asks_for_a_cause(&self.lower)
    }

    pub fn asks_to_be_told(&self) -> bool {
        form::asks_to_be_told(&self.lower)
    }

    /// Whether a source's own sentences would answer it where no phrase does.
    pub fn admits_a_passage(&self) -> bool {
        form::admits_a_passage(&self.lower)
    }

    /// The thing to be defined, in lower case, if the question may be asking for a definition.
    pub fn defined_term(&self) -> Option<&str> {
        form::defined_term(&self.lower)
    }

    /// The words worth searching for, lower-cased and unstemmed, in order.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// The question and an answer as one sentence. A question of how to do a thing has none, nor has one of yes or
    /// no with any other answer than yes.
    pub fn statement(&self, answer: &str) -> Option<String> {
        let answer = answer.trim().trim_end_matches(['.', '!']);
        match self.form() {
            Form::HowTo => None,
            Form::YesNo => answer.eq_ignore_ascii_case("yes").then(|| statement::affirmed(&self.text)),
            Form::Fact | Form::Definition | Form::Why => Some(statement::answered(&self.text, answer)),
        }
    }
}
