//! Everything that an assistant should have before it for one message, within a budget.

use std::collections::HashSet;

use anyhow::Result;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Assistant, lessons, mood, notes};
use crate::english::days;
use crate::english::text::shorten;
use crate::role::Caller;
use crate::sources::memory::entry::{LONGEST_TEXT, checked, checked_name};
use crate::sources::memory::index::{Query, Shelf};
use crate::sources::memory::recall::{SearchLimits, best, is_for};
use crate::sources::memory::{Kind, Record, Relation, Side, View, related};
use crate::store::Named;
use crate::store::sql::column;
use crate::understand::speech_acts;

/// With its heading, `MEMORY.md` stays under 200 lines.
const CORE_FACTS: u32 = 190;
const FITTING: f64 = 0.3;
const LONGEST_ITEM: usize = 600;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextRequest {
    /// What the assistant is about to reply to.
    pub message: String,
    /// Lets a conversation be held to two lessons.
    pub conversation: Option<String>,
    /// The most characters that `text` may have.
    pub budget: Option<usize>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Context {
    /// The sections as Markdown, ready for a prompt.
    pub text: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Section {
    pub name: Part,
    /// States what the items are worth.
    pub header: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Item {
    pub id: Option<String>,
    /// One line, so that no memory can pass itself off as a header.
    pub text: String,
}

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Core,
    #[serde(rename = "self")]
    SelfNotes,
    Working,
    Lessons,
    Mood,
    Facts,
    Said,
    Journal,
    Notes,
    Chronicle,
}

impl Part {
    fn header(self) -> &'static str {
        match self {
            Self::Core => "Core facts (a person's word)",
            Self::SelfNotes => "Notes on yourself (your own words, unverified)",
            Self::Working => "Working memory (your own words, unverified)",
            Self::Lessons => "Lessons (advice, not evidence)",
            Self::Mood => "Mood (computed, not evidence)",
            Self::Facts => "Facts that fit this message (a person's word)",
            Self::Said => "Said by a person (their word on that date)",
            Self::Journal => "Journal (your reports; evidence only of your own actions)",
            Self::Notes => "Notes (your own words, unverified)",
            Self::Chronicle => "Earlier conversation (shows what was said, not what is true)",
        }
    }
}

impl Context {
    /// For a model that has no tool to give an id to, and might read one aloud.
    pub(crate) fn text_without_ids(self) -> String {
        let ids = self.sections.iter().flat_map(|section| &section.items).filter_map(|item| item.id.as_deref());
        ids.fold(self.text, |text, id| text.replace(&format!(" [{id}]"), ""))
    }
}

impl Item {
    fn line(&self) -> String {
        match &self.id {
            Some(id) => format!("- {} [{id}]\n", self.text),
            None => format!("- {}\n", self.text),
        }
    }
}

impl Assistant {
    /// It is meant for a language model, so nothing private is in it, whoever asks.
    pub fn context(&self, caller: &Caller, request: &ContextRequest) -> Result<Context> {
        let message = checked("message", &request.message, LONGEST_TEXT)?;
        let conversation = checked_name("conversation's name", request.conversation.as_deref())?;
        let query = self.memory.query(self.memory.public_view(), message)?;
        let wanted = |record: &Record| !record.outdated && record.text != message && is_for(record, message, caller);
        let offered = self.store.read(|db| self.gather(db, &query, conversation.as_deref(), &wanted))?;
        let sections = fit(offered, request.budget.unwrap_or(self.settings.context_characters));
        self.count_offers(&sections, conversation.as_deref());

        let render =
            |section: &Section| heading(section.name) + &section.items.iter().map(Item::line).collect::<String>();
        let text = sections.iter().map(render).collect::<String>().trim().to_owned();
        Ok(Context { text, sections })
    }

    /// Each part's items, best first. The parts are in the order of their claim on the budget.
    fn gather(
        &self,
        db: &Connection,
        query: &Query,
        conversation: Option<&str>,
        wanted: &dyn Fn(&Record) -> bool,
    ) -> Result<Vec<(Part, Vec<Item>)>> {
        let view = self.memory.public_view();
        let items =
            |records: Vec<Record>| records.iter().map(|record| self.item(db, view, record)).collect::<Result<Vec<_>>>();
        let fitting = |shelf: Shelf, limit: usize, also: &dyn Fn(&Record) -> bool| {
            let mut seen = HashSet::new();
            let fresh = |record: &Record| wanted(record) && also(record) && seen.insert(record.text.clone());
            let found = best(db, view, query, SearchLimits { shelves: &[shelf], from: FITTING, limit }, fresh);
            found.and_then(|found| items(found.into_iter().map(|hit| hit.record).collect()))
        };
        let present: HashSet<String> = column(db, "SELECT id FROM notes WHERE NOT archived", [])?.into_iter().collect();
        let working = self.working_items(db, view)?;
        let working =
            working.into_iter().map(|item| Item { id: Some(item.id), text: shorten(&item.text, LONGEST_ITEM) });
        Ok(vec![
            (Part::Facts, fitting(Shelf::Facts, 6, &|_| true)?),
            (Part::Lessons, items(lessons::relevant(db, view, query, conversation)?)?),
            (Part::Core, items(core(db, view)?)?),
            (Part::Mood, vec![Item { id: None, text: mood_in_words(db, view)? }]),
            (Part::Working, working.collect()),
            (Part::Said, fitting(Shelf::Statements, 4, &|_| true)?),
            (Part::Notes, fitting(Shelf::Notes, 4, &|note| present.contains(&note.id))?),
            (Part::SelfNotes, items(notes::self_notes(db, view)?)?),
            (Part::Journal, fitting(Shelf::Journal, 3, &|_| true)?),
            (Part::Chronicle, fitting(Shelf::Talk, 4, &|_| true)?),
        ])
    }

    fn item(&self, db: &Connection, view: View, record: &Record) -> Result<Item> {
        let (said, today) = (self.clock.date_of(record.at), self.clock.today());
        let mut text = match record.kind {
            Kind::Fact => self.attributed(record, &days::retold(&record.statement, said, today)),
            Kind::Turn if record.evidence => {
                self.attributed(record, &speech_acts::statements(&record.text).collect::<Vec<_>>().join(" "))
            }
            Kind::Turn | Kind::Journal => self.attributed(record, &record.statement),
            _ => shorten(&record.text, LONGEST_ITEM),
        };
        let later = if record.evidence { related(db, view, &record.id)?.later } else { Vec::new() };
        if let Some(newer) = later.iter().find(|linked| linked.relation == Relation::MayChange) {
            text += &format!(", which may have changed: {}", self.attributed(&newer.record, &newer.record.statement));
        }
        Ok(Item { id: Some(record.id.clone()), text })
    }

    /// The text on one line, with who said it and when.
    pub(super) fn attributed(&self, record: &Record, text: &str) -> String {
        let assistant = (record.side == Some(Side::Assistant)).then(|| Named(Side::Assistant).to_string());
        let who = record.speaker.clone().or(assistant).map(|name| format!("{name}, ")).unwrap_or_default();
        format!("{} ({who}{})", shorten(text, LONGEST_ITEM), self.clock.local(record.at).date())
    }

    fn count_offers(&self, sections: &[Section], conversation: Option<&str>) {
        let shown = |parts: &'static [Part]| {
            let items =
                sections.iter().filter(|section| parts.contains(&section.name)).flat_map(|section| &section.items);
            items.filter_map(|item| item.id.as_deref()).collect::<Vec<_>>()
        };
        let [notes, turns, lessons] = [&[Part::Notes][..], &[Part::Said, Part::Chronicle], &[Part::Lessons]].map(shown);
        if notes.len() + turns.len() + lessons.len() > 0 {
            self.memory.write_counters(|db| {
                notes::count_usage(db, "notes", notes.len() as u32, 0)?;
                notes::count_usage(db, "chronicle", turns.len() as u32, 0)?;
                lessons.iter().try_for_each(|id| lessons::fire(db, id, conversation, self.memory.now()))
            });
        }
    }
}

