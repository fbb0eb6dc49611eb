//! "Which is bigger, A or B", "is A older than B" and "how much taller is A than B".

use std::sync::LazyLock;

use regex::Regex;

use super::{Plan, dates};
use crate::english::units::{AREA, LENGTH, MASS, NONE, SPEED, TIME};
use crate::english::verbs;
use crate::english::words::any_case;
use crate::gate::{Comparison, Derivation, Measure, Wish};

/// A pair of comparatives, and the ways to ask for what they compare. `_` stands for the thing.
struct Scale {
    more: &'static str,
    less: &'static str,
    measure: Measure,
    questions: &'static [&'static str],
}

const fn scale(more: &'static str, less: &'static str, measure: Measure, questions: &'static [&'static str]) -> Scale {
    Scale { more, less, measure, questions }
}

#[rustfmt::skip]
const SCALES: [Scale; 11] = [
    scale("bigger|larger|biggest|largest", "smaller|smallest", Measure::Amount(&[AREA]), &["what is the area of _", "how big is _"]),
    scale("taller|tallest", "shorter", Measure::Amount(&[LENGTH]), &["how tall is _", "how high is _"]),
    scale("higher|highest", "lower", Measure::Amount(&[LENGTH]), &["how high is _", "how tall is _"]),
    scale("longer|longest", "", Measure::Amount(&[LENGTH, TIME]), &["how long is _"]),
    scale("deeper|deepest", "shallower", Measure::Amount(&[LENGTH]), &["how deep is _"]),
    scale("wider|widest", "narrower", Measure::Amount(&[LENGTH]), &["how wide is _"]),
    scale("heavier|heaviest|weighs more", "lighter|weighs less", Measure::Amount(&[MASS]), &["how much does _ weigh"]),
    scale("faster|fastest", "slower", Measure::Amount(&[SPEED]), &["how fast is _"]),
    scale("more populous|has more people|has more inhabitants|bigger by population|bigger in population",
          "less populous|has fewer people|has less people", Measure::Amount(&[NONE]), &["what is the population of _"]),
    scale("younger|youngest|newer", "older|oldest", Measure::Date, &["when was _ born", "when was _ founded", "when was _ built"]),
    scale("later|more recent|came later|came last|happened later|happened last",
          "first|earlier|came first|came earlier|happened first|happened earlier", Measure::Date, &["when was _", "when was _ invented"]),
];

const EARLIER: &str = "first|earlier|earliest|sooner|before";
const LATER: &str = "later|last|more recently|after";
const MORE: &str = "higher|bigger|larger|greater|highest|biggest|largest|longer";
const LESS: &str = "lower|smaller|lowest|smallest|shorter";

/// Everything that may stand where "bigger" does.
static RESPECT: LazyLock<String> = LazyLock::new(|| {
    let listed = SCALES.iter().flat_map(|scale| [scale.more, scale.less]).flat_map(|words| words.split('|'));
    let mut listed: Vec<&str> = listed.filter(|words| !words.is_empty()).collect();
    listed.sort_by_key(|words| std::cmp::Reverse(words.len()));
    format!(
        r"(?<respect>lived longer|has (?:the|a) (?:{MORE}|{LESS}) (?:[a-z ]+,|[a-z]+)|{}|[a-z]+ (?:{EARLIER}|{LATER}))",
        listed.join("|")
    )
});

static WORDINGS: LazyLock<[(Regex, Wish); 5]> = LazyLock::new(|| {
    let respect = &*RESPECT;
    [
        (format!(r"(?:which|who|what)(?: [a-z]+)??(?: is| was| were| are)?(?: the)? {respect}[,:]? (?<a>.+?),? or (?<b>.+)"), Wish::Which),
        (format!(r"(?:is|was) (?<a>.+?) or (?<b>.+?) (?:the )?{respect}"), Wish::Which),
        (format!(r"(?:is|was) (?<a>.+?) {respect} than (?<b>.+)"), Wish::Whether),
        (r"(?:was|were) (?<a>.+?) (?<respect>[a-z]+ (?:before|after)) (?<b>.+)".to_owned(), Wish::Whether),
        (format!(r"how (?:much|many years) {respect} (?:is|was) (?<a>.+?) than (?<b>.+)"), Wish::Difference),
    ]
    .map(|(wording, wish)| (any_case(&format!("^{wording}$")), wish))
});

pub fn plan(question: &str) -> Option<Plan> {
    [" or ", " than ", " before ", " after "].iter().find(|word| question.contains(*word))?;
    let (found, wish) = WORDINGS.iter().find_map(|(wording, wish)| Some((wording.captures(question)?, *wish)))?;
    let names = [found["a"].to_owned(), found["b"].to_owned()];
    // Three things, or two numbers, are not two things to look up.
    if names
        .iter()
        .any(|name| name.contains([',', '/']) || name.contains(" or ") || !name.contains(char::is_alphabetic))
    {
        return None;
    }
    let (measure, wants_more, templates) = meaning(found["respect"].trim_end_matches(',').to_lowercase().as_str())?;
    let is_of_people = question.to_lowercase().starts_with("who ");
    let for_both = |template: &String| names.iter().map(|name| template.replace('_', name)).collect();
    let alternatives = match measure {
        Measure::Lifetime => vec![[dates::birth_and_death(&names[0])?, dates::birth_and_death(&names[1])?].concat()],
        Measure::Date if is_of_people && templates.len() > 1 => vec![for_both(&"when was _ born".to_owned())],
        _ => templates.iter().map(for_both).collect(),
    };
    Some(Plan::Parallel {
        alternatives,
        derivation: Derivation::Comparison(Comparison { names, measure, wants_more, wish }),
    })
}

/// What is compared, whether more of it is wanted, and the ways to ask for it.
fn meaning(respect: &str) -> Option<(Measure, bool, Vec<String>)> {
    let is_among = |listed: &str, words: &str| listed.split('|').any(|one| one == words);
    if let Some(scale) = SCALES.iter().find(|scale| is_among(scale.more, respect) || is_among(scale.less, respect)) {
        let questions = scale.questions.iter().map(|&question| question.to_owned()).collect();
        return Some((scale.measure, is_among(scale.more, respect), questions));
    }
    match respect.splitn(4, ' ').collect::<Vec<_>>()[..] {
        ["lived", "longer"] => Some((Measure::Lifetime, true, Vec::new())),
        ["has", _, comparative, noun] => {
            Some((Measure::Amount(&[]), is_among(MORE, comparative), vec![format!("what is the {noun} of _")]))
        }
        [verb, ..] => {
            let question = match verb {
                "died" => "when did _ die".to_owned(),
                "started" | "began" => "when did _ begin".to_owned(),
                "ended" => "when did _ end".to_owned(),
                _ if verbs::is_participle(verb) => format!("when was _ {verb}"),
                _ => return None,
            };
            Some((Measure::Date, is_among(LATER, &respect[verb.len() + 1..]), vec![question]))
        }
        [] => None,
    }
}
