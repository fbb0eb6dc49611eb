//! Working memory: the few things that are on the assistant's mind.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Transaction, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::Assistant;
use super::rules::fading::salience;
use crate::english::text::one_line;
use crate::role::Caller;
use crate::sources::memory::entry::{Entry, LONGEST_LINE, checked};
use crate::sources::memory::{Door, Kind, View, Written};
use crate::store::Millis;
use crate::store::sql::{rows, run};

/// Sleep drops an item that has faded this far, which takes a new one nine days.
const FADED: f64 = 0.05;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WorkingItem {
    pub id: String,
    pub text: String,
    /// 1 when new. It halves every 48 hours, and renewals raise it to at most 3.
    pub salience: f64,
    pub renewals: u32,
}

impl Assistant {
    /// Adds an item, or renews it. If there is no room, the weakest of the others leaves.
    pub fn hold(&self, caller: &Caller, text: &str) -> Result<Written> {
        let text = one_line(checked("item", text, LONGEST_LINE)?);
        let entry = Entry::new(Kind::Working, Door::of(caller), &[], &text, self.memory.now());
        self.store.write(|db| {
            let added = entry.insert(db)?;
            if added {
                let others = self.working_items(db, self.memory.full_view())?;
                for weakest in others.iter().skip(usize::from(self.settings.working_items.get()) - 1) {
                    run(db, "DELETE FROM memories WHERE id = ?", [&weakest.id])?;
                }
                run(db, "INSERT INTO working (id, touched) VALUES (?, ?)", params![entry.id, Millis(entry.at)])?;
            } else {
                renew(db, &entry.id, entry.at)?;
            }
            Ok(Written::new(&entry.id, added))
        })
    }

    /// Most salient first.
    pub fn working(&self, caller: &Caller) -> Result<Vec<WorkingItem>> {
        self.store.read(|db| self.working_items(db, self.memory.view(caller)))
    }

    pub(super) fn working_items(&self, db: &Connection, view: View) -> Result<Vec<WorkingItem>> {
        let half_life = SignedDuration::from_hours(self.settings.working_half_life_hours.get().into());
        let select = "SELECT id, text, renewals, touched FROM working JOIN memories USING (id)
                      WHERE NOT private OR ? ORDER BY touched DESC, serial DESC";
        let mut items = rows(db, select, [view.private], |row| {
            let (id, text, renewals, Millis(touched)) = row.try_into()?;
            Ok(WorkingItem {
                id,
                text,
                salience: salience(view.now.duration_since(touched), renewals, half_life),
                renewals,
            })
        })?;
        items.sort_by(|a, b| b.salience.total_cmp(&a.salience));
        Ok(items)
    }

    pub(super) fn drop_faded_items(&self, db: &Transaction<'_>, now: Timestamp) -> Result<()> {
        for item in self.working_items(db, View { now, private: true })?.iter().filter(|item| item.salience < FADED) {
            run(db, "DELETE FROM memories WHERE id = ?", [&item.id])?;
        }
        Ok(())
    }
}

pub(super) fn renew(db: &Transaction<'_>, id: &str, now: Timestamp) -> Result<()> {
    run(db, "UPDATE working SET renewals = renewals + 1, touched = ? WHERE id = ?", params![Millis(now), id]).map(drop)
}
