//! A clause in the order of a question: "Einstein was born" becomes "was Einstein born".

use super::{clause, verbs, words};

/// Nothing if no verb is found.
pub fn inverted(clause: &str) -> Option<String> {
    let said: Vec<&str> = clause.split(' ').collect();
    let places = || (1..said.len()).filter(|&at| !words::DETERMINERS.has(&words::fold(said[at - 1])));
    let (at, auxiliary, verb) = match places().find(|&at| clause::is_auxiliary(said[at])) {
        Some(at) => (at, said[at], None),
        None => places().find_map(|at| Some((at, "did", Some(base_of_past(said[at])?))))?,
    };
    let parts = [&[auxiliary], &said[..at], verb.as_slice(), &said[at + 1..]];
    Some(parts.concat().join(" "))
}

fn base_of_past(word: &str) -> Option<&str> {
    let shortened = (1..=3).filter_map(|letters| word.get(..word.len().checked_sub(letters)?));
    let mut bases = verbs::irregular_base(word).into_iter().chain(shortened);
    bases.find(|base| verbs::is_base(base) && verbs::past(base) == word)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_auxiliary_comes_first() {
        for (clause, question) in [
            ("Einstein was born", Some("was Einstein born")),
            ("the Salt War began", Some("did the Salt War begin")),
            ("Mira Halloran died", Some("did Mira Halloran die")),
            ("Bell invented the telephone", Some("did Bell invent the telephone")),
            ("the long road", None),
        ] {
            assert_eq!(super::inverted(clause).as_deref(), question);
        }
    }
}
