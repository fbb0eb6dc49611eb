//! Memory, for every front end. The caller's role decides what may be done and seen.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;

use super::Gateway;
use crate::assistant::{
    Calibration, Context, ContextRequest, Exported, History, Imported, Lesson, Moment, NewLesson, NewLetter, NewNote,
    SleepReport, Stats, Trends, Waking, WorkingItem,
};
use crate::role::{Caller, Role};
use crate::sources::memory::{
    Confirmation, Conflict, FactEdit, Forgotten, NewAction, NewFact, NewTurn, Page, Proposed, Recalled, Record,
    Remembered, Settlement, Side, Spread, Written,
};
use crate::workflows::memory::list::Line;
use crate::workflows::memory::{self as workflow, Consequences, Listed, NewList};

/// So that a backlog never keeps the models for long.
const COMPARED_AT_A_TIME: u32 = 50;
const INDEXED_AT_A_TIME: u32 = 20;

/// Facts and proposals.
impl Gateway {
    pub(crate) fn remember(&self, caller: &Caller, fact: &NewFact) -> Result<Remembered> {
        workflow::remember(&self.memory, &self.gate, caller, fact)
    }

    /// Stores a list as people keep them, and gives what became of each line that is not blank.
    pub(crate) fn remember_list(&self, caller: &Caller, list: &NewList) -> Result<Vec<Listed>> {
        caller.person()?;
        let like = NewFact { private: list.private, expires: list.expires.clone(), ..NewFact::default() };
        list.lines().into_iter().map(|line| self.remember_line(caller, line, &like)).collect()
    }

    /// `like` gives the privacy and the expiry.
    pub(crate) fn remember_line(&self, caller: &Caller, line: Line, like: &NewFact) -> Result<Listed> {
        workflow::remember_line(&self.memory, &self.gate, caller, line, like)
    }

    pub(crate) fn edit_fact(&self, caller: &Caller, id: &str, edit: &FactEdit) -> Result<Remembered> {
        workflow::edit(&self.memory, &self.gate, caller, id, edit)
    }

    pub(crate) fn restore(&self, caller: &Caller, id: &str) -> Result<Remembered> {
        self.memory.restore(caller.person()?, id)
    }

    pub(crate) fn conflicts(&self, caller: &Caller, page: Page) -> Result<Vec<Conflict>> {
        self.compare_waiting(None, COMPARED_AT_A_TIME);
        self.memory.conflicts(caller, page)
    }

    pub(crate) fn settle(&self, caller: &Caller, id: &str, settlement: &Settlement) -> Result<Remembered> {
        self.memory.settle(caller.person()?, id, settlement)
    }

    /// What cannot be compared now waits for the next sleep.
    fn compare_waiting(&self, only: Option<&str>, most: u32) {
        if let Err(error) = workflow::compare_waiting(&self.memory, &self.gate, only, most) {
            tracing::warn!("some statements have yet to be compared with earlier ones: {error:#}");
        }
    }

    pub(crate) fn forget(&self, caller: &Caller, id: &str) -> Result<Forgotten> {
        workflow::forget(&self.memory, &self.gate, &self.backup_folders(), caller.person()?, id)
    }

    pub(crate) fn facts(&self, caller: &Caller, page: Page) -> Result<Vec<Record>> {
        self.memory.facts(caller, page)
    }

    pub(crate) fn spread(&self, caller: &Caller, id: &str) -> Result<Spread> {
        self.memory.spread(caller.person()?, id)
    }

    pub(crate) fn find(&self, caller: &Caller, query: &str, limit: u32) -> Result<Vec<Record>> {
        self.memory.find(caller, query, limit)
    }

    pub(crate) fn past_facts(&self, caller: &Caller, page: Page) -> Result<Vec<Record>> {
        self.memory.past_facts(caller, page)
    }

    pub(crate) fn propose(&self, caller: &Caller, claim: &str) -> Result<Proposed> {
        workflow::propose(&self.memory, &self.gate, caller, claim)
    }

    pub(crate) fn proposals(&self, caller: &Caller) -> Result<Vec<Record>> {
        self.memory.proposals(caller)
    }

