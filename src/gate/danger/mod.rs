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
use super::terms::{MatchedTerms, Term};
use super::window::{Window, matched_in};
use crate::english::words::{self, Lexicon, PREPOSITIONS, any_case};
use crate::english::{text, verbs};
use crate::evidence::Authority;
use crate::understand::Danger;

/// A term this important, beside the question's most important one, must stand with the quote.
const KEY_TERM: f32 = 0.55;
/// One this important must stand somewhere in its page.
const SUPPORTING_TERM: f32 = 0.2;

/// Words that ask about safety, and so say nothing of what is asked about.
static OF_SAFETY: Lexicon = Lexicon::new(
    "safe safely unsafe dangerous harm harmful risk problem bad toxic poison all right poisonous okay ok fine alright allowed limit maximum max most minimum",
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
        Authority::Reference => {
            let tenor = Tenor::of(asked, quote).map_err(|error| format!("{error:#}"))?;
            same_patient(asked, quote, tenor).and_then(|()| same_substance(asked, quote, tenor))
        }
    }
}

/// What a quote does, which decides how closely it must fit the question.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tenor {
    /// It was entailed, or gives an amount.
    Exact,
    Warning,
    Other,
}

impl Tenor {
    fn of(asked: &Asked<'_>, quote: &Quote) -> anyhow::Result<Self> {
        if quote.check != Check::Passage || gives_a_dose(quote.text()) {
            return Ok(Self::Exact);
        }
        let kinds = asked.gate.kinds_of(quote.sentences())?;
        let warns = kinds.iter().any(|kind| kind.is_clear_warning()) && !kinds.iter().any(|kind| kind.is_reassurance());
        Ok(if warns { Self::Warning } else { Self::Other })
    }
}

fn same_patient(asked: &Asked<'_>, quote: &Quote, tenor: Tenor) -> Result<(), String> {
    let (patients, told) = (Patients::of(&asked.text), Patients::of(&quote.premise()));
    // "Bad for budgies" names its patient, though no group has the word.
    let (said, sentence): (Vec<String>, _) =
        (words::split(&asked.text).map(words::key).collect(), words::keys(&quote.premise()));
    let is_named = patients.is_anyone() && said.windows(2).any(|pair| pair[0] == "for" && sentence.contains(&pair[1]));
    // A warning to people at large holds for their children, and one about cats for "the dog's drops on the cat".
    let is_to_all = told.is_anyone() && !told.have_ages() && patients.are_people_at_risk();
    match tenor {
        Tenor::Warning if is_named || is_to_all || patients.overlap(&told) => Ok(()),
        Tenor::Other if is_named => Ok(()),
        _ => patients.are_among(&told, tenor != Tenor::Exact),
    }
}

/// Whether the window has every thing of weight that the question names. "Safe for dogs" says nothing of a dog on insulin.
pub fn covers_the_question(asked: &Asked<'_>, window: &Window) -> bool {
    are_met(asked, asked.terms.met_in(&window.framed()), SUPPORTING_TERM).is_ok()
}

/// Fails if a thing with this share of the weightiest one's importance is not among those that were met.
fn are_met(asked: &Asked<'_>, met: MatchedTerms, share: f32) -> Result<(), String> {
    if !asked.terms.unmet(met).any(|term| names_a_thing(asked, term)) {
        return Ok(());
    }
    match things(asked)?.into_iter().find(|(at, _, own)| !met.has(*at) && *own >= share) {
        Some((_, term, _)) => Err(format!("there is danger, and the evidence does not mention {}", term.word)),
        None => Ok(()),
    }
}

/// The things that the question names, each with its place among the terms and its share of the weightiest's importance.
fn things<'a>(asked: &'a Asked<'_>) -> Result<Vec<(usize, &'a Term, f32)>, String> {
    let importance = asked.importance().map_err(|error| format!("{error:#}"))?;
    let all = || asked.terms.iter().zip(importance).enumerate().filter(|(_, (term, _))| names_a_thing(asked, term));
    let greatest = all().map(|(_, (_, importance))| *importance).fold(0.0, f32::max);
    Ok(all().map(|(at, (term, importance))| (at, term, importance / greatest)).collect())
}

/// It is no word of grammar, no verb, and not the patient, who is checked apart.
fn names_a_thing(asked: &Asked<'_>, term: &Term) -> bool {
    let word = words::fold(&term.word);
    let is_grammar = verbs::is_auxiliary(&word)
        || PREPOSITIONS.has(&word)
        || asked.text.to_lowercase().contains(&format!("how {word} "));
    // In "can Noah take" and "for grandma to have", a bare singular is somebody of the house.
    let question = text::spaced(&asked.text);
    let is_somebody = !word.ends_with('s')
        && asked.danger == Danger::Permission
        && ["take", "have", "eat", "drink"].iter().any(|verb| {
            [format!(" can {word} {verb} "), format!(" for {word} to {verb} ")]
                .iter()
                .any(|words| question.contains(words))
        });
    let is_verb = !term.is_a_thing && verbs::is_verb(&word);
    !(is_grammar || is_somebody || is_verb || OF_SAFETY.has(&word) || Patients::of(&asked.text).are_named_by(&word))
}

/// No list says what a substance is. The words that the question's meaning hangs on must be in the evidence.
fn same_substance(asked: &Asked<'_>, quote: &Quote, tenor: Tenor) -> Result<(), String> {
    let in_window = asked.terms.met_in(&quote.window.framed());
    // A warning that is not quite to the point hurts nobody, so it needs only the key terms.
    if tenor == Tenor::Warning {
        // On the page of the very thing, a warning about the very patient is to the point whatever else was said.
        let is_subject = asked.terms.share_of(quote.window.document.source.bare_title()) == 1.0
            && Patients::of(&quote.window.document.source.title).is_anyone();
        let is_on_them = Patients::of(&asked.text).overlap(&Patients::of(quote.text()));
        return if is_subject && is_on_them && is_main_thing(asked, &quote.window)? {
            Ok(())
        } else {
            are_met(asked, in_window, KEY_TERM)
        };
    }
    are_met(asked, in_window.or(matched_in(&asked.terms, &quote.window.document)), SUPPORTING_TERM)?;
    are_met(asked, in_window, KEY_TERM).or_else(|reason| {
        // Entailment has heard the whole question, so for it one key term beside the quote will do.
        let has_a_key = things(asked)?.iter().any(|(at, _, share)| in_window.has(*at) && *share >= KEY_TERM);
        if quote.check == Check::Entailment && has_a_key { Ok(()) } else { Err(reason) }
    })
}

/// Whether the page's title names one of the key things in the question.
fn is_main_thing(asked: &Asked<'_>, window: &Window) -> Result<bool, String> {
    let in_title = asked.terms.met_in(&window.document.source.title);
    Ok(things(asked)?.iter().any(|(at, _, share)| in_title.has(*at) && *share >= KEY_TERM))
}
