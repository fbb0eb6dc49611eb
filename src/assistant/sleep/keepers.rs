//! A person's marks on memories, and the weights that are fitted to them.

use anyhow::Result;
use rusqlite::{Connection, Transaction};
use serde::Serialize;
use utoipa::ToSchema;

use crate::assistant::rules::calibration::{agreement, fit};
use crate::assistant::rules::scoring::{DEFAULT_WEIGHTS, Dimensions, Reason};
use crate::assistant::{Assistant, episodes};
use crate::refusal::Refusal;
use crate::role::Person;
use crate::sources::memory::{Kind, Record, Written};
use crate::store::sql::{column, run, value};
use crate::store::{Json, Named};

const FEWEST_KEEPERS: usize = 5;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Calibration {
    pub keepers: usize,
    /// What later sleeps will use.
    pub weights: Dimensions,
    /// How often a keeper scored above another event with the weights until now. 0.5 is chance.
    pub agreement_before: f64,
    /// The same with the new weights, on the events that they were fitted to.
    pub agreement_after: f64,
}

impl Assistant {
    /// Marks an event as worth keeping. If sleep had let it go, it becomes an episode now.
    pub fn keep(&self, _: Person, id: &str) -> Result<Written> {
        self.store.write(|db| {
            let event = self.markable(db, id, &[], "a turn, a fact, a journal entry or an episode can be a keeper")?;
            let marked = mark(db, &event, "keeper")?;
            if let Some(score) = value(db, "SELECT score FROM scores WHERE id = ? AND sleep IS NOT NULL", [&event.id])?
            {
                self.make_episode(db, &event.id, score, Reason::Keeper, episodes::thresholds(db)?)?;
            }
            Ok(marked)
        })
    }

    /// Approves a memory for the static site. A summary that is revised must be approved again.
    pub fn approve(&self, _: Person, id: &str) -> Result<Written> {
        self.store.write(|db| {
            let record =
                self.markable(db, id, &[Kind::Summary], "an episode, its event or a summary can be published")?;
            if record.private {
                return Err(Refusal::Invalid(format!("{id} is private, so it cannot be published")).into());
            }
            mark(db, &record, "approved")
        })
    }

    pub fn withdraw_approval(&self, _: Person, id: &str) -> Result<Written> {
        self.store.write(|db| {
            let id = self.memory.full_view().event_of(db, id)?.id;
            let withdrawn = run(db, "DELETE FROM marks WHERE id = ? AND mark = 'approved'", [&id])?;
            Ok(Written::new(id, withdrawn > 0))
        })
    }

    /// An episode is marked through its event, so that either id does the same.
    fn markable(&self, db: &Connection, id: &str, also: &[Kind], only: &str) -> Result<Record> {
        let record = self.memory.full_view().event_of(db, id)?;
        if matches!(record.kind, Kind::Fact | Kind::Turn | Kind::Journal) || also.contains(&record.kind) {
            return Ok(record);
        }
        Err(Refusal::Invalid(format!("{id} is a {}; only {only}", Named(record.kind))).into())
    }

    /// Fits the weights to the latest 100 keepers against the latest 1,000 other events.
    pub fn calibrate(&self, _: Person) -> Result<Calibration> {
        let latest = |db: &Connection, keepers: bool, most: u32| -> Result<Vec<Dimensions>> {
            let select = "SELECT dimensions FROM scores WHERE (id IN (SELECT id FROM marks WHERE mark = 'keeper')) = ?
                          ORDER BY rowid DESC LIMIT ?";
            Ok(column(db, select, (keepers, most))?.into_iter().map(|Json(dimensions)| dimensions).collect())
        };
        let (keepers, others, before) =
            self.store.read(|db| Ok((latest(db, true, 100)?, latest(db, false, 1_000)?, weights(db)?)))?;
        if keepers.len() < FEWEST_KEEPERS || others.len() < FEWEST_KEEPERS {
            return Err(Refusal::Invalid(format!(
                "calibrating needs {FEWEST_KEEPERS} keepers and as many other events that sleep has scored, and there \
                 are {} and {}; mark keepers with `rungs memory keep ID`",
                keepers.len(),
                others.len()
            ))
            .into());
        }
        let fitted = fit(&keepers, &others);
        let [agreement_before, agreement_fitted] =
            [before, fitted].map(|weights| agreement(weights, &keepers, &others));
        let (weights, agreement_after) =
            if agreement_fitted >= agreement_before { (fitted, agreement_fitted) } else { (before, agreement_before) };
        self.store.write(|db| run(db, "INSERT OR REPLACE INTO weights VALUES (1, ?)", [Json(weights)]))?;
        Ok(Calibration { keepers: keepers.len(), weights, agreement_before, agreement_after })
    }
}

pub fn weights(db: &Connection) -> Result<Dimensions> {
    Ok(value(db, "SELECT weights FROM weights", [])?.map_or(DEFAULT_WEIGHTS, |Json(weights)| weights))
}

fn mark(db: &Transaction<'_>, record: &Record, mark: &str) -> Result<Written> {
    let added = run(db, "INSERT OR IGNORE INTO marks (id, mark) VALUES (?, ?)", [&record.id, mark])?;
    Ok(Written::new(&record.id, added > 0))
}
