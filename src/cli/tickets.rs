//! `rungs inbox`, `reply` and `dismiss`.

use anyhow::Result;

use super::output::{BAD, DOUBTFUL, FAINT, STRONG, print, print_json, safe, styled};
use super::{Context, Exit};
use crate::gateway::Gateway;
use crate::human::{Matter, State, Ticket};
use crate::workflows::tickets::{Replied, TicketReply};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the questions that wait for a person
    #[command(after_help = "Examples:\n  rungs inbox\n  rungs inbox 12\n  rungs inbox --retry")]
    Inbox {
        /// Show this ticket alone, with what was tried and the closest pages
        ticket: Option<String>,
        /// List the tickets that were closed last
        #[arg(long, conflicts_with = "ticket")]
        closed: bool,
        /// First try public questions again, if the web is back or an archive is new
        #[arg(long)]
        retry: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Answer a ticket; the answer becomes a fact
    #[command(after_help = "Examples:\n  rungs reply 12 In the garage, left of the door\n  \
                            rungs reply 13 --once Yes, until six\n  rungs reply 14 no idea")]
    Reply {
        /// The ticket's id, from `rungs inbox`
        ticket: String,
        /// The answer; it needs no quotes. "No idea" closes the ticket and stores nothing
        #[arg(required = true, allow_negative_numbers = true)]
        text: Vec<String>,
        /// Pass the answer on to whoever asked, and store no fact
        #[arg(long)]
        once: bool,
        /// Never speak the answer, or show it to an agent
        #[arg(long)]
        private: bool,
        /// Pass the answer on although a private fact answers the question
        #[arg(long, conflicts_with = "private")]
        public: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Close a ticket without an answer
    #[command(after_help = "Examples:\n  rungs dismiss 12")]
    Dismiss {
        /// The ticket's id, from `rungs inbox`
        ticket: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(command: Command, context: &Context) -> Result<Exit> {
    let (gateway, caller) = (context.gateway()?, &context.caller);
    match command {
        Command::Inbox { ticket, closed, retry, json } => {
            if retry {
                caller.person()?;
                gateway.retry_up_to(usize::MAX)?;
            }
            match ticket {
                Some(id) if json => print_json(&gateway.ticket(caller, &id)?)?,
                Some(id) => show(&gateway, &gateway.ticket(caller, &id)?)?,
                None => {
                    let tickets = if closed { gateway.closed_tickets(caller)? } else { gateway.inbox(caller)? };
                    if json { print_json(&tickets)? } else { list(&gateway, &tickets)? }
                }
            }
        }
        Command::Reply { ticket, text, once, private, public, json } => {
            let reply = TicketReply { text: text.join(" "), once, private, public, ..TicketReply::default() };
            acknowledge(&gateway, &gateway.reply(caller, &ticket, &reply)?, json)?;
        }
        Command::Dismiss { ticket, json } => acknowledge(&gateway, &gateway.dismiss(caller, &ticket)?, json)?,
    }
    // With no server running, commands are all that moves the outbox.
    if let Err(error) = gateway.deliver_notifications() {
        tracing::warn!("could not send notifications: {error:#}");
    }
    Ok(Exit::Done)
}

fn list(gateway: &Gateway, tickets: &[Ticket]) -> Result<()> {
    if tickets.is_empty() {
        return print("No tickets.");
    }
    for ticket in tickets {
        print(summary(gateway, ticket))?;
    }
    if let Some(open) = tickets.iter().find(|ticket| ticket.state == State::Open) {
        print(styled(FAINT, &format!("\nAnswer with `rungs reply {0} TEXT`, or `rungs dismiss {0}`.", open.id)))?;
    }
    Ok(())
}

fn summary(gateway: &Gateway, ticket: &Ticket) -> String {
    let one_line = |text: &str| text.replace('\n', " ");
    let style = if ticket.matter == Matter::Emergency { BAD } else { STRONG };
    let mut notes = vec![name(&ticket.matter), local_time(gateway, ticket.asked)];
    if ticket.times_asked > 1 {
        notes.push(format!("asked {} times", ticket.times_asked));
    }
    if ticket.state != State::Open {
        notes.push(name(&ticket.state));
    }
    let mut lines = vec![format!("{:>4}  {}", ticket.id, styled(style, &one_line(&ticket.question)))];
    for (label, text) in [("Proposed", &ticket.proposal), ("Called wrong", &ticket.disputed), ("Reply", &ticket.reply)]
    {
        lines.extend(text.as_ref().map(|text| format!("{label}: {}", safe(&one_line(text)))));
    }
    lines.extend(ticket.private_fact.as_ref().map(|fact| {
        styled(
            DOUBTFUL,
            &format!("The private fact {fact} may answer this. A reply is private unless you add --public."),
        )
    }));
    lines.push(styled(FAINT, &notes.join(", ")));
    lines.join("\n      ")
}

fn show(gateway: &Gateway, ticket: &Ticket) -> Result<()> {
    let text = |value: &serde_json::Value| safe(value.as_str().unwrap_or_default());
    print(summary(gateway, ticket))?;
    for step in ticket.trail.as_array().into_iter().flatten() {
        let detail = step.get("detail").map(|detail| format!(" ({})", text(detail))).unwrap_or_default();
        print(format!("      Rung {}: {}{detail}", step["rung"], text(&step["outcome"])))?;
    }
    for lead in ticket.leads.as_array().into_iter().flatten() {
        print(format!("      Unverified, from {}: {}", text(&lead["title"]), text(&lead["excerpt"])))?;
    }
    Ok(())
}

fn acknowledge(gateway: &Gateway, replied: &Replied, json: bool) -> Result<()> {
    match (&replied.fact, replied.expires) {
        _ if json => print_json(replied),
        (Some(fact), _) if replied.private => print(format!("Stored as {fact}. It is private, and was not passed on.")),
        (Some(fact), Some(expires)) => print(format!("Stored as {fact}, until {}.", local_time(gateway, expires))),
        (Some(fact), None) => print(format!("Stored as {fact}.")),
        (None, _) => print(replied.in_words()),
    }
}

fn local_time(gateway: &Gateway, at: jiff::Timestamp) -> String {
    gateway.clock().local(at).strftime("%Y-%m-%d %H:%M").to_string()
}

/// An enum's name in JSON.
fn name(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}
