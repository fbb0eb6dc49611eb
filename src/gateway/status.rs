//! How each rung stands, from what is known already. `doctor` is the one that tries things out.

use anyhow::Result;
use serde::Serialize;
use utoipa::ToSchema;

use super::Gateway;
use crate::models::{Jobs, Model};
use crate::role::Caller;
use crate::sources::web::WebState;

#[derive(Debug, Serialize, ToSchema)]
pub struct Overview {
    pub version: &'static str,
    /// What the door made of the caller: `person` or `agent`.
    pub role: &'static str,
    /// Who "I" is for this caller.
    pub speaker: Option<String>,
    /// How many tickets are open. Only a person is told.
    pub waiting: Option<usize>,
    /// Rungs 1 to 5, in order.
    pub rungs: Vec<RungHealth>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RungHealth {
    pub rung: u8,
    pub state: Health,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    /// Nothing is known to be wrong.
    Working,
    Failing,
    /// It is not configured.
    Off,
}

type Condition = Result<(Health, String)>;

impl Gateway {
    /// Starts loading every model that is set up, so that the first question finds them ready.
    pub(crate) fn warm(&self) {
        self.models.warm(&Model::of(self.models.profile()));
    }

    pub(crate) fn overview(&self, caller: &Caller) -> Overview {
        let conditions = [
            Ok(self.language_model_condition()),
            self.store.open().map(|()| (Health::Working, "the database is open".into())),
            Ok(self.library_condition()),
            Ok(self.web_condition()),
            self.person_condition(),
        ];
        let health = |(rung, condition): (u8, Condition)| {
            let (state, detail) = condition.unwrap_or_else(|error| (Health::Failing, format!("{error:#}")));
            RungHealth { rung, state, detail }
        };
        Overview {
            version: env!("CARGO_PKG_VERSION"),
            role: if caller.role.is_person() { "person" } else { "agent" },
            speaker: caller.speaker.clone(),
            waiting: self.inbox(caller).ok().map(|open| open.len()),
            rungs: (1..).zip(conditions).map(health).collect(),
        }
    }

    fn language_model_condition(&self) -> (Health, String) {
        match self.language_model.as_ref().map(|model| model.trouble()) {
            None => (Health::Off, "none is set, and all else works without one".into()),
            Some(Some(trouble)) => (Health::Failing, trouble),
            Some(None) => (Health::Working, format!("suggestions come from {}", self.settings.language_model.model)),
        }
    }

    fn library_condition(&self) -> (Health, String) {
        let library = self.library.inventory();
        let open = counted(library.archives.len(), "archive");
        match library.faults.first() {
            Some(fault) => (Health::Failing, format!("{open} open; {fault}")),
            None if library.archives.is_empty() => {
                (Health::Failing, "the library is gone; is its disk mounted?".into())
            }
            None if library.archives.iter().all(|archive| archive.sample) => {
                (Health::Working, "only the built-in sample".into())
            }
            None => (Health::Working, format!("{open} open")),
        }
    }

    fn web_condition(&self) -> (Health, String) {
        let (health, detail) = match self.web.state() {
            WebState::Up => (Health::Working, "searched through SearXNG".into()),
            WebState::Down(reason) => (Health::Failing, reason),
            WebState::Off(reason) => (Health::Off, reason.into()),
        };
        match self.web.saved_pages() {
            Ok(saved @ 1..) => (health, format!("{detail}; {} saved", counted(saved as usize, "page"))),
            _ => (health, detail),
        }
    }

    fn person_condition(&self) -> Condition {
        let notifiers = self.human.notifiers()?;
        let trouble = notifiers.iter().find_map(|notifier| {
            let waiting = counted(notifier.waiting as usize, "notification");
            notifier.last_error.as_ref().map(|error| format!("{waiting} waiting for {}: {error}", notifier.name))
        });
        Ok(match (trouble, notifiers.len()) {
            (Some(trouble), _) => (Health::Failing, trouble),
            (None, 0) => (Health::Working, "questions wait in the inbox; no notifier is set".into()),
            (None, notifiers) => (Health::Working, format!("reached through {}", counted(notifiers, "notifier"))),
        })
    }
}

fn counted(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
