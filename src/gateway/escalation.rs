//! The last rung of a climb: handing the question to a person.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{AskOptions, Gateway};
use crate::human::{Escalation, Matter};
use crate::ladder::{Allowance, Outcome, PERSON, Progress, Reply, RequestContext, Status, Step, Stopwatch, speech};
use crate::understand::{Kind, rules};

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
        reply.ticket = opened.ok();
        if reply.ticket.is_some() && reply.status == Status::Unknown {
            (reply.status, reply.rung) = (Status::Escalated, Some(PERSON));
        }
    }

    /// Warns, raises the alarm, and climbs meanwhile. Nothing that fails may take the warning with it.
    pub(super) fn handle_emergency(
        &self,
        context: &Arc<RequestContext>,
        options: &AskOptions,
        time: Allowance,
        reply: &mut Reply,
    ) {
        reply.warning = Some(speech::EMERGENCY.to_owned());
        let alarm = options.escalate.then(|| {
            let (gateway, context, so_far) = (self.clone(), Arc::clone(context), reply.clone());
            std::thread::spawn(move || {
                if let Err(error) = gateway.open_ticket(&context, &so_far).and_then(|_| gateway.human.deliver()) {
                    tracing::error!("the emergency could not be recorded: {error:#}");
                    gateway.human.raise_alarm(context.question.asked());
                }
            })
        });
        if let Err(error) = self.climb(context, time, reply) {
            tracing::warn!("{error:#}");
        }
        // A command ends with its reply, and must not take a notification down with it. A server lives on.
        if let Some(alarm) = alarm.filter(|_| options.deadline.is_none()) {
            alarm.join().ok();
        }
        self.escalate(context, options, time, reply);
    }

    fn open_ticket(&self, context: &RequestContext, so_far: &Reply) -> Result<String> {
        let matter = match context.understanding.kind() {
            Kind::Emergency => Matter::Emergency,
            Kind::AskPerson => Matter::Requested,
            Kind::Household => Matter::Household,
            Kind::Public | Kind::Chat | Kind::Command => Matter::Public,
        };
        // A ticket travels in notifications and reply links, where none of the household's own text may go.
        let leads: Vec<_> = so_far.leads.iter().filter(|lead| lead.document.source.is_published()).collect();
        self.human.escalate(&Escalation {
            question: &rules::for_a_person(&context.question),
            matter,
            live: context.understanding.is_live(),
            trail: serde_json::to_value(&so_far.trail)?,
            leads: serde_json::to_value(leads)?,
        })
    }
}
