//! The health of each rung, model and notifier. Nothing here downloads or repairs.

mod documents;
mod finding;
mod setup;

use indicatif::HumanBytes;

use self::finding::Part;
use super::Gateway;
use super::time::CLOCK_REMEDY;
use crate::config::EmergencySettings;
use crate::sources::archive::Listing;
use crate::sources::web::WebState;

pub use self::finding::{Checkup, Finding, State};
use crate::models::Jobs;
pub use crate::models::{Model, Platform};

/// With less room than this, a day's writes or a backup may fail.
const LOW_SPACE_BYTES: u64 = 200 << 20;
const SET_UP: &str = "Run `rungs setup`; with no network, `rungs setup --from` a bundle made on another machine.";
const CHECK_NOTIFIER: &str = "Check its [[notify]] table in the settings, then run `rungs doctor --notify`.";

impl Gateway {
    pub(crate) fn checkup(&self, send_test_notification: bool) -> Checkup {
        let mut findings = vec![self.examine_settings()];
        findings.extend(self.examine_emergency_numbers());
        findings.extend(self.examine_clock());
        findings.extend(self.examine_models());
        findings.push(self.examine_language_model());
        findings.push(self.examine_database());
        findings.extend(self.examine_space());
        findings.extend(self.examine_documents());
        findings.extend(self.examine_archives());
        findings.push(self.examine_web());
        findings.extend(self.examine_notifiers(send_test_notification));
        findings.extend(self.examine_doors());
        Checkup::new(findings)
    }

    fn examine_settings(&self) -> Finding {
        let file = self.paths.settings();
        let note = if file.exists() { "" } else { " does not exist, so the defaults apply" };
        Part::Settings.ok(format!("{}{note}", file.display()))
    }

    pub(crate) fn examine_emergency_numbers(&self) -> Option<Finding> {
        let EmergencySettings { number, poison_line } = &self.settings.emergency;
        let (detail, unset) = match (number, poison_line) {
            (Some(_), Some(_)) => return None,
            (Some(_), None) => ("no poison line", "`poison_line`"),
            (None, Some(_)) => ("no emergency number", "`number`"),
            (None, None) => ("no emergency number or poison line", "`number` and `poison_line`"),
        };
        Some(Part::Settings.warning(
            format!("{detail} is set, so the reply to an emergency cannot name one"),
            format!("Set {unset} under [emergency] in the settings."),
        ))
    }

    fn examine_clock(&self) -> Option<Finding> {
        let problem = self.clock_report().problem?;
        Some(Part::Settings.warning(format!("{problem}, so Rungs does not tell the date or the time"), CLOCK_REMEDY))
    }

    fn examine_models(&self) -> Vec<Finding> {
        self.models.expect_few_runs();
        let runtime = format!("ONNX Runtime, on {} threads", self.models.threads());
        let mut findings = vec![Part::Models.tried(&runtime, self.models.examine_runtime(), SET_UP)];
        let runtime_works = findings[0].state == State::Ok;
        for model in Model::of(self.models.profile()) {
            let mut outcome = self.models.examine_files(model);
            if runtime_works {
                outcome = outcome.and_then(|()| self.models.try_out(model));
            }
            findings.push(Part::Models.tried(model.name(), outcome, SET_UP));
        }
        findings
    }

    fn examine_language_model(&self) -> Finding {
        let Some(model) = &self.language_model else {
            return Part::LanguageModel.off("none is set, and none is needed");
        };
        let name = &self.settings.language_model.model;
        match model.check().and_then(|()| Ok(!self.has_assistant() || model.calls_tools()?)) {
            Ok(false) => Part::LanguageModel.warning(
                format!("{name} did not call a tool when told to, so rungs-assistant may not control devices"),
                "Choose a model that can call tools. It may otherwise say that it did what it did not.",
            ),
            outcome => Part::LanguageModel.tried(
                name,
                outcome.map(drop),
                "Check [language_model] in the settings. Questions are answered without it meanwhile.",
            ),
        }
    }

    fn examine_database(&self) -> Finding {
        let file = self.store.path().display().to_string();
        if !self.store.path().exists() {
            return Part::Memory.ok(format!("{file} will be made when there is something to keep"));
        }
        let remedy = "Stop Rungs, and give `rungs memory restore` a backup; `rungs memory backups` lists them.";
        Part::Memory.tried(&file, self.store.check(), remedy)
    }

    fn examine_space(&self) -> Option<Finding> {
        let folder = self.paths.home.ancestors().find(|folder| folder.exists())?;
        if let Err(error) = tempfile::tempfile_in(folder) {
            let detail = format!("cannot write to {}: {error}", folder.display());
            return Some(Part::Memory.failed(detail, "Make it writable, or set RUNGS_HOME to a folder of yours."));
        }
        let free = fs4::available_space(folder).ok().filter(|free| *free < LOW_SPACE_BYTES)?;
        let detail = format!("only {} is free under {}", HumanBytes(free), folder.display());
        Some(Part::Memory.warning(detail, "Make room: on a full disk no fact or ticket can be kept."))
    }

