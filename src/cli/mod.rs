//! The command line. It translates arguments, calls `Gateway` and prints.

mod ask;
mod batch;
mod clock;
mod doctor;
mod documents;
mod library;
mod manual;
mod mcp;
mod memory;
mod output;
mod serve;
mod settings;
mod setup;
mod show;
mod tickets;
mod token;
mod wrong;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use url::Url;

use crate::gateway::{Gateway, Only, Sources};
use crate::role::{Caller, Person, Role};

const EXAMPLES: &str = "\
Examples:
  rungs ask how long does food keep in a fridge without power
  rungs remember \"The fuse box is in the garage, left of the door.\"
  rungs ask --zim ~/zims --explain where was Ray Charles born
  rungs inbox
  rungs serve

Exit status: 0 answered or done, 1 not known or not supported, 2 error.

Environment:
  RUNGS_HOME   holds config.toml, rungs.db, archives/ and documents/
  RUNGS_CACHE  holds the runtime and the models
  RUNGS_LOG    what to log on standard error, such as `debug`";

/// Answers questions from the most trusted source that can prove the answer
///
/// Rungs asks your own facts, then your documents and ZIM archives, then the web through your SearXNG. Every answer quotes its
/// source. When nothing proves one, Rungs says so and asks a person.
#[derive(Parser)]
#[command(name = "rungs", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    /// Act with an agent's rights: no private facts, and no storing, forgetting or replying
    #[arg(long, global = true, display_order = 900)]
    agent: bool,

    /// Who "I" is, for questions and facts about one person
    #[arg(long, global = true, value_name = "NAME", env = "RUNGS_SPEAKER", display_order = 901)]
    speaker: Option<String>,

    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Ask(ask::Command),
    #[command(flatten)]
    Memory(memory::Command),
    #[command(flatten)]
    Tickets(tickets::Command),
    #[command(flatten)]
    Library(library::Command),
    #[command(flatten)]
    Serve(serve::Command),
    #[command(flatten)]
    Mcp(mcp::Command),
    #[command(flatten)]
    Token(token::Command),
    #[command(flatten)]
    Setup(setup::Command),
    #[command(flatten)]
    Settings(settings::Command),
    #[command(flatten)]
    Clock(clock::Command),
    #[command(flatten)]
    Doctor(doctor::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// Not known, or not supported.
    NotKnown = 1,
    /// An error that the command has already reported.
    Failed = 2,
}

/// What every command is given.
pub struct Context {
    pub caller: Caller,
}

impl Context {
    pub fn gateway(&self) -> Result<Gateway> {
        Gateway::open()
    }
}

/// Where to look, for this run.
#[derive(clap::Args)]
#[command(next_help_heading = "Sources")]
pub struct SourceFlags {
    /// Read this archive, or every archive in this folder, in place of the library; may be repeated
    #[arg(long, value_name = "FILE_OR_DIR")]
    zim: Vec<PathBuf>,

    /// Read this document, or every document in this folder, in place of your own; may be repeated
    #[arg(long, value_name = "FILE_OR_DIR")]
    documents: Vec<PathBuf>,

    /// Search the web through this SearXNG
    #[arg(long, value_name = "URL", value_parser = crate::config::http_url)]
    searxng: Option<Url>,

    /// Send nothing to the web; saved pages and notifiers still work
    #[arg(long)]
    offline: bool,

    /// Search this rung and no other
    #[arg(long, value_name = "RUNG")]
    only: Option<Only>,
}

impl SourceFlags {
    pub fn gateway(self) -> Result<Gateway> {
        let Self { zim, documents, searxng, offline, only } = self;
        Gateway::open_with(Sources { zim, documents, searxng, offline, only })
    }
}

pub fn main() -> ExitCode {
    crate::extract::file::isolate_document_readers();
    let cli = Cli::parse();
    start_logging(&cli.command);
    let role = if cli.agent { Role::Agent } else { Role::Person(Person::at_the_command_line()) };
    let speaker = cli.speaker.filter(|name| !name.trim().is_empty());
    let context = Context { caller: Caller { speaker, ..Caller::new(role) } };
    let exit = match run(cli.command, &context) {
        Ok(exit) => exit,
        Err(error) if reader_has_left(&error) => Exit::Done,
        Err(error) => {
            output::print_error(&error);
            Exit::Failed
        }
    };
    crate::models::exit(exit as u8)
}

fn run(command: Command, context: &Context) -> Result<Exit> {
    match command {
        Command::Ask(command) => ask::run(command, context),
        Command::Memory(command) => memory::run(command, context),
        Command::Tickets(command) => tickets::run(command, context),
        Command::Library(command) => library::run(command, context),
        Command::Serve(command) => serve::run(command, context),
        Command::Mcp(command) => mcp::run(command, context),
        Command::Token(command) => token::run(command, context),
        Command::Setup(command) => setup::run(command, context),
        Command::Settings(command) => settings::run(command),
        Command::Clock(command) => clock::run(command, context),
        Command::Doctor(command) => doctor::run(command, context),
        Command::Manual(command) => manual::run(command, context),
    }
}

/// `RUNGS_LOG` sets our own level only: the HTTP libraries would log addresses and headers that hold tokens.
fn start_logging(command: &Command) {
    let serving = matches!(command, Command::Serve(_));
    let level = std::env::var("RUNGS_LOG").ok().and_then(|level| level.parse().ok());
    let level = level.unwrap_or(if serving { tracing::Level::INFO } else { tracing::Level::WARN });
    let logger = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(std::io::stderr)
        .log_internal_errors(false)
        .with_target(false);
    let ours = Targets::new().with_target("rungs", level);
    if serving { logger.finish().with(ours).init() } else { logger.without_time().finish().with(ours).init() }
}

/// As in `rungs inbox | head -1`, which is no fault.
fn reader_has_left(error: &anyhow::Error) -> bool {
    error.chain().count() == 1
        && error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
