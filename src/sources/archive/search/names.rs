//! The titles and redirects that a question names.
//!
//! The list of titles is sorted with regard to case, so it is walked as a trie: a run of the question's words is
//! extended, in each likely spelling of the next word, for as long as some title starts with it.

use anyhow::Result;

use crate::clock::Deadline;
use crate::sources::archive::reader::Archive;
use crate::sources::archive::zim::Entry;

/// Names are looked for among this many of the question's words.
const MOST_WORDS: usize = 32;
/// Of the pages that share a name, as in "Mercury (planet)".
const MOST_QUALIFIED: u32 = 8;
/// Bounds the work where very many titles start alike.
const MOST_STEPS: usize = 600;

/// A run of the question's words that some title starts with.
struct Opening {
    text: String,
    /// The position of the first such title.
    position: u32,
    next_word: usize,
}

pub fn named_in(question: &str, archive: &Archive, deadline: Deadline) -> Result<Vec<Entry>> {
    let Archive { titles, zim, .. } = archive;
    let words: Vec<&str> = question.split_whitespace().take(MOST_WORDS).collect();
    let mut found = Vec::new();
    let mut openings: Vec<Opening> =
        (0..words.len()).rev().map(|next_word| Opening { text: String::new(), position: 0, next_word }).collect();
    for _ in 0..MOST_STEPS {
        let Some(opening) = openings.pop().filter(|_| !deadline.passed()) else { break };
        let Some(word) = words.get(opening.next_word) else { continue };
        for spelling in spellings(word, opening.text.is_empty()) {
            let name = format!("{}{spelling}", opening.text);
            let position = match opening.text.as_str() {
                "" => titles.seek(zim, &name)?,
                _ => titles.seek_from(zim, opening.position, &name)?,
            };
            let Some(first) = titles.get(zim, position)?.filter(|entry| entry.title.starts_with(&name)) else {
                continue;
            };
            if first.title == name {
                found.push(first);
            }
            let qualified = format!("{name} (");
            let from = titles.seek_from(zim, position, &qualified)?;
            for position in from..from.saturating_add(MOST_QUALIFIED) {
                match titles.get(zim, position)? {
                    Some(entry) if entry.title.starts_with(&qualified) => found.push(entry),
                    _ => break,
                }
            }
            openings.push(Opening { text: name + " ", position, next_word: opening.next_word + 1 });
        }
    }
    Ok(found)
}

/// How a title might write a word of the question: in another case, and without a possessive or plural ending.
fn spellings(word: &str, starts_title: bool) -> Vec<String> {
    const LONGEST_ACRONYM: usize = 5;

    let word = word.replace('’', "'");
    let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    let lower = bare.to_lowercase();
    let singular = lower.strip_suffix("'s").or(lower.strip_suffix('s').filter(|rest| rest.len() > 2));
    let mut spellings = Vec::new();
    if word != word.to_lowercase() || !starts_title {
        spellings.extend([word.clone(), bare.to_owned()]);
    }
    for form in [Some(lower.as_str()), singular].into_iter().flatten() {
        spellings.push(capitalised(form));
        spellings.push(form.split('-').map(capitalised).collect::<Vec<_>>().join("-"));
        if !starts_title {
            spellings.push(form.to_owned());
        }
    }
    if lower.len() <= LONGEST_ACRONYM {
        spellings.push(lower.to_uppercase());
    }
    spellings.retain(|spelling| !spelling.is_empty());
    spellings.sort();
    spellings.dedup();
    spellings
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
