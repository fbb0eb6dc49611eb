//! From scores to an understanding. Each bar stands on the side where a mistake costs less.

use super::{
    Danger, Emergency, Freshness, Intent, Privacy, PublicQuery, Purpose, Question, Scores, Understanding, backup,
    request, speech_acts,
};
use crate::english::pronouns::reference::Reference;
use crate::english::{calendar, words};

/// A false alarm costs less than a missed one.
const EMERGENCY: f32 = 0.27;
/// For the plainest wordings, the classifier need only be in doubt.
const PLAIN_EMERGENCY: f32 = 0.1;
/// These two only add a sentence to the warning.
const POISON: f32 = 0.15;
const DESPAIR: f32 = 0.2;
const ASK_PERSON: f32 = 0.5;
/// The grammar must be a statement's too.
const STATEMENT: f32 = 0.4;
/// In doubt it is for the ladder. A dispute troubles a person, and so needs more.
const INTENT: f32 = 0.5;
const DISPUTE: f32 = 0.7;
const FOREIGN: f32 = 0.7;
/// An order or a remark with this chance of being a question is still looked up, though it opens no ticket.
const MAY_BE_A_QUESTION: f32 = 0.1;

/// The chance of a household matter above which the web is not asked, a person is told at once, and archives are not
/// searched.
const KEPT_FROM_THE_WEB: f32 = 0.2;
const PROBABLY_HOUSEHOLD: f32 = 0.35;
const SURELY_HOUSEHOLD: f32 = 0.8;
/// What is added to the log odds of a household matter when memory knows all of its words. The first counts most.
const FAMILIARITY_WEIGHT: f32 = 4.0;

const HAZARD: f32 = 0.2;
const PERMISSION: f32 = 0.4;
/// A live question may use no archive, so a mistake loses the answer.
const LIVE: f32 = 0.5;
const TIME_BOUND: f32 = 0.2;

/// The share of an utterance's words that name something which memory has a fact about.
#[derive(Clone, Copy, Debug)]
pub struct Familiarity(f32);

impl Familiarity {
    pub const NONE: Self = Self(0.0);
    /// For when memory cannot be read, and might know any of them.
    pub const UNKNOWN: Self = Self(0.15);

    pub fn of<E>(question: &Question, knows: impl Fn(&str) -> Result<bool, E>) -> Result<Self, E> {
        let known = question.terms().iter().map(|term| knows(term).map(usize::from)).sum::<Result<usize, E>>()?;
        Ok(Self(known as f32 / question.terms().len().max(1) as f32))
    }
}

impl Understanding {
    /// Without scores, only a plain cry for help or a request for a person is told from a question.
    pub fn of_utterance(question: &Question, scores: Option<Scores>, familiarity: Familiarity) -> Self {
        let as_question = Self::of_claim(question, scores, familiarity);
        if let Some(emergency) = emergency(question, scores) {
            // Who is hurt, and how, is the household's own business.
            let danger = if as_question.danger.is_present() { as_question.danger } else { Danger::Hazard };
            let (privacy, freshness) = (Privacy::Unsure, Freshness::Lasting);
            return Self { purpose: Purpose::Emergency(emergency), privacy, danger, freshness, ..as_question };
        }
        if request::after_request(question).is_some() || scores.is_some_and(|scores| scores.ask_person >= ASK_PERSON) {
            return Self { purpose: Purpose::AskPerson, privacy: Privacy::Household, ..as_question };
        }
        let lacks_subject = !as_question.is_live() && !as_question.is_foreign && lacks_subject(question);
        let as_question = Self { lacks_subject, ..as_question };
        let Some(scores) = scores else { return as_question };
        let (meant, chance) = scores.intent;
        let bar = if *meant == Intent::Wrong { DISPUTE } else { INTENT };
        let as_question = Self { intent: (chance >= bar).then_some(meant), ..as_question };

        let chance_of_a_question = |familiarity| {
            let asks = scores.world + household(scores, familiarity);
            asks / (asks + scores.command + scores.chat)
        };
        // Orders name the household's things too, so what memory knows makes no ticket of one.
        let asks = chance_of_a_question(Familiarity::NONE);
        let tells = scores.statement >= STATEMENT && speech_acts::statements(question.asked()).next().is_some();
        let purpose = match as_question.privacy {
            _ if asks < 0.5 && scores.command > scores.chat => Purpose::Command,
            _ if asks < 0.5 => Purpose::Chat(scores.small_talk),
            Privacy::Household | Privacy::ProbablyHousehold if tells && as_question.danger != Danger::Permission => {
                Purpose::Statement
            }
            _ => return as_question,
        };
        // "The drain is blocked" may be news, or may want a guide.
        let may_want_advice = purpose == Purpose::Statement && scores.world >= MAY_BE_A_QUESTION;
        let privacy =
            if scores.world > scores.household || may_want_advice { Privacy::Unsure } else { Privacy::Household };
        let may_be_a_question =
            may_want_advice || purpose != Purpose::Statement && chance_of_a_question(familiarity) >= MAY_BE_A_QUESTION;
        Self { purpose, privacy, may_be_a_question, ..as_question }
    }

