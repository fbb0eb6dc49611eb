//! What a plain statement is about, and what it says of that.

use std::collections::BTreeSet;

use super::clause::{self, CLAUSE_MARKS};
use super::text::sentences;
use super::words::{self, DETERMINERS, PLACING};
use super::{pronouns, verbs};

/// A statement's words, as they were written.
#[derive(Debug, Default)]
pub struct Parts {
    /// With the label before a colon. It is empty if the statement has neither that nor a verb.
    pub subject: Vec<String>,
    /// From the verb on.
    pub predicate: Vec<String>,
}

impl Parts {
    pub fn of(statement: &str) -> Self {
        let (label, rest) = statement.rsplit_once(": ").unwrap_or(("", statement));
        let (mut subject, mut predicate) = (clause::tokens(label), clause::tokens(rest));
        let verb = clause::find_verb(&predicate).filter(|&at| label.is_empty() || at + 1 < predicate.len());
        let mut own: Vec<String> = predicate.drain(..verb.unwrap_or_default()).collect();
        if matches!(&own[..], [only] if pronouns::SUBJECTS.has(&words::fold(only)))
            && let Some(object) = placed_object(&predicate)
        {
            own = predicate.drain(object).collect();
        }
        subject.extend(own);
        Self { subject, predicate }
    }

    /// Whether a second clause follows the first.
    pub fn is_compound(&self) -> bool {
        let folded: Vec<String> = self.predicate.iter().map(|word| words::fold(word)).collect();
        let mut after_mark = folded.iter().skip_while(|word| !CLAUSE_MARKS.has(word));
        after_mark.any(|word| clause::is_auxiliary(word) || verbs::is_finite(word))
            || folded.iter().skip(2).any(|word| matches!(word.as_str(), "is" | "are"))
    }
}

/// The stems of what the first sentence is about, with the speaker for "I". A pronoun gives none.
pub fn stems(statement: &str, speaker: Option<&str>) -> BTreeSet<String> {
    let subject = Parts::of(sentences(statement).next().unwrap_or_default()).subject;
    if subject.first().is_some_and(|first| pronouns::points_elsewhere(&words::fold(first))) {
        return BTreeSet::new();
    }
    let named = subject.iter().map(|word| match words::fold(word).as_str() {
        "i" | "my" => speaker.unwrap_or_default(),
        _ => word,
    });
    named.flat_map(words::keys).collect()
}

/// "I keep the candles in the hall" and "we changed the code to 9023" are about the candles and the code.
fn placed_object(predicate: &[String]) -> Option<std::ops::Range<usize>> {
    let folded: Vec<String> = predicate.iter().map(|word| words::fold(word)).collect();
    let start = folded.iter().position(|word| !clause::is_auxiliary(word))? + 1;
    let end = folded.iter().position(|word| PLACING.has(word) || word == "to")?;
    (end > start + 1 && DETERMINERS.has(&folded[start])).then_some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subject_is_before_the_verb_or_the_colon_or_is_what_was_put_somewhere() {
        for (statement, subject) in [
            ("The spare key is in the shed.", "The spare key"),
            ("Gate code: 4471", "Gate code"),
            ("Cabin: The boiler is in the loft.", "Cabin The boiler"),
            ("We have moved the torch to the cellar.", "the torch"),
            ("I love Paris.", "I"),
        ] {
            assert_eq!(Parts::of(statement).subject.join(" "), subject);
        }
    }
}
