//! An agent's claims, which wait for a person.

use anyhow::{Result, ensure};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Memory;
use super::draft::{FactDraft, Origin};
use super::entry::{Entry, LONGEST_LINE, checked, checked_name};
use super::facts::Remembered;
use super::neighbours::{Revision, Said};
use super::record::{Door, Kind, Record, Written};
use crate::english::text::one_line;
use crate::refusal::Refusal;
use crate::role::{Caller, Person};
use crate::store::Named;
use crate::store::sql::{count, run, value};

const MOST_PENDING: u32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProposalStatus {
    /// It waits for a person.
    Pending,
    /// A person's words in the chronicle entail it, so it is now a fact.
    Stored,
    /// A fact already says so.
    Known,
    /// A person has turned it down before.
    Rejected,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Proposed {
    /// The proposal's id; the fact's, if it is stored or known.
    pub id: String,
    pub status: ProposalStatus,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Confirmation {
    #[serde(default)]
    pub private: bool,
    /// The words to store in place of the proposed ones.
    pub text: Option<String>,
}

impl Memory {
    pub fn queue_proposal(&self, caller: &Caller, text: &str) -> Result<Proposed> {
        let text = one_line(checked("proposal", text, LONGEST_LINE)?);
        let speaker = checked_name("speaker's name", caller.speaker.as_deref())?;
        let entry =
            Entry::new(Kind::Proposal, Door::of(caller), &[speaker.as_deref().unwrap_or_default()], &text, self.now());
        let entry = Entry { speaker, ..entry };
        self.store.write(|db| {
            if entry.insert(db)?
                && count(db, "SELECT count(*) FROM proposals WHERE state = 'pending'", [])? >= MOST_PENDING
            {
                let full = format!("{MOST_PENDING} proposals are waiting; a person must confirm or reject some first");
                return Err(Refusal::TooLarge(full).into());
            }
            let queue = "INSERT INTO proposals (id, state) VALUES (?, 'pending')
                         ON CONFLICT DO UPDATE SET state = iif(state = 'rejected', state, 'pending') RETURNING state";
            let status = value(db, queue, [&entry.id])?.map_or(ProposalStatus::Pending, |Named(status)| status);
            Ok(Proposed { id: entry.id.clone(), status })
        })
    }

    /// Those that wait, oldest first.
    pub fn proposals(&self, caller: &Caller) -> Result<Vec<Record>> {
        let select = "SELECT id FROM proposals WHERE state = 'pending' ORDER BY rowid";
        self.store.read(|db| self.view(caller).select(db, select, []))
    }

    /// The fact that a proposal would become. Its "tomorrow" is counted from when it was proposed.
    pub fn draft_confirmed(&self, _: Person, id: &str, confirmation: &Confirmation) -> Result<FactDraft> {
        let proposal = self.proposal(id)?;
        let text = confirmation.text.as_ref().unwrap_or(&proposal.text);
        // Confirming twice changes nothing, but other words would stand beside the first.
        if *text != proposal.text {
            self.ensure_unconfirmed(&proposal.id)?;
        }
        let mut draft = self.draft(text, proposal.speaker.as_deref(), None, proposal.at)?;
        if draft.entry.expires.is_some_and(|at| at <= self.now()) {
            return Err(Refusal::Invalid("that proposal speaks of a time that has passed; reject it".into()).into());
        }
        draft.origin = Origin::Confirmed;
        draft.entry.at = self.now();
        draft.private = (confirmation.private || proposal.private).then_some(true);
        Ok(draft)
    }

    pub fn confirm(&self, _: Person, id: &str, draft: &FactDraft, revision: Revision) -> Result<Remembered> {
        let proposal = self.proposal(id)?;
        self.store.write(|db| {
            run(db, "UPDATE proposals SET state = 'stored' WHERE id = ?", [&proposal.id])?;
            self.apply(db, draft, revision)
        })
    }

    pub fn reject(&self, _: Person, id: &str) -> Result<Written> {
        let id = self.proposal(id)?.id;
        self.ensure_unconfirmed(&id)?;
        let reject = "UPDATE proposals SET state = 'rejected' WHERE id = ? AND state = 'pending'";
        let changed = self.store.write(|db| run(db, reject, [&id]))?;
        Ok(Written::new(id, changed > 0))
    }

    /// Has a rejected proposal wait again, and gives how it stands.
    pub fn reconsider(&self, _: Person, id: &str) -> Result<ProposalStatus> {
        let reconsider = "UPDATE proposals SET state = 'pending' WHERE id = ? AND state = 'rejected'";
        self.store.write(|db| run(db, reconsider, [id]))?;
        self.proposal_status(id)
    }

    /// One that has been erased counts as rejected.
    pub fn proposal_status(&self, id: &str) -> Result<ProposalStatus> {
        let state = self.store.read(|db| value(db, "SELECT state FROM proposals WHERE id = ?", [id.trim()]))?;
        Ok(state.map_or(ProposalStatus::Rejected, |Named(status)| status))
    }

    fn ensure_unconfirmed(&self, id: &str) -> Result<()> {
        let confirmed = "that proposal has been confirmed already; correct or forget the fact instead";
        ensure!(self.proposal_status(id)? != ProposalStatus::Stored, Refusal::Invalid(confirmed.into()));
        Ok(())
    }

    /// Makes a claim a fact on the strength of a person's words, under their name and date. It corrects nothing and
    /// restores nothing, since only a person may; then it gives no id.
    pub fn adopt(&self, claim: &str, first: &Said, others: Vec<Said>, adds_to: Vec<Record>) -> Result<Option<String>> {
        let turn = first.record();
        let mut draft = self.draft(claim, turn.speaker.as_deref(), None, turn.at)?;
        draft.origin = Origin::Chronicle;
        draft.entry.expires = draft.entry.expires.into_iter().chain(turn.expires).min();
        let revision =
            Revision { sources: [first.clone()].into_iter().chain(others).collect(), adds_to, ..Revision::default() };
        self.store.write(|db| {
            if self.full_view().record(db, &draft.entry.id)?.is_some() {
                return Ok(None);
            }
            let settle = "UPDATE proposals SET state = 'stored'
                          WHERE id IN (SELECT id FROM memories WHERE kind = 'proposal' AND text = ?)";
            run(db, settle, [&draft.entry.text])?;
            Ok(Some(self.apply(db, &draft, revision)?.id))
        })
    }

    /// What is already settled about a claim: a fact in its very words, or a person's refusal.
    pub fn settled_claim(&self, caller: &Caller, draft: &FactDraft) -> Result<Option<Proposed>> {
        self.store.read(|db| {
            if let Some(fact) = self.view(caller).record(db, &draft.entry.id)?.filter(|fact| fact.evidence) {
                return Ok(Some(Proposed { id: fact.id, status: ProposalStatus::Known }));
            }
            let select = "SELECT id FROM memories JOIN proposals USING (id)
                          WHERE kind = 'proposal' AND state = 'rejected' AND text = ? AND (NOT private OR ?)";
            let rejected = value(db, select, params![draft.entry.text, caller.may_see_private()])?;
            Ok(rejected.map(|id| Proposed { id, status: ProposalStatus::Rejected }))
        })
    }

    fn proposal(&self, id: &str) -> Result<Record> {
        let record = self.store.read(|db| self.full_view().record(db, id.trim()))?;
        let missing =
            || Refusal::NotFound(format!("no proposal has the id {id:?}; `rungs memory proposals` lists them"));
        Ok(record.filter(|record| record.kind == Kind::Proposal).ok_or_else(missing)?)
    }
}
