//! `rungs clock`.

use anyhow::Result;

use super::output::{print, print_json};
use super::{Context, Exit};
use crate::gateway::time::CLOCK_REMEDY;

const EXAMPLES: &str = "\
Examples:
  rungs clock
  rungs clock --trust    after the clock was wrong, and has been put back

Exit status: 0 if the date is trusted, 1 if it is not.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say whether the system's clock is trusted, or vouch for it
    ///
    /// Rungs keeps the latest time that it has seen. While the clock is behind that, or has just jumped far ahead, it
    /// does not tell the date or the time.
    #[command(after_help = EXAMPLES)]
    Clock {
        /// The system's clock is right: go by it, and redate what lies in its future
        #[arg(long)]
        trust: bool,

        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(Command::Clock { trust, json }: Command, context: &Context) -> Result<Exit> {
    let gateway = context.gateway()?;
    if trust {
        gateway.trust_clock(&context.caller)?;
    }
    let report = gateway.clock_report();
    match &report.problem {
        _ if json => print_json(&report)?,
        Some(problem) => print(format!("The date is not trusted: {problem}.\n{CLOCK_REMEDY}"))?,
        None => print(format!("It is {}.", gateway.clock().local(report.now).strftime("%A %-d %B %Y, %H:%M %Z")))?,
    }
    Ok(if report.trusted { Exit::Done } else { Exit::NotKnown })
}
