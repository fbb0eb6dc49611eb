//! A person's reply to a ticket.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::spoken_reply;
use crate::clock::Clock;
use crate::english::words;
use crate::gate::Gate;
use crate::human::{Ending, Human, Matter, State, Ticket};
use crate::refusal::Refusal;
use crate::role::Person;
use crate::sources::memory::{Memory, NewFact, Remembered};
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
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Replied {
    pub ticket: String,
    pub status: ReplyStatus,
    /// The id of the fact that was stored.
    pub fact: Option<String>,
    /// That fact is private, so the reply was not passed on.
    pub private: bool,
    /// When that fact expires, if it does.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires: Option<jiff::Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReplyStatus {
    /// It is now a fact.
    Stored,
    /// It was passed on, and nothing was stored.
    Once,
    /// The person did not know, and nothing was stored.
    NoIdea,
    Dismissed,
}

impl ReplyStatus {
    fn in_words(self) -> &'static str {
        match self {
            Self::Stored => "Thank you. Rungs knows this from now on.",
            Self::Once => "Thank you. That was passed on for this once, and not stored.",
            Self::NoIdea => "The ticket is closed, and nothing was stored.",
            Self::Dismissed => "The ticket is dismissed, and nothing was stored.",
        }
    }
}

impl Replied {
    /// What to tell the person.
    pub fn in_words(&self) -> &'static str {
        if self.private {
            "Thank you. That is stored as private, and was not passed on."
        } else {
            self.status.in_words()
        }
    }

    fn storing(ticket: &Ticket, fact: Remembered) -> Self {
        Self {
            ticket: ticket.id.clone(),
            status: ReplyStatus::Stored,
            fact: Some(fact.id),
            private: fact.private,
            expires: fact.expires,
        }
    }

    fn storing_nothing(ticket: &Ticket, status: ReplyStatus) -> Self {
        Self { ticket: ticket.id.clone(), status, fact: None, private: false, expires: None }
    }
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
        if ticket.state == State::Answered && ticket.reply.as_deref() == Some(text) {
            let status = if ticket.fact.is_some() { ReplyStatus::Stored } else { ReplyStatus::Once };
            return Ok(Replied { fact: ticket.fact.clone(), ..Replied::storing_nothing(ticket, status) });
        }
        self.ensure_takes_a_reply(ticket)?;
        let once = match (ReplyMeaning::of(text), ticket.matter, &ticket.reference) {
            (ReplyMeaning::NoIdea, ..) => {
                self.human.close(ticket, Ending::NoIdea, None)?;
                return Ok(Replied::storing_nothing(ticket, ReplyStatus::NoIdea));
            }
            (meaning, Matter::Proposal, Some(proposal)) => return self.decide(ticket, proposal, meaning, reply),
            (ReplyMeaning::Aside, ..) | (_, Matter::Emergency, _) => true,
            (meaning, ..) if ticket.disputed.is_some() => self.judge(ticket, meaning, text)? || reply.once,
            _ => reply.once,
        };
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
        let fact = if once { None } else { Some(self.store(ticket, text, reply)?) };
        let replied = fact
            .map_or_else(|| Replied::storing_nothing(ticket, ReplyStatus::Once), |fact| Replied::storing(ticket, fact));
        let ending = Ending::Replied { text, private: replied.private, fact: replied.fact.as_deref() };
        self.human.close(ticket, ending, Some(&spoken_reply(ticket, false, text)))?;
        Ok(replied)
    }

    pub fn dismiss(&self, ticket: &Ticket) -> Result<Replied> {
        if ticket.state == State::Answered {
            return Err(refuse(ticket, "was answered already; `rungs forget` removes a fact").into());
        }
        if let (Matter::Proposal, State::Open, Some(proposal)) = (ticket.matter, ticket.state, &ticket.reference) {
            self.memory.reject(self.person, proposal)?;
        }
        self.human.close(ticket, Ending::Dismissed, None)?;
        Ok(Replied::storing_nothing(ticket, ReplyStatus::Dismissed))
    }

    /// A late reply is welcome, and so is one after "I'll check", as long as its question still means the same.
    fn ensure_takes_a_reply(&self, ticket: &Ticket) -> Result<(), Refusal> {
        match ticket.state {
            State::Answered if ticket.fact.is_some() => {
                Err(refuse(ticket, "was answered already; `rungs remember` corrects a fact"))
            }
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
                let fact = facts::confirm(self.memory, self.gate, self.person, proposal, reply.private)?;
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
