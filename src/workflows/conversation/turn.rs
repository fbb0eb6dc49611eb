//! One turn: what was meant, and what to say to it.

use anyhow::Result;

use super::state::{Again, Conversation, Pending};
use super::utterance::Screen;
use super::{Conversations, Services, Spoken, Utterance};
use crate::assistant::Assistant;
use crate::clock::Clock;
use crate::gate::Check;
use crate::human::Human;
use crate::ladder::Lead;
use crate::ladder::speech::{self, plain, sentence};
use crate::sources::memory::{Memory, NewTurn, Side};
use crate::understand::{Intent, Kind, Move, Question, Understanding};

/// What every turn draws on.
pub struct Setting<'a> {
    pub services: &'a dyn Services,
    pub memory: &'a Memory,
    pub assistant: &'a Assistant,
    pub human: &'a Human,
    pub clock: &'a Clock,
    pub conversations: &'a Conversations,
}

pub struct Turn<'a> {
    pub(super) services: &'a dyn Services,
    pub(super) memory: &'a Memory,
    pub(super) assistant: &'a Assistant,
    pub(super) human: &'a Human,
    pub(super) clock: &'a Clock,
    pub(super) conversations: &'a Conversations,
    pub(super) utterance: &'a Utterance,
    pub(super) conversation: Conversation,
    pub(super) screen: Option<Screen>,
}

impl<'a> Turn<'a> {
    pub fn begin(setting: Setting<'a>, utterance: &'a Utterance) -> Self {
        let Setting { services, memory, assistant, human, clock, conversations } = setting;
        let conversation = conversations.resume(utterance, clock.now());
        Self { services, memory, assistant, human, clock, conversations, utterance, conversation, screen: None }
    }

    /// Replies with no language model.
    pub fn take(mut self) -> Result<Spoken> {
        if !self.utterance.text.contains(char::is_alphanumeric) {
            return Ok("I didn't catch that.".into());
        }
        let spoken = self.respond(&Question::new(&self.utterance.text)?)?.into();
        Ok(self.finish(spoken, true))
    }

    /// Both sides are logged only now, or the utterance would have come back to its own turn as a memory.
    pub(super) fn finish(self, spoken: Spoken, utterance_is_new: bool) -> Spoken {
        let now = self.clock.now();
        self.conversations.keep(self.utterance, &spoken.speech, &self.conversation, now);
        let turn = |(side, text): (Side, &String)| NewTurn {
            text: text.clone(),
            conversation: Some(self.conversation.id.clone()),
            side,
            at: Some(now),
            voice: true,
            ..NewTurn::default()
        };
        let said = utterance_is_new.then_some((Side::Person, &self.utterance.text));
        let replied = (!spoken.speech.is_empty()).then_some((Side::Assistant, &spoken.speech));
        let turns = said.into_iter().chain(replied).map(turn).collect();
        self.services.log(&self.utterance.caller, turns, self.utterance.deadline);
        spoken
    }

    pub(super) fn respond(&mut self, said: &Question) -> Result<String> {
        let understanding = self.understand(said);
        let intent = self.conversation.intent_of(said, &understanding);
        let pending = self.conversation.pending.take();
        if let Some(emergency) = self.emergency_continued_by(said) {
            return self.ask(emergency.asked(), None);
        }
        // Whatever else the words may mean, as in "that's wrong, he isn't breathing".
        if understanding.kind() == Kind::Emergency {
            return self.ask(said.asked(), None);
        }
        let speech = match (intent, pending) {
            (Intent::Yes | Intent::Guide(Move::More | Move::To(1)), Some(Pending::Guess(answer))) => {
                self.give(&answer).unwrap_or_default()
            }
            (Intent::Guide(Move::Next), Some(Pending::Guess(answer))) if self.conversation.walk.is_none() => {
                self.give(&answer).unwrap_or_default()
            }
            (Intent::No, Some(Pending::Guess(_))) => "All right. To have it passed on, say: ask a person.".into(),
            (Intent::Yes, Some(Pending::Offer(lead))) => read_lead(&lead),
            // In the middle of a guide, "next" means its next step and never an offer.
            (Intent::Guide(Move::Next | Move::More), Some(Pending::Offer(lead)))
                if self.conversation.walk.is_none() =>
            {
                read_lead(&lead)
            }
            (Intent::Yes | Intent::No, _) => "All right.".into(),
            (Intent::Wait, pending) => {
                self.conversation.pending = pending;
                let how = if self.conversation.walk.is_some() { " Say next when you are ready." } else { "" };
                return Ok(format!("Take your time.{how}"));
            }
            (Intent::Stop, _) => {
                (self.conversation.walk, self.conversation.emergency) = (None, None);
                "All right.".into()
            }
            (Intent::Repeat, pending) => {
                self.conversation.pending = pending;
                return self.repeat();
            }
            (Intent::HowDoYouKnow, _) => return self.give_source(),
            (Intent::Wrong, _) => self.dispute()?,
            (Intent::AnyReply, _) => return self.any_reply(),
            (Intent::AskPerson, _) => self.pass_on()?,
            (Intent::Guide(wanted), _) => self.go_on(wanted),
            (Intent::Remember(fact), _) => self.remember(&fact)?,
            (Intent::Other, pending) => return self.follow_up(said, pending),
        };
        Ok(self.say(speech))
    }

