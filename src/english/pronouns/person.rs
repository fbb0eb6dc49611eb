//! Who a pronoun stands for, so that what one says can be matched with what is said of them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::english::words::{self, Lexicon, pattern};
use crate::english::{sentences, verbs};

static REPORTING: Lexicon = Lexicon::new(
    "say says said saying tell tells told ask asks asked write writes wrote texted messaged emailed replied answered \
     shouted whispered announced admitted explained mentioned claims claimed insists insisted",
);

/// Puts the speaker's name in the place of their own "I". One in [`borrowed`] words is left as it is.
pub fn named(text: &str, name: &str) -> String {
    let typed: Vec<&str> = text.split(' ').collect();
    let lower: Vec<String> = typed.iter().map(|word| word.to_lowercase().replace('’', "'")).collect();
    let is_i = |at: Option<usize>| at.and_then(|at| lower.get(at)).is_some_and(|word| word == "i");
    let (borrowed, mut end) = (borrowed(text), 0);
    let reworded = lower.iter().enumerate().map(|(at, word)| {
        let start = end;
        end += typed[at].len() + 1;
        let leads_i = is_i(Some(at + 1));
        let follows_i = is_i(at.checked_sub(1)) && !(at >= 2 && verbs::is_auxiliary(&lower[at - 2]));
        match word.as_str() {
            _ if borrowed.iter().any(|range| range.contains(&start)) => typed[at].to_owned(),
            "i" | "me" => name.to_owned(),
            "my" => format!("{name}'s"),
            "i'm" => format!("{name} is"),
            "i've" => format!("{name} has"),
            "am" if leads_i || follows_i => "is".to_owned(),
            "do" if leads_i || follows_i => "does".to_owned(),
            "don't" if follows_i => "doesn't".to_owned(),
            "have" if leads_i || follows_i => "has".to_owned(),
            verb if follows_i && verbs::is_base(verb) && !verbs::is_auxiliary(verb) => verbs::third_person(verb),
            _ => typed[at].to_owned(),
        }
    });
    reworded.collect::<Vec<_>>().join(" ")
}

/// The bytes that are quoted or reported, where "I" may be somebody else. Speech has no quotation marks, so "Tom said
/// I am allergic" counts too.
pub fn borrowed(text: &str) -> Vec<Range<usize>> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\B"[^"]*"?|“[^”]*”?|\B['‘]\b.*?['’]\B"#));
    let reported = sentences::ranges(text)
        .into_iter()
        .filter_map(|sentence| reported_from(&text[sentence.clone()]).map(|at| sentence.start + at..sentence.end));
    QUOTED.find_iter(text).map(|quote| quote.range()).chain(reported).collect()
}

fn reported_from(sentence: &str) -> Option<usize> {
    /// Room for "my sister said" after the last comma.
    const LONGEST_TAG: usize = 4;
    let typed: Vec<&str> = sentence.split(' ').collect();
    let is_i = |word: &&str| words::split(word).any(|word| matches!(words::fold(word).as_str(), "i" | "i've"));
    let reports = |&at: &usize| REPORTING.occurs_in(typed[at]) && !typed[at.saturating_sub(2)..at].iter().any(is_i);
    let labelled = typed[0].ends_with(':').then_some(0);
    let verb = labelled.or_else(|| (0..typed.len()).find(reports))?;
    let comma = typed[..verb].iter().rposition(|word| word.ends_with(','));
    let is_a_tag = comma.is_some_and(|comma| typed.len() - comma - 1 <= LONGEST_TAG);
    Some(if is_a_tag { 0 } else { typed[..verb].iter().map(|word| word.len() + 1).sum() })
}

/// Whether the text has each word of the name. They are not stemmed: Andrea is not Andreas.
pub fn is_named_in(text: &str, name: &str) -> bool {
    let has = |part: String| words::split(text).any(|word| words::fold(word) == part);
    words::split(name).next().is_some() && words::split(name).map(words::fold).all(has)
}

/// "In the shed" for the reply "It's in the shed".
pub fn without_pronoun(reply: &str) -> &str {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^(?:(?:no|actually),? )*(?:it|that|he|she|they)(?:['’](?:s|re)| is| are| was| were) ")
    });
    &reply[OPENING.find(reply).map_or(0, |opening| opening.end())..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_verb_follows_the_name() {
        for (said, told) in [
            ("what am I allergic to", "what is Sam allergic to"),
            ("where do I keep my keys", "where does Sam keep Sam's keys"),
            ("I take two tablets.", "Sam takes two tablets."),
            ("I'm allergic to eggs.", "Sam is allergic to eggs."),
            ("I play chess. Tom says I play golf.", "Sam plays chess. Tom says I play golf."),
            ("My mug is marked 'I love tea'.", "Sam's mug is marked 'I love tea'."),
        ] {
            assert_eq!(super::named(said, "Sam"), told);
        }
    }
}