    fn examine_archives(&self) -> Vec<Finding> {
        let inventory = self.library.sampled_inventory();
        let mut findings: Vec<Finding> = inventory.archives.iter().map(|it| self.examine_archive(it)).collect();
        for fault in inventory.faults {
            findings.push(Part::Archives.failed(format!("{}: {}", fault.file, fault.problem), fault.remedy));
        }
        if findings.is_empty() {
            let detail = self.library.unavailable().unwrap_or_else(|| "there is no archive".into());
            findings.push(Part::Archives.failed(detail, "Mount the disk that holds them, or run `rungs library get`."));
        }
        findings
    }

    fn examine_archive(&self, listing: &Listing) -> Finding {
        if listing.sample {
            return Part::Archives
                .warning("only the built-in sample is there", "`rungs library search` suggests real archives.");
        }
        let name = format!("{}, {}", listing.about.title, listing.contents());
        match (self.library.check(&listing.about.id, true, &|_| {}), listing.shortcoming()) {
            (Ok(()), Some((detail, remedy))) => {
                Part::Archives.warning(format!("{name}: it {detail}"), format!("{remedy}."))
            }
            (Ok(()), None) if !listing.full_text => Part::Archives.warning(
                format!("{name}: it has no index and is too large to be given one, so only its titles are searched"),
                "Look for a newer edition with `rungs library search`.",
            ),
            (outcome, _) => {
                let name = listing.readable.map_or(name.clone(), |share| format!("{name}, {share}"));
                Part::Archives.tried(&name, outcome, "`rungs library check` reads all of it; or download it again.")
            }
        }
    }

    fn examine_web(&self) -> Finding {
        if let WebState::Off(reason) = self.web.state() {
            return Part::Web.off(reason);
        }
        match self.web.check() {
            Ok(()) => Part::Web.ok("SearXNG answers a search"),
            Err(error) => Part::Web.failed(
                format!("{error:#}"),
                "Mend SearXNG, or remove `url` under [web]. The other rungs answer meanwhile.",
            ),
        }
    }

    fn examine_notifiers(&self, send_test: bool) -> Vec<Finding> {
        if self.settings.notify.is_empty() {
            let detail = "none is set, so open questions wait in `rungs inbox`";
            let remedy = "Add a [[notify]] table to the settings; `rungs settings` shows each kind.";
            return vec![if send_test { Part::Notifiers.failed(detail, remedy) } else { Part::Notifiers.off(detail) }];
        }
        let mut findings = if send_test { self.test_notifiers() } else { self.examine_outbox() };
        if self.settings.server.public_url.is_none() {
            findings.push(Part::Notifiers.warning(
                "notifications have no reply link",
                "Set `public_url` under [server] to the address at which a phone reaches Rungs.",
            ));
        }
        findings
    }

    fn test_notifiers(&self) -> Vec<Finding> {
        let finding = |(name, outcome): (String, anyhow::Result<()>)| match outcome {
            Ok(()) => Part::Notifiers.ok(format!("{name} took a test notification; see that it arrived")),
            failure => Part::Notifiers.tried(&name, failure, CHECK_NOTIFIER),
        };
        self.human.send_test().into_iter().map(finding).collect()
    }

    fn examine_outbox(&self) -> Vec<Finding> {
        let notifiers = match self.human.notifiers() {
            Ok(notifiers) => notifiers,
            Err(error) => return vec![Part::Notifiers.tried("the outbox", Err(error), "Mend the database first.")],
        };
        let mut findings = Vec::new();
        for notifier in notifiers {
            let summary = format!("{}, {} waiting", notifier.name, notifier.waiting);
            findings.push(match notifier.last_error {
                Some(error) => Part::Notifiers.failed(format!("{summary}: {error}"), CHECK_NOTIFIER),
                None => Part::Notifiers.ok(format!("{summary}; `--notify` sends it a test")),
            });
        }
        findings
    }

    /// Settings under which the server runs, but nobody can reach it. Nothing is bound or called.
    fn examine_doors(&self) -> Vec<Finding> {
        let server = &self.settings.server;
        let mut findings = vec![Part::Server.ok(format!("`rungs serve` is set to listen on {}", server.listen))];
        if server.public_url.is_some() && server.listen.ip().is_loopback() {
            findings.push(Part::Server.warning(
                "`public_url` is set, but only this machine can reach the server",
                "Unless a proxy stands in front, set `listen` under [server] to \"0.0.0.0:8470\".",
            ));
        }
        if server.wyoming.is_some_and(|door| !door.ip().is_loopback()) && server.agent_addresses.is_empty() {
            findings.push(Part::Server.warning(
                "Wyoming admits no other machine",
                "List Home Assistant's address in `agent_addresses` under [server].",
            ));
        }
        findings
    }
}
