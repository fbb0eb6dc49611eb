//! The word that a question would have looked up in a dictionary.

use std::sync::LazyLock;

use regex::Regex;

use super::question::Question;
use crate::english::words::any_case;

/// "What is the time" and "who is the president" ask which one, and no dictionary knows that.
static ASKING: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:what does (?:an? |the )?(?:word |term |phrase )?(?<meant>.+) mean",
        r"|(?:define|what is meant by|(?:what(?: is|'s) )?(?:the )?(?:definition|meaning) of)",
        r" (?:an? |the )?(?:word |term |phrase )?(?<named>.+?))(?: in (?<language>\w+(?: \w+)?))?$",
        r"|^what(?: is|'s| are) (?:an? )?(?<thing>[\w-]+(?: [\w-]+)?)$",
    ))
});

#[derive(Debug, PartialEq, Eq)]
pub struct AskedWord<'a> {
    /// As it was typed.
    pub word: &'a str,
    pub language: Option<&'a str>,
}

impl<'a> AskedWord<'a> {
    pub fn of(question: &'a Question) -> Option<Self> {
        let parts = ASKING.captures(question.text())?;
        let word = ["meant", "named", "thing"].iter().find_map(|name| parts.name(name))?.as_str();
        let asks_which = word.to_lowercase().starts_with("the ");
        let language = parts.name("language").map(|language| language.as_str());
        (!asks_which).then(|| Self { word: word.trim_matches(['"', '\'', '“', '”', '‘', '’']), language })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_question_on_a_words_meaning_has_one() {
        for (text, expected) in [
            ("What does potable mean?", Some(("potable", None))),
            ("what does the word \"pain\" mean in French", Some(("pain", Some("French")))),
            ("what is the meaning of Gift in german", Some(("Gift", Some("german")))),
            ("define storm surge", Some(("storm surge", None))),
            ("what is a levee", Some(("levee", None))),
            ("what is the time", None),
            ("who is the president", None),
            ("what is bread in French", None),
        ] {
            let question = Question::new(text).unwrap();
            assert_eq!(AskedWord::of(&question).map(|asked| (asked.word, asked.language)), expected, "{text}");
        }
    }
}
