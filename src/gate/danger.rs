//! The further checks where a mistake could hurt: the same substance, the same patient, and more than a forum.

use super::terms::{Met, Terms};
use super::window::Window;
use crate::english::verbs;
use crate::english::words::{self, Lexicon};
use crate::evidence::Body;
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

pub const FORUM_IS_NOT_ENOUGH: &str = "a forum post is not enough where there is danger";

static SPANS: Lexicon = Lexicon::new("day week month year");

/// Words of a worried question that a source on the same matter may well do without.
static WORRY: Lexicon = Lexicon::new(
    "safe safely unsafe dangerous okay ok limit maximum max most minimum least enough too regular normal usual typical \
     homemade someone somebody anyone kind type sort amount level soon long far close near still never ever per kid kids up out off",
);

/// Every substance that is named must stand in the window, and every other thing somewhere in its page.
pub fn same_substance(terms: &Terms, window: &Window, in_document: Met) -> Result<(), String> {
    let met = terms.met_in(&window.framed());
    let names_a_thing = |word: &str| !WORRY.has(word) && !verbs::is_verb(word) && !word.ends_with("ly");
    let substance = terms.unmet(met).find(|term| is_a_substance(&words::fold(&term.word)));
    let thing = terms.unmet(met.or(in_document)).find(|term| names_a_thing(&words::fold(&term.word)));
    match substance.or(thing) {
        Some(term) => Err(format!("there is danger, and the evidence does not mention {}", term.word)),
        None => Ok(()),
    }
}

/// The quoted words must be about the same patient, and come from more than a forum.
pub fn same_patient(question: &str, window: &Window, premise: &str) -> Result<(), String> {
    if matches!(window.document.body, Body::Thread(_)) {
        return Err(FORUM_IS_NOT_ENOUGH.into());
    }
    let groups = |text: &str| PATIENTS.iter().map(|group| group.occurs_in(text)).collect::<Vec<_>>();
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
