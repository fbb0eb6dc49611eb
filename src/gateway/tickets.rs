//! Tickets and notifications.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use utoipa::ToSchema;

use super::{AskOptions, Gateway, Only};
use crate::human::{Retry, State, Stored, Ticket};
use crate::role::{Caller, Person, Role};
use crate::sources::memory::{ProposalStatus, Record};
use crate::workflows::tickets::{self, Replied, TicketDesk, TicketReply};

/// How many tickets the background tries on each rung in one go, so that it never keeps the models for long.
const RETRIES_AT_A_TIME: usize = 10;
/// Nobody waits for it, so this only ends one that hangs.
const TIME_FOR_A_RETRY: Duration = Duration::from_mins(10);
pub(super) const CLOSED_TICKETS_SHOWN: u32 = 50;

/// How a ticket stands, as far as whoever asked may know.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TicketStatus {
    pub ticket: String,
    pub state: State,
    /// What a person replied or a later try found, unless it is private or no longer holds.
    pub reply: Option<String>,
    /// Whether a notifier has taken it. If not, it only waits in the inbox.
    pub notified: bool,
}

impl Gateway {
    /// For a person only: a ticket holds what others asked, proposed and disputed.
    pub(crate) fn inbox(&self, caller: &Caller) -> Result<Vec<Ticket>> {
        let person = caller.person()?;
        self.human.inbox()?.into_iter().map(|ticket| self.with_hint(person, ticket)).collect()
    }

    pub(crate) fn closed_tickets(&self, caller: &Caller) -> Result<Vec<Ticket>> {
        let person = caller.person()?;
        let closed = self.human.recently_closed(CLOSED_TICKETS_SHOWN)?;
        closed.into_iter().map(|ticket| self.with_hint(person, ticket)).collect()
    }

    /// A ticket that a person has looked at is not sent again.
    pub(crate) fn ticket(&self, caller: &Caller, id: &str) -> Result<Ticket> {
        let person = caller.person()?;
        self.with_hint(person, self.opened(self.human.ticket(id)?))
    }

    pub(crate) fn ticket_status(&self, id: &str) -> Result<TicketStatus> {
        let ticket = self.human.ticket(id)?;
        let holds = tickets::reply_holds(&ticket, &self.memory, self.clock.now());
        let notified = self.human.was_notified(&ticket.id)?;
        Ok(TicketStatus { ticket: ticket.id, state: ticket.state, reply: ticket.reply.filter(|_| holds), notified })
    }

    pub(crate) fn reply(&self, caller: &Caller, id: &str, reply: &TicketReply) -> Result<Replied> {
        self.desk(caller)?.reply(&self.human.ticket(id)?, reply)
    }

    pub(crate) fn dismiss(&self, caller: &Caller, id: &str) -> Result<Replied> {
        self.desk(caller)?.dismiss(&self.human.ticket(id)?)
    }

    pub(crate) fn reopen(&self, caller: &Caller, id: &str) -> Result<()> {
        self.desk(caller)?.reopen(&self.human.ticket(id)?)
    }

    /// Stops the ticket's reminders.
    pub(crate) fn mark_seen(&self, caller: &Caller, id: &str) -> Result<()> {
        caller.person()?;
        self.human.mark_opened(&self.human.ticket(id)?)
    }

    /// A reply link is a person's door to its own ticket and to nothing else.
    pub(crate) fn open_reply_link(&self, role: Role, secret: &str) -> Result<Ticket> {
        let ticket = self.opened(self.human.linked(secret)?);
        if let Role::Person(person) = role { self.with_hint(person, ticket) } else { Ok(ticket) }
    }

    pub(crate) fn reply_by_link(&self, person: Person, secret: &str, reply: &TicketReply) -> Result<Replied> {
        self.reply(&Caller::new(Role::Person(person)), &self.human.linked(secret)?.id, reply)
    }

    pub(crate) fn dismiss_by_link(&self, person: Person, secret: &str) -> Result<Replied> {
        self.dismiss(&Caller::new(Role::Person(person)), &self.human.linked(secret)?.id)
    }

    pub(crate) fn reopen_by_link(&self, person: Person, secret: &str) -> Result<()> {
        self.reopen(&Caller::new(Role::Person(person)), &self.human.linked(secret)?.id)
    }

    /// Sends what is due, and sees to digests, reminders and lapses. With nothing due it only reads.
    pub(crate) fn deliver_notifications(&self) -> Result<()> {
        self.human.deliver()
    }

    /// Tells the person of trouble with Rungs itself, once a day at most.
    pub(crate) fn report_to_person(&self, text: &str) -> Result<()> {
        self.human.report(text)
    }

    /// Tries a few open public tickets again, if the web is back or an archive is new. Otherwise it only reads.
    pub(crate) fn retry_tickets(&self) -> Result<()> {
        self.retry_up_to(RETRIES_AT_A_TIME).map(drop)
    }

    /// Gives how many were answered.
    pub(crate) fn retry_up_to(&self, most: usize) -> Result<usize> {
        self.human.note_archives(&self.library.fully_searched())?;
        let allows = |only| self.sources.only.is_none_or(|allowed| allowed == only);
        let ask = |question: &str, only| {
            let caller = Caller { overheard: true, ..Caller::new(Role::Agent) };
            let (only, deadline) = (Some(only), (only == Only::Archive).then_some(TIME_FOR_A_RETRY));
            self.ask_with(question, &AskOptions { escalate: false, only, deadline, ..AskOptions::new(caller) })
        };
        let mut found = 0;
        if allows(Only::Archive) && self.library.unavailable().is_none() {
            found += tickets::retry(&self.human, Retry::Archives, most, ask)?;
        }
        if allows(Only::Web) && self.web.is_up() {
            found += tickets::retry(&self.human, Retry::Web, most, ask)?;
        }
        Ok(found)
    }

    fn with_hint(&self, person: Person, mut ticket: Ticket) -> Result<Ticket> {
        if ticket.state == State::Open {
            ticket.private_fact = tickets::private_answer(&self.memory, person, &ticket)?;
        } else if let Some(fact) = &ticket.fact {
            let stored = |fact: Record| Stored { private: fact.private, expires: fact.expires, holds: fact.evidence };
            ticket.stored = self.memory.fact(person, fact).ok().map(stored);
        } else if let Some(proposal) = &ticket.proposal_id
            && self.memory.proposal_status(proposal)? == ProposalStatus::Stored
        {
            // It was confirmed elsewhere, which closed its ticket.
            ticket.state = State::Answered;
        }
        Ok(ticket)
    }

    /// A full disk must not keep a person from reading the ticket.
    fn opened(&self, ticket: Ticket) -> Ticket {
        if let Err(error) = self.human.mark_opened(&ticket) {
            tracing::warn!("ticket {} may be sent again: {error:#}", ticket.id);
        }
        ticket
    }

    fn desk(&self, caller: &Caller) -> Result<TicketDesk<'_>> {
        let person = caller.person()?;
        Ok(TicketDesk { human: &self.human, memory: &self.memory, gate: &self.gate, clock: &self.clock, person })
    }
}
