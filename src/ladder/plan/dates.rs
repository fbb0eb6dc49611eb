//! Ages and durations.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Plan;
use crate::english::inversion::inverted;
use crate::english::words::{self, any_case};
use crate::gate::Derivation;

type Maker = fn(&Captures<'_>) -> Option<Plan>;

/// The first that matches decides. `a` and `b` are what is asked about.
const WORDINGS: [(&str, Maker); 10] = [
    (
        r"(?:how old|what age) (?:was|were) (?<a>.+?) (?:when (?:he|she|they) (?:died|passed away|passed|(?:was|were) (?:killed|assassinated|executed|murdered))|at (?:the time of )?(?:his |her |their )?death)",
        at_death,
    ),
    (r"(?:(?:at )?what age did|how old did) (?<a>.+?) (?:die|pass away|live to be|live to|get)(?: at)?", at_death),
    (r"(?:how long|how many years) did (?<a>.+?) live(?: for)?", at_death),
    (
        r"(?:how old|what age) (?:was|were) (?<a>.+?) (?:when (?<b>.+)|(?:at|during) (?:the time of )?(?<event>.+))",
        at_event,
    ),
    (
        r"how old would (?<a>.+?) be(?: today| now| if (?:he|she|they) (?:was|were) (?:still )?alive(?: today| now)?)?",
        if_alive,
    ),
    (r"(?:how old|what age) is (?<a>.+?)(?: today| now)?", age),
    (r"how (?:long|many years) ago (?<a>(?:was|were|did) .+)", ago),
    (r"how (?:long|many years) (?:has it been |is it |have passed )?since (?<a>.+)", since),
    (r"how (?:long|many years) did (?<a>.+?) (?:last|go on)(?: for)?", lasted),
    (
        r"how (?:long|many years) (?:were there |was it |was there |passed |are there |is it )?between (?<a>.+?) and (?<b>.+)",
        between,
    ),
];

pub fn plan(question: &str) -> Option<Plan> {
    static COMPILED: LazyLock<[(Regex, Maker); WORDINGS.len()]> =
        LazyLock::new(|| WORDINGS.map(|(wording, maker)| (any_case(&format!("^{wording}$")), maker)));
    // Most questions open otherwise, and then the patterns need not be compiled.
    let opening = question.to_lowercase();
    ["how old", "what age", "at what age", "how long", "how many years"]
        .iter()
        .find(|words| opening.starts_with(*words))?;
    let (found, maker) = COMPILED.iter().find_map(|(wording, maker)| Some((wording.captures(question)?, maker)))?;
    maker(&found)
}

fn asking(questions: Vec<String>, derivation: Derivation) -> Option<Plan> {
    Some(Plan::Parallel { alternatives: vec![questions], derivation })
}

/// "The earth" and "a tortoise" were not born.
fn birth_of(name: &str) -> Option<String> {
    let first = words::fold(words::split(name).next()?);
    (!["the", "a", "an", "it", "you"].contains(&first.as_str())).then(|| format!("when was {name} born"))
}

pub fn birth_and_death(name: &str) -> Option<Vec<String>> {
    Some(vec![birth_of(name)?, format!("when did {name} die")])
}

/// For a clause or a name: "the war began", "the Battle of Hastings".
fn date_of(event: &str) -> String {
    format!("when {}", inverted(event).unwrap_or_else(|| format!("was {event}")))
}

fn at_death(found: &Captures<'_>) -> Option<Plan> {
    asking(birth_and_death(&found["a"])?, Derivation::AgeAtDeath)
}

fn at_event(found: &Captures<'_>) -> Option<Plan> {
    let name = &found["a"];
    let event = match found.name("b").map(|clause| clause.as_str()) {
        Some(clause) => {
            let own = ["he ", "she ", "they "].iter().find_map(|pronoun| clause.strip_prefix(pronoun));
            format!("when {}", inverted(&own.map_or(clause.to_owned(), |rest| format!("{name} {rest}")))?)
        }
        None => format!("when was {}", &found["event"]),
    };
    asking(vec![birth_of(name)?, event], Derivation::AgeAt)
}

fn if_alive(found: &Captures<'_>) -> Option<Plan> {
    asking(vec![birth_of(&found["a"])?], Derivation::Age { if_alive: true })
}

fn age(found: &Captures<'_>) -> Option<Plan> {
    // "How old is he in the film" is not about today.
    let name = Some(&found["a"])
        .filter(|name| !words::PREPOSITIONS.occurs_in(name) && !words::QUESTION_WORDS.occurs_in(name))?;
    asking(vec![birth_of(name)?], Derivation::Age { if_alive: false })
}

fn ago(found: &Captures<'_>) -> Option<Plan> {
    asking(vec![format!("when {}", &found["a"])], Derivation::Elapsed)
}

fn since(found: &Captures<'_>) -> Option<Plan> {
    asking(vec![date_of(&found["a"])], Derivation::Elapsed)
}

fn lasted(found: &Captures<'_>) -> Option<Plan> {
    asking(["begin", "end"].map(|verb| format!("when did {} {verb}", &found["a"])).into(), Derivation::Elapsed)
}

fn between(found: &Captures<'_>) -> Option<Plan> {
    asking(vec![date_of(&found["a"]), date_of(&found["b"])], Derivation::Elapsed)
}
