//! A person's reply to a ticket.

use anyhow::Result;
use serde::Deserialize;
use utoipa::ToSchema;

use super::outcome::{NotStored, Replied, ReplyStatus};
use super::spoken_reply;
use crate::clock::Clock;
use crate::english::words;
use crate::gate::Gate;
use crate::human::{Ending, Human, Matter, State, Ticket};
use crate::refusal::Refusal;
use crate::role::Person;
use crate::sources::memory::{Confirmation, Memory, NewFact, ProposalStatus, Remembered};
use crate::understand::{Form, Question, ReplyMeaning};
use crate::workflows::memory as facts;

/// The longest reply, in characters.
const LONGEST: usize = 2_000;

/// What a person says to a ticket.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct TicketReply {
    /// The answer; "no idea" if there is none; "yes" or "no" for a proposal.
    pub text: String,
    /// Pass it on to whoever asked, and store no fact.
    #[serde(default)]
    pub once: bool,
    /// Store it as a private fact, which is never spoken or shown to an agent.
    #[serde(default)]
    pub private: bool,
    /// Pass it on although a private fact answers the question. Without this, such a reply is private.
    #[serde(default)]
    pub public: bool,
    /// Store it although it reads like a guess, a question or a promise.
    #[serde(default)]
    pub keep: bool,
    /// It takes the place of a reply that was stored before.
    #[serde(default)]
    pub correct: bool,
    /// With "yes" to a proposal, the words to store in place of the proposed ones.
    pub proposal: Option<String>,
}

/// Where a person deals with tickets.
pub struct TicketDesk<'a> {
    pub human: &'a Human,
    pub memory: &'a Memory,
    pub gate: &'a Gate,
    pub clock: &'a Clock,
    pub person: Person,
}

