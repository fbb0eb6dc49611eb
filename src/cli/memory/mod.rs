//! `rungs remember`, `rungs forget` and `rungs memory`.

mod actions;
mod backups;
mod list;
mod show;

use std::path::PathBuf;

use anyhow::Result;

use self::actions::Action;
use self::show::Printer;
use super::{Context, Exit, batch};
use crate::clock::Occasion;
use crate::sources::memory::NewFact;
use crate::workflows::memory::list::is_list;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Store a fact, or correct one
    ///
    /// A fact that surely corrects another replaces it, and `memory restore` undoes that. Where that is in doubt, both
    /// are kept and spoken, until `memory settle` decides.
    #[command(after_help = "Examples:
  rungs remember \"The fuse box is in the garage, left of the door.\"
  rungs remember --private \"The safe code is 4411.\"
  rungs remember --expires \"2 weeks\" \"The spare key is with Mrs Okafor.\"
  rungs remember --batch facts.txt")]
    Remember(Remember),

    /// Erase a memory, with what repeats it and what was made from it
    #[command(after_help = "Examples:\n  rungs memory recall spare key   (shows the id)\n  rungs forget ID")]
    Forget {
        /// As `remember`, `memory recall` or a citation gives it
        id: String,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },

    /// Search, keep and tend what is remembered
    #[command(after_help = "Examples:
  rungs memory recall fuse box
  rungs memory log --speaker Ida \"I'll fix the gate on Sunday.\"
  rungs --agent memory context \"is the gate fixed yet\"
  rungs memory sleep
  rungs memory export ~/memory")]
    Memory {
        /// Print the result as JSON
        #[arg(long, global = true)]
        json: bool,
        #[command(subcommand)]
        action: Action,
    },
}

#[derive(clap::Args)]
pub struct Remember {
    /// One statement, or a pasted list
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    text: Vec<String>,

    #[command(flatten)]
    flags: FactFlags,

    /// Replace this fact, whether or not the two look like a correction
    #[arg(long, value_name = "ID", conflicts_with = "batch")]
    replaces: Option<String>,

    /// Store it as the answer to this question
    #[arg(long, value_name = "TEXT", conflicts_with = "batch")]
    question: Option<String>,

    /// Store the list or table in this file, or on standard input for -, and print a line of JSON for each line
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// What `remember` and `memory edit` share.
#[derive(clap::Args)]
pub struct FactFlags {
    /// Keep it and its earlier wordings from agents, voices and language models
    #[arg(long)]
    private: bool,

    /// Let agents have it, even if it or a fact that it corrects is private
    #[arg(long, conflicts_with = "private")]
    public: bool,

    /// Stop citing it after a time ("3 days"), a last day (2030-01-31), a moment ("2030-01-31 18:00") or never
    #[arg(long, value_name = "WHEN")]
    expires: Option<String>,
}

pub fn run(command: Command, context: &Context) -> Result<Exit> {
    let (gateway, caller) = (context.gateway()?, &context.caller);
    let printer = |json| Printer { json, clock: gateway.clock() };
    let exit = match command {
        Command::Remember(Remember {
            text,
            flags: FactFlags { private, public, expires },
            replaces,
            question,
            batch,
            json,
        }) => {
            let fact = NewFact { text: text.join(" "), private, public, expires, replaces, question };
            let is_pasted_list = fact.replaces.is_none() && fact.question.is_none() && is_list(&fact.text);
            match batch {
                Some(path) => list::run(&gateway, caller, batch::lines(&path)?, &fact),
                None if is_pasted_list => {
                    list::run(&gateway, caller, fact.text.lines().map(|line| Ok(Ok(line.to_owned()))), &fact)
                }
                None => printer(json).show(&gateway.remember(caller, &fact)?),
            }
        }
        Command::Forget { id, json } => printer(json).show(&gateway.forget(caller, &id)?),
        Command::Memory { json, action } => actions::run(action, &gateway, caller, &printer(json)),
    };
    // The command may have made the database.
    gateway.keep_time_if_possible(Occasion::Routine);
    exit
}
