//! Whether two statements are about the same attribute of the same thing.
//!
//! An entailment model finds "Mara is allergic to cats" in conflict with "Tom is allergic to nuts", and with her other
//! allergy too. So the words decide first whether two statements can clash at all.

mod subject;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use self::subject::{Likeness, Subject};
use crate::english::calendar::{MONTHS, TIMES};
use crate::english::clause::{CLAUSE_MARKS, FORMS_OF_BE, find_verb, is_auxiliary, tokens};
use crate::english::text::sentences;
use crate::english::words::{self, DETERMINERS, Lexicon, PLACING, PREPOSITIONS, pattern, starts_upper};
use crate::english::{pronouns, verbs};

static CORRECTING: Lexicon = Lexicon::new("actually now correction update instead nowadays anymore longer sorry");
static ADDING: Lexicon = Lexicon::new("also too another additionally");
static NEGATING: Lexicon = Lexicon::new("not no never");
static KEEPING: Lexicon = Lexicon::new("keep store locate put leave move hide park");
static DWELLING: Lexicon = Lexicon::new("live work sleep stay hang sit stand");
static MANY_VALUED: Lexicon =
    Lexicon::new("allergic intolerant sensitive afraid scared fond likes loves hates enjoys speaks plays owns knows");
/// Of each of these, a person or a thing has one at a time.
static SINGLE_VALUED: Lexicon = Lexicon::new(
    "password passcode passphrase pin code combination number name size birthday anniversary day time date address \
     email colour color model brand type doctor dentist vet teacher plumber electrician landlord provider supplier \
     insurer bank school employer favourite favorite network username bedtime",
);

/// How surely a new statement takes an old one's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    None,
    /// Both may be true; only a person can say.
    Possible,
    /// It does if the entailment model finds a contradiction.
    Likely,
    /// The same words with another number, time or code.
    Certain,
}

#[derive(Debug)]
pub struct Claim {
    subject: Subject,
    /// The subject's first word if it may be a name, unstemmed: Andrea is not Andreas.
    name: Option<String>,
    about_a_person: bool,
    single_valued: bool,
    /// The words from the verb on, as they were written.
    predicate: Vec<String>,
    negated: bool,
    /// It says "now" or "actually".
    corrects: bool,
    /// It says "also".
    adds: bool,
    /// It says several things, so replacing it could lose one.
    compound: bool,
}

impl Claim {
    /// Nothing if the statement has no plain subject and verb.
    pub fn parse(statement: &str, speaker: Option<&str>) -> Option<Self> {
        let mut tokens = tokens(&with_change_as_now(sentences(statement).next()?));
        let has = |lexicon: &Lexicon| tokens.iter().any(|token| lexicon.has(&words::fold(token)));
        let (corrects, adds, negated) = (has(&CORRECTING), has(&ADDING), has(&NEGATING));
        tokens.retain(|token| ![&CORRECTING, &ADDING, &NEGATING].iter().any(|aside| aside.has(&words::fold(token))));

        let verb = find_verb(&tokens)?;
        let predicate = tokens.split_off(verb);
        let (subject, predicate) = turn_keeping_around(tokens, predicate);
        let folded: Vec<String> = subject.iter().map(|word| words::fold(word)).collect();
        if pronouns::points_elsewhere(folded.first()?) {
            return None;
        }
        let name = (starts_upper(&subject[0]) && !words::is_stop_word(&folded[0])).then(|| folded[0].clone());
        let plural = matches!(words::fold(&predicate[0]).as_str(), "are" | "were" | "have");
        let all_names = subject.iter().all(|word| starts_upper(word));
        Some(Self {
            subject: Subject::of(&folded, speaker),
            about_a_person: folded == ["i"] || (name.is_some() && all_names && !plural),
            name,
            single_valued: folded.iter().any(|word| SINGLE_VALUED.has(word)),
            compound: sentences(statement).nth(1).is_some() || has_second_clause(&predicate),
            predicate,
            negated,
            corrects,
            adds,
        })
    }

    /// The stems of what it is about.
    pub fn subject(&self) -> BTreeSet<String> {
        self.subject.stems()
    }

