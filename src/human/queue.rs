//! Opening tickets, and looking them up.

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp, ToSpan};
use rusqlite::{Transaction, named_params, params};
use serde_json::{Value, json};

use super::notice::{Kind, Notice};
use super::{Human, Matter, State, Ticket, schedule};
use crate::refusal::Refusal;
use crate::store::{Json, Millis};
use crate::understand::Question;

/// Past this many open tickets on public questions, the oldest lapses.
const MOST_PUBLIC_TICKETS: u32 = 1_000;
/// An emergency that is reported again after this long is sent again.
const EMERGENCY_PAUSE: SignedDuration = SignedDuration::from_mins(2);

/// A question that the rungs below could not answer.
pub struct Escalation<'a> {
    pub question: &'a Question,
    pub matter: Matter,
    /// The answer holds for today only.
    pub live: bool,
    /// With more time, the archives might have answered.
    pub was_hurried: bool,
    /// As a reply shows them.
    pub trail: Value,
    pub leads: Value,
}

struct Draft<'a> {
    escalation: &'a Escalation<'a>,
    wording: String,
    statement: Option<&'a str>,
    reference: Option<&'a str>,
}

impl<'a> Escalation<'a> {
    /// One that no climb came before.
    pub fn direct(question: &'a Question, matter: Matter, live: bool) -> Self {
        Self { question, matter, live, was_hurried: false, trail: json!([]), leads: json!([]) }
    }

    fn could_not_look(&self, rung: u8) -> bool {
        self.trail.as_array().into_iter().flatten().any(|step| step["rung"] == rung && step["outcome"] == "unavailable")
    }
}

impl Human {
    /// Opens a ticket, or joins the open one with the same wording, and gives its id. Nothing is sent yet.
    pub fn escalate(&self, escalation: &Escalation<'_>) -> Result<String> {
        self.file(&Draft { escalation, wording: escalation.question.wording(), statement: None, reference: None })
    }

    /// Asks a person to look at an answer that somebody called wrong.
    pub fn dispute(&self, question: &Question, live: bool, answer: &str, source_path: &str) -> Result<String> {
        let escalation = &Escalation::direct(question, Matter::Dispute, live);
        let wording = question.wording();
        self.file(&Draft { escalation, wording, statement: Some(answer), reference: Some(source_path) })
    }

    /// Asks a person to confirm a proposed fact.
    pub fn put_to_person(&self, proposal_id: &str, text: &str) -> Result<String> {
        let question = Question::new("Somebody asked me to remember something. Is it right?")?;
        let escalation = &Escalation::direct(&question, Matter::Proposal, false);
        // No question's wording holds a line break, so none can join this ticket.
        let wording = format!("proposal\n{proposal_id}");
        self.file(&Draft { escalation, wording, statement: Some(text), reference: Some(proposal_id) })
    }

    /// The open tickets: the most pressing matter first, then the oldest.
    pub fn inbox(&self) -> Result<Vec<Ticket>> {
        let now = self.clock.now();
        let mut tickets = self.store.read(|db| Ticket::select(db, now, "WHERE state = 'open' ORDER BY id", []))?;
        tickets.retain(|ticket| ticket.state == State::Open);
        tickets.sort_by_key(|ticket| ticket.matter);
        Ok(tickets)
    }

    /// The tickets that were closed last, newest first.
    pub fn recently_closed(&self, most: u32) -> Result<Vec<Ticket>> {
        let rest = "WHERE closed_at IS NOT NULL ORDER BY closed_at DESC LIMIT ?";
        self.store.read(|db| Ticket::select(db, self.clock.now(), rest, [most]))
    }

    pub fn ticket(&self, id: &str) -> Result<Ticket> {
        let number: Option<i64> = id.trim().trim_start_matches('#').parse().ok();
        let found = self.store.read(|db| Ticket::select(db, self.clock.now(), "WHERE id = ?", [number]))?.pop();
        let missing = || Refusal::NotFound(format!("there is no ticket {id:.20}; `rungs inbox` lists the open ones"));
        Ok(found.ok_or_else(missing)?)
    }

    /// The one ticket that a reply link's secret opens.
    pub fn linked(&self, secret: &str) -> Result<Ticket> {
        let found = self.store.read(|db| Ticket::select(db, self.clock.now(), "WHERE link = ?", [secret]))?.pop();
        Ok(found.ok_or_else(|| Refusal::NotFound("this link leads to no ticket; it may be an old one".into()))?)
    }

    /// Notes that a person has seen the ticket, so that it is not sent again.
    pub fn mark_opened(&self, ticket: &Ticket) -> Result<()> {
        let update = "UPDATE tickets SET opened_at = ? WHERE id = ? AND opened_at IS NULL";
        self.store.write_unsynced(|tx| Ok(tx.execute(update, params![Millis(self.clock.now()), ticket.id])?))?;
        Ok(())
    }

