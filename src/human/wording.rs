//! The wording of notifications. They hold the asker's question and nothing from memory: no lead, no disputed answer
//! and no proposed fact.

use anyhow::Result;
use rusqlite::Connection;

use super::message::{Message, Notification, Priority, Subject};
use super::notice::{Kind, Notice};
use super::{Human, Matter, Ticket};

/// These keep a message within the 4,095 bytes that ntfy allows, at four bytes a character.
const QUESTION_CHARACTERS: usize = 600;
const DIGEST_LINES: usize = 8;
const DIGEST_LINE_CHARACTERS: usize = 100;

impl Human {
    /// Words a notice as things stand now. A digest whose tickets have all closed has nothing left to say.
    pub(super) fn word(&self, db: &Connection, id: i64, notice: &Notice) -> Result<Option<Message>> {
        let now = self.clock.now();
        let ticket = Ticket::select(db, now, "WHERE id = ?", [&notice.ticket])?.pop();
        let text = notice.text.clone().unwrap_or_default();
        Ok(match notice.kind {
            Kind::Ticket => ticket.map(|ticket| self.about_ticket(&ticket, notice.repeats).into()),
            Kind::Digest => {
                let tickets = Ticket::select(db, now, "WHERE digest = ? AND state = 'open' ORDER BY id", [id])?;
                (!tickets.is_empty()).then(|| self.digest(&tickets).into())
            }
            Kind::Report => {
                let report = Notification::new("report", "Rungs needs attention", clip(&text, QUESTION_CHARACTERS));
                Some(Notification { tag: format!("rungs-report-{id}"), ..report }.into())
            }
            Kind::Announcement => {
                notice.satellite.clone().map(|satellite| Message::Announcement { satellite, speech: text })
            }
            Kind::Withdrawal => ticket.map(|ticket| Message::Withdrawal { tag: tag(&ticket) }),
        })
    }

    pub(super) fn test_message(&self) -> Message {
        Notification::new("test", "A test from Rungs", "Questions that need a person will arrive here.".into()).into()
    }

    pub(super) fn alarm_message(&self, words: &str) -> Message {
        let message = format!("Somebody said: “{}”", clip(words, QUESTION_CHARACTERS));
        let subject =
            Subject { question: Some(words.to_owned()), matter: Some(Matter::Emergency), ..Subject::default() };
        let alarm = Notification::new("ticket", title(Matter::Emergency), message);
        Notification { priority: Priority::Emergency, subject, ..alarm }.into()
    }

    /// The message never consists of the asker's words alone: Home Assistant's phone app obeys some as commands.
    fn about_ticket(&self, ticket: &Ticket, repeats: u32) -> Notification {
        let question = clip(&ticket.question, QUESTION_CHARACTERS);
        let when = self.time_asked(ticket);
        let mut message = match ticket.matter {
            Matter::Emergency => format!("Somebody said {when}: “{question}”"),
            Matter::Dispute => format!("Somebody called my answer wrong {when}. The question was: “{question}”"),
            Matter::Proposal => format!("Somebody asked me {when} to remember something. It waits for your yes."),
            Matter::Requested | Matter::Household | Matter::Public => format!("Asked {when}: “{question}”"),
        };
        if self.public_url().is_none() {
            let next = if ticket.proposal.is_some() { "See it: rungs inbox" } else { "To answer: rungs reply" };
            message += &format!("\n{next} {}", ticket.id);
        }
        let still = if repeats > 0 { "Still waiting: " } else { "" };
        Notification {
            priority: if ticket.matter == Matter::Emergency { Priority::Emergency } else { Priority::Normal },
            subject: self.subject(ticket),
            tag: tag(ticket),
            // A proposal is not shown in the notification, so it cannot be confirmed from there unseen.
            secret: ticket.proposal.is_none().then(|| ticket.link.clone()),
            ..Notification::new("ticket", &format!("{still}{}", title(ticket.matter)), message)
        }
    }

    fn digest(&self, tickets: &[Ticket]) -> Notification {
        let title = match tickets.len() {
            1 => "1 question that Rungs could not answer".to_owned(),
            count => format!("{count} questions that Rungs could not answer"),
        };
        let line = |ticket: &Ticket| format!("#{} {}", ticket.id, clip(&ticket.question, DIGEST_LINE_CHARACTERS));
        let mut lines: Vec<String> = tickets.iter().take(DIGEST_LINES).map(line).collect();
        if tickets.len() > DIGEST_LINES {
            lines.push(format!("and {} more", tickets.len() - DIGEST_LINES));
        }
        Notification {
            priority: Priority::Low,
            subject: Subject { reply_url: self.address("#inbox"), ..Subject::default() },
            tickets: tickets.iter().map(|ticket| self.subject(ticket)).collect(),
            ..Notification::new("digest", &title, lines.join("\n"))
        }
    }

    fn subject(&self, ticket: &Ticket) -> Subject {
        Subject {
            ticket: Some(ticket.id.clone()),
            question: Some(ticket.question.clone()),
            reply_url: self.address(&format!("reply/{}", ticket.link)),
            matter: Some(ticket.matter),
            asked: Some(ticket.asked),
        }
    }

    fn address(&self, path: &str) -> Option<String> {
        self.public_url().map(|base| format!("{}/{path}", base.as_str().trim_end_matches('/')))
    }

    /// A notification may arrive late, and "I smell gas" from yesterday must not read as from now.
    fn time_asked(&self, ticket: &Ticket) -> String {
        if self.clock.date_of(ticket.last_asked).is_none() {
            let minutes = self.clock.now().duration_since(ticket.last_asked).as_mins();
            return if minutes < 2 { "just now".to_owned() } else { format!("{minutes} minutes ago") };
        }
        let asked = self.clock.local(ticket.last_asked);
        let format = if Some(asked.date()) == self.clock.today() { "at %H:%M" } else { "on %-d %B at %H:%M" };
        asked.strftime(format).to_string()
    }
}

fn title(matter: Matter) -> &'static str {
    match matter {
        Matter::Emergency => "Possible emergency at home",
        Matter::Dispute => "An answer may be wrong",
        Matter::Requested => "Somebody is asking for you",
        Matter::Household => "A question from home",
        Matter::Proposal => "Something to remember",
        Matter::Public => "A question that Rungs could not answer",
    }
}

fn tag(ticket: &Ticket) -> String {
    format!("rungs-ticket-{}", ticket.id)
}

/// One line of at most so many characters.
fn clip(text: &str, most: usize) -> String {
    let line = text.replace(char::is_control, " ");
    match line.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
