//! Whether a guide's title names the same task on the same thing as a question.
//!
//! The models cannot tell one model number from the next, so this goes by words: every word that names the thing or
//! the part must stand on both sides.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::english::words::{self, Lexicon};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Replace,
    Remove,
    Dismantle,
    Repair,
}

static ACTIONS: LazyLock<[(Action, Regex); 4]> = LazyLock::new(|| {
    [
        (
            Action::Replace,
            r"replac\w+|swap(?:ping)?(?: out)?|switch out|chang(?:e|ing)|install\w*|(?:put (?:it )?in|fit|needs?) (?:a )?new|put (?:it|them|one) in",
        ),
        (Action::Remove, r"remov(?:e|ing|al)|take (?:it )?(?:out|off)"),
        (Action::Dismantle, r"disassembl\w+|dismantl\w+|teardown|take (?:it )?apart"),
        (Action::Repair, r"repair(?:ing)?|fix(?:ing)?|mend(?:ing)?"),
    ]
    .map(|(action, said)| (action, words::pattern(&format!(r"\b(?:{said})\b"))))
});

static YEARS: LazyLock<Regex> = LazyLock::new(|| words::pattern(r"\b((?:19|20)\d\d) ?[-–] ?((?:19|20)\d\d)\b"));

/// Words of a request that name neither the thing nor the part.
static FRAMING: Lexicon = Lexicon::new(
    "steps instructions procedure guide way best easiest help show walk through trying need needs want broken broke faulty dead \
     damaged cracked worn old new properly safely myself",
);

/// A task: what is done, and the words for what it is done to.
pub struct Task {
    actions: BTreeSet<Action>,
    words: Vec<String>,
    /// One for each word.
    keys: Vec<String>,
    years: Option<(u16, u16)>,
}

impl Task {
    pub fn of(text: &str) -> Self {
        let mut text = text.to_lowercase().replace('+', " plus ");
        let mut actions = BTreeSet::new();
        for (action, pattern) in ACTIONS.iter().filter(|(_, pattern)| pattern.is_match(&text)).collect::<Vec<_>>() {
            actions.insert(*action);
            text = pattern.replace_all(&text, " ").into_owned();
        }
        let years = YEARS.captures(&text).and_then(|found| Some((found[1].parse().ok()?, found[2].parse().ok()?)));
        let text = YEARS.replace(&text, " ");
        let named =
            words::split(&text).map(words::fold).filter(|word| !words::is_stop_word(word) && !FRAMING.has(word));
        let words: Vec<String> = named.collect();
        Self { actions, keys: words.iter().map(|word| words::key(word)).collect(), words, years }
    }

    /// Whether it is about one product, which no other wording can stand for.
    fn is_on_a_product(&self) -> bool {
        self.years.is_some() || self.keys.iter().any(|key| words::has_digit(key))
    }

    fn has_action(&self) -> bool {
        !self.actions.is_empty()
    }

    /// Whether `guide` does this task.
    pub fn is_done_by(&self, guide: &Self) -> Result<(), String> {
        if self.actions != guide.actions {
            return Err("the guide is for another task".into());
        }
        if self.years != guide.years && !self.keys.iter().any(|key| guide.has_year(key)) {
            return Err("the guide is for other years".into());
        }
        if let Some(word) = self.adds(guide).next() {
            return Err(format!("the guide's title lacks \"{word}\""));
        }
        match self.lacks(guide).find(|word| Some(*word) != guide.maker_left_out_of(self)) {
            Some(word) => Err(format!("the guide is for something more particular: \"{word}\"")),
            None if self.keys.is_empty() => Err("the question names nothing".into()),
            None => Ok(()),
        }
    }

    /// People leave out the maker, which comes first, when they give the model.
    pub fn maker_left_out_of(&self, asked: &Self) -> Option<&str> {
        self.words().next().filter(|first| asked.is_on_a_product() && !words::has_digit(first))
    }

