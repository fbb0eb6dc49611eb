//! How each rung stands, from what is known already. `doctor` is the one that tries things out.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use serde::Serialize;
use utoipa::ToSchema;

use super::Gateway;
use super::tickets::CLOSED_TICKETS_SHOWN;
use crate::human::{Matter, Ticket};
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
    /// How many of those are emergencies. Only a person is told.
    pub emergencies: Option<usize>,
    /// It changes whenever the open or the lately closed tickets do. Only a person is told.
    pub inbox_version: Option<String>,
    /// Whom to call, if that is set.
    pub emergency_number: Option<String>,
    /// Why the date is not trusted, if it is not.
    pub clock_problem: Option<String>,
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
    /// It worked when it was last tried.
    Working,
    /// It is set up, and nothing has been sent to it yet.
    NotTried,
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
            Ok(self.with_documents(self.library_condition(), caller)),
            Ok(self.web_condition()),
            self.person_condition(),
        ];
        let health = |(rung, condition): (u8, Condition)| {
            let (state, detail) = condition.unwrap_or_else(|error| (Health::Failing, format!("{error:#}")));
            RungHealth { rung, state, detail }
        };
        let open = caller.person().ok().and_then(|_| self.human.inbox().ok());
        let emergencies = |open: &Vec<Ticket>| open.iter().filter(|ticket| ticket.matter == Matter::Emergency).count();
        Overview {
            version: env!("CARGO_PKG_VERSION"),
            role: if caller.role.is_person() { "person" } else { "agent" },
            speaker: caller.speaker.clone(),
            waiting: open.as_ref().map(Vec::len),
            emergencies: open.as_ref().map(emergencies),
            inbox_version: open.and_then(|open| self.inbox_version(&open).ok()),
            emergency_number: self.emergency_numbers().number.map(|number| number.to_string()),
            clock_problem: self.clock_report().problem,
            rungs: (1..).zip(conditions).map(health).collect(),
        }
    }

    /// Tries SearXNG and the language model, so that the overview says how they stand now.
    pub(crate) fn probe(&self, caller: &Caller) -> Result<Overview> {
        caller.person()?;
        self.web.probe();
        if let Some(model) = self.language_model.as_ref().filter(|_| !self.sources.offline) {
            model.check().ok();
        }
        Ok(self.overview(caller))
    }

    fn inbox_version(&self, open: &[Ticket]) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        for ticket in open.iter().chain(&self.human.recently_closed(CLOSED_TICKETS_SHOWN)?) {
            (&ticket.id, ticket.state as u8, ticket.matter as u8, ticket.times_asked, &ticket.reply, &ticket.fact)
                .hash(&mut hasher);
        }
        Ok(format!("{:016x}", hasher.finish()))
    }

    fn language_model_condition(&self) -> (Health, String) {
        match self.language_model.as_ref().map(|model| model.last_outcome()) {
            None => (Health::Off, "none is set, and all else works without one".into()),
            Some(None) => (Health::NotTried, "it has not been asked anything yet".into()),
            Some(Some(Err(trouble))) => (Health::Failing, trouble),
            Some(Some(Ok(()))) => {
                (Health::Working, format!("suggestions come from {}", self.settings.language_model.model))
            }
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

    fn with_documents(&self, (health, archives): (Health, String), caller: &Caller) -> (Health, String) {
        let documents = match self.documents(caller) {
            Ok(documents) if documents.is_empty() => return (health, archives),
            Ok(documents) => documents,
            Err(error) => return (Health::Failing, format!("{archives}; the documents cannot be listed: {error:#}")),
        };
        let detail = format!("{archives}; {}", counted(documents.len(), "document"));
        match documents.iter().filter(|document| document.problem.is_some()).count() {
            0 => (health, detail),
            unreadable => (Health::Failing, format!("{detail}, of which {unreadable} cannot be read")),
        }
    }

    fn web_condition(&self) -> (Health, String) {
        let (health, detail) = match self.web.state() {
            WebState::Up if !self.web.has_answered() => (Health::NotTried, "SearXNG has not been searched yet".into()),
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
            let (name, error) = (&notifier.name, notifier.last_error.as_ref()?);
            Some(match notifier.waiting as usize {
                0 => format!("the last notification did not reach {name}: {error}"),
                waiting => format!("{} waiting for {name}: {error}", counted(waiting, "notification")),
            })
        });
        Ok(match (trouble, notifiers.iter().find(|notifier| !notifier.tried), notifiers.len()) {
            (Some(trouble), ..) => (Health::Failing, trouble),
            (_, Some(untried), _) => (Health::NotTried, format!("nothing has been sent to {} yet", untried.name)),
            (.., 0) => (Health::Off, "no notifier is set, so questions wait in the inbox and nobody is told".into()),
            (.., notifiers) => (Health::Working, format!("reached through {}", counted(notifiers, "notifier"))),
        })
    }
}

fn counted(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
