//! How far a question may travel.
//!
//! A household's question points at something of its own ("our", "the boiler", "Mara"), asks for a particular and not
//! for advice, and is made of everyday words. One that only points is in doubt: an archive may be asked, since that
//! tells nobody, but the web may not.

use super::lexicon::{self, ALSO_THINGS, BELONGINGS, COMMON_TO_ALL, GIVEN_NAMES, KIN, PERSONAL, PUBLIC_TITLES, THINGS};
use super::phrases::{ABOUT_A_WORK, Phrases};
use crate::english::verbs;
use crate::english::words::{self, Lexicon, PREPOSITIONS};
use crate::understand::{Form, Question};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Home,
    Archives,
    Web,
}

/// Household matters whatever else is said.
static ALWAYS_AT_HOME: Phrases = Phrases::new(&[
    r"\bwhere (?:do|did|have|had|does|has) (?:i|we|you) (?:usually |last )?(?:keep|kept|put|leave|left|park|parked|hide|hidden)\b",
    r"^(?:what time|when) is (?:\w+ )?(?:practice|lesson|rehearsal|bedtime)$|^when is the (?:\w+ ){1,2}(?:coming|due)$",
    r"\b(?:code|combination|key) (?:for|to) the safe\b|\b(?:lives?|sleeps?|staying) here$",
    r"^where (?:do|can) (?:i|we|you) (?:turn|switch|shut|cut) (?:off |on )?(?:the|our|my)\b",
    r"\b(?:wi-?fi|wireless|network|router|alarm|gate|door|garage|safe|lock|padlock|netflix) (?:password|passcode|code|combination|pin)\b",
    r"\b(?:bin|bins|trash|rubbish|garbage|recycling) (?:day|night|collection|pickup|(?:get |go |are |is )?(?:out|collected|picked up))\b",
    r"^(?:who|is anyone|is anybody)(?: here| else)?(?: is)? allergic\b|\b(?:am i|are we|i am|i'm) allergic\b",
    r"^(?:what is |is )?\w+ (?:is )?allergic to\b|^(?:when|what day|what date) is \w+'s (?:birthday|anniversary)$",
    r"^(?:what is|what are we having) for (?:breakfast|lunch|dinner|tea|supper)\b|\bwhose turn\b|\bthe ssid$",
    r"^(?:did|has|have) (?:anyone|anybody|someone|somebody) (?:feed|fed|walk|walked|lock|locked|call|called|pay|paid|seen)\b",
    r"^who(?: is|'s) (?:picking|collecting|cooking|coming|babysitting|feeding|walking|home|at the door)\b",
    r"^(?:is (?:there )?school|(?:what time|when) (?:is|does) (?:school|dinner|lunch|bedtime|practice|pickup))\b",
    r"\b(?:last (?:serviced|inspected|cleaned|emptied|swept|wormed)|how old am i|where do (?:i|we) live)\b",
    r"^what (?:\w+ ){1,2}(?:do i take|am i (?:on|taking)|do i wear)$|^who am i$",
]);

/// Asks for advice or an explanation, which is the same in every house.
static GENERAL: Phrases = Phrases::new(&[
    r"\b(?:can|could|should|safe|safely|dangerous|normal|best|recommended|ideal|average|typical|usual|legal|ok|okay)\b",
    r"\b(?:why|causes?|means?|happens|difference|invented|discovered|called|purpose|function|made of|come from)\b",
    r"^how (?:to|do|does|is|are|did)\b|^how (?:long|often) (?:will|does|do)\b|^do (?:i|we) (?:need|have) to\b",
    r"^what (?:does|do) the .* do$",
    r"\b(?:broken|leak\w*|won't|doesn't|isn't|not working|stopped|keeps|stuck|clogged|blocked|frozen|noise|error)\b",
]);

/// Here a word of `GENERAL` is only part of a name, or asks for one.
static NOT_GENERAL: Phrases = Phrases::new(&[
    r"\b(?:the|our|my) (?:safe(?:$| (?:code|combination|key))|(?:\w+ )?can(?:$| opener)|\w+(?:'s \w+)? called$)",
]);

/// Asks for one thing by whose it is.
static WHICH_IS_OURS: Phrases =
    Phrases::new(&[r"^(?:what|where|when|who) (?:is|are) (?:my|our|the \w+'s) (?:\w+ ){0,3}\w+$"]);

static LOOKING_FOR: Phrases = Phrases::new(&[r"^where (?:can|could|should) (?:i|we) (?:find|turn|switch|shut|cut)\b"]);

