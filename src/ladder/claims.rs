//! Cuts a text, such as a language model's draft, into the sentences to be checked.

use crate::english::{sentences, verbs, words};

/// Paragraphs and list items, each with its white space folded. Lines that were only wrapped are joined.
pub fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut is_open = false;
    for line in text.lines() {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        match (without_marker(&line), paragraphs.last_mut()) {
            _ if line.is_empty() => {}
            (None, Some(last)) if is_open => *last = format!("{last} {line}"),
            (item, _) => paragraphs.push(item.unwrap_or(&line).to_owned()),
        }
        is_open = !line.is_empty() && !line.starts_with('#');
    }
    paragraphs
}

/// Bold and code marks are dropped, since a draft is often Markdown.
pub fn split(text: &str) -> Vec<String> {
    let mut claims = Vec::new();
    let lines: Vec<&str> = text.lines().map(|line| if is_label(line) { "" } else { line }).collect();
    for paragraph in paragraphs(&lines.join("\n").replace("**", "").replace('`', "")) {
        let mut found: Vec<std::ops::Range<usize>> = Vec::new();
        for range in sentences::ranges(&paragraph) {
            match found.last_mut() {
                Some(last) if !is_break(&paragraph[last.clone()], &paragraph[range.clone()]) => last.end = range.end,
                _ => found.push(range),
            }
        }
        claims.extend(found.into_iter().map(|range| paragraph[range].to_owned()));
    }
    claims.retain(|claim| claim.contains(char::is_alphanumeric));
    claims
}

/// A heading with no verb, number or full stop, such as "# Tools", states nothing.
fn is_label(line: &str) -> bool {
    let heading = line.trim().split_once(' ').filter(|(marker, _)| marker.chars().all(|c| c == '#'));
    let states = |word: &str| words::has_digit(word) || verbs::is_auxiliary(word) || verbs::is_finite(word);
    heading.is_some_and(|(_, title)| !title.ends_with('.') && !words::split(&title.to_lowercase()).skip(1).any(states))
}

/// Half a sentence can be true where the whole is false, so in doubt nothing is cut. A draft states and does not
/// exclaim: a mark like that in "Panic! at the Disco" or "Mamma Mia! Here We Go Again" is mostly part of a name.
fn is_break(before: &str, after: &str) -> bool {
    let is_clause = |text| words::split(text).count() >= 3;
    let tight = before.replace(" .", ".");
    let is_abbreviated = sentences::ranges(&format!("{tight} Next")).len() == sentences::ranges(&tight).len();
    let last_word = words::split(before).last().unwrap_or_default();
    let ends_name = before.ends_with(['!', '?']) && last_word.starts_with(char::is_uppercase);
    let in_quotes = before.matches('"').count() % 2 == 1;
    let opens_sentence = after.starts_with(|c: char| c.is_alphanumeric() || "\"“*_".contains(c));
    is_clause(before) && is_clause(after) && opens_sentence && !is_abbreviated && !ends_name && !in_quotes
}

/// A list item or a heading without its bullet, number or hashes.
fn without_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once(' ')?;
    let number = marker.strip_suffix(['.', ')']).filter(|digits| digits.len() <= 2);
    let is_number = number.is_some_and(|digits| digits.parse::<u8>().is_ok());
    (is_number || matches!(marker, "-" | "*" | "•") || marker.chars().all(|c| c == '#')).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_draft_is_cut_at_sentences_and_list_items() {
        let draft =
            "A fuse melts when\r\nit is hot. It then breaks the circuit.\n\n1. Turn it off\n- Wait a minute\n---\n";
        let found = split(draft);
        assert_eq!(found[..3], ["A fuse melts when it is hot.", "It then breaks the circuit.", "Turn it off"]);
        assert_eq!(found.len(), 4);
    }

    #[test]
    fn one_sentence_stays_whole_however_it_is_spaced() {
        for claim in [
            "The book is by J . R . R . Tolkien of Oxford .",
            "She was born in St . Louis in the spring .",
            "He starred in Mamma Mia ! Here We Go Again in 2018 .",
            "They sang \"Come on home. We miss you so\" at the end.",
            "It reached No. 1 in the U.S. Billboard chart that year.",
        ] {
            assert_eq!(split(claim), [claim]);
        }
    }
}
