//! Remembers that searching fails, so that questions stop waiting for it, and notices when it works again.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::SignedDuration;
use parking_lot::{Condvar, Mutex};
use rusqlite::OptionalExtension;

use super::searxng::{Failure, Searxng};
use crate::clock::Clock;
use crate::store::Store;

/// How long a question waits for the probe that it set off.
const PATIENCE: Duration = Duration::from_millis(25);
/// The pause between probes while questions keep coming, and while none does.
const BUSY_PAUSE: Duration = Duration::from_millis(500);
const IDLE_PAUSE: Duration = Duration::from_secs(15);
/// A failure that took this long is noted in the database, so that the next command need not wait for it too.
const SLOW_FAILURE: Duration = Duration::from_secs(1);
/// A command that finds an older note tries for itself, since it will not live to see a probe finish.
const NOTE_LIFE: SignedDuration = SignedDuration::from_secs(60);

pub struct Watch {
    pub searxng: Searxng,
    store: Store,
    clock: Clock,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Why searching fails. One watcher thread runs for as long as this is set.
    trouble: Option<String>,
    /// The watcher is between probes, and one may start now.
    resting: bool,
    read_note: bool,
}

impl Watch {
    pub fn new(searxng: Searxng, store: Store, clock: Clock) -> Arc<Self> {
        Arc::new(Self { searxng, store, clock, state: Mutex::default(), changed: Condvar::new() })
    }

    /// Why searching failed when it was last tried.
    pub fn trouble(&self) -> Option<String> {
        self.state.lock().trouble.clone()
    }

    /// Why a search would fail now. In an outage this sets off a probe, and gives it a moment to bring good news.
    pub fn trouble_now(self: &Arc<Self>) -> Option<String> {
        let mut state = self.state.lock();
        let mut probing = state.resting;
        if !std::mem::replace(&mut state.read_note, true)
            && let Ok(Some(reason)) = self.noted()
        {
            self.start_watching(&mut state, reason, Duration::ZERO);
            probing = true;
        }
        if probing {
            state.resting = false;
            self.changed.notify_all();
            self.changed.wait_while_for(&mut state, |state| state.trouble.is_some(), PATIENCE);
        }
        state.trouble.clone()
    }

    /// The first probe follows soon: one query that found nothing while one engine was silent looks like an outage too.
    pub fn failed(self: &Arc<Self>, reason: &str, started: Instant) {
        if started.elapsed() >= SLOW_FAILURE {
            self.note(Some(reason));
        }
        self.start_watching(&mut self.state.lock(), reason.to_owned(), BUSY_PAUSE);
    }

    fn start_watching(self: &Arc<Self>, state: &mut State, reason: String, first_pause: Duration) {
        if state.trouble.replace(reason).is_none() {
            state.resting = true;
            let watch = Arc::downgrade(self);
            std::thread::spawn(move || Self::watch(&watch, first_pause));
        }
    }

    fn watch(watch: &Weak<Self>, mut pause: Duration) {
        while let Some(watch) = watch.upgrade() {
            watch.rest(pause);
            let Err(Failure::Outage(reason)) = watch.searxng.probe() else {
                watch.state.lock().trouble = None;
                watch.changed.notify_all();
                watch.note(None);
                tracing::info!("the web is back");
                return;
            };
            watch.state.lock().trouble = Some(reason);
            std::thread::sleep(BUSY_PAUSE);
            watch.state.lock().resting = true;
            pause = IDLE_PAUSE;
        }
    }

    /// Waits until a question asks for a probe, or the pause is over.
    fn rest(&self, pause: Duration) {
        let mut state = self.state.lock();
        self.changed.wait_while_for(&mut state, |state| state.resting, pause);
        state.resting = false;
    }

    fn noted(&self) -> Result<Option<String>> {
        let now = self.clock.now();
        let recent = (self.searxng.origin(), (now - NOTE_LIFE).as_millisecond(), now.as_millisecond());
        let query = "SELECT reason FROM web_outages WHERE origin = ?1 AND noticed BETWEEN ?2 AND ?3";
        self.store.read(|db| Ok(db.query_row(query, recent, |row| row.get(0)).optional()?))
    }

    fn note(&self, reason: Option<&str>) {
        let (origin, now) = (self.searxng.origin(), self.clock.now().as_millisecond());
        let noted = self.store.write_unsynced(|db| {
            Ok(match reason {
                Some(reason) => db.execute("REPLACE INTO web_outages VALUES (?1, ?2, ?3)", (origin, reason, now))?,
                None => db.execute("DELETE FROM web_outages WHERE origin = ?1", [origin])?,
            })
        });
        if let Err(error) = noted {
            tracing::debug!("could not note the state of the web: {error:#}");
        }
    }
}