    fn file(&self, draft: &Draft<'_>) -> Result<String> {
        let now = self.clock.now();
        let link = new_secret()?;
        self.store.write(|tx| {
            schedule::lapse(tx, now)?;
            let earlier = Ticket::select(tx, now, "WHERE state = 'open' AND wording = ?", [&draft.wording])?.pop();
            let matter = draft.escalation.matter.min(earlier.as_ref().map_or(Matter::Public, |ticket| ticket.matter));
            let notifies = matter != Matter::Public || self.settings.notify_every_ticket;
            let id = self.insert_or_join(tx, draft, matter, notifies, &link)?;
            if notifies && is_news(tx, earlier.as_ref(), matter, now)? {
                let urgent = matter == Matter::Emergency;
                Notice { urgent, ..Notice::about(Kind::Ticket, &id) }.post(tx, now)?;
                tx.execute("UPDATE tickets SET opened_at = NULL WHERE id = ?", [&id])?;
            }
            tx.execute(
                "UPDATE tickets SET lapses_at = ? WHERE id IN
                     (SELECT id FROM tickets WHERE state = 'open' AND matter = 'public' ORDER BY id DESC LIMIT -1 OFFSET ?)",
                params![Millis(now), MOST_PUBLIC_TICKETS],
            )?;
            Ok(id)
        })
    }

    fn insert_or_join(
        &self,
        tx: &Transaction<'_>,
        draft: &Draft<'_>,
        matter: Matter,
        notifies: bool,
        link: &str,
    ) -> Result<String> {
        let escalation = draft.escalation;
        // An emergency is filed before the climb and again after it, which is one asking.
        let id: i64 = tx.query_row(
            "INSERT INTO tickets (link, matter, question, wording, live, statement, reference, trail, leads, asked_at,
                                  last_asked_at, lapses_at, awaits_digest, retry_web, retry_archives)
             VALUES (:link, :matter, :question, :wording, :live, :statement, :reference, :trail, :leads, :now,
                     :now, :lapses, NOT :notifies, :retry_web, :retry_archives)
             ON CONFLICT (wording) WHERE state = 'open' DO UPDATE SET
                 times_asked = times_asked + NOT (matter = 'emergency' AND trail = '[]'),
                 matter = :matter, last_asked_at = :now, lapses_at = :lapses,
                 statement = coalesce(:statement, statement), reference = coalesce(:reference, reference),
                 trail = iif(:trail = '[]', trail, :trail), leads = iif(:trail = '[]', leads, :leads),
                 awaits_digest = awaits_digest AND NOT :notifies, retry_web = retry_web OR :retry_web,
                 retry_archives = retry_archives OR :retry_archives
             RETURNING id",
            named_params! {
                ":link": link,
                ":matter": matter,
                ":question": escalation.question.asked(),
                ":wording": draft.wording,
                ":live": escalation.live,
                ":statement": draft.statement,
                ":reference": draft.reference,
                ":trail": Json(&escalation.trail),
                ":leads": Json(&escalation.leads),
                ":now": Millis(self.clock.now()),
                ":lapses": self.lapse_time(matter, escalation.live)?.map(Millis),
                ":notifies": notifies,
                ":retry_web": escalation.could_not_look(4),
                ":retry_archives": escalation.was_hurried || escalation.could_not_look(3),
            },
            |row| row.get(0),
        )?;
        Ok(id.to_string())
    }

    fn lapse_time(&self, matter: Matter, live: bool) -> Result<Option<Timestamp>> {
        let now = self.clock.local_now();
        let lapses = match matter {
            Matter::Emergency => None,
            _ if live => Some(now.tomorrow()?.start_of_day()?),
            Matter::Public => Some(now.checked_add(i32::from(self.settings.close_after_days.get()).days())?),
            _ => None,
        };
        Ok(lapses.map(|time| time.timestamp()))
    }
}

/// Whether this asking tells the person something that the earlier ones did not.
fn is_news(tx: &Transaction<'_>, earlier: Option<&Ticket>, matter: Matter, now: Timestamp) -> Result<bool> {
    let Some(earlier) = earlier else { return Ok(true) };
    let last = "SELECT max(made_at) FROM notices WHERE ticket = ?";
    let last: Option<Millis> = tx.query_row(last, [&earlier.id], |row| row.get(0))?;
    Ok(match last {
        None => true,
        Some(_) if matter < earlier.matter => true,
        Some(Millis(last)) => matter == Matter::Emergency && now.duration_since(last) >= EMERGENCY_PAUSE,
    })
}

/// 128 random bits.
fn new_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).ok().context("the system gave no random numbers for a reply link")?;
    Ok(hex::encode(bytes))
}
