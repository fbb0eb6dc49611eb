//! What a household sets up from the page. Each change goes into `config.toml`, and holds at once.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Gateway;
use crate::config::edit::{self, SettingsFile, Unusable};
use crate::config::{EmergencySettings, Settings};
use crate::human::{Human, NotifierHealth};
use crate::refusal::Refusal;
use crate::role::Person;

#[derive(Debug, Serialize, ToSchema)]
pub struct Setup {
    /// False while there is only the built-in sample.
    pub has_archives: bool,
    pub emergency: EmergencyNumbers,
    pub notifiers: Vec<NotifierHealth>,
    /// How a phone reaches the server. Without it, notifications have no reply link.
    pub public_url: Option<String>,
    /// Whether a voice or chat client, such as Home Assistant, has lately asked anything.
    pub has_heard_a_voice: bool,
}

/// One that is null or empty is not set.
#[derive(Debug, Deserialize, Serialize, ToSchema)]
pub struct EmergencyNumbers {
    pub number: Option<String>,
    pub poison_line: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct NewNotifier {
    /// `ntfy`, `home-assistant` or `webhook`.
    pub kind: String,
    pub url: String,
    pub token: Option<String>,
    /// Home Assistant's notify action.
    pub service: Option<String>,
    /// Becomes the server's public address, if it has none.
    pub public_url: Option<String>,
}

impl Gateway {
    pub(crate) fn emergency_numbers(&self) -> EmergencySettings {
        self.emergency_numbers.lock().clone()
    }

    pub(crate) fn public_url(&self) -> Option<url::Url> {
        self.human.public_url()
    }

    pub(crate) fn setup(&self, _: Person) -> Result<Setup> {
        let EmergencySettings { number, poison_line } = self.emergency_numbers();
        let [number, poison_line] = [number, poison_line].map(|number| number.map(|number| number.to_string()));
        Ok(Setup {
            has_archives: self.library.inventory().archives.iter().any(|archive| !archive.sample),
            emergency: EmergencyNumbers { number, poison_line },
            notifiers: self.human.notifiers()?,
            public_url: self.public_url().map(String::from),
            has_heard_a_voice: self.memory.has_heard_a_voice()?,
        })
    }

    pub(crate) fn set_emergency_numbers(&self, person: Person, numbers: &EmergencyNumbers) -> Result<Setup> {
        self.change_settings(person, |file| {
            file.set("emergency", "number", filled(numbers.number.as_deref()))?;
            file.set("emergency", "poison_line", filled(numbers.poison_line.as_deref()))
        })
    }

    /// One with the same address and recipient is replaced, as when its token was wrong.
    pub(crate) fn add_notifier(&self, person: Person, new: &NewNotifier) -> Result<Setup> {
        self.change_settings(person, |file| {
            if self.public_url().is_none() && new.public_url.is_some() {
                file.set("server", "public_url", new.public_url.as_deref())?;
            }
            let given = [("kind", Some(&*new.kind)), ("url", Some(&*new.url))];
            let given = given.into_iter().chain([("token", new.token.as_deref()), ("service", new.service.as_deref())]);
            file.add_notifier(given.filter_map(|(name, value)| Some((name, filled(value)?))))
        })
        .and_then(|setup| match &setup.notifiers[..] {
            [earlier @ .., added] if earlier.iter().any(|old| old.id == added.id) => {
                self.remove_notifier(person, &added.id)
            }
            _ => Ok(setup),
        })
    }

    pub(crate) fn remove_notifier(&self, person: Person, id: &str) -> Result<Setup> {
        self.change_settings(person, |file| {
            let place = Human::place_of(id, &Settings::load(&self.paths.settings())?);
            file.remove_notifier(place.ok_or_else(|| Refusal::NotFound("that notifier is no longer set".into()))?)
        })
    }

    /// Each notifier's health then says how it went.
    pub(crate) fn send_test_notification(&self, person: Person) -> Result<Setup> {
        self.human.send_test();
        self.setup(person)
    }

    fn change_settings(&self, person: Person, edit: impl FnOnce(&mut SettingsFile) -> Result<()>) -> Result<Setup> {
        let settings = edit::change(&self.paths.settings(), edit).map_err(|error| {
            error.downcast().map_or_else(|other| other, |Unusable(why)| Refusal::Invalid(why).into())
        })?;
        self.human.change_contacts(&settings);
        *self.emergency_numbers.lock() = settings.emergency;
        self.setup(person)
    }
}

fn filled(text: Option<&str>) -> Option<&str> {
    text.map(str::trim).filter(|text| !text.is_empty())
}
