//! The household's own names, as a speech recogniser spells them: "Katy" for Katie.

use anyhow::Result;

use super::Memory;
use crate::english::sounds::Sounds;
use crate::english::words;
use crate::sources::Request;
use crate::sources::misheard::{SoundAlike, Span};

/// Only the same name in another spelling. Dan and Don are two people.
const FARTHEST: f32 = 0.09;

impl Memory {
    /// The names in these statements that sound like words of the question of which memory knows nothing.
    pub(super) fn names_like(&self, request: &Request<'_>, statements: &[String]) -> Result<Vec<SoundAlike>> {
        let spans = Span::all(request.question.text());
        for statement in statements {
            for name in words::split(statement).filter(|word| words::starts_upper(word)) {
                let (name, sounds) = (name.trim_end_matches("'s"), Sounds::of(name));
                for span in spans.iter().filter(|span| span.sounds.distance(&sounds) <= FARTHEST) {
                    if words::key(span.text) != words::key(name) && !self.knows(request.caller, span.text)? {
                        let (place, description) = (span.place.clone(), Some(statement.clone()));
                        return Ok(vec![SoundAlike { place, name: name.to_owned(), description, is_certain: true }]);
                    }
                }
            }
        }
        Ok(Vec::new())
    }
}
