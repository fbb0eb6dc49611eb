//! Signals from the words that a question and a statement do not share.
//!
//! Whole sentences look alike when one thing is swapped for another, so each such word is weighed by itself: how far it
//! is from the statement's words, what part it plays, and whether the household uses it for something else.

use std::ops::Range;

use anyhow::Result;

use super::statement::folded;
use super::tokens::{Part, Token, met, tokens};
use crate::english::calendar::{MONTHS, TIMES};
use crate::english::pronouns::FIRST_PERSON;
use crate::english::words::{self, DETERMINERS, PLACING};
use crate::english::{amounts, verbs};
use crate::gate::vectors::Vectors;
use crate::models::Signals;
use crate::understand::{Form, Question, Wanted};

/// For each part that unmet words play, how far they are in all from the statement's closest words.
const GAPS: [(&str, Part); 4] =
    [("focus_gap", Part::Focus), ("thing_gap", Part::Thing), ("verb_gap", Part::Verb), ("other_gap", Part::Other)];

pub struct Overlap<'a> {
    question: &'a Question,
    text: &'a str,
    asked: Vec<Token<'a>>,
    told: Vec<Token<'a>>,
    /// For each asked word, whether the statement has it.
    is_met: Vec<bool>,
    /// For each told word, whether the question has it.
    is_asked: Vec<bool>,
}

impl<'a> Overlap<'a> {
    pub fn of(question: &'a Question, text: &'a str) -> Self {
        let (asked, told) = (tokens(question.text()), tokens(text));
        Self { question, text, is_met: met(&asked, &told), is_asked: met(&told, &asked), asked, told }
    }

    pub fn lacks_a_noun(&self) -> bool {
        self.unmet().any(Token::is_noun)
    }

    /// The "fuel" of "what fuel", where the statement gives an oil.
    pub fn lacks_the_focus(&self) -> bool {
        self.unmet().any(|token| token.part == Part::Focus)
    }