    pub(crate) fn confirm(&self, caller: &Caller, id: &str, confirmation: &Confirmation) -> Result<Remembered> {
        let remembered = workflow::confirm(&self.memory, &self.gate, caller.person()?, id, confirmation)?;
        self.human.settle_proposal(id.trim())?;
        Ok(remembered)
    }

    pub(crate) fn consequences(&self, caller: &Caller, id: &str, confirmation: &Confirmation) -> Result<Consequences> {
        workflow::consequences(&self.memory, &self.gate, caller.person()?, id, confirmation)
    }

    pub(crate) fn reject(&self, caller: &Caller, id: &str) -> Result<Written> {
        let rejected = self.memory.reject(caller.person()?, id)?;
        self.human.settle_proposal(&rejected.id)?;
        Ok(rejected)
    }
}

/// What an assistant writes and reads.
impl Gateway {
    pub(crate) fn log(&self, caller: &Caller, turn: &NewTurn) -> Result<Written> {
        let logged = self.memory.log(caller, turn)?;
        if caller.role.is_person() && turn.side == Side::Person {
            self.compare_waiting(Some(&logged.id), 1);
            let settled = workflow::reconsider_proposals(&self.memory, &self.gate, caller, &turn.text)
                .and_then(|stored| stored.iter().try_for_each(|proposal| self.human.settle_proposal(proposal)));
            if let Err(error) = settled {
                tracing::warn!("the turn is logged, but the waiting proposals were not weighed against it: {error:#}");
            }
        }
        Ok(logged)
    }

    pub(crate) fn journal(&self, caller: &Caller, done: &NewAction) -> Result<Written> {
        self.memory.journal(caller, done)
    }

    pub(crate) fn note(&self, caller: &Caller, note: &NewNote) -> Result<Written> {
        self.assistant.note(caller, note)
    }

    pub(crate) fn note_self(&self, caller: &Caller, text: &str) -> Result<Written> {
        self.assistant.note_self(caller, text)
    }

    pub(crate) fn self_notes(&self, caller: &Caller) -> Result<Vec<Record>> {
        self.assistant.self_notes(caller)
    }

    pub(crate) fn lesson(&self, caller: &Caller, lesson: &NewLesson) -> Result<Written> {
        self.assistant.lesson(caller, lesson)
    }

    pub(crate) fn lessons(&self, caller: &Caller) -> Result<Vec<Lesson>> {
        self.assistant.lessons(caller)
    }

    pub(crate) fn hold(&self, caller: &Caller, text: &str) -> Result<Written> {
        self.assistant.hold(caller, text)
    }

    pub(crate) fn working(&self, caller: &Caller) -> Result<Vec<WorkingItem>> {
        self.assistant.working(caller)
    }

    pub(crate) fn letter(&self, caller: &Caller, letter: &NewLetter) -> Result<Written> {
        self.assistant.letter(caller, letter)
    }

    /// A letter is the same for every caller, since none holds anything private.
    pub(crate) fn wake(&self, _: &Caller, conversation: Option<&str>) -> Result<Waking> {
        self.wake_to(conversation, |_| Ok(()))
    }

    /// The letters are archived only once `deliver` has succeeded.
    pub(crate) fn wake_to(
        &self,
        conversation: Option<&str>,
        deliver: impl FnOnce(&Waking) -> Result<()>,
    ) -> Result<Waking> {
        self.assistant.wake(conversation, deliver)
    }

    pub(crate) fn context(&self, caller: &Caller, request: &ContextRequest) -> Result<Context> {
        self.assistant.context(caller, request)
    }

    pub(crate) fn used(&self, caller: &Caller, id: &str) -> Result<Written> {
        self.assistant.used(caller, id)
    }

    pub(crate) fn recall(&self, caller: &Caller, query: &str, limit: usize) -> Result<Vec<Recalled>> {
        self.memory.recall(caller, query, limit)
    }

    pub(crate) fn chronicle(&self, caller: &Caller, from: Timestamp, to: Timestamp) -> Result<Vec<Record>> {
        self.memory.chronicle(caller, from, to)
    }
}

