//! The form of a question, and the kind of thing that would answer it.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

use crate::english::verbs::is_auxiliary;
use crate::english::words::{self, PREPOSITIONS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Fact,
    Definition,
    Why,
    YesNo,
    /// How to do a thing, or a request for advice.
    HowTo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Person,
    Time,
    Place,
    Quantity,
    Anything,
}

static HOW_TO: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new([
        r"(?:^|[,.?] |\b(?:so|and) )how (?:to|(?:do|does|can|could|should|would) (?:i|we|you|one))\b",
        r"^(?:what (?:are|is) )?(?:the )?(?:steps|instructions|best way|easiest way|procedure) (?:to|for)\b",
        r"\bwhat (?:should|do|can) (?:i|we) do\b",
        r"^(?:help me|walk me through|i (?:need|want) to|i(?:'m| am) trying to|any (?:tips|advice)|tips (?:for|on))\b",
        r"^(?:replac|chang|fix|repair|install|remov)(?:e|ing)? (?:the|a|an|my|our)\b",
    ])
    .expect("the patterns are valid")
});

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"^(?:(?:what|who) (?:is|are|was|were)(?: meant by| the (?:definition|meaning) of)?|define|tell me about|what do you know about",
        r"|(?:the )?(?:definition|meaning) of|explain) (?:an? |the )?(?<named>.+)$",
        r"|^what does (?:an? |the )?(?<meant>.+) mean$",
    );
    words::pattern(pattern)
});

static WANTED: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new([
        concat!(
            r"\bhow (?:many|much|old|tall|high|far|big|heavy|deep|wide|fast|hot|cold)\b",
            r"|^(?:at |below |above )?what (?:is the )?(?:percent|percentage|temperature|population|age)\b",
            r"|^what (?:is|was) the (?:area|height|length|depth|width|weight|mass|(?:boiling|melting|freezing) point) of\b",
        ),
        r"^when\b|\b(?:what|which) (?:year|date|month|century|decade)\b|\bwhen$",
        r"^(?:to |by |with )?(?:who|whom|whose)\b",
        r"^where\b|\bwhere$",
    ])
    .expect("the patterns are valid")
});

/// All functions here take the question in lower case.
pub fn form(text: &str) -> Form {
    let opening = text.split(' ').next().unwrap_or_default();
    if HOW_TO.is_match(text) {
        Form::HowTo
    } else if opening == "why" || text.starts_with("how come ") {
        Form::Why
    } else if is_auxiliary(opening) {
        Form::YesNo
    } else if defined_term(text).is_some() {
        Form::Definition
    } else {
        Form::Fact
    }
}

/// The thing whose definition is asked for. A longer phrase describes a thing, and asks which it is. "Who is on
/// the coin" asks what the coin holds.
pub fn defined_term(text: &str) -> Option<&str> {
    const LONGEST_TERM: usize = 5;
    let found = DEFINITION.captures(text)?;
    let term = found.name("named").or(found.name("meant"))?.as_str();
    let is_a_place =
        matches!(text.split(' ').collect::<Vec<_>>()[..], ["what" | "who", _, next, _, ..] if PREPOSITIONS.has(next));
    (words::split(term).count() <= LONGEST_TERM && !is_a_place).then_some(term)
}

pub fn wanted(text: &str) -> Wanted {
    let kinds = [Wanted::Quantity, Wanted::Time, Wanted::Person, Wanted::Place];
    WANTED.matches(text).iter().next().map_or(Wanted::Anything, |first| kinds[first])
}

pub fn asks_for_a_count(text: &str) -> bool {
    text.contains("how many") || text.contains("population")
}

/// "How did he die" and "why did it sink", but not "how old was he".
pub fn asks_for_a_cause(text: &str) -> bool {
    let after_how = text.strip_prefix("how ").and_then(|rest| rest.split(' ').next());
    form(text) == Form::Why || after_how.is_some_and(is_auxiliary)
}

/// "Tell me about penguins" wants more than a definition.
pub fn asks_to_be_told(text: &str) -> bool {
    ["tell me about ", "what do you know about ", "explain ", "describe "]
        .iter()
        .any(|opening| text.starts_with(opening))
}

/// Whether sentences would answer it where no phrase does: a cause, a way, a difference, a list or a description.
pub fn admits_a_passage(text: &str) -> bool {
    static OPEN_ENDED: LazyLock<Regex> = LazyLock::new(|| {
        words::pattern(concat!(
            r"^what (?:causes?|caused|makes?|happens?|happened|are|were)\b|^(?:what|which) \w+s (?:\w+ )?\w+ \w+$",
            r"|^what (?:is|was) the (?:difference|purpose|function|role|cause|treatment|cure|point)\b",
            r"|^what .* (?:for|do|like|mean|eat)$|^(?:the )?\w+s of\b",
        ))
    });
    let names_its_subject = defined_term(text).is_some_and(|term| !text.contains(&format!("the {term}")));
    asks_for_a_cause(text) || asks_to_be_told(text) || names_its_subject || OPEN_ENDED.is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_told_apart() {
        for (text, expected) in [
            ("how do i bleed a radiator", Form::HowTo),
            ("the kettle is furred up, how can i clean it", Form::HowTo),
            ("how does a radiator work", Form::Fact),
            ("why is the sky blue", Form::Why),
            ("can frozen pipes burst", Form::YesNo),
            ("what is a residual current device", Form::Definition),
            ("what is in a martini", Form::Fact),
            ("what is the boiling point of water at sea level", Form::Fact),
        ] {
            assert_eq!(form(text), expected, "{text}");
        }
    }
}
