//! The further checks where a mistake could hurt: the same substance, the same patient, and more than a forum.

use super::citation::Check;
use super::proposal::Quote;
use super::terms::Terms;
use super::window::{Window, matched_in};
use crate::english::verbs;
use crate::english::words::{self, Lexicon};
use crate::evidence::Authority;
use crate::understand::is_a_substance;

/// Creatures whose doses and limits differ. Words on one line name the same group.
static PATIENTS: [Lexicon; 11] = [
    Lexicon::new("baby babies infant infants newborn newborns"),
    Lexicon::new("child children kid kids toddler toddlers pediatric paediatric son daughter"),
    Lexicon::new("teenager teenagers teen teens adolescent adolescents"),
    Lexicon::new("elderly seniors"),
    Lexicon::new("pregnant pregnancy breastfeeding"),
    Lexicon::new("dog dogs puppy puppies canine"),
    Lexicon::new("cat cats kitten kittens feline"),
    Lexicon::new("horse horses pony foal equine"),
    Lexicon::new("cattle cow cows sheep goat goats livestock"),
    Lexicon::new("rat rats mouse mice rodents rabbit rabbits hamster"),
    Lexicon::new("bird birds parrot"),
];
static ADULTS: Lexicon = Lexicon::new("adult adults human humans people person man woman");

static SPANS: Lexicon = Lexicon::new("day week month year");

/// Words of a worried question that a source on the same matter may well do without.
static WORRY: Lexicon = Lexicon::new(
    "safe safely unsafe dangerous okay ok limit maximum max most minimum least enough too regular normal usual typical \
     homemade someone somebody anyone kind type sort amount level soon long far close near still never ever per kid kids up out off",
);

pub fn check(question: &str, terms: &Terms, quote: &Quote) -> Result<(), String> {
    match quote.window.document.authority() {
        Authority::Forum | Authority::None => Err("a forum post is not enough where there is danger".into()),
        // They saw the very question.
        Authority::Person if quote.check == Check::PersonReply => Ok(()),
        // A household calls its own by name, and not by age or species.
        Authority::Person | Authority::Assistant => not_another_patient(question, &quote.premise()),
        Authority::Reference | Authority::UnknownSite => {
            same_substance(terms, &quote.window)?;
            same_patient(question, &quote.premise())
        }
    }
}

/// Every substance that is named must stand in the window, and every other thing somewhere in its page.
fn same_substance(terms: &Terms, window: &Window) -> Result<(), String> {
    let (met, in_document) = (terms.met_in(&window.framed()), matched_in(terms, &window.document));
    let names_a_thing = |word: &str| !WORRY.has(word) && !verbs::is_verb(word) && !word.ends_with("ly");
    let substance = terms.unmet(met).find(|term| is_a_substance(&words::fold(&term.word)));
    let thing = terms.unmet(met.or(in_document)).find(|term| names_a_thing(&words::fold(&term.word)));
    match substance.or(thing) {
        Some(term) => Err(format!("there is danger, and the evidence does not mention {}", term.word)),
        None => Ok(()),
    }
}

fn groups(text: &str) -> Vec<bool> {
    PATIENTS.iter().map(|group| group.occurs_in(text)).collect()
}

fn not_another_patient(question: &str, premise: &str) -> Result<(), String> {
    let (asked, told) = (groups(question), groups(premise));
    let shared = asked.iter().zip(&told).any(|(asked, told)| *asked && *told);
    if asked.contains(&true) && told.contains(&true) && !shared {
        return Err("the evidence is about another age group or species".into());
    }
    Ok(())
}

/// The quoted words must be about the same patient.
pub fn same_patient(question: &str, premise: &str) -> Result<(), String> {
    let (asked, told) = (groups(question), groups(premise));
    if asked.iter().zip(&told).any(|(asked, told)| *asked && !told) {
        return Err("the evidence is not about that age group or species".into());
    }
    if !asked.contains(&true) && told.contains(&true) && !ADULTS.occurs_in(premise) {
        return Err("the evidence is about another age group or species".into());
    }
    let age = |text: &str| {
        let keys = words::keys(text);
        keys.windows(3).find(|three| three[2] == "old" && SPANS.has(&three[1])).map(|three| three[..2].to_vec())
    };
    if age(question).is_some_and(|asked| Some(asked) != age(premise)) {
        return Err("the evidence is not about that age".into());
    }
    Ok(())
}
