//! Small archives, written by libzim.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Serialize;

use crate::common::{Home, tool};

#[derive(Serialize)]
pub struct Zim {
    metadata: BTreeMap<&'static str, &'static str>,
    pub has_index: bool,
    entries: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    path: String,
    title: String,
    mime_type: &'static str,
    /// In hexadecimal.
    content: String,
    is_front: bool,
    indexed_as: Option<String>,
}

impl Entry {
    pub fn page(path: &str, title: &str, body: &str) -> Self {
        Self::html(path, title, "", body)
    }

    /// A page that sends the browser on.
    pub fn forwarding(path: &str, title: &str, target: &str, body: &str) -> Self {
        Self::html(path, title, &format!(r#"<meta http-equiv="refresh" content="0;URL='{target}'">"#), body)
    }

    pub fn file(path: &str, mime_type: &'static str, content: impl AsRef<[u8]>) -> Self {
        let content = hex::encode(content);
        Self { path: path.into(), title: String::new(), mime_type, content, is_front: false, indexed_as: None }
    }

    pub fn titled(self, title: &str) -> Self {
        Self { title: title.into(), is_front: true, ..self }
    }

    pub fn indexed_as(self, words: &str) -> Self {
        Self { indexed_as: Some(words.into()), ..self }
    }

    fn html(path: &str, title: &str, head: &str, body: &str) -> Self {
        let html = format!("<!DOCTYPE html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>");
        Self::file(path, "text/html", html).titled(title)
    }
}

impl Zim {
    pub fn new(
        name: &'static str,
        creator: &'static str,
        scraper: &'static str,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Self {
        let own = [("Name", name), ("Title", creator), ("Creator", creator), ("Scraper", scraper)];
        let metadata = own.into_iter().chain([("Language", "eng"), ("Date", "2026-06-01")]).collect();
        Self { metadata, has_index: true, entries: entries.into_iter().collect() }
    }

    /// Puts it into the home's library.
    pub fn write(&self, home: &Home) -> PathBuf {
        let file = home.write(&format!("archives/{}.zim", self.metadata["Name"]), "");
        let mut python = Command::new(tool("venv/bin/python"));
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/archive/shapes/write_zim.py")).arg(&file);
        let mut child = python.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        serde_json::to_writer(std::io::BufWriter::new(child.stdin.take().unwrap()), self).unwrap();
        assert!(child.wait().unwrap().success());
        file
    }

    /// A home with this archive alone.
    pub fn home(&self) -> Home {
        let home = Home::with_settings("ask.deadline_seconds = 300");
        self.write(&home);
        home
    }
}
