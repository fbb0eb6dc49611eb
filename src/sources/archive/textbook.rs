//! LibreTexts, whose indexed pages only lead to the script that draws them.

use anyhow::Result;
use serde::Deserialize;

use super::zim::{Entry, Zim};
use crate::extract;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    html_body: String,
}

/// The markup that the script would show for this page. None for any other entry, or one past `most` bytes.
pub fn markup(zim: &Zim, page: &Entry, most: usize) -> Result<Option<String>> {
    let Some(id) = page.path.strip_prefix("index/page_") else { return Ok(None) };
    let Some(entry) = zim.page(&format!("content/page_content_{id}.json"))? else { return Ok(None) };
    let content = serde_json::from_slice::<Content>(&zim.content(&entry, most)?).ok();
    Ok(content.map(|content| extract::without_formulas(&content.html_body).into_owned()))
}

/// "Boiling Point" for "4.2: Boiling Point".
pub fn unnumbered(title: &str) -> &str {
    let is_a_number = |label: &str| label.starts_with(|first: char| first.is_ascii_digit()) && !label.contains(' ');
    title.split_once(": ").filter(|(label, _)| is_a_number(label)).map_or(title, |(_, rest)| rest)
}

/// Such a page has false statements to choose from.
pub fn is_exercises(title: &str) -> bool {
    title.ends_with("Exercises)") || title.ends_with("Exercises")
}
