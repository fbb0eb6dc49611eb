//! Questions that leave out what the one before them said: "and Brazil?", "what about his wife", "plus twelve".

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::verbs::{self, is_auxiliary};
use super::words::{self, DETERMINERS, PREPOSITIONS, QUESTION_WORDS, any_case, starts_upper};

static FRAGMENT: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"^(?:(?:and|now|but),? )?(?:(?:what|how) about|(?:the )?same (?:question |thing )?for|and) ",
        r"((?:\S+ ){0,4}?\S+?),?(?: (?:then|too|instead|as well))?$",
    ))
});
/// "The capital of Chile".
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| any_case(r"\bthe ((?:\S+ ){1,3})of $"));
static LAST_PHRASE: LazyLock<Regex> = LazyLock::new(|| any_case(r"^.* (?:of|in|for) ((?:\S+ ){0,3}\S+)$"));

/// The earlier question, with the fragment in the place of its like. `subject` is what that was about, if it is known.
pub fn completed(text: &str, earlier: &str, subject: Option<&str>) -> Option<String> {
    if let Some(age) = age_then(text, earlier) {
        return Some(age);
    }
    let fragment = FRAGMENT.captures(text)?.get(1)?.as_str();
    let (first, rest) = fragment.split_once(' ').unwrap_or((fragment, ""));
    let first = words::fold(first);
    // "And May" names a month.
    if QUESTION_WORDS.has(&first) || first == "you" || is_auxiliary(&first) && !rest.is_empty() {
        return None;
    }
    let place = subject.and_then(|subject| place_of(subject, earlier));
    let place = place.or_else(|| Some(LAST_PHRASE.captures(earlier)?.get(1)?.range()))?;
    let (before, old, after) = (&earlier[..place.start], &earlier[place.clone()], &earlier[place.end..]);
    let is_owned = matches!(first.as_str(), "his" | "her" | "its" | "their") && !rest.is_empty();
    let is_an_attribute = is_owned || first == "the" && !starts_upper(rest) && starts_upper(old);

    Some(match ATTRIBUTE.captures(before).and_then(|found| found.get(1)) {
        Some(attribute) if is_an_attribute => format!("{}{rest} of {old}{after}", &before[..attribute.start()]),
        _ if is_owned => format!("{before}{old}'s {rest}{after}"),
        _ if is_an_attribute => format!("what is the {rest} of {old}"),
        _ if PREPOSITIONS.has(&first) => match earlier.rfind(&format!(" {first} ")) {
            Some(at) if at + first.len() + 2 == place.start => format!("{before}{rest}{after}"),
            Some(at) => format!("{} {fragment}", &earlier[..at]),
            None if matches!(first.as_str(), "for" | "of") => format!("{before}{rest}{after}"),
            None => format!("{earlier} {fragment}"),
        },
        _ => format!("{before}{fragment}{after}"),
    })
}

/// "How old was he then", after "when did Bach die".
fn age_then(text: &str, earlier: &str) -> Option<String> {
    static THEN: LazyLock<Regex> = LazyLock::new(|| {
        any_case(
            r"^(?:and |so )?how old was (he|she)(?: then| back then| at (?:the|that) (?:time|point)| when that happened)?$",
        )
    });
    static EVENT: LazyLock<Regex> = LazyLock::new(|| {
        any_case(r"^(?:when|what year|how|where) (did|was) ((?-i:\p{Lu})\S*(?: (?-i:\p{Lu})\S*)*) (\w+)(.*)$")
    });
    let (pronoun, event) = (THEN.captures(text)?.get(1)?.as_str(), EVENT.captures(earlier)?);
    let verb = if &event[1] == "did" { verbs::past(&event[3]) } else { format!("was {}", &event[3]) };
    (verb != "was born").then(|| format!("how old was {} when {pronoun} {verb}{}", &event[2], &event[4]))
}

