//! Climbing again for open public tickets. What is found closes the ticket and is never stored as a fact: asked again,
//! the question is answered from the source itself.

use anyhow::Result;

use super::spoken_reply;
use crate::human::{Ending, Human, Retry};
use crate::ladder::{Only, Outcome, Reply, Status, WEB};

/// Tries at most `most` tickets, and gives how many were answered. `ask` must have an agent's rights and open no ticket.
pub fn retry(human: &Human, why: Retry, most: usize, ask: impl Fn(&str, Only) -> Result<Reply>) -> Result<usize> {
    let only = match why {
        Retry::Archives => Only::Archive,
        Retry::Web => Only::Web,
    };
    let mut found = 0;
    for ticket in human.to_retry(why)?.iter().take(most) {
        let reply = ask(&ticket.question, only)?;
        let could_not_look = reply.trail.iter().any(|step| step.rung == WEB && step.outcome == Outcome::Unavailable);
        if reply.status == Status::Answered {
            let announcement = spoken_reply(ticket, true, &reply.speech);
            human.close(ticket, Ending::Found { speech: &reply.speech }, Some(&announcement))?;
            found += 1;
        } else if could_not_look {
            human.retry_later(ticket)?;
            break;
        } else {
            human.retried(ticket, why)?;
        }
    }
    Ok(found)
}
