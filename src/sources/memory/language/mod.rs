//! What can be read from a text's words alone, with no model.

pub mod expiry;
pub mod personal;

use std::collections::BTreeSet;

use crate::english::text::stems;

/// Finds a statement in other texts, whatever the order and form of its words.
pub struct Echo(BTreeSet<String>);

impl Echo {
    pub fn of(statement: &str) -> Self {
        Self(stems(statement))
    }

    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// A single word is too little to tell a repeat from a coincidence.
    pub fn is_in(&self, text: &str) -> bool {
        self.0.len() >= 2 && self.0.is_subset(&stems(text))
    }
}
