//! An EPUB's chapters, in the order of its spine.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;
use url::Url;

use super::contents::Draft;
use super::html;
use super::package::{Package, all, attribute, parse, text_of};
use super::unreadable::Unreadable;
use crate::english::words::pattern;

const ENCRYPTION: &str = "META-INF/encryption.xml";

pub fn read(bytes: Vec<u8>) -> Result<Draft, Unreadable> {
    /// To an HTML parser these would swallow the rest of the chapter.
    static CLOSED_AT_ONCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"<(?:title|script|style)\b[^>]*/>"));
    let mut package = Package::open(bytes)?;
    let container = package.text("META-INF/container.xml")?;
    let container = parse(&container)?;
    let root = all(container.root(), "rootfile").find_map(|file| attribute(file, "full-path"));
    let root = root.ok_or(Unreadable::Damaged)?;
    let book = package.text(root)?;
    let book = parse(&book)?;
    // Most books that have this file only scramble their fonts.
    let encrypted = if package.has(ENCRYPTION) { package.text(ENCRYPTION)? } else { String::new() };

    let mut draft = Draft::default();
    draft.about.title = text_of(book.root(), "title");
    draft.about.date = text_of(book.root(), "date").and_then(|date| date.get(..10)?.parse().ok());
    for id in all(book.root(), "itemref").filter_map(|chapter| attribute(chapter, "idref")) {
        let item = all(book.root(), "item").find(|item| attribute(*item, "id") == Some(id));
        let name = item.and_then(|item| resolve(root, attribute(item, "href")?)).ok_or(Unreadable::Damaged)?;
        if encrypted.contains(&name) {
            return Err(Unreadable::Encrypted);
        }
        draft.pieces.extend(html::read(&CLOSED_AT_ONCE.replace_all(&package.text(&name)?, ""))?.pieces);
    }
    Ok(draft)
}

fn resolve(from: &str, link: &str) -> Option<String> {
    let address = Url::parse("zip:/").ok()?.join(from).ok()?.join(link).ok()?;
    Some(percent_decode_str(address.path().trim_start_matches('/')).decode_utf8().ok()?.into_owned())
}
