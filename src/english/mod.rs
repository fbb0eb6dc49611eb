//! English grammar, numbers and spoken phrasing. These are rules for closed classes; what words mean is for the models.

pub mod aloud;
pub mod amounts;
pub mod calendar;
pub mod casing;
pub mod clause;
pub mod dates;
pub mod days;
pub mod ellipsis;
pub mod filler;
pub mod inversion;
mod lexicon;
pub mod numbers;
pub mod plain;
pub mod pronouns;
pub mod quantity;
pub mod rows;
pub mod sentences;
pub mod sounds;
pub mod statement;
pub mod subject;
pub mod sums;
pub mod synonyms;
pub mod text;
mod tokens;
pub mod units;
pub mod verbs;
pub mod words;
