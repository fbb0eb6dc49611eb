//! Enough English verbs to find where a question's subject ends, and to put the verb in its tense.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::lexicon::Lexicon;

pub static BE: Lexicon = Lexicon::new("is are was were am");
static HELPERS: Lexicon = Lexicon::new("do does did has have had can could will would should shall may might must");

/// Base, past and participle.
const IRREGULAR: &str = "be was been, beat beat beaten, become became become, begin began begun, bite bit bitten, \
    blow blew blown, break broke broken, bring brought brought, build built built, buy bought bought, \
    catch caught caught, choose chose chosen, come came come, cost cost cost, cut cut cut, do did done, \
    draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed fed, \
    feel felt felt, fight fought fought, find found found, fly flew flown, freeze froze frozen, get got gotten, \
    give gave given, go went gone, grow grew grown, hang hung hung, have had had, hear heard heard, hide hid hidden, \
    hit hit hit, hold held held, hurt hurt hurt, keep kept kept, know knew known, lay laid laid, lead led led, \
    leave left left, lend lent lent, let let let, lose lost lost, make made made, mean meant meant, meet met met, \
    pay paid paid, put put put, quit quit quit, read read read, ride rode ridden, rise rose risen, run ran run, \
    say said said, see saw seen, sell sold sold, send sent sent, set set set, shoot shot shot, shut shut shut, \
    sing sang sung, sink sank sunk, sit sat sat, sleep slept slept, speak spoke spoken, spend spent spent, \
    split split split, spread spread spread, stand stood stood, steal stole stolen, strike struck struck, \
    swim swam swum, take took taken, teach taught taught, tell told told, think thought thought, throw threw thrown, \
    wake woke woken, wear wore worn, win won won, write wrote written";

static REGULAR: Lexicon = Lexicon::new(
    "abolish absorb accept achieve acquire act add adopt affect agree air allow announce appear apply appoint arrive ask \
     attach attack attend ban believe belong boil border breathe burn bury call capture carry cause celebrate change \
     charge check chew claim close collapse collect command compete complete compose connect conquer consist consume \
     contain continue control convert cook count cover crash create cross debut decide declare defeat depend describe \
     design destroy determine develop die differ direct disappear discover divide drop earn elect emerge empty end enter \
     erupt escape establish evolve exist expire explode fail finish fit flow follow form gain govern graduate happen \
     hatch help host hunt improve include increase indicate introduce invade invent involve join kill land last launch \
     learn lie like live look love manage marry measure melt migrate mix move need occur offer open operate order \
     originate own paint pass perform pick plan play prefer premiere prevent produce protect prove provide publish \
     purchase qualify raise reach receive recommend record reduce refer release remain remove renew replace represent \
     require resign retire return reveal rule sail save score separate serve settle share show sign smell star start \
     stay stop store study suffer support surrender survive switch symbolize talk taste travel treat try turn use visit \
     vote wait walk want wash watch weigh work",
);

/// They end in "ed" but are no participles.
static NOT_PARTICIPLES: Lexicon = Lexicon::new(
    "bed red ted fred ned jed shed speed seed need feed weed creed reed \
     hundred sacred naked wicked united alfred jared ahmed mohammed",
);

struct Irregular {
    base: &'static str,
    past: &'static str,
    participle: &'static str,
}

static BY_FORM: LazyLock<HashMap<&str, Irregular>> = LazyLock::new(|| {
    let mut by_form = HashMap::new();
    for verb in IRREGULAR.split(',') {
        if let [base, past, participle] = verb.split_whitespace().collect::<Vec<_>>()[..] {
            by_form.extend([base, past, participle].map(|form| (form, Irregular { base, past, participle })));
        }
    }
    by_form
});

pub fn irregular_base(word: &str) -> Option<&'static str> {
    BY_FORM.get(word).map(|verb| verb.base)
}

/// "Own" for "owner". Only verbs that name a person's part in a thing: a freezer is not one who freezes.
pub fn done_by(noun: &str) -> Option<&'static str> {
    const DOERS: [(&str, &str); 12] = [
        ("owner", "own"),
        ("writer", "write"),
        ("singer", "sing"),
        ("winner", "win"),
        ("founder", "found"),
        ("director", "direct"),
        ("inventor", "invent"),
        ("creator", "create"),
        ("composer", "compose"),
        ("producer", "produce"),
        ("designer", "design"),
        ("publisher", "publish"),
    ];
    let singular = noun.strip_suffix('s').unwrap_or(noun);
    DOERS.iter().find(|(doer, _)| *doer == singular).map(|(_, verb)| *verb)
}

pub fn irregular_forms() -> impl Iterator<Item = &'static str> {
    BY_FORM.keys().copied()
}

pub fn is_auxiliary(word: &str) -> bool {
    BE.has(word) || HELPERS.has(word)
}

pub fn is_base(word: &str) -> bool {
    REGULAR.has(word) || irregular_base(word) == Some(word)
}

fn has_past_ending(word: &str) -> bool {
    word.len() > 3 && word.ends_with("ed") && !NOT_PARTICIPLES.has(word)
}

pub fn is_participle(word: &str) -> bool {
    matches!(word, "born" | "shown") || has_past_ending(word) || BY_FORM.get(word).is_some_and(|v| v.participle == word)
}

pub fn is_gerund(word: &str) -> bool {
    word.strip_suffix("ing").is_some_and(|stem| {
        let undoubled = stem.char_indices().last().map_or("", |(at, _)| &stem[..at]);
        stem.len() > 1 && (is_base(stem) || is_base(&format!("{stem}e")) || is_base(undoubled))
    })
}

/// In the past tense or the third person, as after a subject.
pub fn is_finite(word: &str) -> bool {
    let present = [("s", ""), ("es", ""), ("ies", "y")]
        .iter()
        .any(|(ending, base)| word.strip_suffix(ending).is_some_and(|stem| is_base(&format!("{stem}{base}"))));
    present || has_past_ending(word) || BY_FORM.get(word).is_some_and(|verb| verb.past == word)
}

pub fn is_verb(word: &str) -> bool {
    is_base(word) || is_finite(word) || is_participle(word) || is_gerund(word)
}

pub fn past(base: &str) -> String {
    match BY_FORM.get(base) {
        Some(verb) => verb.past.to_owned(),
        None if has_past_ending(base) => base.to_owned(),
        None if base.ends_with('e') => format!("{base}d"),
        None if matches!(
            base,
            "ban" | "control" | "drop" | "occur" | "plan" | "prefer" | "refer" | "star" | "stop"
        ) =>
        {
            format!("{base}{}ed", &base[base.len() - 1..])
        }
        None => consonant_and_y(base).map_or_else(|| format!("{base}ed"), |stem| format!("{stem}ied")),
    }
}

pub fn third_person(base: &str) -> String {
    match base {
        "have" => "has".to_owned(),
        _ if !is_base(base) => base.to_owned(),
        _ if ["o", "s", "x", "ch", "sh"].iter().any(|ending| base.ends_with(ending)) => format!("{base}es"),
        _ => consonant_and_y(base).map_or_else(|| format!("{base}s"), |stem| format!("{stem}ies")),
    }
}

fn consonant_and_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}