    pub(super) fn understand(&self, said: &Question) -> Understanding {
        self.services.understand(&self.utterance.caller, said, self.utterance.deadline)
    }

    /// Notes speech that holds nothing from memory, so it can be repeated as it stands.
    pub(super) fn say(&mut self, speech: String) -> String {
        self.conversation.again = Again::Say(speech.clone());
        speech
    }

    fn repeat(&mut self) -> Result<String> {
        Ok(match self.conversation.again.clone() {
            Again::Say(speech) => speech,
            Again::AnyReply => self.any_reply()?,
            Again::Recount(question) => self.ask(&question, None)?,
            Again::Ask => self.last_exchange()?.map(|last| last.reply.speech.clone()).unwrap_or_default(),
            Again::Nothing | Again::Model { .. } => "I have nothing to repeat.".into(),
        })
    }

    fn give_source(&mut self) -> Result<String> {
        match self.conversation.again {
            Again::Model { .. } => return Ok("That was only talk, and has no source. Ask it as a question.".into()),
            Again::AnyReply => return Ok("That came back on a question that I had passed on.".into()),
            Again::Recount(_) => return Ok("It is in my record of what was said.".into()),
            _ => {}
        }
        let last = self.last_exchange()?;
        let Some(cited) = last.as_ref().and_then(|last| last.reply.citations.first()) else {
            return Ok("I haven't given an answer, so there is no source to name.".into());
        };
        let date = cited.date.map(|date| format!(", dated {}", speech::day(date))).unwrap_or_default();
        let (source, title) = (plain(&cited.source), plain(&cited.title));
        let reading = speech::reading(cited.document.as_deref(), &cited.quoted);
        Ok(match cited.check {
            Check::Calculation => "I calculated it.".into(),
            Check::SameTask => format!("It is the guide {title}, from {source}{date}."),
            Check::SameQuestion => format!("It is the best reply on {source}{date}, to: {title}."),
            _ if cited.document.as_ref().is_some_and(|document| document.source.origin.is_remembered()) => {
                format!("It is in this household's memory, from {source}{date}. {reading}")
            }
            _ => format!("It is on the page {title}, from {source}{date}. {reading}"),
        })
    }

    /// The next step of a guide, the next sentences of a page, or the rest of a forum's advice.
    fn go_on(&mut self, wanted: Move) -> String {
        if let Some(reading) = self.conversation.reading.as_mut().filter(|_| wanted == Move::More) {
            return reading.go_on();
        }
        if let Some(walk) = &mut self.conversation.walk {
            self.conversation.reading = None;
            return walk.make(wanted);
        }
        let last = self.conversation.last.as_ref().map(|last| &last.reply);
        let advice = last.filter(|reply| reply.citations.iter().any(|cited| cited.check == Check::SameQuestion));
        match advice.and_then(|reply| reply.answer.as_ref()) {
            Some(advice) if matches!(wanted, Move::Next | Move::More) => {
                format!("The reply in full: {}", sentence(advice))
            }
            _ => "I have no steps to go through. Ask me how to do something, and I'll look for a guide.".into(),
        }
    }
}

fn read_lead(lead: &Lead) -> String {
    let reading = speech::reading(Some(&lead.document), &lead.quoted);
    format!("This is unverified, from the page {}. {reading}", plain(&lead.title))
}
