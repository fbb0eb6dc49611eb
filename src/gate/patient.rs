//! Whom a dose or a warning is for: an age group or a species.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::english::words::{self, Lexicon, pattern};

/// Words on one line name the same group. An animal that is not here must be named in the evidence like any other thing.
static GROUPS: [Lexicon; 11] = [
    Lexicon::new("infant infants baby babies newborn newborns"),
    Lexicon::new("child children kid kids toddler toddlers pediatric paediatric son daughter"),
    Lexicon::new("teenager teenagers teen teens adolescent adolescents"),
    Lexicon::new("elderly seniors"),
    Lexicon::new("pregnancy pregnant"),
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
const MOTHERS: u16 = 1 << 4 | 1 << 5;

static ADULTS: Lexicon = Lexicon::new("adult adults human humans people person man woman");
static SPANS: Lexicon = Lexicon::new("day week month year");

/// The groups that a text names, by word or by age.
#[derive(Clone, Debug, PartialEq)]
pub struct Patients {
    groups: u16,
    /// "3" and "year", for "a three year old".
    age: Option<[String; 2]>,
    /// In years: "under twelve", "aged 6 to 11".
    ages: Option<Range<f32>>,
    adults: bool,
}

impl Patients {
    pub fn of(text: &str) -> Self {
        let keys = words::keys(text);
        let is_span = |two: &&[String]| two.len() == 2 && words::has_digit(&two[0]) && SPANS.has(&two[1]);
        // Of "42 years, 322 days old", the first span says most.
        let age_before = |at: usize| keys[..at].rchunks(2).take_while(is_span).last();
        let age = (0..keys.len()).filter(|&at| keys[at] == "old").find_map(age_before);
        let age = age.map(|two| [two[0].clone(), two[1].clone()]);
        let named = GROUPS.iter().enumerate().filter(|(_, group)| group.occurs_in(text));
        let named = named.fold(0, |all, (at, _)| all | 1 << at);
        // A three year old dog is no child.
        let by_age = age.as_ref().filter(|_| named == 0).map_or(0, group_of_age);
        Self { groups: named | by_age, age, ages: range_of_ages(text), adults: ADULTS.occurs_in(text) }
    }

    /// The words that a source would use for them: "dog" for a puppy.
    pub fn usual_words(&self) -> Vec<String> {
        let named = GROUPS.iter().enumerate().filter(|(at, _)| self.groups >> at & 1 == 1);
        named.map(|(_, group)| group.first().to_owned()).collect()
    }

    pub fn is_anyone(&self) -> bool {
        self.groups == 0
    }

    pub fn have_ages(&self) -> bool {
        self.ages.is_some()
    }

    pub fn are_people_at_risk(&self) -> bool {
        self.groups & (BABY | CHILD | TEENAGER | ELDERLY | MOTHERS) != 0
    }

    /// Whether an age would say all that there is to say of them.
    fn go_by_age(&self) -> bool {
        self.groups & !(BABY | CHILD | TEENAGER | ELDERLY) == 0
    }

    pub fn are_babies(&self) -> bool {
        self.groups & BABY != 0
    }

    /// Whether what is said of `told` holds for these. A warning about children holds for a baby or a teenager too.
    pub fn are_among(&self, told: &Self, is_warning: bool) -> Result<(), String> {
        if let Some((age, ages)) = self.age.as_ref().map(in_years).zip(told.ages.as_ref()).filter(|_| self.go_by_age())
        {
            let holds = ages.contains(&age) && told.go_by_age();
            return if holds { Ok(()) } else { Err("the evidence is about other ages".into()) };
        }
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

    /// Whether they have a group in common, where no ages could say otherwise.
    pub fn overlap(&self, told: &Self) -> bool {
        self.groups & told.groups != 0 && (self.age.is_none() || told.ages.is_none())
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

fn in_years([number, span]: &[String; 2]) -> f32 {
    let in_a_year = [("day", 365.0), ("week", 52.0), ("month", 12.0)].into_iter().find(|(name, _)| name == span);
    number.parse::<f32>().unwrap_or(0.0) / in_a_year.map_or(1.0, |(_, count)| count)
}

fn group_of_age(age: &[String; 2]) -> u16 {
    match in_years(age) {
        ..1.0 => BABY,
        ..13.0 => CHILD,
        ..18.0 => TEENAGER,
        65.0.. => ELDERLY,
        _ => 0,
    }
}

/// Only where it follows a word for people, and the text gives no other: "under 12 hours" is no age, and of two doses
/// for two ages either might be read.
fn range_of_ages(text: &str) -> Option<Range<f32>> {
    static AGES: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?:child|infant|babi|peopl|those|patient|adult) (?:age )?",
            r"(?:(?<side>under|over) (?:the age of )?(?<limit>[0-9]+)|(?<from>[0-9]+) (?:to )?(?<to>[0-9]+))(?: (?<next>[a-z]+))?",
        ))
    });
    let keys = words::split(text).map(words::key).collect::<Vec<_>>().join(" ");
    let found = AGES.captures(&keys).filter(|_| AGES.find_iter(&keys).count() == 1)?;
    let next = found.name("next").map_or("", |next| next.as_str());
    let years = |name: &str, more: f32| {
        let count = found.name(name)?.as_str().parse::<f32>().ok()? + more;
        Some(in_years(&[count.to_string(), next.to_owned()]))
    };
    match found.name("side").map(|side| side.as_str()) {
        _ if matches!(next, "kg" | "kilogram" | "lb" | "pound") => None,
        Some("under") => Some(0.0..years("limit", 0.0)?),
        Some(_) => Some(years("limit", 0.0)?..f32::MAX),
        None => Some(years("from", 0.0)?..years("to", 1.0)?),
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
            ("a 7 year old", "children aged 6 to 11", true, true),
            ("a 4 year old", "children aged 6 to 11", false, false),
            ("an 18 month old", "children under two", true, true),
            ("I am 7 years, 3 months old", "infants under 6 months", false, false),
            ("a 9 month old", "infants under 6 months", false, false),
            ("a 4 year old", "children under 20 kg", false, true),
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
