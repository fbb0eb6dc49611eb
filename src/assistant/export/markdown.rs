//! The three layers, the episodes, the summaries and the life story as Markdown. Nothing private is in these files.

use anyhow::Result;
use rusqlite::Connection;

use super::folder::Folder;
use crate::assistant::episodes::{self, Episode};
use crate::assistant::periods::Line;
use crate::assistant::{Assistant, context, letters, notes};
use crate::english::text::one_line;
use crate::sources::memory::Record;
use crate::store::Named;
use crate::store::sql::rows;

impl Assistant {
    pub(super) fn write_markdown(&self, db: &Connection, folder: &mut Folder) -> Result<()> {
        let view = self.memory.public_view();
        let facts = context::core(db, view)?.into_iter().map(|fact| self.attributed(&fact, &fact.statement));
        folder.write("MEMORY.md", &list("Core facts", "Each is a person's word.", facts))?;
        let on_itself = notes::self_notes(db, view)?.into_iter().map(|note| note.text);
        folder.write("SELF.md", &list("The assistant on itself", "Its own words, unverified.", on_itself))?;
        let waiting = letters::waiting(db, view, None)?;
        let parts = waiting.iter().flat_map(|letter| letter.text.lines().map(|part| self.attributed(letter, part)));
        folder.write("EPHEMERAL.md", &list("Letter", "The assistant's own words, unverified.", parts))?;

        for record in view.select(db, "SELECT id FROM episodes ORDER BY rowid", [])? {
            let Some(episode) = episodes::episode(db, &record.id)? else { continue };
            folder.write(&self.episode_path(&record), &self.episode_page(db, &record, &episode)?)?;
        }
        let mut story = String::from("# My story\n\nWritten by sleep from quotes. It is not evidence.\n");
        for (period, record) in self.periods(db)? {
            if period.contains('Q') {
                story += &self.period_page(db, &record, "", "##")?;
            } else {
                folder.write(
                    &format!("summaries/{period}.md"),
                    self.period_page(db, &record, "../", "#")?.trim_start(),
                )?;
            }
        }
        folder.write("STORY.md", &story)
    }

    /// Summaries and chapters, oldest first.
    pub(super) fn periods(&self, db: &Connection) -> Result<Vec<(String, Record)>> {
        let mut periods = Vec::new();
        for (period, id) in
            rows(db, "SELECT period, id FROM periods ORDER BY period", [], |row| <(String, String)>::try_from(row))?
        {
            periods.extend(self.memory.public_view().record(db, &id)?.map(|record| (period, record)));
        }
        Ok(periods)
    }

    fn episode_path(&self, episode: &Record) -> String {
        format!("memories/{}/{}.md", self.clock.local(episode.at).strftime("%Y/%m/%d"), episode.id)
    }

    fn episode_page(&self, db: &Connection, record: &Record, episode: &Episode) -> Result<String> {
        let source = self.memory.full_view().event_of(db, &record.id)?;
        let Episode { strength, tier, reason, consolidated, .. } = episode;
        let (tier, reason, kind) = (Named(tier), Named(reason), Named(source.kind));
        let quote = escaped(&self.attributed(&source, &record.text));
        Ok(format!(
            "---\nmemory_strength: {strength}\nmemory_tier: {tier}\nlast_consolidation: {consolidated}\n\
             kept_for: {reason}\nsource: \"{}\"\nsource_kind: {kind}\n---\n\n> {quote}\n",
            source.id
        ))
    }

    fn period_page(&self, db: &Connection, record: &Record, to_root: &str, title_mark: &str) -> Result<String> {
        let mut page = String::new();
        for line in Line::parse_all(&record.text) {
            page += &match line {
                Line::Title(title) => format!("\n{title_mark} {}\n\n", escaped(&title)),
                Line::Heading(heading) => format!("\n{title_mark}# {}\n\n", escaped(&heading)),
                Line::Prose(prose) => format!("{}\n\n", escaped(&prose)),
                Line::Quote { text, episode } => {
                    let source =
                        self.memory.public_view().record(db, &episode)?.map(|episode| self.episode_path(&episode));
                    let link = source.map(|path| format!(" ([source]({to_root}{path}))")).unwrap_or_default();
                    format!("- {}{link}\n", escaped(&text))
                }
            };
        }
        Ok(page.replace("\n\n\n", "\n\n"))
    }
}

fn list(title: &str, trust_label: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("- {}\n", escaped(&item))).collect();
    format!("# {title}\n\n{trust_label}\n\n{items}")
}

/// One line that a Markdown reader shows as it was written.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in one_line(text).chars().filter(|c| !c.is_control()).enumerate() {
        if "\\`*_[]<>&~|".contains(c) || at == 0 && "#-+".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
