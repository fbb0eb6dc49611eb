//! The terms of an index that sound like a word.
//!
//! The terms are sorted, so they are walked as a trie, the likeliest opening first. Nothing has to be built.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::Result;

use super::Index;
use super::table::Cursor;
use crate::clock::Deadline;
use crate::english::sounds::Sounds;

/// Bounds the work in a large dictionary.
const MOST_OPENINGS: usize = 250;
/// What a word's first sounds may cost, since one slip may come before they have earned any allowance.
const FIRST_SLIP: f32 = 0.6;

impl Index {
    /// The terms within `farthest` of the sounds, with their distances.
    pub fn terms_like(&self, heard: &Sounds, farthest: f32, deadline: Deadline) -> Result<Vec<(String, f32)>> {
        let (mut cursor, mut found) = (self.postlist.cursor(), Vec::new());
        let mut openings = BinaryHeap::from([(Reverse(0), String::new())]);
        for _ in 0..MOST_OPENINGS {
            let Some((_, opening)) = openings.pop().filter(|_| !deadline.passed()) else { break };
            let mut after = b'z';
            while let Some(letter) = last_letter_after(&mut cursor, &opening, after)? {
                after = letter - 1;
                let longer = format!("{opening}{}", char::from(letter));
                let cost = cost_as_opening(&longer, heard);
                if cost > (FIRST_SLIP + farthest * longer.len() as f32).min(farthest * (heard.count() + 1) as f32) {
                    continue;
                }
                let distance = Sounds::of(&longer).distance(heard);
                if distance <= farthest && cursor.find(longer.as_bytes())? {
                    found.push((longer.clone(), distance));
                }
                // In hundredths, less an allowance for how far it has come.
                openings.push((Reverse((100.0 * (cost - farthest * longer.len() as f32)) as i32), longer));
            }
        }
        Ok(found)
    }
}

/// The last letter, up to `most`, by which some term goes on from the opening.
fn last_letter_after(cursor: &mut Cursor<'_>, opening: &str, most: u8) -> Result<Option<u8>> {
    if !cursor.seek(&[opening.as_bytes(), &[most, u8::MAX]].concat())? {
        return Ok(None);
    }
    let next = cursor.key()?.strip_prefix(opening.as_bytes()).and_then(<[u8]>::first);
    Ok(next.copied().filter(|letter| (b'a'..=most).contains(letter)))
}

/// The letter that follows may yet change the sound of the last: "c" in "ce", and "p" in "ph".
fn cost_as_opening(opening: &str, heard: &Sounds) -> f32 {
    let endings: &[&str] = match opening.as_bytes().last() {
        Some(b'c') => &["", "e", "h"],
        Some(b'p' | b's') => &["", "h"],
        _ => &[""],
    };
    let cost = |ending| Sounds::of(&format!("{opening}{ending}")).cost_as_opening(heard);
    endings.iter().map(cost).fold(f32::MAX, f32::min)
}
