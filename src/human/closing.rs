//! The ways that a ticket ends.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Transaction, named_params, params};

use super::notice::{self, Kind, Notice};
use super::{Human, State, Ticket};
use crate::store::Millis;
use crate::store::sql::exists;

#[derive(Clone, Copy, Debug)]
pub enum Ending<'a> {
    /// A person replied. `fact` is the id of what was stored, unless the reply was for this once.
    Replied {
        text: &'a str,
        private: bool,
        fact: Option<&'a str>,
    },
    /// A source proved the answer on a later try. It has no `fact`: trust never rises by copying.
    Found {
        speech: &'a str,
    },
    NoIdea,
    Dismissed,
}

impl Human {
    /// Closes a ticket, takes its notification back, and has the reply announced where that is still of use.
    pub fn close(&self, ticket: &Ticket, ending: Ending<'_>, announcement: Option<&str>) -> Result<()> {
        let now = self.clock.now();
        let (state, reply, private, fact) = match ending {
            Ending::Replied { text, private, fact } => (State::Answered, (!private).then_some(text), private, fact),
            Ending::Found { speech } => (State::Found, Some(speech), false, None),
            Ending::NoIdea => (State::Unanswered, None, false, None),
            Ending::Dismissed => (State::Dismissed, None, false, None),
        };
        self.store.write(|tx| {
            // A slow retry must not overwrite what a person did meanwhile.
            let closed = tx.execute(
                "UPDATE tickets SET state = ?1, reply = ?2, private = ?3, fact = ?4, closed_at = ?5
                 WHERE id = ?6 AND (state = 'open' OR ?1 != 'found')",
                params![state, reply, private, fact, Millis(now), ticket.id],
            )?;
            if closed > 0 {
                withdraw(tx, &ticket.id, now)?;
                if let (Some(speech), false) = (announcement, private) {
                    self.announce(tx, &ticket.id, speech)?;
                }
            }
            Ok(())
        })
    }

    /// Passes a promise to look on to whoever asked. The ticket stays open, and is not sent again.
    pub fn hold(&self, ticket: &Ticket, promise: &str, announcement: &str) -> Result<()> {
        let update = "UPDATE tickets SET reply = ?, opened_at = ? WHERE id = ? AND state = 'open'";
        self.store.write(|tx| {
            tx.execute(update, params![promise, Millis(self.clock.now()), ticket.id])?;
            self.announce(tx, &ticket.id, announcement)
        })
    }

    /// Puts a ticket that was closed with no answer back in the inbox, unless its question has been asked anew.
    /// Nobody is notified again.
    pub fn reopen(&self, ticket: &Ticket) -> Result<()> {
        let update = "UPDATE OR IGNORE tickets SET state = 'open', closed_at = NULL, private = 0
                      WHERE id = ? AND state IN ('dismissed', 'unanswered')";
        self.store.write(|tx| Ok(tx.execute(update, [&ticket.id]).map(drop)?))
    }

    /// Closes the ticket, if there is one, of a proposal that a person has dealt with elsewhere.
    pub fn settle_proposal(&self, proposal_id: &str) -> Result<()> {
        let rest = "WHERE state = 'open' AND matter = 'proposal' AND reference = ?";
        let tickets = self.store.read(|db| Ticket::select(db, self.clock.now(), rest, [proposal_id]))?;
        tickets.iter().try_for_each(|ticket| self.close(ticket, Ending::Dismissed, None))
    }
}

/// Stops what is still to be sent about a ticket, and takes back what was.
pub(super) fn withdraw(tx: &Transaction<'_>, ticket: &str, now: Timestamp) -> Result<()> {
    notice::retract(tx, ticket, now)?;
    let was_sent = "SELECT 1 FROM notices JOIN deliveries ON notice = id WHERE ticket = ? AND sent_at IS NOT NULL";
    if exists(tx, was_sent, [ticket])? {
        Notice::about(Kind::Withdrawal, ticket).post(tx, now)?;
    }
    Ok(())
}

/// Erases a forgotten memory from tickets and the outbox. A ticket that holds it goes whole, with its notices; one that
/// only lists it as a lead loses its leads and trail.
pub fn erase(tx: &Transaction<'_>, fact_id: &str, text: &str) -> Result<()> {
    let text = text.trim().trim_end_matches(['.', '!']).to_lowercase();
    // A word or two, such as "no", turns up by chance in questions that have nothing to do with the fact.
    let distinctive = text.split_whitespace().count() > 2;
    let holds_text = |held: Option<String>| {
        let held = held.unwrap_or_default().to_lowercase();
        if distinctive { held.contains(&text) } else { !text.is_empty() && held.trim_end_matches(['.', '!']) == text }
    };

    let mut holders = Vec::new();
    let mut query = tx.prepare("SELECT id, question, statement, reply FROM tickets")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        if holds_text(row.get(1)?) || holds_text(row.get(2)?) || holds_text(row.get(3)?) {
            holders.push(row.get::<_, i64>(0)?);
        }
    }
    for id in holders {
        tx.execute("DELETE FROM tickets WHERE id = ?", [id])?;
    }
    tx.execute("DELETE FROM tickets WHERE fact = ?1 OR reference = ?1", [fact_id])?;
    tx.execute(
        "UPDATE tickets SET trail = '[]', leads = '[]'
         WHERE instr(leads, :id) OR EXISTS (SELECT 1 FROM json_tree('[' || trail || ',' || leads || ']')
                                            WHERE :distinctive AND instr(lower(atom), :text))",
        named_params! {":id": fact_id, ":text": text, ":distinctive": distinctive},
    )?;
    Ok(())
}

/// Erases every ticket, with its notices, whose question, statement or reply `is_forgotten`.
pub fn erase_holding(tx: &Transaction<'_>, is_forgotten: impl Fn(&str) -> bool) -> Result<()> {
    let mut texts = tx.prepare("SELECT id, concat_ws(' ', question, statement, reply) FROM tickets")?;
    let texts: Vec<(i64, String)> = texts.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    for (id, _) in texts.iter().filter(|(_, text)| is_forgotten(text)) {
        tx.execute("DELETE FROM tickets WHERE id = ?", [id])?;
    }
    Ok(())
}
