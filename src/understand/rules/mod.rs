//! Understanding by word lists and patterns.

mod emergency;
mod freshness;
mod hazard;
mod household;
mod lexicon;
mod phrases;
mod remarks;
#[cfg(test)]
mod tests;

pub use self::hazard::is_a_substance;
use self::household::Reach;
use super::{Danger, Freshness, Kind, Privacy, PublicQuery, Purpose, Question, Understanding};
use crate::english::words;

/// Says whether memory knows a word as the name of a person, pet or thing of this household.
pub type Known<'a> = &'a dyn Fn(&str) -> bool;

pub fn utterance(question: &Question, known: Known<'_>) -> Understanding {
    let text = question.text().to_lowercase();
    let at_home = |purpose| Understanding {
        purpose,
        privacy: Privacy::Household,
        danger: danger(question),
        freshness: Freshness::Lasting,
        form: question.form(),
        remark: None,
    };
    if emergency::is_happening(&text) {
        // Who is hurt, and how, is the household's own business.
        return Understanding { privacy: Privacy::Unsure, ..at_home(Purpose::Emergency) };
    }
    if let Some((purpose, remark)) = remarks::reply_to(&text) {
        return Understanding { remark: Some(remark), ..at_home(purpose) };
    }
    let understanding = claim(question, known);
    match remarks::after_request_for_person(question.text()) {
        Some(_) => Understanding { freshness: understanding.freshness, ..at_home(Purpose::AskPerson) },
        None => understanding,
    }
}

/// For a sentence that is to be checked, which is never a request or a cry for help.
pub fn claim(claim: &Question, known: Known<'_>) -> Understanding {
    let reach = household::reach(claim, known);
    Understanding {
        purpose: Purpose::Question,
        privacy: match reach {
            Reach::Home => Privacy::Household,
            Reach::Archives => Privacy::Unsure,
            Reach::Web => Privacy::Public(PublicQuery(claim.text().to_owned())),
        },
        danger: danger(claim),
        freshness: freshness::of(&claim.text().to_lowercase(), reach == Reach::Home),
        form: claim.form(),
        remark: None,
    }
}

pub fn danger(question: &Question) -> Danger {
    if hazard::is_hazardous(&question.text().to_lowercase()) { Danger::Hazard } else { Danger::None }
}

/// The question inside "ask a person where the key is", which is what their reply will answer.
pub fn for_a_person(question: &Question) -> Question {
    let inner = remarks::after_request_for_person(question.text()).and_then(|inner| Question::new(inner).ok());
    inner.unwrap_or_else(|| question.clone())
}

pub fn is_emergency(question: &Question) -> bool {
    emergency::is_happening(&question.text().to_lowercase())
}

/// Understands a question when memory cannot say what it knows. If knowing any one word would make it a household matter, the
/// question is in doubt.
pub fn without_memory(read: fn(&Question, Known<'_>) -> Understanding, question: &Question) -> Understanding {
    let makes_it_ours = |known: String| read(question, &|word| word == known).kind() == Kind::Household;
    let understanding = read(question, &|_| false);
    if understanding.public_query().is_some() && words::split(question.text()).map(words::fold).any(makes_it_ours) {
        return Understanding { privacy: Privacy::Unsure, ..understanding };
    }
    understanding
}
