//! The last rung of a climb: handing the question to a person.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{AskOptions, Gateway};
use crate::human::{Escalation, Matter};
use crate::ladder::{Allowance, Outcome, PERSON, Progress, Reply, RequestContext, Status, Step, Stopwatch};
use crate::understand::{Kind, for_a_person};

/// A ticket is given this long to reach the disk, even after the deadline.
const TIME_FOR_A_TICKET: Duration = Duration::from_millis(500);

impl Gateway {
    /// Opens a ticket, or joins the open one. A ticket that cannot be written is one more unavailable rung.
    pub(super) fn escalate(
        &self,
        context: &Arc<RequestContext>,
        options: &AskOptions,
        time: Allowance,
        reply: &mut Reply,
    ) {
        if !options.escalate {
            return;
        }
        let watch = Stopwatch::start();
        context.tell(Progress::Reached { rung: PERSON });
        let open = {
            let (gateway, context) = (self.clone(), Arc::clone(context));
            let so_far = Reply { explain: None, ..reply.clone() };
            move || gateway.open_ticket(&context, &so_far)
        };
        let opened = self.chores.run(time.at_least(TIME_FOR_A_TICKET), open).unwrap_or_else(|why| Err(why.into()));
        let step = match &opened {
            Ok(ticket) => Step::new(PERSON, Outcome::Escalated, format!("ticket {ticket}")),
            Err(error) => Step::new(PERSON, Outcome::Unavailable, format!("no ticket was opened: {error:#}")),
        };
        let step = Step { ms: watch.ms(), ..step };
        context.tell(Progress::Left(step.clone()));
        reply.trail.push(step);
        (reply.ticket, reply.is_unnotified) = (opened.ok(), !self.human.has_notifier());
        if reply.ticket.is_some() && reply.status == Status::Unknown {
            (reply.status, reply.rung) = (Status::Escalated, Some(PERSON));
        }
    }

    pub(super) fn open_ticket(&self, context: &RequestContext, so_far: &Reply) -> Result<String> {
        let matter = match context.understanding.kind() {
            Kind::Emergency => Matter::Emergency,
            Kind::AskPerson => Matter::Requested,
            Kind::Household => Matter::Household,
            Kind::Public | Kind::Chat | Kind::Command => Matter::Public,
        };
        // A ticket travels in notifications and reply links, where none of the household's own text may go.
        let leads: Vec<_> = so_far.leads.iter().filter(|lead| lead.document.source.is_published()).collect();
        self.human.escalate(&Escalation {
            question: &for_a_person(&context.question),
            matter,
            live: context.understanding.is_live(),
            was_hurried: so_far.was_hurried,
            trail: serde_json::to_value(&so_far.trail)?,
            leads: serde_json::to_value(leads)?,
        })
    }
}
