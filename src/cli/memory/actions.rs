//! The subcommands of `rungs memory`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::FactFlags;
use super::show::Printer;
use crate::assistant::{ContextRequest, Imported, NewLesson, NewLetter, NewNote};
use crate::cli::{Exit, batch};
use crate::gateway::Gateway;
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::sources::memory::{
    Confirmation, ConflictOutcome, FactEdit, Feeling, NewAction, NewTurn, Page, Settlement, Side,
};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Search everything that is remembered; each result states its standing
    Recall {
        #[arg(required = true)]
        query: Vec<String>,
        /// The most results to give
        #[arg(long, default_value_t = 10, value_name = "N")]
        limit: usize,
    },
    /// List the current facts, newest first
    Facts {
        #[command(flatten)]
        paging: Paging,
        /// List the replaced and expired ones instead
        #[arg(long)]
        past: bool,
    },
    /// Change a fact's words, privacy or expiry; the rest stays as it is
    Edit(Edit),
    /// Undo the replacement of a fact, or put a backup in the place of the whole database
    ///
    /// A restored fact is in conflict with what replaced it.
    ///
    /// A backup is restored only while no server runs. The tokens stay as they are now, and what the backup replaces
    /// is kept.
    Restore {
        /// A fact's id, or a backup's path
        #[arg(value_name = "ID_OR_FILE")]
        id: String,
    },
    /// List the pairs of facts that may disagree
    Conflicts(Paging),
    /// Settle a conflict: the fact ID is right, and replaces the other
    Settle(Settle),
    /// Print what an assistant should have before it for a message
    Context {
        #[arg(required = true)]
        message: Vec<String>,
        #[command(flatten)]
        within: Within,
        /// The most characters to give
        #[arg(long, value_name = "N")]
        budget: Option<usize>,
    },
    /// Report that a memory was of use, which keeps it from fading
    Used { id: String },
    /// Add a turn of conversation to the chronicle
    Log(Log),
    /// Record what the assistant did, and how it ended
    Journal { action: String, outcome: String },
    /// Write a note in the assistant's own words; it is never evidence
    Note {
        #[arg(required = true)]
        text: Vec<String>,
        /// It seems to matter
        #[arg(long)]
        weighty: bool,
        /// It carries feeling
        #[arg(long)]
        feeling: bool,
        /// The assistant is sure of it
        #[arg(long)]
        sure: bool,
    },
    /// Add a note of the assistant's on itself, or list them
    #[command(name = "self")]
    OnItself { text: Vec<String> },
    /// Add the lesson "When WHEN, don't AVOID", or list the lessons
    Lesson {
        #[arg(requires = "avoid")]
        when: Option<String>,
        avoid: Option<String>,
    },
    /// Add or renew an item of working memory, or list the items
    Working { text: Vec<String> },
    /// Leave a letter for the next conversation
    Letter(Letter),
    /// Print the waiting letters, then archive them
    Wake(Within),
    /// Propose a fact for a person to confirm
    Propose {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// List the proposals that are waiting
    Proposals,
    /// Make a proposal a fact
    Confirm {
        id: String,
        /// Keep it from agents, voices and language models
        #[arg(long)]
        private: bool,
    },
    /// Turn a proposal down
    Reject { id: String },
    /// Mark a memory as a keeper, for `calibrate` to learn from
    Keep { id: String },
    /// Approve a memory or a monthly summary for `export --site`
    Approve { id: String },
    /// Score what is new, keep some of it as episodes, and let the rest fade
    Sleep,
    /// Fit the weights of sleep's scores to the keepers
    Calibrate,
    /// Show a memory with its corrections, sources and strengths
    History { id: String },
    /// List turns, facts, journal entries, letters and summaries, newest first
    Timeline(Paging),
    /// Write memory to a folder as Markdown and JSON Lines
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write a static site of what was approved instead
        #[arg(long)]
        site: bool,
    },
    /// Add an export's memory.jsonl, or standard input for -
    Import { file: PathBuf },
    /// Copy the whole database to a new file
    Backup { file: PathBuf },
    /// List the backups that Rungs made by itself, newest first
    Backups,
    /// Count what is remembered, offered and used
    Stats,
}

