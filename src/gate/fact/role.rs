//! Who did what. The models take the one who wrote a song for the one who sang it, so the sentence's own "by" is heeded.

use crate::english::{verbs, words};
use crate::gate::terms::Terms;

/// Verbs on one line credit the same work.
const ROLES: [&str; 6] = [
    "sing perform record cover popularize",
    "write compose author pen",
    "produce",
    "direct",
    "illustrate",
    "play portray voice",
];
/// Room for "the American rock band" between "by" and a name.
const LONGEST_DESCRIPTION: usize = 4;

/// Fails if the words before an answer credit it with other work than was asked about, and not with that too.
pub fn is_the_one_asked(terms: &Terms, before_answer: &str) -> Result<(), String> {
    let is_asked = |role: &&str| terms.share_of(role) > 0.0;
    let credits = credits(before_answer);
    let role_of = |verb: &String| ROLES.into_iter().find(|role| words::keys(role).contains(&words::key(verb)));
    let is_other_work = |verb| role_of(verb).is_some_and(|role| !is_asked(&role));
    match credits.first() {
        Some(verb) if ROLES.iter().any(is_asked) && credits.iter().all(is_other_work) => {
            Err(format!("the sentence says only that it was {verb} by them"))
        }
        _ => Ok(()),
    }
}

/// "Recorded" and "written", for "a song written and recorded by the singer".
fn credits(before_answer: &str) -> Vec<String> {
    let clause = before_answer.rsplit([',', ';', '(']).next().unwrap_or_default();
    let mut backwards: Vec<String> = words::split(clause).map(words::fold).collect();
    backwards.reverse();
    let Some(by) = backwards.iter().take(LONGEST_DESCRIPTION + 1).position(|word| word == "by") else { return vec![] };
    if backwards[..by].iter().any(|word| verbs::is_participle(word) || words::PREPOSITIONS.has(word)) {
        return vec![];
    }
    let before_by = backwards.into_iter().skip(by + 1).filter(|word| word != "and" && !word.ends_with("ly"));
    before_by.take_while(|word| verbs::is_participle(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writer_is_not_a_singer_unless_the_sentence_says_both() {
        for (question, before_answer, fits) in [
            ("who sang Rain", "Rain is a song written by ", false),
            ("who sang Rain", "Rain is a song written and produced by the Irish duo ", false),
            ("who wrote Rain", "Rain is a song first recorded by ", false),
            ("who sang Rain", "Rain is a song written and originally recorded by ", true),
            ("who sang Rain", "Rain is a song written by Bo Day for ", true),
            ("who sang Rain", "Rain is a song by ", true),
            ("who made Rain", "Rain is a song written by ", true),
        ] {
            assert_eq!(is_the_one_asked(&Terms::of(question), before_answer).is_ok(), fits, "{before_answer}");
        }
    }
}
