//! `rungs mcp`.

use anyhow::Result;

use super::{Context, Exit, SourceFlags};
use crate::server::mcp;

const EXAMPLES: &str = r#"Example, in an MCP client's settings:
  {"mcpServers": {"rungs": {"command": "rungs", "args": ["mcp"]}}}

`rungs serve` offers the same tools over HTTP, at /mcp."#;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Lend Rungs's tools to a language model, as an MCP server on standard input and output
    #[command(after_help = EXAMPLES)]
    Mcp(SourceFlags),
}

pub fn run(Command::Mcp(sources): Command, context: &Context) -> Result<Exit> {
    let gateway = sources.gateway()?;
    let _serving = gateway.mark_as_serving();
    mcp::serve_stdio(&gateway, context.caller.speaker.clone())?;
    Ok(Exit::Done)
}
