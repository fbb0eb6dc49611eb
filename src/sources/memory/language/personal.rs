//! Whose "I" a statement or a question means.

use std::sync::LazyLock;

use regex::Regex;

use crate::english::pronouns::{FIRST_PERSON, person};
use crate::english::subject;
use crate::english::text::stems;
use crate::english::verbs;
use crate::english::words::{self, Lexicon, pattern};

/// Matters in which mixing up two people does harm.
static PERSONAL: Lexicon = Lexicon::new(
    "allergic allergy allergies intolerant intolerance medicine medicines medication medications meds pill pills \
     tablet tablets dose doses dosage prescription prescribed inhaler insulin mg take takes taking age old born birthday \
     blood diabetic diabetes asthma asthmatic pregnant diagnosed vaccinated weigh weighs weight doctor eat drink",
);

pub fn is_first_person(text: &str) -> bool {
    FIRST_PERSON.occurs_in(text)
}

/// Whether a person's statement may be set before a question, given who spoke each.
pub fn may_answer(statement: &str, speaker: Option<&str>, question: &str, asker: Option<&str>) -> bool {
    static POSSESSION: LazyLock<Regex> = LazyLock::new(|| {
        // "How old is my boiler" and "what oil does my car take" are about things.
        pattern(r"(?i)\b(?:old (?:is|are) my|(?:does|do) my \w+(?: \w+)? (?:take|eat|weigh))\b")
    });
    static OWNING: Lexicon = Lexicon::new("my mine");
    let same_person = speaker.zip(asker).map(|(speaker, asker)| words::fold(speaker) == words::fold(asker));
    // Ida's "my locker code" is not Ben's, whatever the matter.
    if same_person == Some(false) && OWNING.occurs_in(statement) && OWNING.occurs_in(question) {
        return false;
    }
    if !PERSONAL.occurs_in(statement) && !PERSONAL.occurs_in(question) || POSSESSION.is_match(question) {
        return true;
    }
    // Nobody can tell whose "I" a speaker passed on.
    if person::borrowed(statement).into_iter().any(|words| is_first_person(&statement[words])) {
        return false;
    }
    let names = |text: &str, name: Option<&str>| name.is_some_and(|name| person::is_named_in(text, name));
    match (is_first_person(statement), is_first_person(question)) {
        (true, true) => same_person == Some(true),
        (true, false) => speaker.is_some() && (names(question, speaker) || question.to_lowercase().starts_with("who")),
        (false, true) => names(statement, asker) || shares_a_subject(statement, question),
        (false, false) => true,
    }
}

/// "How much insulin do I give Ida" is about Ida, whoever asks.
fn shares_a_subject(statement: &str, question: &str) -> bool {
    let subject = subject::stems(statement, None);
    !subject.is_empty() && subject.is_subset(&stems(question))
}

/// Whether the text asks or tells what the assistant itself did. To an agent, "I" is the assistant.
pub fn is_about_the_assistant(text: &str, from_agent: bool) -> bool {
    static ASKING_OF_THE_PAST: Lexicon = Lexicon::new("did didn't have haven't has hasn't had were was");
    static TELLING_OF_THE_PAST: Lexicon = Lexicon::new("did didn't haven't hasn't");
    // What it knows, has or said is a matter of the world, on which the journal proves nothing.
    static KNOWING: Lexicon = Lexicon::new(
        "know knew known hear heard learn learned learnt idea think thought say said tell told mention mentioned got",
    );
    let words: Vec<String> = words::split(text).map(words::fold).filter(|word| word != "the").collect();
    let is_doer = |word: &str| matches!(word, "you" | "you've" | "assistant" | "rungs");
    let is_itself = |word: &str| from_agent && matches!(word, "i" | "i've");
    let is_done = |word: &str| TELLING_OF_THE_PAST.has(word) || is_past(word);
    let names_a_deed = |at: usize| {
        let mut after =
            words[at + 1..].iter().skip_while(|word| matches!(word.as_str(), "have" | "has" | "had" | "not"));
        let is_asked = at > 0 && ASKING_OF_THE_PAST.has(&words[at - 1]);
        is_asked || after.next().is_some_and(|word| is_done(word))
    };
    !KNOWING.occurs_in(text)
        && (0..words.len()).any(|at| (is_doer(&words[at]) || is_itself(&words[at])) && names_a_deed(at))
}

fn is_past(word: &str) -> bool {
    verbs::irregular_base(word).is_some_and(|base| base != word) || word.ends_with("ed") && !word.ends_with("eed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn i_matches_only_the_same_known_person() {
        let (own, question) = ("I am allergic to eggs.", "what am I allergic to");
        assert!(may_answer(own, Some("Ida"), question, Some("ida")));
        assert!(!may_answer(own, Some("Ida"), question, Some("Ben")));
        assert!(!may_answer(own, Some("Ida"), question, None));
        assert!(!may_answer(own, None, question, None));
        assert!(may_answer(own, Some("Ida"), "what is Ida allergic to", None));
        assert!(!may_answer(own, Some("Ida"), "what is Ben allergic to", Some("Ida")));
        assert!(!may_answer("Ida is allergic to eggs.", None, question, None));
        assert!(may_answer("Ida is allergic to eggs.", None, question, Some("Ida")));
    }

    #[test]
    fn other_matters_need_no_name() {
        assert!(may_answer("I keep the torch in the hall.", None, "where do I keep the torch", None));
        assert!(may_answer("My car takes 5W-30 oil.", None, "what oil does my car take", None));
        assert!(may_answer("Ida takes 4 units of insulin.", None, "how much insulin do I give Ida", None));
    }

    #[test]
    fn only_its_own_deeds_are_about_the_assistant() {
        assert!(is_about_the_assistant("did you finish the backup", false));
        assert!(is_about_the_assistant("I finished the backup", true));
        assert!(!is_about_the_assistant("did you know where the key is", false));
        assert!(is_about_the_assistant("the assistant has sent the letter", false));
        for of_the_world in [
            "where is the backup disk",
            "how many rungs does a ladder have",
            "what do you need to change a tyre",
            "how do you cut glass",
            "what did you say the code was",
        ] {
            assert!(!is_about_the_assistant(of_the_world, true), "{of_the_world}");
        }
    }
}
