//! Pronouns, and what they stand for: the speaker, an earlier sentence's subject, or something outside a question.

pub mod person;
pub mod reference;
pub mod subjects;

use super::words::Lexicon;

/// The words that can be a clause's whole subject.
pub static SUBJECTS: Lexicon = Lexicon::new("i you we he she it they there someone anyone");
pub static FIRST_PERSON: Lexicon = Lexicon::new("i me my mine myself i'm i've i'll i'd");
static SPEAKERS: Lexicon = Lexicon::new("i we you");
static THIRD_PERSON: Lexicon = Lexicon::new("it he she they");
static POSSESSIVES: Lexicon = Lexicon::new("its his her their");
static DEMONSTRATIVES: Lexicon = Lexicon::new("this that these those");

/// Whether the word stands for something that must be named elsewhere.
pub fn points_elsewhere(word: &str) -> bool {
    THIRD_PERSON.has(word) || POSSESSIVES.has(word) || DEMONSTRATIVES.has(word) || matches!(word, "there" | "you")
}
