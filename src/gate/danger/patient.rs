//! Whom a dose or a warning is for: an age group or a species.

use crate::english::words::{self, Lexicon};

/// Words on one line name the same group. An animal that is not here must be named in the evidence like any other thing.
static GROUPS: [Lexicon; 11] = [
    Lexicon::new("baby babies infant infants newborn newborns"),
    Lexicon::new("child children kid kids toddler toddlers pediatric paediatric son daughter"),
    Lexicon::new("teenager teenagers teen teens adolescent adolescents"),
    Lexicon::new("elderly seniors"),
    Lexicon::new("pregnant pregnancy"),
    Lexicon::new("breastfeeding lactation"),
    Lexicon::new("dog dogs puppy puppies canine"),
    Lexicon::new("cat cats kitten kittens feline"),
    Lexicon::new("horse horses pony foal equine"),
    Lexicon::new("rat rats mouse mice rodents"),
    Lexicon::new("bird birds parrot parrots"),
];
const BABY: u16 = 1;
const CHILD: u16 = 1 << 1;
const TEENAGER: u16 = 1 << 2;
const ELDERLY: u16 = 1 << 3;

static ADULTS: Lexicon = Lexicon::new("adult adults human humans people person man woman");
static SPANS: Lexicon = Lexicon::new("day week month year");

/// The groups that a text names, by word or by age.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patients {
    groups: u16,
    /// "3" and "year", for "a three year old".
    age: Option<[String; 2]>,
    adults: bool,
}

impl Patients {
    pub fn of(text: &str) -> Self {
        let keys = words::keys(text);
        let is_age = |three: &&[String]| three[2] == "old" && SPANS.has(&three[1]) && words::has_digit(&three[0]);
        let age = keys.windows(3).find(is_age).map(|three| [three[0].clone(), three[1].clone()]);
        let named = GROUPS.iter().enumerate().filter(|(_, group)| group.occurs_in(text));
        let named = named.fold(0, |all, (at, _)| all | 1 << at);
        // A three year old dog is no child.
        let by_age = age.as_ref().filter(|_| named == 0).map_or(0, group_of_age);
        Self { groups: named | by_age, age, adults: ADULTS.occurs_in(text) }
    }

    pub fn is_anyone(&self) -> bool {
        self.groups == 0
    }

    pub fn are_babies(&self) -> bool {
        self.groups & BABY != 0
    }

    /// Whether what is said of `told` holds for these. A warning about children holds for a baby or a teenager too.
    pub fn are_among(&self, told: &Self, is_warning: bool) -> Result<(), String> {
        let minors = if is_warning && told.groups & CHILD != 0 { BABY | TEENAGER } else { 0 };
        if self.groups & !(told.groups | minors) != 0 {
            Err("the evidence is not about that age group or species".into())
        } else if self.is_anyone() && !told.is_anyone() && !told.adults {
            Err("the evidence is about another age group or species".into())
        } else if !is_warning && self.age.is_some() && self.age != told.age {
            Err("the evidence is not about that age".into())
        } else {
            Ok(())
        }
    }

    /// Whether both name somebody, and nobody in common.
    pub fn differ_from(&self, other: &Self) -> bool {
        !self.is_anyone() && !other.is_anyone() && self.groups & other.groups == 0
    }

    /// Whether the word only says who the patient is, which [`Self::are_among`] checks.
    pub fn are_named_by(&self, word: &str) -> bool {
        let key = words::key(word);
        GROUPS.iter().any(|group| group.occurs_in(word))
            || ADULTS.occurs_in(word)
            || self.age.as_ref().is_some_and(|age| age.contains(&key) || key == "old")
    }
}

fn group_of_age([number, span]: &[String; 2]) -> u16 {
    match (number.parse::<f32>().unwrap_or(0.0), span.as_str()) {
        (..1.0, _) | (..12.0, "month") | (_, "day" | "week") => BABY,
        (..13.0, _) | (_, "month") => CHILD,
        (..18.0, _) => TEENAGER,
        (65.0.., _) => ELDERLY,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::Patients;

    #[test]
    fn a_warning_reaches_further_than_a_dose() {
        for (asked, told, dose, warning) in [
            ("my puppy", "in dogs", true, true),
            ("a baby", "children", false, true),
            ("a three year old", "children", false, true),
            ("a 3 year old", "a three-year-old child", true, true),
            ("a child", "the adult amount", false, false),
            ("a cat", "dogs", false, false),
            ("me", "in rats", false, false),
            ("me", "adults and children", true, true),
        ] {
            let holds = |is_warning| Patients::of(asked).are_among(&Patients::of(told), is_warning).is_ok();
            assert_eq!((holds(false), holds(true)), (dose, warning), "{asked}: {told}");
        }
    }
}