/// From the first of the subject's words in the question to the last, with the article before them.
fn place_of(subject: &str, question: &str) -> Option<Range<usize>> {
    let (keys, said) = (words::keys(subject), words::split(question).collect::<Vec<_>>());
    let is_its = |word: &&str| keys.contains(&words::key(word));
    let (first, last) = (said.iter().position(is_its)?, said.iter().rposition(is_its)?);
    let first = first - usize::from(first > 0 && DETERMINERS.has(&words::fold(said[first - 1])));
    let start = |word: &str| word.as_ptr().addr() - question.as_ptr().addr();
    (first > 0).then(|| start(said[first])..start(said[last]) + said[last].trim_end_matches("'s").len())
}

/// The sums that the words could be, if they go on from this result.
pub fn sums_from(text: &str, result: &str) -> Vec<String> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| any_case(r"^(?:(?:and|now|then|(?:what|how) about),? )+"));
    static RESULT: LazyLock<Regex> =
        LazyLock::new(|| any_case(r"\b(?:that number|the result|the answer|that|it|this)\b"));
    let (text, result) = (LINK.replace(text, "").replace("that's", "that is"), result.trim_start_matches("about "));
    if let Some(found) = RESULT.find(&text) {
        return vec![format!("{}{result}{}", &text[..found.start()], &text[found.end()..])];
    }
    let (verb, rest) = text.split_once(' ').unwrap_or((&text, ""));
    let mut sums =
        vec![format!("{text} to {result}"), format!("{text} from {result}"), format!("{verb} {result} {rest}")];
    // "Sixty" after "fifty" is no sum, and neither is "a half".
    if !words::has_digit(verb) && words::number(&words::fold(verb)).is_none() && !rest.is_empty() {
        sums.insert(0, format!("{result} {text}"));
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fragment_takes_the_place_of_its_like() {
        for (earlier, subject, fragment, whole) in [
            ("what is the capital of Chile", None, "what about New Zealand", "what is the capital of New Zealand"),
            ("what is the capital of Chile", Some("Chile"), "and of Peru then", "what is the capital of Peru"),
            ("what is the capital of Chile", Some("Chile"), "and the currency", "what is the currency of Chile"),
            ("what is the mass of the sun", Some("Sun"), "and the moon", "what is the mass of the moon"),
            ("who wrote Emma", Some("Emma"), "how about Dracula", "who wrote Dracula"),
            ("when was Bach born", Some("Johann Sebastian Bach"), "and Handel", "when was Handel born"),
            ("when was Bach born", Some("Bach"), "what about his wife", "when was Bach's wife born"),
            ("when did Bach die", Some("Bach"), "how old was he then", "how old was Bach when he died"),
            ("what does a zebra eat", Some("Zebra"), "and a camel", "what does a camel eat"),
            ("who won the cup in 1966", Some("Cup"), "and in 1970", "who won the cup in 1970"),
        ] {
            assert_eq!(completed(fragment, earlier, subject).as_deref(), Some(whole));
        }
        assert_eq!(completed("and who is Pelé", "what is the capital of Chile", Some("Chile")), None);
        assert_eq!(completed("what about Peru", "who wrote Emma", None), None);
    }

    #[test]
    fn a_sum_goes_on_from_its_result() {
        let now = "2026-03-04T09:00+00:00[UTC]".parse().unwrap();
        for (result, said, answer) in [
            ("56", "plus four", "60"),
            ("56", "and divide that by eight", "7"),
            ("56", "now add ten", "66"),
            ("56", "subtract six", "50"),
            ("56", "multiply by two", "112"),
            ("56", "what is half of that", "28"),
            ("2 feet", "and in inches", "24 inches"),
        ] {
            let worked = sums_from(said, result).iter().find_map(|sum| crate::english::sums::work_out(sum, &now));
            assert_eq!(worked.map(|worked| worked.answer).as_deref(), Some(answer), "{said}");
        }
    }
}