/// What a form or a letter holds, and no search engine needs.
static IDENTIFYING: Phrases = Phrases::new(&[
    r"\w@\w+\.[a-z]|(?:[0-9][ -]?){9}",
    r"\b[0-9]+ \w+ (?:street|road|avenue|lane|close|crescent)\b|\b(?:password|passcode|pin|code|combination)(?: is|:) ",
    r"\b(?:mr|mrs|ms|miss)\.? \w+ (?:at|from|next door)\b",
    r"^(?:where|when|what time) does \w+ (?:work|finish work|(?:get|come) (?:home|back)|go to (?:school|bed))$",
]);

/// What a question points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Pointer {
    /// "The boiler".
    Thing,
    /// "My", "our", "did we".
    Owner,
    /// "Grandma", "Mara".
    Somebody,
}

pub struct Word {
    pub folded: String,
    pub is_possessive: bool,
    /// It has a capital that no sentence's start explains.
    pub is_capitalized: bool,
    is_known: bool,
}

pub fn reach(question: &Question, known: &dyn Fn(&str) -> bool) -> Reach {
    let text = question.text().to_lowercase();
    let words = read(question.text(), known);
    let pointer = (0..words.len()).filter_map(|at| pointer_at(&words, at)).max();
    let is_personal = words.iter().any(|word| lexicon::lists(&PERSONAL, &word.folded));
    let wants_advice =
        matches!(question.form(), Form::HowTo | Form::Why) || GENERAL.occur_in(&NOT_GENERAL.regex().replace(&text, ""));
    let is_general = wants_advice && !LOOKING_FOR.occur_in(&text);
    let unfamiliar_words = words.iter().filter(|word| word.is_unfamiliar()).count();

    if ABOUT_A_WORK.occur_in(&text) {
        let may_be_ours = words.iter().any(Word::is_known_name)
            || pointer.is_some() && (unfamiliar_words == 0 || is_personal)
            || IDENTIFYING.occur_in(&text);
        return if may_be_ours { Reach::Archives } else { Reach::Web };
    }
    if ALWAYS_AT_HOME.occur_in(&text) {
        return if is_general && pointer != Some(Pointer::Somebody) { Reach::Archives } else { Reach::Home };
    }
    // A private matter may well have one rare word in it: a medicine, a firm, a surname.
    let is_everyday = unfamiliar_words <= usize::from(is_personal);
    let names_a_public_thing = words.iter().any(|word| word.is_capitalized || word.is_superlative());
    match pointer {
        Some(Pointer::Somebody) if is_everyday && question.form() != Form::HowTo && !text.starts_with("who was ") => {
            Reach::Home
        }
        Some(Pointer::Somebody) => Reach::Archives,
        Some(_) if !is_general && (is_everyday || WHICH_IS_OURS.occur_in(&text) && !names_a_public_thing) => {
            Reach::Home
        }
        Some(_) if !is_general => Reach::Archives,
        Some(Pointer::Owner) if is_personal || words.iter().any(Word::is_kin) => Reach::Archives,
        None if is_everyday && !is_general && is_looked_for(&words) => Reach::Home,
        _ if IDENTIFYING.occur_in(&text) || may_be_ours(&text, &words, is_general) => Reach::Archives,
        None if is_personal && is_everyday && has_lone_name(&words) => Reach::Archives,
        _ => Reach::Web,
    }
}

fn read(text: &str, known: &dyn Fn(&str) -> bool) -> Vec<Word> {
    let word = |(at, written): (usize, &str)| {
        let folded = words::fold(written);
        Word {
            is_possessive: written.ends_with("'s"),
            is_capitalized: at > 0 && written.starts_with(char::is_uppercase),
            is_known: !words::is_stop_word(&folded) && known(&folded),
            folded,
        }
    };
    words::split(text).enumerate().map(word).collect()
}

