//! The turns that take a question up the ladder.

use std::sync::Arc;

use anyhow::Result;

use super::guide::Walk;
use super::reading::Reading;
use super::state::{Again, Exchange, Pending};
use super::topics::{self, Topic};
use super::{Asking, Turn, recount};
use crate::english::pronouns::reference::Reference;
use crate::english::{ellipsis, sums, words};
use crate::gate::Inconclusive;
use crate::ladder::speech::{UNKNOWN_SUBJECT, plain};
use crate::ladder::{Lead, Only, Reply, Status};
use crate::role::Caller;
use crate::understand::{Kind, Question};

impl Turn<'_> {
    /// Asks what was said, made whole first if it leans on an earlier turn.
    pub(super) fn follow_up(&mut self, said: &Question, pending: Option<Pending>) -> Result<String> {
        if let Some(speech) = self.choose_namesake(said) {
            return Ok(speech);
        }
        if let Some(Pending::Choice(reference, topics)) = pending
            && let Some(topic) = chosen(said, &topics)
        {
            return self.ask_about(&reference, topic);
        }
        if let Some(sum) = self.sum_continued_by(said) {
            return self.ask(&sum, None);
        }
        if let Some(speech) = self.ask_the_guide(said)? {
            return Ok(speech);
        }
        let completed = |last: &Exchange| {
            let subject = topics::subject(&last.question, &last.reply);
            ellipsis::completed(said.text(), last.question.text(), subject.as_deref())
        };
        if let Some(whole) = self.conversation.last.as_ref().and_then(completed) {
            return self.ask(&whole, self.rungs_for_follow_up());
        }
        let is_question = self.understand(said).may_be_a_question;
        let Some(reference) = Reference::find(said.text()).filter(|_| is_question) else {
            return self.ask(said.asked(), None);
        };
        self.recover_history()?;
        let topics = self.conversation.topics.clone();
        match topics::meant_by(&reference, &topics)[..] {
            [topic] => self.ask_about(&reference, topic),
            [one, other] => {
                self.conversation.pending = Some(Pending::Choice(reference, vec![one.clone(), other.clone()]));
                Ok(self.say(format!("Do you mean {} or {}?", plain(&one.name), plain(&other.name))))
            }
            _ if reference.needs_a_person() || said.terms().len() < 3 => Ok(self.say(UNKNOWN_SUBJECT.into())),
            _ => self.ask(said.asked(), None),
        }
    }

    pub(super) fn ask(&mut self, question: &str, only: Option<Only>) -> Result<String> {
        let question = Question::new(question)?;
        let reply = self.climb(&question, true, only)?;
        if let Some(ticket) = &reply.ticket {
            self.listen(ticket);
        }
        let warning = self.follow_emergency(&question, &reply);
        if let Some(screen) = &mut self.screen {
            screen.warning.clone_from(&warning);
        }
        let mut speech = warning.into_iter().chain([reply.speech.clone()]).collect::<Vec<_>>().join(" ");
        if recount::is_asked_for(&question) {
            self.conversation.again = Again::Recount(question.asked().to_owned());
            return Ok(speech);
        }
        // "Thanks" between two questions does not end the subject.
        if matches!(reply.kind, Kind::Chat | Kind::Command) && reply.status == Status::Unknown && reply.trail.is_empty()
        {
            return Ok(self.say(speech));
        }
        if let Some(Inconclusive::Offer(answer) | Inconclusive::IfMeant { answer, .. }) = &reply.inconclusive {
            self.conversation.pending = Some(Pending::Guess(answer.clone()));
        } else if let Some(lead) = self.lead_to_offer(&question, &reply) {
            speech +=
                &format!(" The closest page is {}, but it is unverified. Shall I read from it?", plain(&lead.title));
            self.conversation.pending = Some(Pending::Offer(Box::new(lead.clone())));
        } else if reply.rung.is_none() || reply.holds_household_words() {
            self.take_up(question, reply, only);
            self.conversation.again = Again::Ask;
            return Ok(speech);
        }
        self.take_up(question, reply, only);
        Ok(self.say(speech))
    }

    /// The last question with its reply. One from memory is asked anew, since it may have been corrected or forgotten.
    pub(super) fn last_exchange(&mut self) -> Result<Option<Exchange>> {
        self.recover_history()?;
        let Some(last) = self.conversation.last.clone() else { return Ok(None) };
        if last.reply.rung.is_some() && !last.reply.holds_household_words() {
            return Ok(Some(last));
        }
        // It may have been made private since, too.
        let listener = Caller { overheard: true, ..self.utterance.caller.clone() };
        let asking = self.asking(false, Some(Only::Household));
        let reply = Arc::new(self.services.ask(&listener, last.question.asked(), asking)?);
        Ok(Some(Exchange { reply, ..last }))
    }

    /// "Plus twelve" or "what is that in feet", as a whole sum. None goes on from a dose or from the household's words.
    fn sum_continued_by(&self, said: &Question) -> Option<String> {
        let Exchange { question, reply, .. } = self.conversation.last.as_ref()?;
        let result = reply.answer.as_ref().filter(|_| !reply.holds_household_words())?;
        let now = self.clock.local_now();
        let sum =
            ellipsis::sums_from(said.text(), result).into_iter().find(|sum| sums::work_out(sum, &now).is_some())?;
        (reply.rung.is_none() || !self.understand(question).danger.is_present()).then_some(sum)
    }

    /// The guess is said aloud, so that a listener can hear a wrong one.
    fn ask_about(&mut self, reference: &Reference, topic: &Topic) -> Result<String> {
        let speech = self.ask(&reference.with(&topic.name), self.rungs_for_follow_up())?;
        if !self.conversation.topics.iter().any(|known| topics::mentions(&known.name, &topic.name)) {
            self.conversation.topics.push(topic.clone());
        }
        Ok(format!("About {}: {speech}", plain(&topic.name)))
    }

    /// What follows from a household matter is one too, whatever its own words, and so is what follows from that.
    fn rungs_for_follow_up(&self) -> Option<Only> {
        let Exchange { question, reply, only } = self.conversation.last.as_ref()?;
        let is_in_doubt = || reply.status != Status::Answered && self.understand(question).public_query().is_none();
        only.or_else(|| {
            (reply.kind != Kind::Public || reply.holds_household_words() || is_in_doubt()).then_some(Only::Household)
        })
    }

    /// A chat's history can be older than this process. What it says Rungs replied is never believed: the question is
    /// asked again.
    fn recover_history(&mut self) -> Result<()> {
        let earlier = self.utterance.thread.previous.as_ref().filter(|_| self.conversation.last.is_none());
        let Some(question) = earlier.and_then(|(said, _)| Question::new(said).ok()) else { return Ok(()) };
        let reply = self.climb(&question, false, None)?;
        self.take_up(question, reply, None);
        Ok(())
    }

    fn climb(&self, question: &Question, escalate: bool, only: Option<Only>) -> Result<Reply> {
        self.services.ask(&self.utterance.caller, question.asked(), self.asking(escalate, only))
    }

    fn asking(&self, escalate: bool, only: Option<Only>) -> Asking {
        Asking { escalate, only, deadline: self.utterance.deadline, watcher: self.watcher() }
    }

    pub(super) fn take_up(&mut self, question: Question, reply: Reply, only: Option<Only>) {
        self.conversation.topics = topics::of(&question, &reply);
        // What follows a dose may be for another patient, and has met none of the checks.
        self.conversation.reading = Reading::after(&reply).filter(|_| !self.understand(&question).danger.is_present());
        self.conversation.walk = Walk::after(&reply).or(self.conversation.walk.take().map(Walk::left));
        self.conversation.last = Some(Exchange { question, reply: Arc::new(reply), only });
    }

    /// Nothing unverified is read out where a mistake could hurt, and a near miss from memory is only misleading. A
    /// screen shows its leads.
    fn lead_to_offer<'r>(&self, question: &Question, reply: &'r Reply) -> Option<&'r Lead> {
        let is_harmless = || reply.kind == Kind::Public && !self.understand(question).danger.is_present();
        reply
            .leads
            .iter()
            .find(|lead| lead.document.source.is_published())
            .filter(|_| reply.status != Status::Answered && reply.inconclusive.is_none())
            .filter(|_| self.screen.is_none() && is_harmless())
    }
}

/// Which of two topics the reply to "do you mean this or that" picks.
fn chosen<'a>(said: &Question, topics: &'a [Topic]) -> Option<&'a Topic> {
    let words: Vec<String> = words::split(said.text()).map(words::fold).collect();
    let has = |options: [&str; 2]| words.iter().any(|word| options.contains(&word.as_str()));
    let mut named = topics.iter().filter(|topic| topics::mentions(&topic.name, said.text()));
    match (named.next(), named.next()) {
        (Some(topic), None) => Some(topic),
        _ if words.len() > 3 => None,
        _ if has(["first", "former"]) => topics.first(),
        _ if has(["second", "latter"]) => topics.last(),
        _ => None,
    }
}
