//! Giving memories their right times once a wrong clock has been set.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Transaction, params};

use super::Memory;
use super::event::Event;
use super::language::expiry;
use super::record::{Kind, Record};
use crate::clock::Correction;
use crate::store::sql::{run, value};
use crate::store::{Millis, Stamp, redate};
use crate::understand::speech_acts;

const STAMPS: &[Stamp] = &[("fact_changes", "at", None), ("wrong_answers", "at", None), ("copies", "at", None)];

impl Memory {
    /// When a person or the assistant last said anything.
    pub fn latest_time(&self) -> Result<Option<Timestamp>> {
        let select = "SELECT at FROM memories WHERE kind IN ('fact', 'turn', 'journal') ORDER BY at DESC LIMIT 1";
        Ok(self.store.read(|db| value(db, select, []))?.map(|Millis(at)| at))
    }

    pub fn redate(&self, db: &Transaction<'_>, correction: &Correction) -> Result<()> {
        let select = "SELECT id FROM memories WHERE at BETWEEN ? AND ?";
        for record in self.full_view().select(db, select, [correction.from, correction.to].map(Millis))? {
            let at = correction.apply(record.at);
            let earliest = correction.earliest(record.at);
            let expires = record.expires.and_then(|expires| self.expiry_as_of(&record, expires, earliest));
            let update = "UPDATE memories SET at = ?, expires = ? WHERE id = ?";
            run(db, update, params![Millis(at), expires.map(Millis), record.id])?;
            if record.kind == Kind::Episode && !record.private {
                [record.at, at].into_iter().try_for_each(|month| self.notify(db, Event::EpisodeWithdrawn(month)))?;
            }
        }
        redate(db, correction, STAMPS)
    }

    /// The expiry that a memory would have been given `at` its right time. A date that a person gave stays.
    fn expiry_as_of(&self, record: &Record, expires: Timestamp, at: Timestamp) -> Option<Timestamp> {
        // Dates and moments fall on whole minutes, and lengths such as "3 days" wherever the clock stood.
        if expires.as_millisecond() % 60_000 != 0 {
            return Some(at + expires.duration_since(record.at));
        }
        let statements = speech_acts::statements(&record.text).collect::<Vec<_>>().join(" ");
        let by_each_rule = |said: Timestamp| {
            let said = self.clock.local(said);
            let end_of_day = said.date().tomorrow().ok().and_then(|day| expiry::start_of(day, &said));
            [
                record.asked.as_deref().and_then(|asked| expiry::of_question(asked, &said)),
                expiry::implied(&record.text, &said),
                expiry::implied(&statements, &said),
                // As for the reply to a live question.
                end_of_day.filter(|_| record.asked.is_some()),
            ]
        };
        let mut rules = by_each_rule(record.at).into_iter().zip(by_each_rule(at));
        rules.find(|(then, _)| *then == Some(expires)).map_or(Some(expires), |(_, now)| now)
    }
}