fn pointer_at(words: &[Word], at: usize) -> Option<Pointer> {
    let (word, before, rest) = (&words[at], at.checked_sub(1).map(|at| &words[at]), &words[at + 1..]);
    let previous = before.map_or("", |word| word.folded.as_str());
    let is_determined = matches!(previous, "a" | "an" | "the" | "my" | "our" | "your" | "his" | "her" | "their");
    match word.folded.as_str() {
        "my" | "our" if rest.first().is_some_and(|next| lexicon::lists(&COMMON_TO_ALL, &next.folded)) => None,
        "we" if words.iter().any(|word| lexicon::lists(&COMMON_TO_ALL, &word.folded)) => None,
        "my" | "our" | "we" | "we're" | "we've" => Some(Pointer::Owner),
        "i" if matches!(previous, "did" | "have" | "am" | "was") => Some(Pointer::Owner),
        "the" => is_our_thing(words, at).then_some(Pointer::Thing),
        _ if is_determined || before.is_some_and(|owner| owner.is_possessive) => None,
        name if ALSO_THINGS.has(name) && !word.is_capitalized && before.is_some_and(Word::may_describe) => None,
        _ if word.is_kin() && lexicon::is_form_of_address(&word.folded) => Some(Pointer::Somebody),
        _ if word.is_name() && stands_alone(words, at) => Some(Pointer::Somebody),
        // A name that no list holds still shows itself by what it owns: "Oluwaseun's dentist".
        _ if word.is_possessive && word.is_unfamiliar() && stands_alone(words, at) => {
            let is_private = |word: &str| lexicon::lists(&PERSONAL, word) || BELONGINGS.has(word);
            let owned = rest.iter().take(2).any(|next| is_private(&next.folded));
            let is_past = words.iter().any(|word| matches!(word.folded.as_str(), "was" | "were" | "did"));
            (owned && !is_past).then_some(Pointer::Somebody)
        }
        _ => None,
    }
}

/// Whether "the" opens the name of something in this house: "the spare key", but not "the key of C", nor the place
/// in "how long does milk keep in the fridge".
fn is_our_thing(words: &[Word], the: usize) -> bool {
    let is_part_of_name = |word: &&Word| !words::is_stop_word(&word.folded) && !PREPOSITIONS.has(&word.folded);
    let name: Vec<&Word> = words[the + 1..].iter().take_while(is_part_of_name).take(4).collect();
    let following: Vec<&str> = words[the + 1 + name.len()..].iter().take(2).map(|word| word.folded.as_str()).collect();
    let is_ranked = name.len() > 1 && name[0].is_superlative() && name[1].folded != "aid";
    let is_one_of_many = is_ranked || matches!(following[..], ["of", ..] | [_, "a" | "an"]);

    let before: Vec<&str> = words[..the].iter().map(|word| word.folded.as_str()).collect();
    let is_only_a_place = match before[..] {
        [.., "the", _, _] => false,
        [.., subject, "in" | "on" | "at" | "into"] => !words::is_stop_word(subject),
        _ => false,
    };
    let is_thing = |word: &&Word| (word.is_known || lexicon::lists(&THINGS, &word.folded)) && !word.is_capitalized;
    let is_in_title_case = words.iter().skip(1).all(|word| word.is_capitalized);
    let is_listed = |word: &&Word| is_thing(word) || (is_in_title_case && lexicon::lists(&THINGS, &word.folded));
    name.iter().any(is_listed) && !is_one_of_many && !is_only_a_place
}

/// A household calls its own by one name. "Ray Charles" and "King Charles" are somebody else's.
pub fn stands_alone(words: &[Word], at: usize) -> bool {
    let is_more_name = |word: &Word| GIVEN_NAMES.has(&word.folded) || word.is_capitalized && word.folded != "i";
    let is_titled = |word: &Word| PUBLIC_TITLES.has(&word.folded) || is_more_name(word);
    let is_in_lower_case = !words[at].is_capitalized && at > 0;
    let is_surname =
        |next: &Word| is_more_name(next) || (is_in_lower_case && next.is_unfamiliar() && !words[at].is_known);
    let has_surname = !words[at].is_possessive && words.get(at + 1).is_some_and(is_surname);
    !has_surname && !words[..at].last().is_some_and(is_titled)
}

/// "Where is the" and a few plain words.
fn is_looked_for(words: &[Word]) -> bool {
    let Some((opening, name)) = words.split_at_checked(3) else { return false };
    let is_plain = |word: &Word| !word.is_capitalized && !word.is_superlative() && !PREPOSITIONS.has(&word.folded);
    let opening: Vec<&str> = opening.iter().map(|word| word.folded.as_str()).collect();
    matches!(opening[..], ["where", "is" | "are", "the"]) && (1..=3).contains(&name.len()) && name.iter().all(is_plain)
}

fn has_lone_name(words: &[Word]) -> bool {
    (0..words.len()).any(|at| words[at].is_capitalized && words[at].is_unfamiliar() && stands_alone(words, at))
}

impl Word {
    fn is_superlative(&self) -> bool {
        self.folded == "first" || self.folded.len() > 5 && self.folded.ends_with("est")
    }

