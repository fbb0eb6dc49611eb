//! Plain checks, for what the models miss. Each gives the reason why a candidate fails.

use std::sync::LazyLock;

use regex::Regex;

use super::patient::Patients;
use super::terms::{MatchedTerms, Terms};
use crate::english::amounts::{is_a_date, tells_quantity, tells_time, year_in};
use crate::english::calendar::MONTHS;
use crate::english::words::{self, pattern};
use crate::understand::{Question, Wanted};

/// In words.
const LONGEST_ANSWER: usize = 20;

/// Whether a phrase closes the brackets that it opens, and does not run on into "and written by".
pub fn is_whole(phrase: &str) -> bool {
    static NEXT_CREDIT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Lu}.*(?:,| and) (?:\p{Ll}+ ){1,3}by\b"));
    phrase.matches('(').count() == phrase.matches(')').count()
        && phrase.find('(') <= phrase.find(')')
        && !NEXT_CREDIT.is_match(phrase)
}

/// Whether a phrase could answer the question at all.
pub fn answer(question: &Question, terms: &Terms, answer: &str) -> Result<(), String> {
    let offers_choice = question.text().contains(" or ");
    let asks_for_a_meaning = [" mean", " means"].iter().any(|ending| question.text().ends_with(ending));
    let bare = !words::keys(answer).is_empty();
    let names_nothing_new = || {
        !words::split(answer).any(|word| {
            words::starts_upper(word) && !words::is_stop_word(&words::fold(word)) && terms.share_of(word) == 0.0
        })
    };
    match question.wanted() {
        _ if !answer.contains(char::is_alphanumeric) => Err("the answer is empty".into()),
        _ if answer.split(' ').count() > LONGEST_ANSWER => Err("the answer is no short phrase".into()),
        _ if !is_whole(answer) => Err("the answer is a broken phrase".into()),
        _ if asks_for_a_meaning && terms.share_of(answer) > 0.0 => Err("the answer explains a word by itself".into()),
        _ if !spells_out(question, answer) => Err("the answer does not spell out the abbreviation".into()),
        _ if question.asks_for_a_cause() && is_a_date(answer) => Err("the question asks how or why, not when".into()),
        _ if bare && !offers_choice && terms.share_of(answer) == 1.0 => Err("the answer repeats the question".into()),
        Wanted::Time if !tells_time(answer) => Err("the question asks for a time".into()),
        Wanted::Quantity if !tells_quantity(answer) => Err("the question asks for a quantity".into()),
        Wanted::Quantity if MONTHS.occurs_in(answer) && words::split(answer).count() <= 3 => {
            Err("the question asks for a quantity, and this is a date".into())
        }
        Wanted::Place
            if year_in(answer).is_some() && names_nothing_new()
                || MONTHS.occurs_in(answer) && words::has_digit(answer) =>
        {
            Err("the question asks for a place, and this is a date".into())
        }
        Wanted::Person if !answer.contains(char::is_alphabetic) => Err("the question asks for somebody".into()),
        _ => Ok(()),
    }
}

/// What an abbreviation stands for has its letters in order, from the start of a word.
fn spells_out(question: &Question, answer: &str) -> bool {
    static STANDS_FOR: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i-u)^what (?:does|do|did) (?:the )?([a-z]{1,6}) (?:in (?u:.+) )?stands? for\b"));
    let Some(found) = STANDS_FOR.captures(question.text()) else { return true };
    let (letters, said) = (found[1].to_lowercase(), words::split(answer).map(words::fold));
    let spelt: String = said.skip_while(|word| !word.starts_with(&letters[..1])).collect();
    let mut rest = spelt.chars();
    letters.chars().all(|letter| rest.any(|next| next == letter))
}

/// The question's numbers and negation must be met by the premise, and its names by the document.
pub fn evidence(question: &Question, terms: &Terms, premise: &str, in_document: MatchedTerms) -> Result<(), String> {
    let met = terms.met_in(premise);
    let squeezed = premise.replace(['-', ' '], "").to_lowercase();
    let is_code = |word: &str| word.contains(char::is_alphabetic) && squeezed.contains(&word.to_lowercase());
    let is_within_ages = |word: &str| {
        let patients = Patients::of(question.text());
        patients.are_named_by(word) && patients.are_among(&Patients::of(premise), true).is_ok()
    };
    if let Some(number) = terms
        .unmet(met)
        .find(|term| words::has_digit(&term.word) && !is_code(&term.word) && !is_within_ages(&term.word))
    {
        return Err(format!("the evidence does not mention {}", number.word));
    }
    let initials: String = words::split(premise).filter_map(|word| word.chars().next()).collect();
    let is_spelt_out = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase) && initials.contains(word);
    // The page may write "U.S." without its stops, or in full.
    let is_a_dotted_letter = |word: &str| {
        let is_dotted = |token: &str| token.matches('.').count() > 1 && token.split('.').any(|letter| letter == word);
        word.len() == 1 && question.text().split(' ').any(is_dotted)
    };
    let is_name = |word: &str| {
        word.starts_with(char::is_uppercase)
            && !question.text().starts_with(word)
            && !is_spelt_out(word)
            && !is_a_dotted_letter(word)
            && word != "OK"
    };
    if let Some(name) = terms.unmet(in_document.or(met)).find(|term| is_name(&term.word)) {
        return Err(format!("the source does not mention {}", name.word));
    }
    if words::is_negated(question.text()) && !words::is_negated(premise) {
        return Err("the question is negated and the evidence is not".into());
    }
    Ok(())
}

/// A page on season 7 does not speak for season 8, nor one on the T60 for the T40, although both may stand in it.
pub fn same_in_series(question: &Question, title: &str) -> Result<(), String> {
    let (asked, titled) = (words::keys(question.text()), words::keys(title));
    let is_number =
        |key: &String| key.parse::<u8>().is_ok() || words::has_digit(key) && key.starts_with(char::is_alphabetic);
    let is_another = |pair: &&[String]| {
        let numbers_it = |near: &[String]| near.contains(&pair[0]) && near.iter().any(is_number);
        !is_number(&pair[0]) && is_number(&pair[1]) && !asked.contains(&pair[1]) && asked.windows(2).any(numbers_it)
    };
    match titled.windows(2).find(is_another) {
        Some(pair) => Err(format!("the page is about number {} in the series", pair[1])),
        None => Ok(()),
    }
}

pub fn reaches(what: &str, score: f32, bar: f32) -> Result<(), String> {
    if score >= bar { Ok(()) } else { Err(format!("{what} is {score:.2}, and {bar:.2} is needed")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_must_be_whole_and_of_the_kind_asked_for() {
        for (asked, phrase, fits) in [
            ("what does the pass in pass rule stand for", "pull, aim, squeeze and sweep", true),
            ("what does PASS stand for", "four steps that put out a fire", false),
            ("how did Ann Lee die", "on February 3, 1959", false),
            ("how did Ann Lee die", "in a crash on February 3, 1959", true),
            ("what is the area of Cork", "a county and its islands", false),
            ("where was it filmed", "Cork, on 3 May 1990", false),
            ("where was Ann Lee born", "She was born in 1931", false),
            ("who wrote Rain", "Ann Lee, and produced by Bo Day", false),
            ("who wrote Rain", "Ann Lee and Bo Day", true),
            ("what is the format called", "WMA), and the other (ASF", false),
        ] {
            let question = Question::new(asked).unwrap();
            assert_eq!(answer(&question, &Terms::of(asked), phrase).is_ok(), fits, "{asked}: {phrase}");
        }
    }
}
