//! What `rungs doctor` reports.

use std::env::consts::{ARCH, OS};

use anyhow::{Error, Result};
use serde::Serialize;

/// Safe to paste into a bug report: it holds no token, fact or question.
#[derive(Serialize)]
pub struct Checkup {
    pub version: &'static str,
    pub platform: String,
    /// Whether nothing failed. Warnings do not count.
    pub healthy: bool,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    pub part: Part,
    pub state: State,
    pub detail: String,
    /// Given for every warning and failure.
    pub remedy: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Settings,
    Models,
    LanguageModel,
    Memory,
    Documents,
    Archives,
    Web,
    Notifiers,
    Server,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Ok,
    /// Optional, and not set up.
    Off,
    Warning,
    Failed,
}

impl Checkup {
    pub(super) fn new(findings: Vec<Finding>) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            platform: format!("{OS}-{ARCH}"),
            healthy: findings.iter().all(|finding| finding.state != State::Failed),
            findings,
        }
    }

    /// All that can be said when no gateway opens.
    pub fn of_bad_settings(error: &Error) -> Self {
        Self::new(vec![
            Part::Settings.failed(format!("{error:#}"), "Nothing else can be checked until this is mended."),
        ])
    }
}

impl Part {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Settings => "Settings",
            Self::Models => "Models",
            Self::LanguageModel => "Rung 1: language model",
            Self::Memory => "Rung 2: memory",
            Self::Documents => "Rung 3: your documents",
            Self::Archives => "Rung 3: archives",
            Self::Web => "Rung 4: the web",
            Self::Notifiers => "Rung 5: notifiers",
            Self::Server => "Server",
        }
    }

    pub(super) fn ok(self, detail: impl Into<String>) -> Finding {
        Finding { part: self, state: State::Ok, detail: detail.into(), remedy: None }
    }

    pub(super) fn off(self, detail: impl Into<String>) -> Finding {
        Finding { state: State::Off, ..self.ok(detail) }
    }

    pub(super) fn warning(self, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { state: State::Warning, remedy: Some(remedy.into()), ..self.ok(detail) }
    }

    pub(super) fn failed(self, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { state: State::Failed, ..self.warning(detail, remedy) }
    }

    /// The outcome of trying out `subject`.
    pub(super) fn tried(self, subject: &str, outcome: Result<()>, remedy: &str) -> Finding {
        match outcome {
            Ok(()) => self.ok(subject),
            Err(error) => self.failed(format!("{subject}: {error:#}"), remedy),
        }
    }
}
