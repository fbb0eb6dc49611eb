//! An emergency: the warning, the alarm, and a short search for first aid. Nothing that fails takes the others with it.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::{AskOptions, Gateway};
use crate::config::EmergencySettings;
use crate::english::words::QUESTION_WORDS;
use crate::ladder::{Alarm, Allowance, Reply, RequestContext, speech};
use crate::models::Model;
use crate::understand::{Emergency, Form, Question, Understanding, plain_emergency};

/// A listener hears the warning only when the search is over, so it gets a small part of the time: about 2 s of a
/// voice's 4, and 3 s of the usual 30.
const SHARE_OF_A_LISTENERS_TIME: f32 = 0.5;
const SHARE_OF_THE_USUAL_TIME: f32 = 0.1;
/// How long a reply with a deadline waits to hear that a notifier took the alarm.
const WAIT_FOR_THE_ALARM: Duration = Duration::from_secs(1);
const LOOKS_AT_THE_OUTBOX: u32 = 20;

impl Gateway {
    /// What must be said before anything is looked up. Loading the models counts towards a `deadline`.
    pub(crate) fn warning_for(&self, said: &str, deadline: Option<Duration>) -> Option<String> {
        let time = deadline.map_or_else(|| self.usual_allowance(), Allowance::by_the_wall_clock);
        // A sum needs no model, so none is loaded for it.
        let is_a_sum =
            |question: &Question| self.gate.calculate(question, &self.clock.local_now(), &|_, _| false).is_some();
        let question = Question::new(said).ok().filter(|question| !is_a_sum(question))?;
        let emergency = self.understand_words(&question, time).emergency()?;
        Some(speech::warning(emergency, &self.emergency_numbers()))
    }

    /// The same by plain patterns alone, for when no gateway opens or there is no time to ask one.
    pub(crate) fn plain_warning_for(said: &str, settings: &EmergencySettings) -> Option<String> {
        Some(speech::warning(plain_emergency(&Question::new(said).ok()?)?, settings))
    }

    pub(super) fn handle_emergency(
        &self,
        emergency: Emergency,
        context: &Arc<RequestContext>,
        options: &AskOptions,
        time: Allowance,
        reply: &mut Reply,
    ) {
        reply.warning = Some(speech::warning(emergency, &self.emergency_numbers()));
        let (tell, outcome) = mpsc::channel();
        if options.escalate {
            let (gateway, context, so_far) = (self.clone(), Arc::clone(context), reply.clone());
            thread::spawn(move || tell.send(gateway.raise_alarm(&context, &so_far)).ok());
        }
        // No page is read to somebody in despair, and nobody waits while models are fetched.
        if !emergency.despair
            && self.models.is_set_up(Model::Embedder)
            && let Err(error) = self.look_for_first_aid(context, options, time, reply)
        {
            tracing::warn!("{error:#}");
        }
        (reply.leads, reply.inconclusive) = (Vec::new(), None);
        let alarm = match options.deadline {
            _ if !options.escalate => Some(Alarm::NotSent),
            // A command ends with its reply, and must not take a notification down with it. A server lives on.
            None => outcome.recv().ok(),
            Some(_) => outcome.recv_timeout(time.left().min(WAIT_FOR_THE_ALARM)).ok(),
        };
        reply.alarm = Some(if self.human.has_notifier() { alarm.unwrap_or(Alarm::Pending) } else { Alarm::NotSent });
        self.escalate(context, options, time, reply);
    }

    fn raise_alarm(&self, context: &RequestContext, so_far: &Reply) -> Alarm {
        let notify = || -> Result<bool> {
            let ticket = self.open_ticket(context, so_far)?;
            self.human.deliver()?;
            // Another thread or process may be in the middle of sending it.
            for _ in 0..LOOKS_AT_THE_OUTBOX {
                if !self.human.has_notifier() || self.human.was_notified(&ticket)? {
                    break;
                }
                thread::sleep(WAIT_FOR_THE_ALARM / LOOKS_AT_THE_OUTBOX);
            }
            self.human.was_notified(&ticket)
        };
        match notify() {
            Ok(true) => Alarm::Sent,
            Ok(false) => Alarm::Pending,
            Err(error) => {
                tracing::error!("the emergency could not be recorded: {error:#}");
                if self.human.raise_alarm(context.question.asked()) { Alarm::Sent } else { Alarm::NotSent }
            }
        }
    }

    /// Words that ask nothing are asked as a request for advice, or any phrase near them might pass for an answer.
    fn look_for_first_aid(
        &self,
        context: &RequestContext,
        options: &AskOptions,
        time: Allowance,
        reply: &mut Reply,
    ) -> Result<()> {
        let said = &context.question;
        let asks = said.form() != Form::Fact || QUESTION_WORDS.occurs_in(said.text());
        let question =
            if asks { said.clone() } else { Question::new(&format!("what should I do if {}", said.text()))? };
        let understanding = Understanding { form: question.form(), ..context.understanding.clone() };
        let share = if options.deadline.is_some() { SHARE_OF_A_LISTENERS_TIME } else { SHARE_OF_THE_USUAL_TIME };
        self.climb(&Arc::new(self.request_context(question, understanding, options)), time.share(share), reply)?;
        reply.notice = None;
        Ok(())
    }
}
