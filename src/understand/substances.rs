//! Which words name a substance.

use crate::english::words::Lexicon;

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