    /// Fails if the two name different models or years, which no rewording explains.
    pub fn fits_product_of(&self, guide: &Self) -> Result<(), String> {
        let other = self.numbers().find(|key| !guide.covers(key, self) && guide.is_on_a_product());
        other.map_or(Ok(()), |key| Err(format!("the guide is not for \"{key}\"")))
    }

    /// The words of the guide's title that this task lacks.
    pub fn lacks<'a>(&'a self, guide: &'a Self) -> impl Iterator<Item = &'a str> {
        guide.named().filter(|(key, _)| !self.holds(key) && !guide.joins(key, self)).map(|(_, word)| word)
    }

    /// Its words that the guide's title lacks.
    pub fn adds<'a>(&'a self, guide: &'a Self) -> impl Iterator<Item = &'a str> {
        self.named().filter(|(key, _)| !guide.covers(key, self)).map(|(_, word)| word)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Whether the guide is for some years or a model, and this does not say that it is one of them.
    pub fn leaves_product_open(&self, guide: &Self) -> bool {
        let names_a_year = self.years == guide.years || self.keys.iter().any(|key| guide.has_year(key));
        guide.years.is_some() && !names_a_year || self.lacks(guide).any(words::has_digit)
    }

    /// None if either names no action.
    pub fn shares_action_with(&self, guide: &Self) -> Option<bool> {
        (self.has_action() && guide.has_action()).then(|| !self.actions.is_disjoint(&guide.actions))
    }

    fn named(&self) -> impl Iterator<Item = (&String, &str)> {
        self.keys.iter().zip(self.words())
    }

    /// "A new one" counts nothing.
    fn numbers(&self) -> impl Iterator<Item = &String> {
        self.named().filter(|(key, word)| words::has_digit(key) && *word != "one").map(|(key, _)| key)
    }

    /// In four digits or two: "a 97 Legacy".
    fn has_year(&self, key: &str) -> bool {
        let is_its = |year: u16| {
            self.years.is_some_and(|(first, last)| (first..=last).contains(&year))
                || self.keys.contains(&year.to_string())
        };
        let centuries: &[u16] = if key.len() == 2 { &[1900, 2000] } else { &[0] };
        key.parse().is_ok_and(|year: u16| centuries.iter().any(|century| is_its(century + year)))
    }

    /// Whether it has this key of the other's.
    fn covers(&self, key: &String, other: &Self) -> bool {
        self.has_year(key) || self.holds(key) || other.joins(key, self)
    }

    /// As one word or two: "motherboard" or "mother board".
    fn holds(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key) || self.keys.windows(2).any(|pair| pair.concat() == key)
    }

    /// Whether the key and a neighbour are one word in the other.
    fn joins(&self, key: &String, other: &Self) -> bool {
        self.keys.windows(2).any(|pair| pair.contains(key) && other.keys.contains(&pair.concat()))
    }
}

#[cfg(test)]
mod tests {
    use super::Task;

    fn same(question: &str, title: &str) -> bool {
        Task::of(question).is_done_by(&Task::of(title)).is_ok()
    }

    #[test]
    fn the_same_task_is_found_in_other_words() {
        assert!(same("the battery in my acme z5 is dead, how do I swap it", "Acme Z5 Battery Replacement"));
        assert!(same("how do I fit a new mother board in a z5", "Acme Z5 Motherboard Replacement"));
        assert!(same("how to change the horn on a 2003 Acme Rover", "2001-2005 Acme Rover Horn Replacement"));
    }

    #[test]
    fn another_model_part_or_action_is_refused() {
        let question = "how do I replace the battery in my acme z5";
        for title in [
            "Acme Z6 Battery Replacement",
            "Acme Z5 Plus Battery Replacement",
            "Acme Z5+ Battery Replacement",
            "Acme Z5 Battery Cover Replacement",
            "Acme Z5 Battery Removal",
        ] {
            assert!(!same(question, title), "{title}");
        }
        assert!(!same("how to change the horn on a 2007 Acme Rover", "2001-2005 Acme Rover Horn Replacement"));
    }
}
