//! What became of a person's reply.

use serde::Serialize;
use utoipa::ToSchema;

use crate::human::Ticket;
use crate::sources::memory::Remembered;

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
    /// Why a reply was only passed on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_stored: Option<NotStored>,
    /// The ticket still waits for its answer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum NotStored {
    /// The person asked for that.
    Asked,
    /// It promises to look.
    Promise,
    /// It reads like a guess, a remark or a question back. `keep` overrules that.
    NoAnswer,
    Emergency,
    /// It only says whether a disputed answer is right.
    Verdict,
}

impl Replied {
    /// What to tell the person.
    pub fn in_words(&self) -> &'static str {
        match (self.status, self.not_stored) {
            _ if self.private => "Thank you. That is stored as private, and was not passed on.",
            _ if self.open => "That was passed on. The question stays open until you have the answer.",
            (ReplyStatus::Stored, _) if self.expires.is_some() => {
                "Thank you. Rungs knows this for as long as it holds."
            }
            (ReplyStatus::Stored, _) => "Thank you. Rungs knows this from now on.",
            (_, Some(NotStored::NoAnswer | NotStored::Promise)) => {
                "That was passed on, and not stored, since it reads like a guess or a remark."
            }
            (_, Some(NotStored::Emergency)) => "That was passed on. A reply to an emergency is never stored.",
            (_, Some(NotStored::Verdict)) => "Thank you. Rungs has taken your verdict on its answer.",
            (ReplyStatus::Once, _) => "Thank you. That was passed on for this once, and not stored.",
            (ReplyStatus::NoIdea, _) => "The ticket is closed, and nothing was stored.",
            (ReplyStatus::Dismissed, _) => "The ticket is dismissed, and nothing was stored.",
        }
    }

    pub(super) fn storing(ticket: &Ticket, fact: Remembered) -> Self {
        let Remembered { id, private, expires, .. } = fact;
        Self { fact: Some(id), private, expires, ..Self::storing_nothing(ticket, ReplyStatus::Stored) }
    }

    pub(super) fn storing_nothing(ticket: &Ticket, status: ReplyStatus) -> Self {
        Self {
            ticket: ticket.id.clone(),
            status,
            fact: None,
            private: false,
            expires: None,
            not_stored: None,
            open: false,
        }
    }
}