#[derive(clap::Args)]
pub struct Within {
    /// Any name for the conversation
    #[arg(long, value_name = "NAME")]
    conversation: Option<String>,
}

#[derive(clap::Args)]
pub struct Paging {
    /// How many to list, at most 1000
    #[arg(long, default_value_t = Page::default().limit, value_name = "N")]
    limit: u32,
    /// How many to skip
    #[arg(long, default_value_t = 0, value_name = "N")]
    offset: u32,
}

impl From<Paging> for Page {
    fn from(Paging { limit, offset }: Paging) -> Self {
        Self { offset, limit }
    }
}

#[derive(clap::Args)]
pub struct Edit {
    id: String,
    /// Its new words
    text: Vec<String>,
    #[command(flatten)]
    flags: FactFlags,
}

#[derive(clap::Args)]
pub struct Settle {
    id: String,
    /// The other fact's id, if there are several
    other: Option<String>,
    /// Both hold: keep speaking them together
    #[arg(long)]
    both: bool,
    /// They have nothing to do with each other
    #[arg(long, conflicts_with = "both")]
    unrelated: bool,
}

#[derive(clap::Args)]
pub struct Log {
    /// The words as they were said
    #[arg(required_unless_present = "batch")]
    text: Vec<String>,
    #[command(flatten)]
    within: Within,
    /// Whose turn it was
    #[arg(long, value_enum, default_value_t)]
    side: Side,
    /// When it was said, if not now, such as 2030-01-31T18:00Z
    #[arg(long, value_name = "TIME")]
    at: Option<Timestamp>,
    /// How the assistant felt about it
    #[arg(long)]
    feeling: Option<Feeling>,
    /// Keep it from agents, voices and language models
    #[arg(long)]
    private: bool,
    /// Log a turn from each line of this file, or of standard input for -: JSON with `text` and the fields above
    #[arg(long, value_name = "FILE", conflicts_with_all = ["text", "conversation", "side", "at", "feeling", "private"])]
    batch: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Letter {
    /// What happened. With only --conversation, the letter is put together from its turns
    happened: Vec<String>,
    /// What was decided
    #[arg(long, value_name = "TEXT")]
    decided: Option<String>,
    /// What is still open
    #[arg(long, value_name = "TEXT")]
    open: Option<String>,
    #[command(flatten)]
    within: Within,
    /// The conversation goes on, and its next letter takes this one's place
    #[arg(long)]
    checkpoint: bool,
}

pub fn run(action: Action, gateway: &Gateway, caller: &Caller, printer: &Printer<'_>) -> Result<Exit> {
    match action {
        Action::Recall { query, limit } => {
            let found = gateway.recall(caller, &query.join(" "), limit)?;
            printer.show(&found)?;
            Ok(if found.is_empty() { Exit::NotKnown } else { Exit::Done })
        }
        Action::Facts { paging, past: false } => printer.show(&gateway.facts(caller, paging.into())?),
        Action::Facts { paging, past: true } => printer.show(&gateway.past_facts(caller, paging.into())?),
        Action::Edit(Edit { id, text, flags: FactFlags { private, public, expires } }) => {
            let text = (!text.is_empty()).then(|| text.join(" "));
            printer.show(&gateway.edit_fact(
                caller,
                &id,
                &FactEdit { text, private: (private || public).then_some(private), expires },
            )?)
        }
        Action::Restore { id } if id.contains(['.', '/', '\\']) || Path::new(&id).is_file() => {
            printer.show(&gateway.restore_backup(caller, Path::new(&id))?)
        }
        Action::Restore { id } => printer.show(&gateway.restore(caller, &id)?),
        Action::Conflicts(paging) => printer.show(&gateway.conflicts(caller, paging.into())?),
        Action::Settle(Settle { id, other, both, unrelated }) => {
            let outcome = match (both, unrelated) {
                (true, _) => ConflictOutcome::Both,
                (_, true) => ConflictOutcome::Unrelated,
                _ => ConflictOutcome::Replaces,
            };
            printer.show(&gateway.settle(caller, &id, &Settlement { other, outcome })?)
        }
        Action::Context { message, within: Within { conversation }, budget } => printer
            .show(&gateway.context(caller, &ContextRequest { message: message.join(" "), conversation, budget })?),
        Action::Used { id } => printer.show(&gateway.used(caller, &id)?),
        Action::Log(Log { batch: Some(path), .. }) => batch::run(&path, |line| gateway.log(caller, &turn_from(line)?)),
        Action::Log(Log { text, within: Within { conversation }, side, at, feeling, private, .. }) => {
            let turn = NewTurn { text: text.join(" "), conversation, side, at, feeling, private, ..NewTurn::default() };
            printer.show(&gateway.log(caller, &turn)?)
        }
        Action::Journal { action, outcome } => printer.show(&gateway.journal(caller, &NewAction { action, outcome })?),
        Action::Note { text, weighty, feeling, sure } => {
            printer.show(&gateway.note(caller, &NewNote { text: text.join(" "), weighty, feeling, sure })?)
        }
        Action::OnItself { text } if text.is_empty() => printer.show(&gateway.self_notes(caller)?),
        Action::OnItself { text } => printer.show(&gateway.note_self(caller, &text.join(" "))?),
        Action::Lesson { when, avoid } => match when.zip(avoid) {
            Some((when, avoid)) => printer.show(&gateway.lesson(caller, &NewLesson { when, avoid })?),
            None => printer.show(&gateway.lessons(caller)?),
        },
        Action::Working { text } if text.is_empty() => printer.show(&gateway.working(caller)?),
        Action::Working { text } => printer.show(&gateway.hold(caller, &text.join(" "))?),
        Action::Letter(Letter { happened, decided, open, within: Within { conversation }, checkpoint }) => {
            let letter = NewLetter { happened: Some(happened.join(" ")), decided, open, conversation, checkpoint };
            printer.show(&gateway.letter(caller, &letter)?)
        }
        Action::Wake(Within { conversation }) => {
            gateway.wake_to(conversation.as_deref(), |waking| printer.show(waking).map(drop)).map(|_| Exit::Done)
        }
        Action::Propose { text } => printer.show(&gateway.propose(caller, &text.join(" "))?),
        Action::Proposals => printer.show(&gateway.proposals(caller)?),
        Action::Confirm { id, private } => {
            printer.show(&gateway.confirm(caller, &id, &Confirmation { private, text: None })?)
        }
        Action::Reject { id } => printer.show(&gateway.reject(caller, &id)?),
        Action::Keep { id } => printer.show(&gateway.keep(caller, &id)?),
        Action::Approve { id } => printer.show(&gateway.approve(caller, &id)?),
        Action::Sleep => printer.show(&gateway.sleep(caller)?),
        Action::Calibrate => printer.show(&gateway.calibrate(caller)?),
        Action::History { id } => printer.show(&gateway.history(caller, &id)?),
        Action::Timeline(paging) => printer.show(&gateway.timeline(caller, paging.into())?),
        Action::Export { folder, site: false } => printer.show(&gateway.export(caller, &folder)?),
        Action::Export { folder, site: true } => printer.show(&gateway.export_site(caller, &folder)?),
        Action::Import { file } => printer.show(&import(gateway, caller, &file)?),
        Action::Backup { file } => printer.show(&gateway.backup(caller, &file)?),
        Action::Backups => printer.show(&gateway.backups(caller)?),
        Action::Stats => printer.show(&gateway.memory_stats(caller)?),
    }
}

fn turn_from(line: &str) -> Result<NewTurn, Refusal> {
    serde_json::from_str(line).map_err(|error| {
        Refusal::Invalid(format!("the line is not a turn ({error}); give JSON such as {{\"text\": \"Hello\"}}"))
    })
}

fn import(gateway: &Gateway, caller: &Caller, path: &Path) -> Result<Imported> {
    if path == Path::new("-") {
        // Read first, since the database is held for writing while an import runs and a pipe may stall.
        let mut bytes = Vec::new();
        std::io::copy(&mut std::io::stdin(), &mut bytes)?;
        return gateway.import(caller, bytes.as_slice());
    }
    let path = if path.is_dir() { path.join("memory.jsonl") } else { path.to_owned() };
    let file =
        File::open(&path).with_context(|| format!("cannot read {}; give an export's memory.jsonl", path.display()))?;
    gateway.import(caller, file)
}
