//! What a collection calls its documents. Their own titles are often those of a word processor's template.

use std::collections::HashMap;

use anyhow::Result;

use crate::english::words::pattern;
use crate::sources::archive::about::Layout;
use crate::sources::archive::reader::Archive;

const LONGEST_LIST: usize = 16 << 20;
/// A string as Python prints it, which is how the scraper writes its list.
const QUOTED: &str = r#"(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"#;

/// By the name of the file.
pub fn of(archive: &Archive) -> Result<HashMap<String, String>> {
    let zim = &archive.zim;
    let list = zim.resource("database.js")?.or(zim.resource("-/database.js")?);
    let Some(list) = list.filter(|_| archive.about.layout == Layout::Collection) else { return Ok(HashMap::new()) };
    Ok(parse(&String::from_utf8_lossy(&zim.content(&list, LONGEST_LIST)?)))
}

fn parse(script: &str) -> HashMap<String, String> {
    let (item, quoted) = (pattern(&format!(r"'ti': ({QUOTED}).*'fp': \[(.*)\]")), pattern(QUOTED));
    let unquoted = |text: &str| text[1..text.len() - 1].replace("\\'", "'").replace("\\xa0", " ");
    let mut titles = HashMap::new();
    for (_, [title, files]) in item.captures_iter(script).map(|found| found.extract()) {
        titles.extend(quoted.find_iter(files).map(|file| (unquoted(file.as_str()), unquoted(title))));
    }
    titles
}
