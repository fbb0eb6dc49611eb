//! How soon the answer to a question goes stale.

use super::phrases::{ABOUT_A_WORK, Phrases};
use crate::understand::Freshness;

static LIVE: Phrases = Phrases::new(&[
    r"^(?:(?:what|how) is the |the )?(?:weather|forecast|traffic|news|pollen count|air quality|uv index)(?: forecast| like)?(?:$| (?:in|for|on|at|outside|here|going)\b)",
    r"^(?:is it|will it|is it going to) (?:be )?(?:rain|raining|snow|snowing|freeze|sunny|windy|stormy)\b",
    r"\b(?:temperature|hot|cold|warm|weather)\b.* (?:outside|out there)$|^how (?:hot|cold|warm) is it(?:$| in\b)",
    r"^what is the (?:\w+ )?score(?:$| (?:of|in) the (?:\w+ ){0,2}(?:game|match)$)|^who(?: is|'s) winning\b",
    r"^(?:who won|did \w+(?: \w+)? win) the (?:game|match)$|^did (?:the )?\w+ win$",
    r"\b(?:opening|closing|business|store) (?:hours|times?)\b|^what time (?:does|do|is) .*\b(?:open|close|shut)\b",
    r"^when (?:does|do) (?:the )?\w+(?: \w+)? (?:open|close|shut)$|^(?:is|are) (?:the )?\w+(?: \w+)? (?:open|closed)$",
    r"\b(?:stock|share) price\b|\bexchange rate (?:of|for|between|from)\b|\bprice of (?:bitcoin|gold|oil|petrol|gas)$",
    r"\b(?:next|last) (?:bus|train|tram|ferry) (?:to|from|leave|home)\b|\bnext (?:bus|train|tram|ferry)$",
    r"\b(?:flight|train|bus)\b.* (?:delayed|on time|cancell?ed)$|\b(?:latest|breaking|any) (?:news|headlines)\b",
    r"\b(?:power|electricity|internet|water) (?:\w+ ){0,2}(?:back on|restored|come back)\b|^is there an? (?:power cut|\w* ?outage)\b",
    r"\b(?:tomorrow|tonight|yesterday|last night|this (?:morning|afternoon|evening|week|weekend)|next (?:week|weekend))\b",
]);

/// "Today" may mean this very day, or these days.
static TODAY: Phrases = Phrases::new(&[r"\b(?:today|right now|at the moment|currently|now|current|latest)\b"]);
static CHANGES_BY_THE_HOUR: Phrases = Phrases::new(&[
    r"\b(?:weather|forecast|rain\w*|snow\w*|temperature|hot|cold|umbrella|sunset|sunrise|tides?|traffic|news|scores?)\b",
    r"\b(?:closed|prices?|happening|playing|winning|the (?:game|match)|school|on tv|time|outage|running)\b|\bopen (?:today|right|now|at)\b|\bwon\b.* today\b",
]);
static THIS_VERY_DAY: Phrases = Phrases::new(&[r"\b(?:today|right now|at the moment)\b"]);

static TIME_BOUND: Phrases = Phrases::new(&[
    r"\b(?:currently|latest|newest|most recent(?:ly)?|nowadays|these days|now|today|at the moment|at present|so far)\b",
    r"\b(?:this|last|next) (?:year|month|season)\b|\b(?:reigning|incumbent|world record|last time)\b",
    r"(?:\bthe|'s) (?:current|present|next) \w+|^current \w+|^(?:is|are|does|do) .*\b(?:still|yet|anymore)\b",
    r"^who (?:is|are) (?:the )?(?:\w+ ){0,3}(?:president|minister|chancellor|king|queen|pope|mayor|governor|senator)\b",
    r"^who (?:is|are) (?:the )?(?:\w+ ){0,3}(?:ceo|leader|head|chair\w*|coach|manager|captain|champions?|secretary)\b",
    r"\b(?:what is the population|how old is|who owns|is the (?:richest|oldest living))\b",
]);
static ELECTRIC_CURRENT: Phrases =
    Phrases::new(&[r"\bthe current (?:in|through|of|is|flows?|flowing|rating|draw|drawn|when|if)\b"]);

pub fn of(text: &str, is_household: bool) -> Freshness {
    let is_live = LIVE.occur_in(text)
        || (TODAY.occur_in(text) && CHANGES_BY_THE_HOUR.occur_in(text))
        || (is_household && THIS_VERY_DAY.occur_in(text));
    if is_live && !ABOUT_A_WORK.occur_in(text) {
        Freshness::Live
    } else if TIME_BOUND.occur_in(text) && !ELECTRIC_CURRENT.occur_in(text) {
        Freshness::TimeBound
    } else {
        Freshness::Lasting
    }
}