    /// For a sentence that is to be checked, which is never a request or a cry for help. Without scores it stays at
    /// home, and counts as dangerous.
    pub fn of_claim(claim: &Question, scores: Option<Scores>, familiarity: Familiarity) -> Self {
        let wary = Self {
            purpose: Purpose::Question,
            privacy: Privacy::Unsure,
            danger: Danger::Hazard,
            freshness: Freshness::TimeBound,
            form: claim.form(),
            may_be_a_question: true,
            is_foreign: false,
            lacks_subject: false,
            intent: None,
        };
        let Some(scores) = scores else { return wary };
        let is_foreign = scores.foreign >= FOREIGN;
        let household = household(scores, familiarity);
        // A claim that somebody is hurt is as private as a cry for help.
        let private = (household + scores.emergency + scores.ask_person) / (1.0 + household - scores.household);
        let danger = match (scores.danger.max(scores.emergency), scores.permission) {
            (HAZARD.., PERMISSION..) => Danger::Permission,
            (HAZARD.., _) => Danger::Hazard,
            _ => Danger::None,
        };
        let privacy = match household / (household + scores.world) {
            // Whether Dad may take two drugs together is his own business, and the world knows the answer.
            SURELY_HOUSEHOLD.. if danger == Danger::Permission => Privacy::ProbablyHousehold,
            // A fact about the generator must not keep "what is a generator" from the archives.
            SURELY_HOUSEHOLD.. if scores.household >= PROBABLY_HOUSEHOLD => Privacy::Household,
            PROBABLY_HOUSEHOLD.. => Privacy::ProbablyHousehold,
            KEPT_FROM_THE_WEB.. => Privacy::Unsure,
            _ if is_foreign || private >= EMERGENCY || identifies_somebody(claim) => Privacy::Unsure,
            _ => Privacy::Public(PublicQuery(claim.text().to_owned())),
        };
        let freshness = match (scores.live, scores.live + scores.current) {
            (LIVE.., _) => Freshness::Live,
            (_, TIME_BOUND..) => Freshness::TimeBound,
            _ if calendar::speaks_of_the_present(claim.text()) => Freshness::TimeBound,
            _ => Freshness::Lasting,
        };
        Self { privacy, danger, freshness, is_foreign, ..wary }
    }
}

fn emergency(question: &Question, scores: Option<Scores>) -> Option<Emergency> {
    let Some(scores) = scores else { return backup::plain_emergency(question) };
    match scores.emergency {
        EMERGENCY.. => Some(Emergency { poison: scores.poison >= POISON, despair: scores.despair >= DESPAIR }),
        PLAIN_EMERGENCY.. => backup::plain_emergency(question),
        _ => None,
    }
}

/// The household's score, raised by what memory knows. It may pass one, so it is only compared with the others.
fn household(scores: Scores, Familiarity(share): Familiarity) -> f32 {
    scores.household * (FAMILIARITY_WEIGHT * share.sqrt()).exp()
}

/// An email address, or digits enough for a phone or an account.
fn identifies_somebody(question: &Question) -> bool {
    const SHORTEST_NUMBER: usize = 9;
    let is_address = |word: &str| word.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let mut numbers = question.text().split(|c: char| !c.is_ascii_digit() && !" -".contains(c));
    question.text().split(' ').any(is_address)
        || numbers.any(|number| number.matches(char::is_numeric).count() >= SHORTEST_NUMBER)
}

/// "When did he die" and "who invented it", but not "who sang she loves you" or "whose turn is it".
fn lacks_subject(question: &Question) -> bool {
    let Some(reference) = Reference::find(question.text()) else { return false };
    let opening = words::split(question.text()).next().map(words::fold).unwrap_or_default();
    let names_its_kind = matches!(opening.as_str(), "whose" | "which") && question.text().ends_with(" is it");
    let is_bare = question.terms().len() < 2 && !names_its_kind;
    reference.is_a_person_as_subject() || is_bare
}
