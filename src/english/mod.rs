//! English grammar, numbers and spoken phrasing. These are rules for closed classes; what words mean is for the models.

pub mod casing;
pub mod filler;
pub mod person;
pub mod plain;
pub mod sentences;
pub mod statement;
pub mod synonyms;
pub mod verbs;
pub mod words;
