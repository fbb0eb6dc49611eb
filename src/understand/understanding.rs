//! What an utterance amounts to. Everything that depends on it reads this, and not the words.

use super::Form;

#[derive(Clone, Debug)]
pub struct Understanding {
    pub purpose: Purpose,
    pub privacy: Privacy,
    pub danger: Danger,
    pub freshness: Freshness,
    pub form: Form,
    /// The whole reply to small talk or to an order for a device.
    pub remark: Option<&'static str>,
}

/// What an utterance is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It wants something looked up, or checked.
    Question,
    Emergency,
    AskPerson,
    Chat,
    Command,
}

/// Whose business it is, and so how far it may travel.
#[derive(Clone, Debug)]
pub enum Privacy {
    /// Only memory or a person can answer.
    Household,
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
    #[allow(dead_code)]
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
            (Purpose::Question, Privacy::Household) => Kind::Household,
            (Purpose::Question, Privacy::Unsure | Privacy::Public(_)) => Kind::Public,
            (Purpose::Emergency, _) => Kind::Emergency,
            (Purpose::AskPerson, _) => Kind::AskPerson,
            (Purpose::Chat, _) => Kind::Chat,
            (Purpose::Command, _) => Kind::Command,
        }
    }

    pub fn may_search_archives(&self) -> bool {
        !matches!(self.privacy, Privacy::Household)
    }

    /// What may be sent to the web.
    pub fn public_query(&self) -> Option<&PublicQuery> {
        match &self.privacy {
            Privacy::Public(query) => Some(query),
            Privacy::Household | Privacy::Unsure => None,
        }
    }

    pub fn is_live(&self) -> bool {
        self.freshness == Freshness::Live
    }
}
