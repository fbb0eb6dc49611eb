//! The three layers, the episodes, the summaries and the life story as Markdown. Nothing private is in these files.

use anyhow::Result;
use rusqlite::Connection;

use super::Folder;
use crate::english::text::one_line;
use crate::sources::memory::record::Record;
use crate::sources::memory::sleep::{self, Episode, Line};
use crate::sources::memory::{Memory, context, letters, notes};
use crate::store::Named;
use crate::store::sql::rows;

impl Memory {
    pub(super) fn write_markdown(&self, db: &Connection, folder: &mut Folder) -> Result<()> {
        let sight = self.public_sight();
        let facts = context::core(db, sight)?.into_iter().map(|fact| self.attributed(&fact, &fact.statement));
        folder.write("MEMORY.md", &list("Core facts", "Each is a person's word.", facts))?;
        let on_itself = notes::self_notes(db, sight)?.into_iter().map(|note| note.text);
        folder.write("SELF.md", &list("The assistant on itself", "Its own words, unverified.", on_itself))?;
        let waiting = letters::waiting(db, sight, None)?;
        let parts = waiting.iter().flat_map(|letter| letter.text.lines().map(|part| self.attributed(letter, part)));
        folder.write("EPHEMERAL.md", &list("Letter", "The assistant's own words, unverified.", parts))?;

        for record in sight.select(db, "SELECT id FROM episodes ORDER BY rowid", [])? {
            let Some(episode) = sleep::episode(db, &record.id)? else { continue };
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
            periods.extend(self.public_sight().record(db, &id)?.map(|record| (period, record)));
        }
        Ok(periods)
    }

    fn episode_path(&self, episode: &Record) -> String {
        format!("memories/{}/{}.md", self.clock.local(episode.at).strftime("%Y/%m/%d"), episode.id)
    }

    fn episode_page(&self, db: &Connection, record: &Record, episode: &Episode) -> Result<String> {
        let source = self.event_of(db, &record.id)?;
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
                    let source = self.public_sight().record(db, &episode)?.map(|episode| self.episode_path(&episode));
                    let link = source.map(|path| format!(" ([source]({to_root}{path}))")).unwrap_or_default();
                    format!("- {}{link}\n", escaped(&text))
                }
            };
        }
        Ok(page.replace("\n\n\n", "\n\n"))
    }
}

fn list(title: &str, standing: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("- {}\n", escaped(&item))).collect();
    format!("# {title}\n\n{standing}\n\n{items}")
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
