//! English grammar, numbers and spoken phrasing. These are rules for closed classes; what words mean is for the models.

pub mod amounts;
pub mod calendar;
pub mod casing;
pub mod clause;
pub mod days;
pub mod filler;
mod lexicon;
pub mod plain;
pub mod pronouns;
pub mod rows;
pub mod sentences;
pub mod statement;
pub mod synonyms;
pub mod text;
pub mod verbs;
pub mod words;
