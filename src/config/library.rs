//! Which archives and documents to read.

use std::path::{Path, PathBuf};

use serde::Deserialize;

/// Works of fiction and opinion, and sites about them and about games. They state as fact what is true only in a story.
const FICTION_AND_GAMES: [&str; 13] = [
    "anime.stackexchange",
    "boardgames.stackexchange",
    "codegolf.stackexchange",
    "gaming.stackexchange",
    "literature.stackexchange",
    "movies.stackexchange",
    "puzzling.stackexchange",
    "rpg.stackexchange",
    "scifi.stackexchange",
    "worldbuilding",
    "gutenberg",
    "wikisource",
    "wikiquote",
];

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LibrarySettings {
    /// Archives, and folders of them, to read beside `archives/` in the home folder.
    pub paths: Vec<PathBuf>,
    /// Documents, and folders of them, to read beside `documents/` in the home folder.
    pub documents: Vec<PathBuf>,
    /// An archive whose name, title or file name holds one of these gives leads and never answers.
    pub leads_only: Vec<String>,
    /// Memory for unpacked clusters and parsed pages, over all archives.
    pub cache_mb: usize,
    /// The OPDS feed that `library search` and `library get` read.
    pub catalog_url: String,
}

impl Default for LibrarySettings {
    fn default() -> Self {
        Self {
            paths: Vec::new(),
            documents: Vec::new(),
            leads_only: FICTION_AND_GAMES.map(String::from).to_vec(),
            cache_mb: 48,
            catalog_url: "https://opds.library.kiwix.org/catalog/v2/entries".into(),
        }
    }
}

impl LibrarySettings {
    pub fn places(&self, home: &Path) -> Vec<PathBuf> {
        self.paths.iter().map(|path| place(path, home)).collect()
    }

    pub fn documents(&self, home: &Path) -> Vec<PathBuf> {
        self.documents.iter().map(|path| place(path, home)).collect()
    }

    pub fn gives_leads_only(&self, names: &[&str]) -> bool {
        let names = names.join("\n").to_lowercase();
        let mut patterns = self.leads_only.iter().map(|pattern| pattern.trim().to_lowercase());
        patterns.any(|pattern| !pattern.is_empty() && names.contains(&pattern))
    }
}

/// With `~` as the user's own folder, and a relative path taken from Rungs's home folder.
fn place(path: &Path, home: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(user)) => user.join(rest),
        _ => home.join(path),
    }
}
