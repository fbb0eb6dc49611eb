//! The further checks where a mistake could hurt: more than a forum, the same substance, the same patient, no Yes from
//! evidence of harm, and the conditions beside a dose.

mod conditions;
mod permission;

use std::sync::LazyLock;

use regex::Regex;

pub use self::conditions::conditions;
pub use self::permission::{check_no, check_yes};
use super::asked::Asked;
use super::citation::Check;
use super::patient::Patients;
use super::proposal::Quote;
use super::terms::Term;
use super::window::{Window, matched_in};
use crate::english::verbs;
use crate::english::words::{self, Lexicon, PREPOSITIONS, any_case};
use crate::evidence::Authority;

/// A term this important, beside the question's most important one, must stand with the quote.
const KEY_TERM: f32 = 0.55;
/// One this important must stand somewhere in its page.
const SUPPORTING_TERM: f32 = 0.2;

/// Words that ask about safety, and so say nothing of what is asked about.
static OF_SAFETY: Lexicon = Lexicon::new(
    "safe safely unsafe dangerous harm harmful risk bad toxic poisonous okay ok fine alright allowed limit maximum max most minimum",
);

/// Whether the words give an amount of a drug or a poison.
pub fn gives_a_dose(text: &str) -> bool {
    static DOSE: LazyLock<Regex> = LazyLock::new(|| {
        any_case(r"[0-9] ?-?(?:mg|mcg|[µμ]g|(?:milli|micro)grams?|iu|ppm|ppb|ml/kg|tablets?|pills?|capsules?)(?-u:\b)")
    });
    text.contains(char::is_numeric) && DOSE.is_match(text)
}

/// The quote must come from more than a forum, and be about the same substance and patient as the question.
pub fn check(asked: &Asked<'_>, quote: &Quote) -> Result<(), String> {
    match quote.window.document.authority() {
        Authority::Forum | Authority::None => Err("a forum post is not enough where there is danger".into()),
        Authority::UnknownSite => {
            Err("a site that is not in web.trusted_sites is not enough where there is danger".into())
        }
        // They saw the very question.
        Authority::Person if quote.check == Check::PersonReply => Ok(()),
        // A household calls its own by name, and not by age or species.
        Authority::Person | Authority::Assistant => {
            match Patients::of(&asked.text).differ_from(&Patients::of(&quote.premise())) {
                true => Err("the evidence is about another age group or species".into()),
                false => Ok(()),
            }
        }
        Authority::Reference => same_patient(asked, quote).and_then(|()| same_substance(asked, quote)),
    }
}

fn same_patient(asked: &Asked<'_>, quote: &Quote) -> Result<(), String> {
    let is_warning = quote.check == Check::Passage && !gives_a_dose(&quote.window.text[quote.part.clone()]);
    let (patients, sentence) = (Patients::of(&asked.text), &quote.window.text[quote.focus.clone()]);
    // "Bad for budgies" names its patient, though no group has the word.
    let said: Vec<String> = words::split(&asked.text).map(words::key).collect();
    let is_named = said.windows(2).any(|pair| pair[0] == "for" && words::keys(sentence).contains(&pair[1]));
    if is_warning && is_named && patients.is_anyone() {
        return Ok(());
    }
    patients.are_among(&Patients::of(&quote.premise()), is_warning)
}

/// Whether the window has every thing that the question names. "Safe for dogs" says nothing of a dog on insulin.
pub fn covers_the_question(asked: &Asked<'_>, window: &Window) -> bool {
    !asked.terms.unmet(asked.terms.met_in(&window.framed())).any(|term| names_a_thing(asked, term))
}

/// It is no word of grammar, no verb, and not the patient, who is checked apart.
fn names_a_thing(asked: &Asked<'_>, term: &Term) -> bool {
    let word = words::fold(&term.word);
    let is_grammar = verbs::is_auxiliary(&word)
        || PREPOSITIONS.has(&word)
        || asked.text.to_lowercase().contains(&format!("how {word} "));
    let is_verb = !term.is_a_thing && verbs::is_verb(&word);
    !(is_grammar || is_verb || OF_SAFETY.has(&word) || Patients::of(&asked.text).are_named_by(&word))
}

/// No list says what a substance is. The words that the question's meaning hangs on must be in the evidence.
fn same_substance(asked: &Asked<'_>, quote: &Quote) -> Result<(), String> {
    let (terms, window) = (&asked.terms, &quote.window);
    if covers_the_question(asked, window) {
        return Ok(());
    }
    let in_window = terms.met_in(&window.framed());
    let importance = asked.importance().map_err(|error| format!("{error:#}"))?;
    let things = || terms.iter().zip(importance).enumerate().filter(|(_, (term, _))| names_a_thing(asked, term));
    let greatest = things().map(|(_, (_, importance))| *importance).fold(0.0, f32::max);
    let in_document = in_window.or(matched_in(terms, &window.document));
    // Entailment has heard the whole question, so for it one key term beside the quote will do.
    let has_a_key = things().any(|(at, (_, importance))| in_window.has(at) && importance / greatest >= KEY_TERM);
    let needs_every_key = quote.check != Check::Entailment || !has_a_key;
    let is_missing = |at: usize, share: f32| {
        share >= KEY_TERM && needs_every_key && !in_window.has(at) || share >= SUPPORTING_TERM && !in_document.has(at)
    };
    match things().find(|(at, (_, importance))| is_missing(*at, **importance / greatest)) {
        Some((_, (term, _))) => Err(format!("there is danger, and the evidence does not mention {}", term.word)),
        None => Ok(()),
    }
}
