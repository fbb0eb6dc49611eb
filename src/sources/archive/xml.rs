//! The XML that a catalog or a mirror sends.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use crate::english::words::pattern;

/// The parser goes down the stack with each element. Real catalogs have four open at once.
const DEEPEST: usize = 64;

pub fn parse(text: &str) -> Result<roxmltree::Document<'_>> {
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(?:[^<>"']|"[^<"]*"|'[^<']*')*>"#));
    let mut depth = 0_usize;
    for tag in MARKUP.find_iter(text).map(|tag| tag.as_str()) {
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag.starts_with("<?") && !tag.ends_with("/>") {
            depth += 1;
            ensure!(depth <= DEEPEST, "its elements are nested more than {DEEPEST} deep");
        }
    }
    Ok(roxmltree::Document::parse(text)?)
}
