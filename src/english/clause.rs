//! Finds the verb of a plain statement.

use super::text::one_line;
use super::verbs;
use super::words::{self, DETERMINERS, Lexicon, starts_upper};

pub static FORMS_OF_BE: Lexicon = Lexicon::new("am is are was were be been");
pub static CLAUSE_MARKS: Lexicon = Lexicon::new("and but because when while if unless that which who where");

/// Whether the sentence has a subject followed by a verb.
pub fn is_clause(sentence: &str) -> bool {
    find_verb(&tokens(sentence)).is_some()
}

/// Words as they were spaced, so that a code stays whole, with contractions written out.
pub fn tokens(sentence: &str) -> Vec<String> {
    const CONTRACTIONS: [(&str, &str); 7] = [
        ("can't", "can not"),
        ("won't", "will not"),
        ("n't", " not"),
        ("'m ", " am "),
        ("'re ", " are "),
        ("'ve ", " have "),
        ("'ll ", " will "),
    ];
    let plain = one_line(sentence).replace('’', "'");
    let written_out = CONTRACTIONS.iter().fold(plain, |text, (short, long)| text.replace(short, long));
    let bare = written_out.split(' ').map(|word| word.trim_matches(|c| ",.;:!?\"'“”()".contains(c)));
    bare.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Many nouns look like verbs ("the paints are"), so an auxiliary in the first clause is believed before any other.
pub fn find_verb(tokens: &[String]) -> Option<usize> {
    let folded: Vec<String> = tokens.iter().map(|word| words::fold(word)).collect();
    let end = (2..folded.len()).find(|&at| CLAUSE_MARKS.has(&folded[at]) && folded[at] != "and");
    let places = || (1..end.unwrap_or(folded.len())).filter(|&at| !DETERMINERS.has(&folded[at - 1]));
    let after_plural = |at: usize| matches!(folded[at - 1].as_str(), "i" | "we") || folded[at - 1].ends_with('s');
    let unlisted = |at: usize| folded[at].ends_with('s') && at + 1 < folded.len() && !starts_upper(&tokens[at]);
    places()
        .find(|&at| is_auxiliary(&folded[at]) || matches!(folded[at - 1].as_str(), "i" | "we"))
        .or_else(|| {
            places().find(|&at| verbs::is_finite(&folded[at]) || (after_plural(at) && verbs::is_base(&folded[at])))
        })
        .or_else(|| places().find(|&at| unlisted(at) && !words::is_stop_word(&folded[at])))
}

/// In a statement, "may" is as often the month or a name.
pub fn is_auxiliary(word: &str) -> bool {
    verbs::is_auxiliary(word) && word != "may" || word == "cannot" || FORMS_OF_BE.has(word)
}