    /// How this claim stands to an older one. A subject that may be another thing can at most raise a doubt.
    pub fn clash(&self, old: &Self) -> Clash {
        let namesakes =
            matches!((&self.name, &old.name), (Some(a), Some(b)) if a != b && words::key(a) == words::key(b));
        let of_things = !self.about_a_person && !old.about_a_person;
        let may_replace = match self.subject.likeness(&old.subject) {
            _ if self.adds => return Clash::None,
            Likeness::Loose if of_things && self.gives_another_time(old) => return Clash::Possible,
            _ if namesakes => return Clash::None,
            Likeness::Same => !old.compound,
            Likeness::Synonymous => !old.compound && self.corrects,
            Likeness::Loose if of_things => false,
            Likeness::Narrower if of_things && self.corrects => false,
            Likeness::Loose | Likeness::Narrower | Likeness::Other => return Clash::None,
        };
        match self.clash_of_predicates(old) {
            Clash::Certain | Clash::Likely if !may_replace => Clash::Possible,
            clash => clash,
        }
    }

    /// "Bin day is Thursday", after "Bins are collected on Tuesday".
    fn gives_another_time(&self, old: &Self) -> bool {
        let (new, old) = (Parts::of(&self.predicate), Parts::of(&old.predicate));
        let is_only_a_time = new.frame.is_empty() || old.frame.is_empty();
        is_only_a_time && !new.times.is_subset(&old.times) && !old.times.is_subset(&new.times)
    }

    fn clash_of_predicates(&self, old: &Self) -> Clash {
        let (new_parts, old_parts) = (Parts::of(&self.predicate), Parts::of(&old.predicate));
        if self.negated != old.negated {
            let (denial, statement) = if self.negated { (&new_parts, &old_parts) } else { (&old_parts, &new_parts) };
            return if statement.contains(denial) { Clash::Likely } else { Clash::None };
        }
        if self.negated || old_parts.contains(&new_parts) || self.says_any(&MANY_VALUED) {
            return Clash::None;
        }
        if new_parts.frame == old_parts.frame && new_parts.has_value() && old_parts.has_value() {
            let settled = self.corrects || self.has_one_value(&new_parts, &old_parts);
            return if settled { Clash::Certain } else { Clash::Possible };
        }
        match (self.attribute(), old.attribute()) {
            (new, old) if new != old => Clash::None,
            (Attribute::Place, _) if !self.about_a_person => Clash::Likely,
            (Attribute::Dwelling(_) | Attribute::Name, _) => Clash::Likely,
            (Attribute::Identity, _) if self.single_valued => Clash::Likely,
            _ => Clash::Possible,
        }
    }

    /// False where both can hold: two doses at two times, football on two days, services in two years.
    fn has_one_value(&self, new: &Parts, old: &Parts) -> bool {
        let verb = words::fold(&self.predicate[0]);
        if new.frame.is_empty() && self.single_valued {
            return true;
        }
        let past = matches!(verb.as_str(), "was" | "were" | "had") || verbs::is_participle(&verb);
        if past && !new.frame.contains("last") && !new.frame.contains("born") {
            return false;
        }
        if new.times == old.times {
            let at_an_hour = self.about_a_person && self.predicate.iter().any(|word| word == "at");
            return new.numbers.difference(&old.numbers).count() <= 1 && !at_an_hour;
        }
        new.numbers.is_empty() && old.numbers.is_empty() && !self.about_a_person
    }

    fn says_any(&self, lexicon: &Lexicon) -> bool {
        self.predicate.iter().any(|word| lexicon.has(&words::fold(word)))
    }

