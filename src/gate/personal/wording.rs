//! Whether a remembered statement is about the very thing that was asked.
//!
//! The entailment model takes the van's tyres for the car's, so every word that names a thing must be met by itself or
//! by a listed synonym. Only the verbs are left to the model.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::english::synonyms::are_synonyms;
use crate::english::verbs;
use crate::english::words::{self, Lexicon, PREPOSITIONS, pattern};
use crate::gate::terms::Terms;
use crate::understand::{Question, Wanted};

/// Words that frame a question, or name the kind of its answer, without narrowing it.
static FRAMING: Lexicon = Lexicon::new(
    "kind type sort size name called number day date time place located again exactly usually often long now colour \
     color model make brand pressure temperature amount week month year room old supposed next up out off back get",
);

static PLACING: Lexicon = Lexicon::new(
    "in inside on under underneath beneath below behind beside by near next above over at between opposite outside with \
     within left right upstairs downstairs outdoors indoors home north south east west across along around against",
);

#[derive(Debug, PartialEq, Eq)]
pub enum Wording {
    Same,
    /// A synonym stands for some word.
    Near,
    /// This word of the question is not met at all.
    Other(String),
}

impl Wording {
    pub fn of(terms: &Terms, statement: &str) -> Self {
        let said = words::keys(statement);
        let mut wording = Self::Same;
        for term in terms.unmet(terms.met_in(statement)) {
            let word = words::fold(&term.word);
            if FRAMING.has(&word) || PREPOSITIONS.has(&word) || verbs::is_verb(&word) && !term.is_a_thing {
                continue;
            } else if said.iter().any(|key| are_synonyms(&term.key, key)) {
                wording = Self::Near;
            } else {
                return Self::Other(word);
            }
        }
        wording
    }
}

/// "Where do we keep the torch" asks where the torch is, whoever put it there.
pub fn of_the_thing_kept(question: &str, statement: &str) -> String {
    static KEEPING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^where (?:do|did|can) (?:i|we) (keep|put|store|hide|find|leave) (.+)"));
    match KEEPING.captures(question).filter(|found| !words::keys(statement).contains(&words::key(&found[1]))) {
        Some(found) => format!("where {} {}", if found[2].ends_with('s') { "are" } else { "is" }, &found[2]),
        None => question.to_owned(),
    }
}

/// "Where do I turn off the water" asks where its shutoff is. Nothing if the statement places another shutoff: the
/// garden's water shutoff will not do, nor a gas shutoff beside the water heater.
pub fn of_the_shutoff(question: &str, statement: &str) -> Option<String> {
    static STOPPING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^where (?:do|can) (?:i|we|you) (?:turn|shut|switch|cut) (?:off (?<a>.+)|(?<b>.+) off)$")
    });
    static PLACED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(?:the |our )?(.+?) is "));
    static SHUTOFF: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\b(?:(?:shut|cut)[- ]?off(?: valve| switch)?|stop(?:cock| tap| valve))\b"));
    static WHOLE: Lexicon = Lexicon::new("main mains supply house");
    let thing = |text: &str| -> BTreeSet<String> {
        words::split(text).filter(|word| !WHOLE.occurs_in(word)).flat_map(words::keys).collect()
    };
    let asked = STOPPING.captures(question).and_then(|found| found.name("a").or(found.name("b")));
    let subject = PLACED.captures(statement).and_then(|found| found.get(1)).map(|subject| subject.as_str());
    let Some((asked, subject)) = asked.zip(subject.filter(|subject| SHUTOFF.is_match(subject))) else {
        return Some(question.to_owned());
    };
    (thing(asked.as_str()) == thing(&SHUTOFF.replace_all(subject, ""))).then(|| format!("where is the {subject}"))
}

/// With nothing to offer, the reader offers the whole statement, or any name as a place.
pub fn is_of_the_kind_asked(question: &Question, phrase: &str, statement: &str) -> bool {
    let asked = question.text().to_lowercase();
    let before = statement.find(phrase).map_or("", |at| &statement[..at]);
    let is_whole = before.is_empty() && phrase.len() * 2 > statement.len();
    let leading =
        words::split(before).collect::<Vec<_>>().into_iter().rev().take(2).chain(words::split(phrase).take(2));
    let says_where = asked.contains(" go") || leading.map(words::fold).any(|w| PLACING.has(&w));
    let is_clause = question.wanted() != Wanted::Anything && verbs::BE.occurs_in(phrase);
    // "What is a fuse" is not asked of the household, whatever it knows of its fuse box.
    let wants_a_definition = ["what is a ", "what is an "].iter().any(|opening| asked.starts_with(opening))
        && question.defined_term().is_some_and(|term| !statement.to_lowercase().contains(&format!("{term} is a")));
    !is_whole && !is_clause && !wants_a_definition && (question.wanted() != Wanted::Place || says_where)
}
