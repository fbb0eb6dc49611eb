//! What an utterance amounts to. Everything that depends on it reads this, and not the words.

use super::{Form, Intent, SmallTalk};

#[derive(Clone, Debug)]
pub struct Understanding {
    pub purpose: Purpose,
    pub privacy: Privacy,
    pub danger: Danger,
    pub freshness: Freshness,
    pub form: Form,
    /// It is worth looking up. So is an order or a remark that might be a question after all.
    pub may_be_a_question: bool,
    /// It is not in English.
    pub is_foreign: bool,
    /// It asks about a "he" or an "it" that it does not name.
    pub lacks_subject: bool,
    /// What it says of the conversation itself, by its meaning.
    pub intent: Option<&'static Intent>,
}

/// What an utterance is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It wants something looked up, or checked.
    Question,
    Emergency(Emergency),
    AskPerson,
    Chat(SmallTalk),
    Command,
    /// It tells something about the household, and asks nothing.
    Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Emergency {
    /// Something harmful was swallowed or breathed in.
    pub poison: bool,
    /// Somebody wants to die, or to hurt themselves.
    pub despair: bool,
}

/// Whose business it is, and so how far it may travel.
#[derive(Clone, Debug)]
pub enum Privacy {
    /// Only memory or a person can answer.
    Household,
    /// The same, but archives are searched in case it is not.
    ProbablyHousehold,
    /// Archives may be searched, since that tells nobody, but not the web.
    Unsure,
    Public(PublicQuery),
}

/// Whether a wrong answer could hurt somebody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    None,
    /// It touches doses, poisons, gas, fire, electricity or food safety.
    Hazard,
    /// It asks whether something is safe or allowed for someone: "can dogs eat grapes".
    Permission,
}

impl Danger {
    pub fn is_present(self) -> bool {
        self != Self::None
    }
}

/// Words that may leave the house. Only `understand` makes one, and in doubt it makes none.
#[derive(Clone, Debug)]
pub struct PublicQuery(pub(super) String);

impl PublicQuery {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What sort of question it is, which decides the rungs that may be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// About the world.
    Public,
    /// About this household, so only memory or a person can answer.
    Household,
    /// Somebody may be in danger.
    Emergency,
    /// The asker wants a person.
    AskPerson,
    /// A greeting, thanks or small talk.
    Chat,
    /// An order for a device.
    Command,
}

/// How soon an answer goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Lasting,
    /// "Current", "latest": an old answer must say its age.
    TimeBound,
    /// The weather, a score, "tomorrow": nothing stored earlier will do.
    Live,
}

impl Understanding {
    /// Its purpose and privacy in the one word that a reply shows.
    pub fn kind(&self) -> Kind {
        match (self.purpose, &self.privacy) {
            (Purpose::Question, Privacy::Household | Privacy::ProbablyHousehold) => Kind::Household,
            (Purpose::Question, Privacy::Unsure | Privacy::Public(_)) => Kind::Public,
            (Purpose::Emergency(_), _) => Kind::Emergency,
            (Purpose::AskPerson, _) => Kind::AskPerson,
            (Purpose::Chat(_) | Purpose::Statement, _) => Kind::Chat,
            (Purpose::Command, _) => Kind::Command,
        }
    }

    /// Whether it is an order, a remark or a statement, on which nobody is to be troubled.
    pub fn asks_nothing(&self) -> bool {
        matches!(self.purpose, Purpose::Chat(_) | Purpose::Command | Purpose::Statement)
    }

    pub fn may_search_archives(&self) -> bool {
        !matches!(self.privacy, Privacy::Household)
    }

    /// What may be sent to the web.
    pub fn public_query(&self) -> Option<&PublicQuery> {
        match &self.privacy {
            Privacy::Public(query) => Some(query),
            Privacy::Household | Privacy::ProbablyHousehold | Privacy::Unsure => None,
        }
    }

    pub fn emergency(&self) -> Option<Emergency> {
        if let Purpose::Emergency(emergency) = self.purpose { Some(emergency) } else { None }
    }

    pub fn is_live(&self) -> bool {
        self.freshness == Freshness::Live
    }
}