/// The lasting facts that a person gave or that held in two conversations: the most used first, then the newest.
pub(super) fn core(db: &Connection, view: View) -> Result<Vec<Record>> {
    let select = "SELECT id FROM facts INDEXED BY facts_by_use CROSS JOIN memories USING (id)
                  WHERE NOT replaced AND NOT private AND expires IS NULL
                    AND (origin != 'chronicle' OR (
                        SELECT count(DISTINCT turn.conversation) FROM links JOIN memories AS turn ON turn.id = source
                        WHERE links.id = facts.id
                    ) >= 2)
                  ORDER BY uses DESC, facts.rowid DESC LIMIT ?";
    view.select(db, select, [CORE_FACTS])
}

fn mood_in_words(db: &Connection, view: View) -> Result<String> {
    let feeling = format!("Your mood is {}.", mood::mood(db, view.now)?.in_words());
    let topics: Vec<String> = mood::curiosity(db, view.now)?.into_iter().map(|curious| curious.topic).collect();
    Ok(if topics.is_empty() { feeling } else { format!("{feeling} You are curious about: {}.", topics.join(", ")) })
}

fn heading(part: Part) -> String {
    format!("\n## {}\n", part.header())
}

/// Takes whole items while they fit. Until every part has had its turn, none gets more than its best item or half of the
/// budget.
fn fit(offered: Vec<(Part, Vec<Item>)>, budget: usize) -> Vec<Section> {
    let empty = |&(name, _): &(Part, _)| Section { name, header: name.header().to_owned(), items: Vec::new() };
    let mut sections: Vec<Section> = offered.iter().map(empty).collect();
    let (mut left, mut shown) = (budget, HashSet::new());
    for share in [budget / 2, budget] {
        for (section, (_, items)) in sections.iter_mut().zip(&offered) {
            let mut allowance = share;
            for item in items {
                let opening = if section.items.is_empty() { heading(section.name).len() } else { 0 };
                let cost = opening + item.line().chars().count();
                if cost <= left && (cost <= allowance || section.items.is_empty()) && shown.insert(&item.id) {
                    section.items.push(item.clone());
                    left -= cost;
                    allowance = allowance.saturating_sub(cost);
                }
            }
        }
    }
    sections.retain(|section| !section.items.is_empty());
    sections.sort_by_key(|section| section.name);
    sections
}
