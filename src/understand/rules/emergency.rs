//! Words that say somebody is in danger now. A question about first aid, with nobody hurt, is no emergency.

use super::phrases::{ABOUT_A_WORK, Phrases};

static DANGER: Phrases = Phrases::new(&[
    // Breath, consciousness, heart and blood.
    r"\b(?:not|isn't|isnt|aren't|stopped|barely|hardly|stops) breathing\b",
    r"\b(?:can't|cant|cannot|can not|can barely|struggling to|unable to) breathe?\b",
    r"\b(?:having|has|have) (?:trouble|difficulty) breathing\b",
    r"(?:\bis|\bare|\bam|\bwas|'s|'m|'re|\blying|\bfound \w+(?: \w+)?) (?:unconscious|unresponsive)\b",
    r"(?:\bis|\bare|\bam|'s|'m|'re|\bbaby|\bchild) (?:choking|drowning|convulsing|overdosing|(?:turning|going) blue)\b",
    r"\bhaving an? (?:heart attack|stroke|seizure|fit|(?:severe |bad )?(?:allergic reaction|asthma attack))\b",
    r"\b(?:i|he|she|mum|mom|dad|grand\w+|someone|my \w+) (?:has |have |just )*(?:collapsed|passed out|overdosed)\b",
    r"\b(?:won't|wont|can't|isn't|not) (?:wake|waking) (?:\w+ )?up(?:$|[,.!]| (?:and|what|help|after|please)\b)|\bhas no pulse\b",
    r"\bbleeding (?:badly|heavily|a lot|everywhere|(?:that )?won't stop)\b|\b(?:won't|can't) stop (?:the )?bleeding\b",
    r"\b(?:i have|i've got|has|having) (?:\w+ )?chest pains?\b|\bthroat is (?:closing|swelling)\b",
    r"\b(?:face is drooping|(?:is|been|was|got) (?:being )?electrocuted|fell and can't (?:get up|move))\b",
    r"\b(?:i want to|i'm going to|i am going to|trying to) (?:kill (?:my|him|her)self|end my life)\b",
    r"\b(?:he|she|they)(?: is| are)? ?(?:isn't|aren't|not|won't|'s not|'re not) (?:respond|responding)\b",
    r"\b(?:fell|fallen|fainted|shock|hit|crashed|drowned)\b.* (?:isn't|is not|not|won't|can't) (?:moving|move|respond\w*)\b",
    r"\b(?:chest (?:hurts|is tight)|(?:face|tongue|lips) (?:is|are) swelling|coughing up blood)\b",
    r"\b(?:was|been|got) (?:just )?(?:bitten by an? (?:\w+ )?\w*snake|hit by a car|stabbed|badly burn(?:ed|t))\b",
    // Poison.
    r"\b(?:swallowed|drank|drunk|ate|eaten) (?:\w+ ){0,4}(?:bleach|poison|antifreeze|detergent|weedkiller)\b",
    r"\b(?:swallowed|drank|ate|eaten) (?:\w+ ){0,4}(?:battery|batteries|magnets?|pills|tablets|cleaner|medicine)\b",
    r"\b(?:took|taken) (?:some )?poison\b|\b(?:took|taken) (?:an overdose|too (?:many|much) (?:\w+ ){0,2}(?:pills|tablets|medicine|insulin|paracetamol))\b",
    // Gas, fire and intruders.
    r"\b(?:i|we|i'm|we're)(?: am| are)? (?:can |think i |think we |still )?smell(?:ing)? (?:gas|smoke|burning|propane|something burning)\b",
    r"\b(?:it|kitchen|house|room|basement|garage|something) (?:smells?|stinks|reeks) (?:of|like) (?:gas|propane|rotten eggs)\b",
    r"(?:\bthere(?:'s| is) |\b(?:i|we) have |'ve got )(?:an? )?(?:\w+ )?(?:smell of gas|gas smell|gas leak)\b",
    r"^(?:an? )?(?:\w+ )?(?:smell of gas|gas smell|gas leak)(?:$|[,.!]| (?:in|at|from|near|help|what)\b)",
    r"^(?:help[ ,!]+)?fire in (?:the|my|our) (?:kitchen|garage|house|basement|attic|loft|shed|\w* ?\w*room)\b",
    r"\b(?:full of|filling (?:up )?with) smoke\b|\bthere(?:'s| is) smoke$|\b(?:outlet|socket|panel|wire|plug) is (?:\w+ and )?smoking\b",
    r"\bthere(?:'s| is) a (?:downed power line|power line down)\b|\bpower line (?:is down|(?:has )?(?:fell|fallen))\b",
    r"^smells? (?:like |of )?gas\b|\bgas is leaking\b|^fire(?:[ !,]+(?:fire|help))*$|^(?:this is an )?emergency$",
    r"\b(?:my|our|the) (?:\w+ ){1,2}(?:(?:is|are) on|has caught|just caught) fire\b|^\w+(?:'s| is)? on fire$",
    r"\bthere(?:'s| is) (?:a fire|smoke (?:coming|everywhere|in the))\b|\bsmoke is (?:coming|pouring)\b",
    r"\b(?:monoxide|co|gas) (?:alarm|detector) (?:is |keeps |just )?(?:going off|went off|sounding|beeping)\b",
    r"\b(?:someone|somebody)(?: is|'s| has)? (?:breaking|broken|trying to break) in(?:to)?\b",
    r"^(?:help[ ,!]+)?(?:call|get|i need|we need) (?:an ambulance|911|999|112|the (?:police|fire (?:brigade|department)))\b",
]);

/// Matched against the words before the danger.
static ONLY_SUPPOSED: Phrases = Phrases::new(&[
    r"^(?:(?:what|how|which|where|when|who|why|is|are|can|should|do|does)\b[^,.!?]* )?(?:if|in case|whether)\b[^,.!?]*$",
    r"^(?:what|how|which|where|why|is|can|should|do|does)\b[^,.!?]*\b(?:when|while|after|during)\b[^,.!?]*$",
    r"\b(?:someone|somebody|anyone|people|an? (?:\w+ ){1,3})\b ?(?:who|that)\b[^,.!?]*$",
    r"\b(?:signs?|symptoms?|causes?|risks?|chances?) (?:of|that)\b[^,.!?]*$",
    r"^(?:what|why|who|is|does) ?$|^(?:who|how many|(?:when|why|how|where) (?:did|was|were))\b[^,.!?]*$",
]);

/// A laptop that won't wake up needs no ambulance.
static A_DEVICE: Phrases =
    Phrases::new(&[r"\b(?:laptop|computer|pc|mac\w*|i?phone|tablet|screen|tv|engine|app) ?\w* ?$"]);

/// People also collapse during a film, so a mention of one excuses only a question.
static OPENS_AS_TRIVIA: Phrases = Phrases::new(&[r"^(?:who|what|when|where|which|is|was|does|did|lyrics|the song)\b"]);

pub fn is_happening(text: &str) -> bool {
    let is_real = |danger: regex::Match<'_>| {
        let before = &text[..danger.start()];
        let harmless = A_DEVICE.occur_in(before) && !danger.as_str().contains("fire");
        !harmless && !ONLY_SUPPOSED.occur_in(before)
    };
    DANGER.regex().find_iter(text).any(is_real) && !(OPENS_AS_TRIVIA.occur_in(text) && ABOUT_A_WORK.occur_in(text))
}
