//! Gives a question in lower case, as speech recognisers write it, the capitals that the evidence uses.
//!
//! The reader and the entailment model are cased, and take "hit the road jack" for an order.

use crate::english::{sentences, words};

struct Seen<'a> {
    word: &'a str,
    folded: String,
    /// A capital at a sentence's start says nothing.
    opens_sentence: bool,
}

pub fn restore(question: &str, evidence: &str) -> String {
    let seen: Vec<Seen> = sentences::ranges(evidence)
        .into_iter()
        .flat_map(|sentence| words::split(&evidence[sentence]).enumerate())
        .map(|(at, word)| Seen { word, folded: words::fold(word), opens_sentence: at == 0 })
        .collect();
    let asked: Vec<&str> = question.split(' ').collect();
    let folded: Vec<String> = asked.iter().map(|word| words::fold(word.trim_end_matches(','))).collect();
    let restored = asked.iter().enumerate().map(|(at, word)| match spelling(&folded, at, &seen) {
        _ if *word == "i" => "I".to_owned(),
        Some(model) if at > 0 && !word.contains(char::is_uppercase) => cased_like(word, model),
        _ => (*word).to_owned(),
    });
    restored.collect::<Vec<_>>().join(" ")
}

/// How the evidence writes the word: beside the same neighbour if it can be found so, else everywhere alike.
fn spelling<'a>(asked: &[String], at: usize, seen: &[Seen<'a>]) -> Option<&'a str> {
    let is_small = words::is_stop_word(&asked[at]);
    let places = || (0..seen.len()).filter(|&place| seen[place].folded == asked[at]);
    let beside = |place: usize, step: isize| {
        let asked = at.checked_add_signed(step).and_then(|at| asked.get(at));
        asked.is_some() && asked == place.checked_add_signed(step).and_then(|place| Some(&seen.get(place)?.folded))
    };
    let in_phrase = places().find(|&place| beside(place, -1) && beside(place, 1)).or_else(|| {
        places().find(|&place| !is_small && (beside(place, -1) || beside(place, 1)) && !seen[place].opens_sentence)
    });
    let always_capital = || !is_small && places().all(|place| seen[place].word.contains(char::is_uppercase));
    in_phrase.or_else(|| places().next().filter(|_| always_capital())).map(|place| seen[place].word)
}

fn cased_like(word: &str, model: &str) -> String {
    let mut capitals = model.chars().map(char::is_uppercase);
    word.chars()
        .map(|letter| if capitals.next() == Some(true) { letter.to_ascii_uppercase() } else { letter })
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_gain_their_capitals_and_other_words_keep_theirs() {
        let evidence = "The Old Man and the Sea: It is a novel that NASA's McCall took to space. The novel is short.";
        let restored = super::restore("did i hear nasa's mccall read the novel old man and the sea", evidence);
        assert_eq!(restored, "did I hear NASA's McCall read the novel Old Man and the Sea");
    }
}
