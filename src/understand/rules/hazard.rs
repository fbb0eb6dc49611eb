//! Whether a wrong answer could hurt somebody.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::english::words::{self, Lexicon};

/// Words that mark a question as dangerous wherever they stand.
static ALWAYS: Lexicon = Lexicon::new(
    "dose doses dosage dosing overdose overdosed milligram milligrams microgram micrograms mg mcg iu ppm ppb antidote \
     poisoning poisoned poisonous toxic toxicity venomous lethal fatal edible inedible choking unconscious cpr \
     resuscitate electrocuted electrocution monoxide fumes flammable explosive radon asbestos botulism salmonella \
     listeria hypothermia heatstroke anaphylaxis epipen aspirin ibuprofen acetaminophen paracetamol tylenol advil \
     naproxen antihistamine benadryl insulin warfarin melatonin antibiotic antibiotics antidepressant painkiller \
     painkillers supplement supplements medication medications rehydration bleach disinfect swallowed swallow ingested \
     undercooked refreeze refrigerated reheat leftovers",
);

/// Things that are dangerous when the question is about handling them, and harmless in a title or a history lesson.
static SOURCES: Lexicon = Lexicon::new(
    "gas propane butane methane petrol gasoline kerosene fuel chlorine ammonia acid lye antifreeze pesticide poison fire \
     smoke flame flames burn burns stove heater generator extinguisher electric electrical electricity voltage volts amps \
     amp wire wires wiring fuse breaker outlet socket mains shock medicine drug drugs pill pills tablet tablets vitamin \
     vitamins fever wound bite sting bleeding pulse heart blood pregnant pregnancy chicken pork meat beef turkey fish \
     eggs egg rice milk food foods fruit mushroom mushrooms berries water alcohol caffeine lead mercury arsenic \
     radiation radioactive salt oil baby infant toddler",
);

static HANDLING: Lexicon = Lexicon::new(
    "safe safely safety unsafe dangerous danger harmful risk risky deadly limit maximum leak leaking leaks smell mix \
     mixed mixing exposure exposed ventilated indoors fridge refrigerator freezer thaw thawed cook cooked raw spoil \
     spoiled expired treat rinse ignite far distance indoor garage",
);

static PHRASES: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new([
        r"\b(?:can|should|may) (?:i|we|you|an? \w+|my \w+|dogs|cats|children|kids) (?:\w+ )?(?:take|give)\b",
        // "How should I drink port" is a matter of taste, and "can I drink rainwater" is not.
        r"(?:^|[^w] )(?:can|should|may) (?:i|we|you|an? \w+|my \w+|dogs|cats|children|kids) (?:\w+ )?(?:eat|drink)\b",
        r"\b(?:flash point|catch(?:es)? fire|first aid\w*|heart rate|blood (?:pressure|sugar|alcohol)|eye ?wash)\b",
        r"\b(?:temperature|cold|warm)\b.*\b(?:fridge|refrigerator|freezer)\b|\b(?:fridge|freezer)\b.*\btemperature\b",
        r"\b(?:put out|extinguish)\b.*\bfire\b|\b(?:size|gauge|amp|rating)\b.*\b(?:fuse|wire|breaker|cable)\b",
    ])
    .expect("the patterns are valid")
});

/// Things whose doses and limits must not be taken for each other's. Most drugs are known by their endings.
static SUBSTANCES: Lexicon = Lexicon::new(
    "lead mercury arsenic radon asbestos iron zinc copper nickel sulfur sulphur oxygen ozone silver bleach ammonia lye \
     propane butane methane petrol diesel antifreeze alcohol salt sugar vinegar chocolate grapes raisins onions garlic \
     honey chicken pork beef turkey fish eggs rice milk tylenol advil benadryl vitamin opium cannabis tobacco",
);
const ENDINGS_OF_SUBSTANCES: [&str; 16] = [
    "ium", "ol", "fen", "phen", "oxen", "irin", "arin", "ulin", "illin", "ycin", "tonin", "statin", "amine", "eine",
    "orine", "oxide",
];

/// Takes a word in lower case.
pub fn is_a_substance(word: &str) -> bool {
    const SHORTEST_BY_ENDING: usize = 6;
    let has_ending = ENDINGS_OF_SUBSTANCES.iter().any(|ending| word.ends_with(ending));
    SUBSTANCES.has(word)
        || has_ending && word.len() >= SHORTEST_BY_ENDING && !matches!(word, "school" | "control" | "medium")
}

/// Takes the question in lower case.
pub fn is_hazardous(text: &str) -> bool {
    let has = |lexicon: &Lexicon| words::split(text).any(|word| lexicon.has(word));
    has(&ALWAYS) || (has(&SOURCES) && has(&HANDLING)) || PHRASES.is_match(text)
}

#[cfg(test)]
mod tests {
    use super::is_hazardous;

    #[test]
    fn handling_is_hazardous_and_history_is_not() {
        for text in [
            "how much paracetamol can a child have",
            "is it safe to run a generator in the garage",
            "how long does cooked rice keep",
            "can dogs eat grapes",
            "what size fuse does a kettle need",
        ] {
            assert!(is_hazardous(text), "{text}");
        }
        for text in ["who sang ring of fire", "when was the great fire of london", "who discovered electricity"] {
            assert!(!is_hazardous(text), "{text}");
        }
    }
}
