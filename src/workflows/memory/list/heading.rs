//! Telling a heading from a short fact.

use std::sync::LazyLock;

use regex::Regex;

use super::table::Table;
use super::{BULLET, has_words, unmarked};
use crate::english::calendar::TIMES;
use crate::english::clause;
use crate::english::words::{self, Lexicon, PLACING, pattern};

const MOST_WORDS: usize = 8;
/// An unmarked line of more words is a heading only at the very top.
const MOST_BARE_WORDS: usize = 4;
/// Words for the list itself, which say nothing of what a fact is about.
static OF_A_LIST: Lexicon = Lexicon::new(
    "note notes fact facts list info information details things stuff text general misc miscellaneous other reference \
     sheet guide export exported report summary",
);

pub struct Heading {
    text: String,
    /// Lower is further out: the number of `#`, and after those the indent.
    level: usize,
    /// The indent of its bullet, if it has one. It then covers only what is further in.
    bullet: Option<usize>,
}

impl Heading {
    pub fn may_be(line: &str) -> bool {
        Self::marked(line).is_some() || is_bare_phrase(line, MOST_WORDS)
    }

    pub fn of(lines: &[&str], at: usize, is_first: bool) -> Option<Self> {
        let (line, after) = (lines[at], &lines[at + 1..]);
        let next = after.iter().position(|next| has_words(next));
        let own =
            Self { text: unmarked(line), level: 7 + indent(line), bullet: BULLET.is_match(line).then(|| indent(line)) };
        if let Some(marked) = Self::marked(line) {
            return Some(marked);
        }
        let (next, gap) = next.map(|at| (after[at], &after[..at]))?;
        let is_underlined = gap.first().is_some_and(|rule| rule.starts_with("===") || rule.starts_with("---"));
        let is_set_apart = at == 0 || !has_words(lines[at - 1]);
        let most_words = if is_first || is_underlined { MOST_WORDS } else { MOST_BARE_WORDS };
        // "Ben smokes" above "Ida snores" is a list of facts, and "Cabin" above "Gate code: 4471" is not.
        let is_a_name = words::split(&own.text).all(words::starts_upper);
        let leads_items = BULLET.is_match(next) || Table::may_start(next) || next.contains(':');
        let is_heading = match own.bullet {
            Some(_) => indent(next) > indent(line),
            // A spreadsheet's row with only its first cell filled.
            None if line.ends_with([',', ';', '\t']) => true,
            None if is_underlined || is_first && OF_A_LIST.occurs_in(line) => true,
            None if !leads_items && is_bare_phrase(next, MOST_BARE_WORDS) => {
                is_first && Self::of(lines, at + 1 + gap.len(), false).is_some()
            }
            None if is_a_name => is_set_apart || leads_items || next.ends_with('.'),
            None => BULLET.is_match(next) || is_set_apart && (leads_items || !own.text.ends_with('s')),
        };
        (is_heading && is_bare_phrase(line, most_words)).then_some(own)
    }

    /// "## Cabin", "Cabin:", "[Cabin]", "== Cabin ==" and "**Cabin**".
    fn marked(line: &str) -> Option<Self> {
        static MARKED: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?:(#{1,6}) +([^:]+?):?[ #]*|\[([^\]:]+)\]|[=-]{2,} *([^:]+?) *[=-]{2,}|\*\*([^*:]+):?\*\*:?|([^:]+):)$",
            )
        });
        let bare = BULLET.replace(line, "");
        let found = MARKED.captures(bare.trim().trim_end_matches([',', ';']))?;
        let text = found.iter().skip(2).flatten().next()?.as_str().trim().to_owned();
        let level = found.get(1).map_or(7 + indent(line), |hashes| hashes.len());
        let bullet = BULLET.is_match(line).then(|| indent(line));
        (found.get(1).is_some() || words::split(&text).count() <= MOST_WORDS).then_some(Self { text, level, bullet })
    }

    /// For the first line: whether it names the list, as against a part of it.
    pub fn is_a_title(&self) -> bool {
        OF_A_LIST.occurs_in(&self.text) || words::split(&self.text).count() >= MOST_BARE_WORDS
    }

    pub fn is_above(&self, next: &Self) -> bool {
        self.level < next.level || self.bullet.is_none() && next.bullet.is_some()
    }

    pub fn covers(&self, line: &str) -> bool {
        self.bullet.is_none_or(|own| indent(line) > own)
    }

    /// What it adds to the facts beneath it, if anything.
    pub fn name(&self) -> Option<&str> {
        words::split(&self.text).any(|word| !OF_A_LIST.has(&words::fold(word))).then_some(&self.text)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// A few words with no value, place, time or auxiliary verb, and no full stop. A year or a date may be among them.
fn is_bare_phrase(line: &str, most_words: usize) -> bool {
    static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:19|20)\d\d(?:-\d\d-\d\d)?\b"));
    let text = unmarked(line);
    let is_of_a_list = OF_A_LIST.occurs_in(&text);
    let states = |word: &str| clause::is_auxiliary(word) || !is_of_a_list && (PLACING.has(word) || TIMES.has(word));
    let tokens = clause::tokens(&text);
    tokens.len() <= most_words
        && !text.ends_with(['.', '!'])
        && !text.contains([':', '='])
        && !words::has_digit(&if is_of_a_list { DATE.replace_all(&text, "") } else { text.as_str().into() })
        && !tokens.iter().any(|word| states(&words::fold(word)))
        && (is_of_a_list || clause::find_verb(&tokens).is_none_or(|verb| verb + 1 == tokens.len()))
}