    /// Whether it could stand before a noun and say what sort it is.
    fn may_describe(&self) -> bool {
        let word = self.folded.as_str();
        !(words::is_stop_word(word) || PREPOSITIONS.has(word) || verbs::is_verb(word))
    }

    fn is_kin(&self) -> bool {
        lexicon::lists(&KIN, &self.folded)
    }

    fn is_known_name(&self) -> bool {
        self.is_known && !lexicon::is_everyday(&self.folded)
    }

    fn is_name(&self) -> bool {
        GIVEN_NAMES.has(&self.folded) || self.is_known_name()
    }

    /// No part of talk about the house, so a sign that the question is about the world.
    pub fn is_unfamiliar(&self) -> bool {
        !(self.is_known || lexicon::is_everyday(&self.folded) || GIVEN_NAMES.has(&self.folded))
    }
}

/// What only a person or an animal does.
static LIVING: Lexicon =
    Lexicon::new("eat drink like love hate prefer want wear sleep nap wake weigh owe bark bite cry study visit");
/// What is only done to one.
static CARING: Lexicon = Lexicon::new("feed fed walk bathe wake babysit remind groom worm");
static THEIRS: Lexicon = Lexicon::new("he she him his her");
static LATELY: Lexicon = Lexicon::new("last yesterday today tonight tomorrow morning yet home");
/// After these a name is a place, a maker or a kind.
static NO_PERSON_AFTER: Lexicon = Lexicon::new("a an the my our your his her their in of at on from near what which");

/// Asked of shops, services, feasts and words, and never of a person.
static OF_A_PUBLIC_THING: Phrases = Phrases::new(&[
    r"\b(?:open|closed?|shut|start|end|down)(?: (?:today|tonight|tomorrow|now|this \w+|on \w+))?$",
    r"\b(?:costs?|price|come (?:out|from)|made (?:of|from|with)|stand for|located|used for|look like)\b",
    r"^how does .* work$",
]);

/// `is_general` says that advice is asked for, where a word in lower case is far more often a thing than a name.
fn may_be_ours(text: &str, words: &[Word], is_general: bool) -> bool {
    let has = |listed: &dyn Fn(&str) -> bool| words.iter().any(|word| listed(&word.folded));
    let is_history = has(&|word| matches!(word, "did" | "was" | "were"));
    let is_homely = has(&|word| LATELY.has(word) || lexicon::lists(&THINGS, word) || lexicon::lists(&PERSONAL, word));
    let is_everyday = words.iter().filter(|word| word.is_unfamiliar()).count() == 1;
    let is_ours = |at: usize| {
        let (name, rest) = (&words[at], &words[at + 1..]);
        let previous = at.checked_sub(1).map_or("", |at| words[at].folded.as_str());
        let next = rest.first().map_or("", |word| word.folded.as_str());
        if name.is_possessive && !is_history && rest.iter().take(2).any(|word| lexicon::lists(&PERSONAL, &word.folded))
        {
            return true;
        }
        let is_plural = !name.is_capitalized && name.folded.ends_with('s');
        if NO_PERSON_AFTER.has(previous) || is_plural || !stands_alone(words, at) {
            return false;
        }
        let is_subject = verbs::is_auxiliary(previous.trim_end_matches("n't"))
            || at == 0 && (verbs::is_auxiliary(next) || verbs::is_finite(next));
        let lives = is_subject && lexicon::lists(&LIVING, next);
        let is_cared_for = CARING.has(previous) || previous == "up" && text.contains("pick");
        if lives || is_cared_for || name.is_capitalized && !is_history && has(&|word| THEIRS.has(word)) {
            return true;
        }
        // What is left could be said of anything, so it counts only among a household's own words.
        let is_told_of = if name.is_possessive {
            true
        } else if is_subject && rest.is_empty() {
            text.starts_with("where ") || text.starts_with("how old ")
        } else if is_subject {
            matches!(next, "at" | "have" | "has" | "do") || !(words::is_stop_word(next) || PREPOSITIONS.has(next))
        } else {
            name.is_capitalized && is_homely && !is_general
        };
        is_told_of && is_everyday && (is_homely || !is_history) && (name.is_capitalized || !is_general)
    };
    let could_be_a_name = |at: &usize| words[*at].is_unfamiliar() && !words::has_digit(&words[*at].folded);
    (0..words.len()).filter(could_be_a_name).any(is_ours) && !OF_A_PUBLIC_THING.occur_in(text)
}