impl TicketDesk<'_> {
    /// The fact is stored before the ticket is closed. A crash in between leaves it open, and the same reply can be given again.
    pub fn reply(&self, ticket: &Ticket, reply: &TicketReply) -> Result<Replied> {
        let text = checked(&reply.text)?;
        let is_a_change = reply.keep || reply.correct;
        if ticket.state == State::Answered && ticket.reply.as_deref() == Some(text) && !is_a_change {
            let status = if ticket.fact.is_some() { ReplyStatus::Stored } else { ReplyStatus::Once };
            return Ok(Replied { fact: ticket.fact.clone(), ..Replied::storing_nothing(ticket, status) });
        }
        self.ensure_takes_a_reply(ticket, reply)?;
        let meaning = if reply.keep { ReplyMeaning::Answer } else { ReplyMeaning::of(text) };
        let is_no_answer = matches!(meaning, ReplyMeaning::NoIdea | ReplyMeaning::Promise | ReplyMeaning::Aside);
        if ticket.fact.is_some() && (is_no_answer || reply.once) {
            return Err(refuse(ticket, "has a stored answer, which only another answer can replace").into());
        }
        let not_stored = match (meaning, ticket.matter, &ticket.reference) {
            (ReplyMeaning::NoIdea, ..) => {
                self.human.close(ticket, Ending::NoIdea, None)?;
                return Ok(Replied::storing_nothing(ticket, ReplyStatus::NoIdea));
            }
            (meaning, Matter::Proposal, Some(proposal)) => return self.decide(ticket, proposal, meaning, reply),
            (ReplyMeaning::Promise, ..) => Some(NotStored::Promise),
            (_, Matter::Emergency, _) => Some(NotStored::Emergency),
            (ReplyMeaning::Aside, ..) => Some(NotStored::NoAnswer),
            (meaning, ..) if ticket.disputed.is_some() && self.judge(ticket, meaning, text)? => {
                Some(NotStored::Verdict)
            }
            _ => reply.once.then_some(NotStored::Asked),
        };
        let once = not_stored.is_some();
        if once && reply.private {
            return Err(
                refuse(ticket, "would store nothing from this reply, and a private one is never passed on").into()
            );
        }
        if once && self.would_give_away_a_secret(ticket, text, reply)? {
            return Err(refuse(
                ticket,
                "asks for something private; mark the reply as public to pass it on all the same",
            )
            .into());
        }
        let replied = match not_stored {
            None => Replied::storing(ticket, self.store(ticket, text, reply)?),
            Some(_) => Replied { not_stored, ..Replied::storing_nothing(ticket, ReplyStatus::Once) },
        };
        if not_stored == Some(NotStored::Promise) && ticket.state == State::Open {
            self.human.hold(ticket, text, &spoken_reply(ticket, false, text))?;
            return Ok(Replied { open: true, ..replied });
        }
        let ending = Ending::Replied { text, private: replied.private, fact: replied.fact.as_deref() };
        self.human.close(ticket, ending, Some(&spoken_reply(ticket, false, text)))?;
        Ok(replied)
    }

    pub fn dismiss(&self, ticket: &Ticket) -> Result<Replied> {
        if ticket.state == State::Answered {
            return Err(refuse(ticket, "was answered already; `rungs forget` removes a fact").into());
        }
        if let Some(proposal) = &ticket.proposal_id {
            // Its ticket goes even if it turns out to have been confirmed.
            self.human.settle_proposal(proposal)?;
            self.memory.reject(self.person, proposal)?;
        }
        self.human.close(ticket, Ending::Dismissed, None)?;
        Ok(Replied::storing_nothing(ticket, ReplyStatus::Dismissed))
    }

    /// Takes back a dismissal or a "no idea". A proposal that was turned down waits again.
    pub fn reopen(&self, ticket: &Ticket) -> Result<()> {
        if !matches!(ticket.state, State::Open | State::Dismissed | State::Unanswered) {
            return Err(refuse(ticket, "was not dismissed, so there is nothing to undo").into());
        }
        if let Some(proposal) = &ticket.proposal_id
            && self.memory.reconsider(self.person, proposal)? == ProposalStatus::Stored
        {
            return Err(refuse(ticket, "was confirmed elsewhere, so there is nothing to undo").into());
        }
        self.human.reopen(ticket)
    }

    /// A late reply is welcome, and so is one after a guess, as long as its question still means the same.
    fn ensure_takes_a_reply(&self, ticket: &Ticket, reply: &TicketReply) -> Result<(), Refusal> {
        match ticket.state {
            State::Answered if ticket.fact.is_some() && (!reply.correct || ticket.proposal.is_some()) => {
                Err(refuse(ticket, "was answered already; `rungs remember` corrects a fact"))
            }
            State::Dismissed if ticket.proposal.is_some() => Err(refuse(ticket, "was dismissed or settled elsewhere")),
            State::Dismissed => Err(refuse(ticket, "was dismissed; `rungs remember` stores a fact without one")),
            _ if ticket.is_past(self.clock.now()) => {
                Err(refuse(ticket, "was about the day on which it was asked, and has lapsed"))
            }
            _ => Ok(()),
        }
    }

    /// Bars a disputed answer unless the reply bears it out. Says whether the reply is only a verdict, and no answer itself.
    fn judge(&self, ticket: &Ticket, meaning: ReplyMeaning, text: &str) -> Result<bool> {
        let (question, answer) = (Question::new(&ticket.question)?, ticket.disputed.as_deref().unwrap_or_default());
        let stands = match meaning {
            ReplyMeaning::Yes | ReplyMeaning::No if question.form() != Form::YesNo => {
                return Err(
                    refuse(ticket, "disputes an answer: reply \"right\", \"wrong\", or with the true one").into()
                );
            }
            ReplyMeaning::Right | ReplyMeaning::Wrong => meaning == ReplyMeaning::Right,
            _ => {
                let said: Vec<_> = words::split(text).map(words::key).collect();
                let keys = words::keys(answer);
                // "Yes" and "No" may have no meaningful word.
                let keys = if keys.is_empty() { words::split(answer).map(words::key).collect() } else { keys };
                keys.iter().all(|key| said.contains(key))
            }
        };
        if !stands {
            self.memory.mark_wrong(self.person, &question, answer, ticket.reference.as_deref().unwrap_or_default())?;
        }
        Ok(matches!(meaning, ReplyMeaning::Right | ReplyMeaning::Wrong))
    }

    /// In an emergency a person may pass on what they like.
    fn would_give_away_a_secret(&self, ticket: &Ticket, text: &str, reply: &TicketReply) -> Result<bool> {
        if reply.public || ticket.matter == Matter::Emergency {
            return Ok(false);
        }
        Ok(reply.once && private_answer(self.memory, self.person, ticket)?.is_some()
            || self.memory.gives_away_a_secret(self.person, &format!("{} {text}", ticket.question))?)
    }

    fn store(&self, ticket: &Ticket, text: &str, reply: &TicketReply) -> Result<Remembered> {
        let TicketReply { private, public, .. } = *reply;
        let fact = NewFact {
            text: text.to_owned(),
            private,
            public,
            question: Some(ticket.question.clone()),
            ..NewFact::default()
        };
        facts::remember_reply(self.memory, self.gate, self.person, &fact, ticket.lapses.filter(|_| ticket.live))
    }

    fn decide(&self, ticket: &Ticket, proposal: &str, meaning: ReplyMeaning, reply: &TicketReply) -> Result<Replied> {
        match meaning {
            ReplyMeaning::No | ReplyMeaning::Wrong => self.dismiss(ticket),
            ReplyMeaning::Yes | ReplyMeaning::Right if !reply.once => {
                let confirmation = Confirmation { private: reply.private, text: reply.proposal.clone() };
                let fact = facts::confirm(self.memory, self.gate, self.person, proposal, &confirmation)?;
                let ending = Ending::Replied { text: reply.text.trim(), private: fact.private, fact: Some(&fact.id) };
                self.human.close(ticket, ending, None)?;
                Ok(Replied::storing(ticket, fact))
            }
            _ => Err(refuse(ticket, "proposes a fact: reply yes to keep it for good, or no").into()),
        }
    }
}

fn checked(text: &str) -> Result<&str, Refusal> {
    match text.trim() {
        "" => Err(Refusal::Invalid("the reply is empty; give the answer, or say \"no idea\"".into())),
        text if text.chars().nth(LONGEST).is_some() => {
            Err(Refusal::TooLarge(format!("the reply is over {LONGEST} characters; give a shorter one")))
        }
        text => Ok(text),
    }
}

fn refuse(ticket: &Ticket, why: &str) -> Refusal {
    Refusal::Invalid(format!("ticket {} {why}", ticket.id))
}

/// The id of a private fact that may answer an open ticket.
pub fn private_answer(memory: &Memory, person: Person, ticket: &Ticket) -> Result<Option<String>> {
    let Ok(question) = Question::new(&ticket.question) else { return Ok(None) };
    if matches!(ticket.matter, Matter::Emergency | Matter::Proposal) {
        return Ok(None);
    }
    Ok(memory.private_answer(person, &question)?.map(|fact| fact.id))
}
