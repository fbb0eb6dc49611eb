//! Changing a setting in `config.toml`, with the rest of the file left as its owner wrote it.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike};

use super::Settings;

static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Why a change was not made, where that is for its author to mend.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(pub String);

pub struct SettingsFile(DocumentMut);

/// Gives the new settings. Nothing is written unless Rungs could start with them.
pub fn change(path: &Path, edit: impl FnOnce(&mut SettingsFile) -> Result<()>) -> Result<Settings> {
    let _turn = ONE_AT_A_TIME.lock();
    let failed = || format!("the settings in {} cannot be changed from here; edit that file instead", path.display());
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.with_context(failed)?,
    };
    // The parser's own error quotes the line, which may hold a token.
    let mut file = SettingsFile(encoding_rs::UTF_8.decode(&bytes).0.parse().ok().with_context(failed)?);
    edit(&mut file)?;
    let text = file.0.to_string();
    let settings = Settings::parse(&text).map_err(|error| Unusable(error.message().trim_end().replace('`', "")))?;
    replace(path, &text).with_context(failed)?;
    Ok(settings)
}

/// A new file is its owner's alone, since it may hold a token.
fn replace(path: &Path, text: &str) -> Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().context("it is in no folder")?)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

impl SettingsFile {
    /// With no value, the setting goes back to its default.
    pub fn set(&mut self, table: &str, name: &str, value: Option<&str>) -> Result<()> {
        let table = self.item(table, toml_edit::table()).as_table_like_mut().context("a table is not one")?;
        let name = spelling(table, name);
        match value {
            Some(value) => table.insert(&name, toml_edit::value(value)),
            None => table.remove(&name),
        };
        Ok(())
    }

    pub fn add_notifier<'a>(&mut self, settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<()> {
        self.notifiers()?.push(Table::from_iter(settings));
        Ok(())
    }

    /// `place` counts from 0, in the order of the file.
    pub fn remove_notifier(&mut self, place: usize) -> Result<()> {
        self.notifiers()?.remove(place);
        Ok(())
    }

    fn notifiers(&mut self) -> Result<&mut ArrayOfTables> {
        let inline = || Unusable("the notifiers are written on one line of the settings file; edit them there".into());
        Ok(self.item("notify", toml_edit::array()).as_array_of_tables_mut().ok_or_else(inline)?)
    }

    fn item(&mut self, name: &str, empty: Item) -> &mut Item {
        let name = spelling(self.0.as_table(), name);
        self.0.entry(&name).or_insert(empty)
    }
}

/// Names are read in any letter case.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(name)).unwrap_or(name).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_keeps_the_owners_words_and_a_bad_one_changes_nothing() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("config.toml");
        fs::write(&path, "\u{feff}# Ours.\r\n[Emergency]\r\nNumber = 911\r\n").unwrap();
        let changed = change(&path, |file| {
            file.set("emergency", "number", Some("112"))?;
            file.add_notifier([("kind", "webhook"), ("url", "http://127.0.0.1:1/\"\n[server]")])
        });
        assert_eq!(changed.unwrap().notify.len(), 1);
        assert_eq!(Settings::load(&path).unwrap().emergency.number.unwrap().to_string(), "112");
        let written = fs::read_to_string(&path).unwrap();
        assert!(written.contains("# Ours."), "{written}");

        let refused = change(&path, |file| file.set("emergency", "number", Some("the police"))).unwrap_err();
        assert!(refused.to_string().contains("phone number"), "{refused}");
        assert_eq!(fs::read_to_string(&path).unwrap(), written);
    }
}
