//! A static site of the summaries and the strongest episodes that a person has approved.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;
use rusqlite::Connection;

use super::folder::Folder;
use crate::assistant::Assistant;
use crate::assistant::periods::Line;
use crate::sources::memory::Kind;
use crate::store::sql::exists;

const STRONG: f64 = 7.0;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>
  :root { color-scheme: light dark; font: 1.1rem/1.6 system-ui, sans-serif }
  body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem }
  .entry { border-left: 3px solid #8886; padding-left: 1rem }
</style>
<nav><a href="index.html">All memories</a></nav>
<h1>{{ title }}</h1>
{% for block in blocks -%}
{% match block -%}
{% when Block::Heading(text) -%}
<h2>{{ text }}</h2>
{% when Block::Prose(text) -%}
<p>{{ text }}</p>
{% when Block::Entry { text, anchor, link } -%}
<p class="entry"{% if let Some(anchor) = anchor %} id="{{ anchor }}"{% endif %}>
{%- if let Some(link) = link %}<a href="{{ link }}">{{ text }}</a>{% else %}{{ text }}{% endif %}</p>
{% endmatch -%}
{% endfor -%}
</html>
"#
)]
struct Page {
    title: String,
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    Prose(String),
    Entry { text: String, anchor: Option<String>, link: Option<String> },
}

impl Assistant {
    pub(super) fn write_site(&self, db: &Connection, folder: &mut Folder) -> Result<()> {
        let select =
            "SELECT episodes.id FROM episodes JOIN marks ON marks.id = event JOIN memories ON memories.id = event
                      WHERE mark = 'approved' AND strength >= ? ORDER BY at DESC, serial DESC";
        let episodes = self.memory.public_view().select(db, select, [STRONG])?;
        let published: HashSet<&str> = episodes.iter().map(|episode| episode.id.as_str()).collect();

        let mut index = vec![Block::Heading("Months".to_owned())];
        for (period, summary) in self.periods(db)?.into_iter().rev().filter(|(_, record)| record.kind == Kind::Summary)
        {
            if exists(db, "SELECT 1 FROM marks WHERE id = ? AND mark = 'approved'", [&summary.id])? {
                let (page, name) = (summary_page(&summary.text, &published), format!("{period}.html"));
                folder.write(&name, &page.render()?)?;
                index.push(Block::Entry { text: page.title, anchor: None, link: Some(name) });
            }
        }
        index.push(Block::Heading("Strongest memories".to_owned()));
        index.extend(episodes.iter().map(|episode| Block::Entry {
            text: self.attributed(episode, &episode.text),
            anchor: Some(episode.id.clone()),
            link: None,
        }));
        folder.write("index.html", &Page { title: "Memories".to_owned(), blocks: index }.render()?)
    }
}

fn summary_page(text: &str, published: &HashSet<&str>) -> Page {
    let mut page = Page { title: String::new(), blocks: Vec::new() };
    for line in Line::parse_all(text) {
        match line {
            Line::Title(title) => page.title = title,
            Line::Heading(heading) => page.blocks.push(Block::Heading(heading)),
            Line::Prose(prose) => page.blocks.push(Block::Prose(prose)),
            Line::Quote { text, episode } => {
                let link = published.contains(episode.as_str()).then(|| format!("index.html#{episode}"));
                page.blocks.push(Block::Entry { text, anchor: None, link });
            }
        }
    }
    page
}
