//! Questions about a thing that they only describe: "the capital of the country where Einstein was born".

use std::sync::LazyLock;

use regex::Regex;

use crate::english::inversion::inverted;
use crate::english::verbs;
use crate::english::words::any_case;

/// From the smallest to the largest, as an address has them.
const SMALL_PLACES: &str = "village|town|city";
const LARGE_PLACES: &str = "county|province|state|island|country|nation";
const MOST_NAMES_TRIED: usize = 2;

static OF_A_PLACE: LazyLock<Regex> = LazyLock::new(|| {
    any_case(&format!(
        r"^(?<before>(?:what|who|how) .+) the (?<kind>{SMALL_PLACES}|{LARGE_PLACES}) (?:(?:where|in which) (?<clause>.+)|(?:that )?(?<stranded>.+) (?:in|from))$"
    ))
});
static OF_A_PERSON: LazyLock<Regex> = LazyLock::new(|| {
    any_case(
        r"^(?<before>(?:when|where) (?:was|did)) the (?:(?<role>[a-z]+) of (?<work>.+)|(?:person|man|woman) who (?<deed>.+))(?<after> born| die)$",
    )
});

pub struct Chain {
    /// Ways of asking which thing it is.
    pub first_questions: Vec<String>,
    /// What the thing must be proved to be.
    pub kind: Option<String>,
    /// The question's words on either side of the description.
    around: (String, String),
}

impl Chain {
    pub fn of(question: &str) -> Option<Self> {
        if let Some(found) = OF_A_PLACE.captures(question).filter(|found| !found["before"].ends_with("name of")) {
            let (kind, clause) =
                (found["kind"].to_lowercase(), inverted(found.name("clause").or(found.name("stranded"))?.as_str())?);
            let is_of_origin = found.name("stranded").is_some() && question.ends_with(" from");
            let first_questions = match is_of_origin {
                true => vec![format!("which {kind} {clause} from")],
                false => vec![format!("in which {kind} {clause}"), format!("where {clause}")],
            };
            let before = Some(&found["before"]).filter(|before| before.split(' ').count() > 2)?;
            return Some(Self { first_questions, kind: Some(kind), around: (before.to_owned(), String::new()) });
        }
        let found = OF_A_PERSON.captures(question)?;
        let deed = match found.name("deed") {
            Some(deed) => deed.as_str().to_owned(),
            None if &found["role"] == "author" => format!("wrote {}", &found["work"]),
            None => format!("{} {}", verbs::past(verbs::done_by(&found["role"])?), &found["work"]),
        };
        let around = (found["before"].to_owned(), found["after"].to_owned());
        Some(Self { first_questions: vec![format!("who {deed}")], kind: None, around })
    }

    /// The names in the first answer that may be the thing, the likeliest first. "Norby, Veldania" has two.
    pub fn names_in<'a>(&self, answer: &'a str) -> Vec<&'a str> {
        let Some(kind) = &self.kind else { return vec![answer] };
        let parts = answer.split(", ").flat_map(|part| part.split(" in "));
        let mut names: Vec<&str> = parts.map(|part| part.trim_start_matches("in ")).collect();
        if !SMALL_PLACES.split('|').any(|small| small == kind) {
            names.reverse();
        }
        names.truncate(MOST_NAMES_TRIED);
        names
    }

    pub fn last_question(&self, name: &str) -> String {
        format!("{} {name}{}", self.around.0, self.around.1)
    }
}