    fn unmet(&self) -> impl Iterator<Item = &Token<'a>> {
        self.asked.iter().zip(&self.is_met).filter(|(_, met)| !**met).map(|(token, _)| token)
    }

    fn unasked(&self) -> impl Iterator<Item = &Token<'a>> {
        self.told.iter().zip(&self.is_asked).filter(|(_, asked)| !**asked).map(|(token, _)| token)
    }

    /// What rules the statement out, whatever the models make of it.
    pub fn objection(&self, others: &[Token<'_>]) -> Option<String> {
        let is_bare = |token: &&Token<'_>| token.part == Part::Other && token.typed.contains(char::is_lowercase);
        let subject = self.told.first().filter(is_bare).filter(|first| first.is_capitalised() && !self.is_asked[0]);
        if let Some((asked, _)) = self.unmet().filter(is_bare).find(|token| is_a_name(token, others)).zip(subject) {
            return Some(format!("it is not about {}", asked.typed));
        }
        if let Some(other) = self.unmet().find(|token| is_a_name(token, others)).filter(|_| self.weighs_two_people()) {
            return Some(format!("it says nothing of {}", other.typed));
        }
        let is_dated = MONTHS.occurs_in(self.question.text());
        let is_exact = |token: &&Token<'_>| {
            words::has_digit(token.typed) && !is_dated && !matches!(token.typed.parse(), Ok(1900..2100))
        };
        if let Some(number) = self.unmet().find(is_exact).filter(|_| self.question.form() != Form::YesNo) {
            return Some(format!("it does not mention {}", number.typed));
        }
        let kind = self.any_of_a_kind()?;
        let is_general =
            |first: &Token<'_>| first.key == kind.key && (first.is_indefinite || first.folded.ends_with('s'));
        (!self.told.first().is_some_and(is_general)).then(|| format!("the question is about any {}", kind.typed))
    }

    /// "Who is older, Ida or Ben" and "is Ida older than Ben", which a statement on Ida alone cannot settle.
    fn weighs_two_people(&self) -> bool {
        let text = self.question.text();
        text.contains(" than ") || self.question.wanted() == Wanted::Person && text.contains(" or ")
    }

    /// The subject of "how much does a moose weigh", which is no moose of the household's, nor its dog of that name.
    fn any_of_a_kind(&self) -> Option<&Token<'a>> {
        let text = self.question.text();
        let is_particular = |word: &str| {
            FIRST_PERSON.has(word)
                || is_ours(word)
                || word.ends_with("'s")
                || DETERMINERS.has(word) && !is_article(word)
        };
        let subject = self.asked.iter().find(|token| token.part != Part::Focus).filter(|token| token.is_indefinite)?;
        let verb = text[..subject.start].split_whitespace().rev().nth(1)?;
        let names_somebody = self.asked.iter().any(|token| token.is_capitalised() && !token.is_indefinite);
        let is_general = verbs::is_auxiliary(verb) && !names_somebody && !words::split(text).any(is_particular);
        is_general.then_some(subject)
    }

    /// `others` are the words of everything that memory offered.
    pub fn signals(&self, others: &[Token<'_>], vectors: &mut Vectors<'_>, signals: &mut Signals) -> Result<()> {
        signals.set("length", (self.asked.len() as f32).ln_1p());
        signals.set("told_length", (self.told.len() as f32).ln_1p());
        signals.flag("all_met", self.unmet().all(|token| token.part == Part::Focus));
        signals.flag("none_met", !self.is_met.contains(&true));
        signals.flag("noun_unmet", self.lacks_a_noun());
        for (name, part) in GAPS {
            let mut gap = 0.0;
            for token in self.unmet().filter(|token| token.part == part) {
                gap += 1.0 - vectors.closest(&token.folded, &folded(&self.told))?;
            }
            signals.set(name, gap);
        }
        self.swaps(others, signals);
        self.forms(signals);
        Ok(())
    }

    /// Whether an unmet word names or narrows something else than the statement does.
    fn swaps(&self, others: &[Token<'_>], signals: &mut Signals) {
        let nouns = || self.unmet().filter(|token| token.is_noun());
        let name_unmet = nouns().any(|token| is_a_name(token, others));
        signals.flag("name_unmet", name_unmet);
        signals.flag("name_swapped", name_unmet && self.unasked().any(Token::is_capitalised));
        signals.flag("known_elsewhere", nouns().any(|token| others.iter().any(|other| other.key == token.key)));

        let subject_unasked = self.is_asked.first() == Some(&false);
        signals.flag("subject_unasked", subject_unasked);
        signals.flag("subject_swapped", subject_unasked && nouns().next().is_some());
        let (narrowed, extended) = beside_shared(&self.asked, &self.is_met);
        let (told_narrowed, told_extended) = beside_shared(&self.told, &self.is_asked);
        signals.flag("qualifier_unmet", !narrowed.is_empty());
        signals.flag("qualifier_unasked", !told_narrowed.is_empty());
        signals.flag("qualifier_swapped", narrowed.iter().any(|key| told_narrowed.contains(key)));
        signals.flag("head_unmet", !extended.is_empty());
        signals.flag("head_swapped", extended.iter().any(|key| told_extended.contains(key)));
    }

    /// What sort of question it is, and whether the statement has that sort of answer.
    fn forms(&self, signals: &mut Signals) {
        let (question, form) = (self.question.text(), self.question.form());
        let rest = self.unasked().map(|token| token.typed).collect::<Vec<_>>().join(" ");
        let has_the_kind = match self.question.wanted() {
            Wanted::Time => amounts::tells_time(&rest),
            Wanted::Quantity => amounts::tells_quantity(&rest) && !amounts::is_a_date(&rest),
            Wanted::Place => PLACING.occurs_in(self.text),
            Wanted::Person => self.unasked().any(Token::is_capitalised),
            Wanted::Anything => true,
        };
        signals.flag("kind_missing", !has_the_kind);
        signals.flag("any_kind", self.question.wanted() == Wanted::Anything);
        signals.flag("yes_or_no", form == Form::YesNo);
        signals.flag("how_to", form == Form::HowTo);
        signals.flag("first_person", FIRST_PERSON.occurs_in(question) || words::split(question).any(is_ours));
        let shared = || self.asked.iter().zip(&self.is_met).filter(|(_, met)| **met).map(|(token, _)| token);
        signals.flag("indefinite", shared().any(|token| token.is_indefinite));
        signals.flag("past_tense", words::split(question).any(|word| matches!(word, "did" | "was" | "were")));
    }

    /// What the statement says beyond the question and the answer that lies in these bytes.
    pub fn leftovers(&self, answer: &Range<usize>, signals: &mut Signals) {
        let left: Vec<&Token> = self.unasked().filter(|token| !answer.contains(&token.start)).collect();
        let name_left = left.iter().any(|token| token.is_capitalised() && !verbs::is_verb(&token.folded));
        signals.set("share_left", left.len() as f32 / self.told.len().max(1) as f32);
        signals.flag("name_left", name_left);
    }

    /// The "car" of "the car's tyres" if the statement has the tyres and no car, and its closest word to that.
    pub fn other_owner(&self, vectors: &mut Vectors<'_>) -> Result<Option<(&str, &str)>> {
        let owns_what_is_met =
            |at: &usize| self.asked[at - 1].is_possessive() && !self.is_met[at - 1] && self.is_met[*at];
        let Some(owner) = (1..self.asked.len()).find(owns_what_is_met).map(|at| &self.asked[at - 1].folded) else {
            return Ok(None);
        };
        let told: Vec<&str> = self.unasked().map(|token| token.typed.trim_end_matches("'s")).collect();
        let closest = told.iter().zip(vectors.cosines(owner, &told)?).max_by(|a, b| a.1.total_cmp(&b.1));
        Ok(closest.map(|(told, _)| (owner.as_str(), *told)))
    }

    /// Whether a shared word has one neighbour in the question and another in the statement: the *red* bike and the
    /// *blue* bike, or Ida's *bike* and Ida's *tent*.
    pub fn names_another_thing(&self) -> bool {
        let (asked, told) = (beside_shared(&self.asked, &self.is_met), beside_shared(&self.told, &self.is_asked));
        asked.0.iter().any(|key| told.0.contains(key)) || asked.1.iter().any(|key| told.1.contains(key))
    }

    /// Whether it narrows something that was asked for, outside the answer: the *guest* wifi.
    pub fn narrows(&self, answer: &Range<usize>) -> bool {
        (1..self.told.len()).any(|at| {
            let (before, token) = (&self.told[at - 1], &self.told[at]);
            let is_extra = !self.is_asked[at - 1] && before.part != Part::Verb && !answer.contains(&before.start);
            is_extra && token.continues && token.part != Part::Verb && self.is_asked[at]
        })
    }
}

/// Whether a word of the question has a capital there or in memory, and never lacks one in memory.
fn is_a_name(token: &Token<'_>, others: &[Token<'_>]) -> bool {
    let mut uses = others.iter().filter(|other| other.key == token.key).peekable();
    let is_capitalised = token.is_capitalised() && token.start > 0 || uses.peek().is_some();
    is_capitalised && uses.all(Token::is_capitalised) && !MONTHS.has(&token.folded) && !TIMES.has(&token.folded)
}

/// The shared words that have an unshared noun just before them, and those that have one just after.
fn beside_shared<'a>(tokens: &'a [Token<'_>], is_shared: &[bool]) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut narrowed, mut extended) = (Vec::new(), Vec::new());
    for (pair, shared) in tokens.windows(2).zip(is_shared.windows(2)).filter(|(pair, _)| pair[1].continues) {
        match shared {
            [false, true] if pair[0].is_noun() => narrowed.push(pair[1].key.as_str()),
            [true, false] if pair[1].is_noun() => extended.push(pair[0].key.as_str()),
            _ => {}
        }
    }
    (narrowed, extended)
}

fn is_ours(word: &str) -> bool {
    matches!(word, "we" | "our" | "us")
}

fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an")
}
