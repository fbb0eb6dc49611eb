//! `rungs ask`, `verify` and `wrong`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use super::output::{BAD, print, print_json, styled};
use super::{Context, Exit, SourceFlags, batch, show};
use crate::config::EmergencySettings;
use crate::gate::Verdict;
use crate::gateway::{AskOptions, Gateway};
use crate::ladder::{Outcome, Status, Step};
use crate::refusal::Refusal;
use crate::understand::Kind;

const ASK_EXAMPLES: &str = "\
Examples:
  rungs ask how long does food keep in a fridge without power
  rungs ask --zim ~/zims --explain \"where was Ray Charles born\"
  rungs ask --offline --no-escalate --batch questions.txt

Exit status: 0 answered, 1 not known, 2 error.";

const VERIFY_EXAMPLES: &str = "\
Examples:
  rungs verify \"Canberra is the capital of Australia. It lies on the coast.\"
  rungs verify \"The shop opens at nine.\" --evidence \"We are open from 9 to 5.\"
  echo '{\"claim\": \"A fuse melts.\"}' | rungs verify --batch -

Exit status: 0 supported, 1 contradicted or not proven, 2 error.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Ask a question
    #[command(after_help = ASK_EXAMPLES)]
    Ask(Ask),

    /// Check a text, sentence by sentence
    #[command(after_help = VERIFY_EXAMPLES)]
    Verify(Verify),

    /// Mark an answer as wrong, so that it is not given again
    #[command(after_help = super::wrong::EXAMPLES)]
    Wrong(super::wrong::Wrong),
}

#[derive(clap::Args)]
pub struct Ask {
    /// The question; it needs no quotes
    #[arg(required_unless_present = "batch", conflicts_with = "batch", allow_negative_numbers = true)]
    question: Vec<String>,

    /// Print the reply as JSON
    #[arg(long)]
    json: bool,

    /// Show what each source offered, each score, and why each candidate failed
    #[arg(long)]
    explain: bool,

    /// Open no ticket when nothing proves an answer
    #[arg(long)]
    no_escalate: bool,

    /// Ask each line of a file, or of standard input for -, and print a line of JSON for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    #[command(flatten)]
    sources: SourceFlags,
}

#[derive(clap::Args)]
pub struct Verify {
    /// The text to check, such as a language model's draft
    #[arg(required_unless_present = "batch", conflicts_with = "batch", allow_negative_numbers = true)]
    text: Vec<String>,

    /// Check against this text, in place of the ladder
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    evidence: Option<String>,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    /// Show what each source offered for each sentence, and each score
    #[arg(long)]
    explain: bool,

    /// Check each line of a file, or of standard input for -: a JSON object with "claim" and optionally "evidence"
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    #[command(flatten)]
    sources: SourceFlags,
}

#[derive(Deserialize)]
struct Claim {
    #[serde(alias = "Claim", alias = "CLAIM")]
    claim: String,
    #[serde(alias = "Evidence", alias = "EVIDENCE")]
    evidence: Option<String>,
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

impl Claim {
    /// Other fields, such as an id, are let be. A misspelt `evidence` is not, or the ladder would be searched instead.
    fn read(line: &str) -> Result<Self, Refusal> {
        let refuse = |cause: String| {
            Refusal::Invalid(format!(r#"{cause}; write each line as {{"claim": "...", "evidence": "..."}}"#))
        };
        let item: Self = serde_json::from_str(line).map_err(|error| refuse(error.to_string()))?;
        match item.others.keys().find(|name| name.to_lowercase().starts_with("evi")) {
            Some(name) if item.evidence.is_none() => Err(refuse(format!("unknown field {name:?}"))),
            _ => Ok(item),
        }
    }
}

pub fn run(command: Command, context: &Context) -> Result<Exit> {
    match command {
        Command::Ask(arguments) => ask(arguments, context),
        Command::Verify(arguments) => verify(arguments, context),
        Command::Wrong(wrong) => super::wrong::run(wrong, context),
    }
}

fn ask(ask: Ask, context: &Context) -> Result<Exit> {
    let question = ask.question.join(" ");
    let gateway = ask.sources.gateway().or_else(|error| {
        // Broken settings must not take the warning with them.
        warn(Gateway::plain_warning_for(&question, &EmergencySettings::default()).filter(|_| !ask.json))?;
        Err(error)
    })?;
    let options =
        AskOptions { escalate: !ask.no_escalate, explain: ask.explain, ..AskOptions::new(context.caller.clone()) };
    let ask_in_batch = |question: &str| {
        let reply = gateway.ask_with(question, &options)?;
        // A batch may be a pipe that stays open, and somebody is waiting on this ticket.
        if reply.ticket.is_some() && reply.kind != Kind::Public {
            notify(&gateway);
        }
        Ok(reply)
    };
    let exit = match ask.batch {
        Some(path) => batch::run(&path, ask_in_batch),
        None => ask_once(&gateway, &question, &options, ask.json),
    };
    if options.escalate {
        notify(&gateway);
    }
    exit
}

fn warn(warning: Option<String>) -> Result<()> {
    warning.map_or(Ok(()), |warning| print(format_args!("{}\n", styled(BAD, &warning))))
}

/// What cannot be sent stays in the outbox, so the reply stands.
fn notify(gateway: &Gateway) {
    if let Err(error) = gateway.deliver_notifications() {
        tracing::warn!("notifications were not sent: {error:#}");
    }
}

fn ask_once(gateway: &Gateway, question: &str, options: &AskOptions, json: bool) -> Result<Exit> {
    gateway.expect_one_question();
    if !json {
        warn(gateway.warning_for(question, None))?;
    }
    let reply = gateway.ask_with(question, options)?;
    if json { print_json(&reply) } else { print(show::reply(&reply)) }?;

    if reply.status == Status::Answered { Ok(Exit::Done) } else { not_known(gateway, &reply.trail) }
}

/// It is an error if the archives were needed and not one of them opens.
fn not_known<'a>(gateway: &Gateway, trail: impl IntoIterator<Item = &'a Step>) -> Result<Exit> {
    let needed = trail.into_iter().any(|step| step.is_on_archives() && step.outcome == Outcome::Unavailable);
    match gateway.library_fault() {
        Some(fault) if needed => anyhow::bail!(fault),
        _ => Ok(Exit::NotKnown),
    }
}

fn verify(verify: Verify, context: &Context) -> Result<Exit> {
    let gateway = verify.sources.gateway()?;
    let evidence = verify.evidence.as_deref();
    let options = AskOptions { explain: verify.explain, ..AskOptions::new(context.caller.clone()) };
    if let Some(path) = verify.batch {
        return batch::run(&path, |line| {
            let item = Claim::read(line)?;
            gateway.verify_with(&item.claim, item.evidence.as_deref().or(evidence), &options)
        });
    }
    let report = gateway.verify_with(&verify.text.join(" "), evidence, &options)?;
    if verify.json { print_json(&report) } else { print(show::report(&report)) }?;
    match report.verdict {
        Verdict::Supported => Ok(Exit::Done),
        Verdict::Contradicted => Ok(Exit::NotKnown),
        Verdict::Unknown => not_known(&gateway, report.sentences.iter().flat_map(|sentence| &sentence.trail)),
    }
}
