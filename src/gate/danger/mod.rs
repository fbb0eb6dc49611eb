//! The further checks where a mistake could hurt: more than a forum, the same substance, the same patient, no Yes from
//! evidence of harm, and the conditions beside a dose.

mod conditions;
mod patient;
mod permission;

use std::sync::LazyLock;

use regex::Regex;

pub use self::conditions::conditions;
pub use self::patient::Patients;
pub use self::permission::{check_no, check_yes};
use super::asked::Asked;
use super::citation::Check;
use super::proposal::Quote;
use super::terms::Term;
use super::window::matched_in;
use crate::english::verbs;
use crate::english::words::{self, Lexicon, any_case};
use crate::evidence::Authority;

/// A term this important, beside the question's most important one, must stand with the quote.
const KEY_TERM: f32 = 0.55;
/// One this important must stand somewhere in its page.
const SUPPORTING_TERM: f32 = 0.2;

/// Words that ask about safety, and so say nothing of what is asked about.
static OF_SAFETY: Lexicon = Lexicon::new(
    "safe safely unsafe dangerous harmful bad toxic poisonous okay ok fine alright allowed limit maximum max most minimum",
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
    Patients::of(&asked.text).are_among(&Patients::of(&quote.premise()), is_warning)
}

/// No list says what a substance is. The words that the question's meaning hangs on must be in the evidence.
fn same_substance(asked: &Asked<'_>, quote: &Quote) -> Result<(), String> {
    let (terms, window, patients) = (&asked.terms, &quote.window, Patients::of(&asked.text));
    let names_a_thing = |term: &Term| {
        let word = words::fold(&term.word);
        !OF_SAFETY.has(&word) && !patients.are_named_by(&word) && (term.is_a_thing || !verbs::is_verb(&word))
    };
    let in_window = terms.met_in(&window.framed());
    if !terms.unmet(in_window).any(names_a_thing) {
        return Ok(());
    }
    let importance = asked.importance().map_err(|error| format!("{error:#}"))?;
    let things = || terms.iter().zip(importance).enumerate().filter(|(_, (term, _))| names_a_thing(term));
    let greatest = things().map(|(_, (_, importance))| *importance).fold(0.0, f32::max);
    let in_document = in_window.or(matched_in(terms, &window.document));
    let is_missing = |at: usize, share: f32| {
        share >= KEY_TERM && !in_window.has(at) || share >= SUPPORTING_TERM && !in_document.has(at)
    };
    match things().find(|(at, (_, importance))| is_missing(*at, **importance / greatest)) {
        Some((_, (term, _))) => Err(format!("there is danger, and the evidence does not mention {}", term.word)),
        None => Ok(()),
    }
}
