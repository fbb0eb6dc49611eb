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
    "steps instructions procedure guide way best easiest help show walk through need needs want broken broke faulty dead \
     damaged cracked worn old new properly safely myself",
);

/// A task: what is done, and the words for what it is done to.
pub struct Task {
    actions: BTreeSet<Action>,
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
        Self { actions, keys: named.map(|word| words::key(&word)).collect(), years }
    }

    /// Whether it is about one product, which no other wording can stand for.
    pub fn is_on_a_product(&self) -> bool {
        self.years.is_some() || self.keys.iter().any(|key| words::has_digit(key))
    }

    pub fn has_action(&self) -> bool {
        !self.actions.is_empty()
    }

    /// Whether `guide` does this task.
    pub fn is_done_by(&self, guide: &Self) -> Result<(), String> {
        if self.actions != guide.actions {
            return Err("the guide is for another task".into());
        }
        let in_years = |key: &String| {
            key.parse().is_ok_and(|year: u16| guide.years.is_some_and(|(first, last)| (first..=last).contains(&year)))
        };
        if self.years != guide.years && !self.keys.iter().any(in_years) {
            return Err("the guide is for other years".into());
        }
        if let Some(key) = self.keys.iter().find(|key| !in_years(key) && !guide.holds(key) && !self.joins(key, guide)) {
            return Err(format!("the guide's title lacks \"{key}\""));
        }
        // People leave out the maker, which comes first, when they give the model.
        let maker = usize::from(self.is_on_a_product() && guide.keys.first().is_some_and(|key| !words::has_digit(key)));
        match guide.keys[maker..].iter().find(|key| !self.holds(key) && !guide.joins(key, self)) {
            Some(key) => Err(format!("the guide is for something more particular: \"{key}\"")),
            None if self.keys.is_empty() => Err("the question names nothing".into()),
            None => Ok(()),
        }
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
