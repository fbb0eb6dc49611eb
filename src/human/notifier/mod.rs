//! The services that carry a message to a person.

mod call;
mod home_assistant;
mod ntfy;

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use reqwest::blocking::Client;
use reqwest::{StatusCode, redirect};
use serde_json::json;
use sha2::{Digest, Sha256};
use url::Url;

use self::call::Call;
use super::message::Message;
use super::notice::Kind;
use crate::config::{NotifierService, NotifierSettings};
use crate::net;

const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Notifier {
    settings: NotifierSettings,
    key: String,
    client: OnceLock<Client>,
}

impl Notifier {
    pub fn new(settings: NotifierSettings) -> Self {
        let recipient = match &settings.service {
            NotifierService::Webhook => "",
            NotifierService::Ntfy { topic } => topic,
            NotifierService::HomeAssistant { notify } => notify.as_deref().unwrap_or_default(),
        };
        let key = hex::encode(&Sha256::digest(format!("{}\n{recipient}", settings.url))[..8]);
        Self { settings, key, client: OnceLock::new() }
    }

    /// What the outbox knows it by.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Safe to log: a webhook's path and an ntfy topic are secrets.
    pub fn name(&self) -> String {
        let kind = match self.settings.service {
            NotifierService::Webhook => "the webhook",
            NotifierService::Ntfy { .. } => "ntfy",
            NotifierService::HomeAssistant { .. } => "Home Assistant",
        };
        format!("{kind} at {}", self.settings.url.origin().ascii_serialization())
    }

    /// The kinds of notice that it can carry.
    pub fn kinds(&self) -> &'static [Kind] {
        use Kind::{Announcement, Digest, Report, Ticket, Withdrawal};
        match self.settings.service {
            NotifierService::Webhook => &[Ticket, Digest, Report],
            NotifierService::Ntfy { .. } => &[Ticket, Digest, Report, Withdrawal],
            NotifierService::HomeAssistant { .. } => &[Ticket, Digest, Report, Withdrawal, Announcement],
        }
    }

    pub fn send(&self, message: &Message) -> Result<()> {
        let call = match (&self.settings.service, message) {
            (NotifierService::Webhook, Message::Notification(notification)) => Call::post(&[], json!(notification)),
            (NotifierService::Ntfy { topic }, Message::Notification(notification)) => {
                ntfy::publish(topic, notification)
            }
            (NotifierService::Ntfy { topic }, Message::Withdrawal { tag }) => ntfy::clear(topic, tag),
            (NotifierService::HomeAssistant { notify }, _) => match home_assistant::call(notify.as_deref(), message) {
                Some(call) => call,
                None => return Ok(()),
            },
            (NotifierService::Webhook | NotifierService::Ntfy { .. }, _) => return Ok(()),
        };
        let mut request = self.client()?.request(call.method, self.address(&call.path)).json(&call.body);
        if let Some(token) = &self.settings.token {
            request = request.bearer_auth(token);
        }
        let is_announcement = matches!(message, Message::Announcement { .. });
        let is_clearing =
            matches!((&self.settings.service, message), (NotifierService::Ntfy { .. }, Message::Withdrawal { .. }));
        match request.send() {
            Ok(response) if response.status().is_success() => Ok(()),
            // An older ntfy has no such route, and no later try would find one.
            Ok(response) if is_clearing && response.status() == StatusCode::NOT_FOUND => Ok(()),
            Ok(response) => bail!("it answered {}; {}", response.status(), self.remedy(response.status())),
            // Home Assistant answers only when the satellite has finished speaking. A second try would say it twice.
            Err(error) if is_announcement && error.is_timeout() && !error.is_connect() => Ok(()),
            Err(error) => Err(error.without_url()).context("it cannot be reached; check its `url`, and that it runs"),
        }
    }

    fn remedy(&self, status: StatusCode) -> &'static str {
        let is_home_assistant = matches!(self.settings.service, NotifierService::HomeAssistant { .. });
        match status.as_u16() {
            300..400 => "redirects are not followed, so set `url` to the final address",
            401 | 403 => "give it a valid `token` in [[notify]]",
            400 if is_home_assistant => "check that `service` names one of its notify actions",
            500 if is_home_assistant => "the phone or satellite may not be connected to it",
            404 | 405 => "check its `url`",
            429 => "it wants fewer messages, so lower `tickets.notifications_per_hour`",
            _ => "its own log may say why",
        }
    }

    fn address(&self, path: &[String]) -> Url {
        let mut url = self.settings.url.clone();
        if let (false, Ok(mut segments)) = (path.is_empty(), url.path_segments_mut()) {
            segments.pop_if_empty().extend(path);
        }
        url
    }

    fn client(&self) -> Result<&Client> {
        if let Some(client) = self.client.get() {
            return Ok(client);
        }
        let client = net::client_for(&self.settings.url).timeout(TIMEOUT).redirect(redirect::Policy::none()).build()?;
        Ok(self.client.get_or_init(|| client))
    }
}