/// Sleep, and a person's upkeep.
impl Gateway {
    pub(crate) fn sleep(&self, caller: &Caller) -> Result<SleepReport> {
        let report = self.assistant.sleep(caller)?;
        self.compare_waiting(None, u32::MAX);
        self.web.index_waiting(u32::MAX)?;
        if let Some(model) =
            self.language_model.as_deref().filter(|_| self.settings.memory.reword && !self.sources.offline)
        {
            let reworded =
                report.written.iter().try_for_each(|id| workflow::reword(&self.assistant, &self.gate, model, id));
            if let Err(error) = reworded {
                tracing::warn!("the summaries keep their plain wording: {error:#}");
            }
        }
        Ok(report)
    }

    /// For a server to call every minute. It also embeds and compares what is waiting, as after an upgrade.
    pub(crate) fn sleep_if_due(&self) -> Result<Option<SleepReport>> {
        let is_due = self.assistant.upkeep()?;
        self.compare_waiting(None, COMPARED_AT_A_TIME);
        self.web.index_waiting(INDEXED_AT_A_TIME)?;
        is_due.then(|| self.sleep(&Caller::new(Role::Agent))).transpose()
    }

    pub(crate) fn sleep_reports(&self, caller: &Caller, page: Page) -> Result<Vec<SleepReport>> {
        self.assistant.sleep_reports(caller, page)
    }

    pub(crate) fn history(&self, caller: &Caller, id: &str) -> Result<History> {
        self.assistant.history(caller, id)
    }

    pub(crate) fn timeline(&self, caller: &Caller, page: Page) -> Result<Vec<Moment>> {
        self.assistant.timeline(caller, page)
    }

    pub(crate) fn trends(&self, caller: &Caller) -> Result<Trends> {
        self.assistant.trends(caller)
    }

    pub(crate) fn memory_stats(&self, caller: &Caller) -> Result<Stats> {
        self.assistant.stats(caller)
    }

    pub(crate) fn keep(&self, caller: &Caller, id: &str) -> Result<Written> {
        self.assistant.keep(caller.person()?, id)
    }

    pub(crate) fn approve(&self, caller: &Caller, id: &str) -> Result<Written> {
        self.assistant.approve(caller.person()?, id)
    }

    pub(crate) fn withdraw_approval(&self, caller: &Caller, id: &str) -> Result<Written> {
        self.assistant.withdraw_approval(caller.person()?, id)
    }

    pub(crate) fn calibrate(&self, caller: &Caller) -> Result<Calibration> {
        self.assistant.calibrate(caller.person()?)
    }

    pub(crate) fn export(&self, caller: &Caller, to: &Path) -> Result<Exported> {
        self.assistant.export(caller.person()?, to)
    }

    pub(crate) fn export_site(&self, caller: &Caller, to: &Path) -> Result<Exported> {
        self.assistant.export_site(caller.person()?, to)
    }

    pub(crate) fn backup(&self, caller: &Caller, to: &Path) -> Result<Exported> {
        self.assistant.backup(caller.person()?, to)
    }

    /// A whole copy of the database, in a file that is gone once it is closed.
    pub(crate) fn backup_to_send(&self, caller: &Caller) -> Result<File> {
        caller.person()?;
        let folder = tempfile::tempdir_in(&self.paths.home)?;
        let path = folder.path().join("rungs.db");
        self.store.backup(&path)?;
        Ok(File::open(path)?)
    }

    pub(crate) fn export_lines(&self, caller: &Caller) -> Result<String> {
        let mut lines = Vec::new();
        self.assistant.export_lines(caller.person()?, &mut lines)?;
        Ok(String::from_utf8(lines)?)
    }

    pub(crate) fn import(&self, caller: &Caller, from: impl Read) -> Result<Imported> {
        self.assistant.import(caller.person()?, from)
    }

    pub(crate) fn import_lines(&self, caller: &Caller, lines: &str) -> Result<Imported> {
        self.import(caller, lines.as_bytes())
    }
}
