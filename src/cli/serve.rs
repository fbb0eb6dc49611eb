//! `rungs serve`.

use std::net::{SocketAddr, ToSocketAddrs};

use anyhow::Result;

use super::output::print;
use super::{Context, Exit, SourceFlags};
use crate::server::Server;

const EXAMPLES: &str = "\
Examples:
  rungs serve                             the web page and the API, for this machine
  rungs serve --listen 0.0.0.0:8470       for the whole house; each device needs `rungs token`
  rungs serve --wyoming 0.0.0.0:10800     for Home Assistant; list it in server.agent_addresses";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve the web page, the HTTP API and Home Assistant, with the models kept loaded
    #[command(after_help = EXAMPLES)]
    Serve(Serve),
}

#[derive(clap::Args)]
pub struct Serve {
    /// Where to serve HTTP; port 0 takes any free one [default: 127.0.0.1:8470]
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    listen: Option<SocketAddr>,

    /// Where to serve Wyoming, the protocol of Home Assistant's voice pipeline [default: nowhere]
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    wyoming: Option<SocketAddr>,

    #[command(flatten)]
    sources: SourceFlags,
}

pub fn run(Command::Serve(serve): Command, context: &Context) -> Result<Exit> {
    let gateway = serve.sources.gateway()?;
    let mut settings = gateway.settings().server.clone();
    settings.listen = serve.listen.unwrap_or(settings.listen);
    settings.wyoming = serve.wyoming.or(settings.wyoming);

    let _serving = gateway.mark_as_serving();
    let server = Server::bind(gateway, &settings, context.caller.role)?;
    print(format_args!("Listening on http://{}", server.http_address()?))?;
    if let Some(address) = server.wyoming_address()? {
        print(format_args!("Wyoming on tcp://{address}"))?;
    }
    server.run()?;
    Ok(Exit::Done)
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.trim_start_matches("tcp://").to_socket_addrs().ok().and_then(|mut found| found.next());
    address.ok_or("give an address and a port, such as 127.0.0.1:8470")
}
