//! The turns that involve a person: remember, that's wrong, ask a person, did anyone answer.

use anyhow::Result;

use super::Turn;
use super::state::{Again, Exchange};
use crate::human::{Escalation, Matter, State, Ticket};
use crate::ladder::speech::{passed_on, sentence};
use crate::role::Role;
use crate::sources::memory::ProposalStatus;
use crate::workflows::tickets;

/// How many replies "did anyone answer" reads at one time.
const MOST_REPLIES: usize = 3;

impl Turn<'_> {
    pub(super) fn remember(&self, fact: &str) -> Result<String> {
        let caller = &self.utterance.caller;
        if caller.role.is_person() {
            self.services.remember(caller, fact)?;
            return Ok("I'll remember that.".into());
        }
        let proposed = self.services.propose(caller, fact)?;
        Ok(match proposed.status {
            ProposalStatus::Pending => {
                self.human.put_to_person(&proposed.id, fact)?;
                "I have asked a person to confirm that, and then I'll remember it.".into()
            }
            ProposalStatus::Stored | ProposalStatus::Known => "I know that already.".into(),
            ProposalStatus::Rejected => "A person has already said not to keep that.".into(),
        })
    }

    pub(super) fn dispute(&mut self) -> Result<String> {
        let nothing = "I haven't given an answer that I could take back.";
        let Some(Exchange { question, reply, .. }) = self.last_exchange()? else { return Ok(nothing.into()) };
        let (Some(answer), Some(cited)) = (&reply.answer, reply.citations.first()) else { return Ok(nothing.into()) };
        let is_live = self.understand(&question).is_live();
        // No ticket may hold a document's words, so a person is simply asked the question.
        self.listen(&if cited.is_document {
            self.human.escalate(&Escalation::direct(&question, Matter::Requested, is_live))?
        } else {
            self.human.dispute(&question, is_live, answer, &cited.path)?
        });
        if self.utterance.caller.role == Role::Agent {
            return Ok("Thank you. I have asked a person to check that answer.".into());
        }
        self.memory.mark_wrong(self.utterance.caller.person()?, &question, answer, &cited.path)?;
        Ok("Thank you. I won't give that answer again, and I have asked for the right one.".into())
    }

    pub(super) fn pass_on(&self) -> Result<String> {
        let Some(Exchange { question, .. }) = &self.conversation.last else {
            return Ok("Say ask a person, and then your question.".into());
        };
        let is_live = self.understand(question).is_live();
        self.listen(&self.human.escalate(&Escalation::direct(question, Matter::Requested, is_live))?);
        Ok(passed_on("it", !self.human.has_notifier()))
    }

    /// Gives the outcomes that were not told yet, or else how the latest question stands.
    pub(super) fn any_reply(&mut self) -> Result<String> {
        self.conversation.again = Again::AnyReply;
        if self.screen.is_some() {
            return Ok("A reply appears here under its question, as soon as somebody gives one.".into());
        }
        let asked = self.human.asked_aloud()?;
        let has_news =
            |(ticket, told): &&(Ticket, bool)| !told && matches!(ticket.state, State::Answered | State::Found);
        let mut news: Vec<_> = asked.iter().filter(has_news).collect();
        let left = news.split_off(news.len().min(MOST_REPLIES)).len();
        if news.is_empty() {
            news.extend(asked.first());
        }
        let mut said = Vec::new();
        for (ticket, _) in news {
            said.push(self.outcome(ticket));
            if matches!(ticket.state, State::Answered | State::Found) {
                self.human.mark_told(ticket)?;
            }
        }
        if left > 0 {
            said.push(format!("I have {left} more. Ask me again for the rest."));
        }
        Ok(if said.is_empty() { "No question is waiting for an answer.".into() } else { said.join(" ") })
    }

    /// Without this the ticket still stands, so a failure is only logged.
    pub(super) fn listen(&self, ticket: &str) {
        if let Some(screen) = &self.screen {
            screen.ticket.replace(Some(ticket.to_owned()));
        } else if let Err(error) = self.human.listen(ticket, self.utterance.thread.satellite.as_deref()) {
            tracing::warn!("the reply to ticket {ticket} will not be announced: {error:#}");
        }
    }

    fn outcome(&self, ticket: &Ticket) -> String {
        let question = sentence(ticket.question.trim_end_matches('?'));
        let is_stale = !tickets::reply_holds(ticket, self.memory, self.clock.now());
        let outcome = match (ticket.state, &ticket.reply) {
            (State::Open, _) => return format!("Not yet. I'm still waiting to hear about: {question}"),
            (State::Unanswered, _) => "The person didn't know either.",
            (State::Dismissed | State::Lapsed, _) => "It was closed with no answer.",
            (_, None) => "A person replied, but it is private, so I won't say it aloud.",
            (_, Some(_)) if is_stale => "There was a reply, but it is out of date. Ask me again.",
            (state, Some(reply)) => return tickets::spoken_reply(ticket, state == State::Found, reply),
        };
        format!("You asked: {question} {outcome}")
    }
}
