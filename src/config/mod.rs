//! Settings: `config.toml`, and the folders that Rungs keeps things in.

mod ask;
pub mod edit;
mod emergency;
mod gate;
mod household;
mod library;
mod memory;
mod models;
mod paths;
mod server;
#[cfg(test)]
mod tests;
mod web;

use std::collections::HashMap;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

pub use self::{
    ask::*, emergency::*, gate::*, household::*, library::*, memory::*, models::*, paths::*, server::*, web::*,
};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub ask: AskSettings,
    pub emergency: EmergencySettings,
    pub models: ModelSettings,
    pub gate: GateSettings,
    pub memory: MemorySettings,
    pub library: LibrarySettings,
    pub web: WebSettings,
    pub language_model: LanguageModelSettings,
    pub tickets: TicketSettings,
    pub notify: Vec<NotifierSettings>,
    pub voice: VoiceSettings,
    pub server: ServerSettings,
}

/// Every setting with its default, commented out.
pub const SAMPLE: &str = include_str!("sample.toml");

/// The largest settings file, in bytes.
const LARGEST: u64 = 1 << 20;

/// Settings whose values are words from a fixed list.
const CHOICES: [&str; 3] = ["caution", "profile", "trusted"];

impl Settings {
    /// Reads the settings. With no file, all are at their defaults.
    pub fn load(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read {}; make it a file that this user may read", path.display());
        let mut bytes = Vec::new();
        match std::fs::File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            file => file.and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)).with_context(unreadable)?,
        };
        anyhow::ensure!(bytes.len() as u64 <= LARGEST, "{} is over 1 MiB; is it the right file?", path.display());
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Self::parse(&text).map_err(|error| {
            // The line itself is not shown, since it may hold a token.
            let line = error.span().map_or(1, |span| 1 + text[..span.start].matches('\n').count());
            anyhow::anyhow!(
                "{}, line {line}: {}\nMend that line; `rungs settings` prints every setting with its default.",
                path.display(),
                error.message().trim_end(),
            )
        })
    }

    fn parse(text: &str) -> Result<Self, toml::de::Error> {
        let mut document = DeTable::parse(text)?;
        fold_names(document.get_mut());
        Self::deserialize(toml::de::Deserializer::from(document))
    }
}

/// Puts names, and the values of `CHOICES`, in lower case. A name that would then occur twice is left to be refused.
fn fold_names(table: &mut DeTable<'_>) {
    let mut spellings = HashMap::<String, usize>::new();
    table.keys().for_each(|name| *spellings.entry(name.get_ref().to_lowercase()).or_default() += 1);
    for (mut name, mut value) in std::mem::take(table) {
        let folded = name.get_ref().to_lowercase();
        fold_value(value.get_mut(), CHOICES.contains(&folded.as_str()));
        if spellings[&folded] == 1 {
            *name.get_mut() = folded.into();
        }
        table.insert(name, value);
    }
}

fn fold_value(value: &mut DeValue<'_>, is_choice: bool) {
    match value {
        DeValue::String(word) if is_choice => *word = word.trim().to_lowercase().into(),
        DeValue::Array(items) => items.iter_mut().for_each(|item| fold_value(item.get_mut(), is_choice)),
        DeValue::Table(table) => fold_names(table),
        _ => {}
    }
}