    fn attribute(&self) -> Attribute {
        let folded: Vec<String> = self.predicate.iter().map(|word| words::fold(word)).collect();
        let rest: Vec<&str> = folded.iter().map(String::as_str).skip_while(|word| is_auxiliary(word)).collect();
        let linked = folded.iter().take(2).any(|word| FORMS_OF_BE.has(word));
        let parts = Parts::of(&self.predicate);
        match rest[..] {
            // "In June" and "at 8pm" are no places, though the model would set them against one.
            _ if linked && parts.frame.is_empty() && !parts.times.is_empty() && !self.single_valued => Attribute::Time,
            ["moved", "to", ..] if self.about_a_person && !linked => Attribute::Dwelling(words::key("live")),
            ["called" | "named", _, ..] if linked => Attribute::Name,
            [verb, next, ..] if is_form_of(&KEEPING, verb) && (PLACING.has(next) || next == "to") => Attribute::Place,
            [verb, next, ..]
                if is_form_of(&DWELLING, verb) && PLACING.has(next) && !TIMES.occurs_in(&rest.join(" ")) =>
            {
                Attribute::Dwelling(words::key(verb))
            }
            // "On antibiotics" and "on Tuesday" are no places.
            ["on", next, ..] if linked && !DETERMINERS.has(next) && next != "top" => Attribute::Identity,
            [first, ..] if linked && PLACING.has(first) => Attribute::Place,
            [first, next, ..] if linked && PREPOSITIONS.has(next) => Attribute::Other(words::key(first)),
            _ if linked => Attribute::Identity,
            _ => Attribute::Other(words::key(rest.first().unwrap_or(&""))),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Attribute {
    /// Where it is or is kept.
    Place,
    /// Where it lives, works or sleeps.
    Dwelling(String),
    /// When it is.
    Time,
    Name,
    /// What it is.
    Identity,
    Other(String),
}

/// A predicate's words, sorted into the values and the frame that holds them.
#[derive(Default)]
struct Parts {
    frame: BTreeSet<String>,
    numbers: BTreeSet<String>,
    times: BTreeSet<String>,
}

impl Parts {
    fn of(predicate: &[String]) -> Self {
        let is_month = |word: &String| MONTHS.has(&words::fold(word)) && (starts_upper(word) || word != "may");
        let dated = predicate.iter().any(is_month);
        let mut parts = Self::default();
        for word in predicate {
            let folded = words::fold(word);
            let is_number = words::has_digit(word) || words::number(&folded).is_some();
            let is_hour = is_number && (folded.ends_with("am") || folded.ends_with("pm") || folded.contains(':'));
            if is_month(word) || TIMES.has(&folded) || is_hour || (is_number && dated) {
                parts.times.insert(words::key(word));
            } else if is_number {
                // Letter case matters in a password.
                parts.numbers.insert(words::number(&folded).unwrap_or_else(|| word.clone()));
            } else if !words::is_stop_word(&folded) {
                parts.frame.insert(words::key(word));
            }
        }
        parts
    }

    fn has_value(&self) -> bool {
        !self.numbers.is_empty() || !self.times.is_empty()
    }

    fn contains(&self, other: &Self) -> bool {
        other.frame.is_subset(&self.frame)
            && other.numbers.is_subset(&self.numbers)
            && other.times.is_subset(&self.times)
    }
}

/// "We changed the code to 9023" and "No, the code is 9023" both say that the code is now 9023.
fn with_change_as_now(sentence: &str) -> String {
    static REWORDINGS: LazyLock<[(Regex, &str); 3]> = LazyLock::new(|| {
        [
            (r"(?i)^no(?:pe)?[,:!] ", "now "),
            (r"(?i)^(?:I|we)(?:['’]ve| have| just)* (?:changed|reset) (.+) to (\S+)$", "$1 is now $2"),
            (r"(?i) (?:(?:has|have|was|were|been|just) )*(?:changed|reset) to (\S+)$", " is now $1"),
        ]
        .map(|(from, to)| (pattern(from), to))
    });
    REWORDINGS.iter().fold(sentence.to_owned(), |text, (from, to)| from.replace(&text, *to).into_owned())
}

/// "I keep the candles in the hall" is about the candles.
fn turn_keeping_around(subject: Vec<String>, predicate: Vec<String>) -> (Vec<String>, Vec<String>) {
    let folded: Vec<String> = predicate.iter().map(|word| words::fold(word)).collect();
    let verb = folded.iter().position(|word| !is_auxiliary(word)).filter(|&at| is_form_of(&KEEPING, &folded[at]));
    let place = folded.iter().position(|word| PLACING.has(word) || word == "to");
    let by_us = matches!(&subject[..], [only] if matches!(words::fold(only).as_str(), "i" | "we"));
    match (verb, place) {
        (Some(verb), Some(place)) if by_us && place > verb + 1 => {
            let kept = ["are".to_owned(), "kept".to_owned()].into_iter().chain(predicate[place..].iter().cloned());
            (predicate[verb + 1..place].to_vec(), kept.collect())
        }
        _ => (subject, predicate),
    }
}

fn has_second_clause(predicate: &[String]) -> bool {
    let folded: Vec<String> = predicate.iter().map(|word| words::fold(word)).collect();
    let mut after_mark = folded.iter().skip_while(|word| !CLAUSE_MARKS.has(word));
    after_mark.any(|word| is_auxiliary(word) || verbs::is_finite(word))
        || folded.iter().skip(2).any(|word| matches!(word.as_str(), "is" | "are"))
}

fn is_form_of(lexicon: &Lexicon, word: &str) -> bool {
    let stem = words::key(word);
    lexicon.has(&stem) || lexicon.has(&format!("{stem}e"))
}

#[cfg(test)]
mod tests;
