//! What a claim is about, and whether another names the same thing in other words.

use std::collections::BTreeSet;

use crate::english::synonyms::are_synonyms;
use crate::english::words::{self, Lexicon};

/// "The new gate code" may be the gate code, and "bin day" may be when the bins go.
static LOOSE: Lexicon = Lexicon::new("new current i day date time");

/// Folded words, with "I" and "my" turned into the speaker's name.
#[derive(Debug)]
pub struct Subject(Vec<String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// The same words, however they are ordered, spaced or hyphenated.
    Same,
    Synonymous,
    /// One adds only loose words.
    Loose,
    /// One adds words that may name another thing: the wifi, and the guest wifi.
    Narrower,
    Other,
}

impl Subject {
    pub fn of(folded: &[String], speaker: Option<&str>) -> Self {
        let is_a_number = folded.iter().any(|word| word == "number");
        let meant = folded.iter().map(|word| match word.as_str() {
            "i" | "my" => speaker.unwrap_or("i"),
            "phone" | "telephone" if is_a_number => "",
            word => word,
        });
        Self(meant.flat_map(words::split).map(words::fold).collect())
    }

    pub fn stems(&self) -> BTreeSet<String> {
        self.stems_beside(&BTreeSet::new())
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let (ours, theirs) = (self.stems_beside(&other.stems()), other.stems_beside(&self.stems()));
        let (added, dropped) = (&ours - &theirs, &theirs - &ours);
        let are_met = |some: &BTreeSet<String>, others: &BTreeSet<String>| {
            some.iter().all(|one| others.iter().any(|other| are_synonyms(one, other)))
        };
        if ours.is_empty() || theirs.is_empty() {
            Likeness::Other
        } else if ours == theirs {
            Likeness::Same
        } else if are_met(&added, &dropped) && are_met(&dropped, &added) {
            Likeness::Synonymous
        } else if !added.is_empty() && !dropped.is_empty() {
            Likeness::Other
        } else if added.union(&dropped).all(|stem| LOOSE.has(stem)) {
            Likeness::Loose
        } else {
            Likeness::Narrower
        }
    }

    /// Two words become one where the other subject writes them as one: "Wi-Fi" beside "wifi".
    fn stems_beside(&self, theirs: &BTreeSet<String>) -> BTreeSet<String> {
        let (mut stems, mut rest) = (BTreeSet::new(), self.0.iter().peekable());
        while let Some(word) = rest.next() {
            let joined = |next: &str| words::key(&format!("{word}{next}"));
            if let Some(next) = rest.next_if(|next| !words::is_stop_word(word) && theirs.contains(&joined(next))) {
                stems.insert(joined(next));
            } else if !words::is_stop_word(word) || word == "i" || word == "we" {
                stems.insert(words::key(word));
            }
        }
        stems
    }
}
