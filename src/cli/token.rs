//! `rungs token`.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use serde_json::json;

use super::output::{FAINT, STRONG, print, print_json, styled};
use super::{Context, Exit};
use crate::config::ServerSettings;
use crate::gateway::Gateway;
use crate::role::{Caller, Role};

const EXAMPLES: &str = "\
Examples:
  rungs token                                  print a link that signs a browser in
  rungs token create phone --speaker Mara      \"I\" is Mara for whoever holds it
  rungs token create assistant --role agent
  rungs token revoke phone";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make, list and revoke the server's tokens; alone, it makes one
    #[command(after_help = EXAMPLES)]
    Token(Arguments),
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,

    /// A person may store, correct and forget facts and answer tickets; an agent may ask and propose
    #[arg(long, global = true, value_enum, default_value = "person")]
    role: Holder,

    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a token and print it, this once
    Create {
        /// What to list and revoke it by, such as the device that holds it
        name: Option<String>,
    },
    /// List the tokens, without their secrets
    List,
    /// Make a token useless at once
    Revoke { name: String },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Holder {
    Person,
    Agent,
}

pub fn run(Command::Token(arguments): Command, context: &Context) -> Result<Exit> {
    let (gateway, caller) = (context.gateway()?, &context.caller);
    match &arguments.action {
        None => create(&gateway, caller, None, &arguments)?,
        Some(Action::Create { name }) => create(&gateway, caller, name.as_deref(), &arguments)?,
        Some(Action::List) if arguments.json => print_json(&gateway.tokens(caller)?)?,
        Some(Action::List) => list(&gateway, caller)?,
        Some(Action::Revoke { name }) => {
            gateway.revoke_token(caller, name)?;
            if arguments.json {
                print_json(&json!({"name": name, "status": "revoked"}))?;
            } else {
                print(format_args!("Revoked {}.", styled(STRONG, name)))?;
            }
        }
    }
    Ok(Exit::Done)
}

fn create(gateway: &Gateway, caller: &Caller, name: Option<&str>, arguments: &Arguments) -> Result<()> {
    let role = if arguments.role == Holder::Person { caller.role } else { Role::Agent };
    let holder = Caller { role, ..caller.clone() };
    let (token, secret) = gateway.create_token(caller, name, &holder)?;
    let link = role.is_person().then(|| sign_in_link(&gateway.settings().server, &secret));
    if arguments.json {
        let mut shown = serde_json::to_value(&token)?;
        (shown["token"], shown["link"]) = (json!(secret), json!(link));
        return print_json(&shown);
    }
    print(format_args!("Made the {} token {}. It is shown this once:", token.role, styled(STRONG, &token.name)))?;
    print(format_args!("\n  {secret}\n"))?;
    match link {
        Some(link) => print(format_args!("With `rungs serve` running, this link signs a browser in:\n\n  {link}\n")),
        None => print("Send it as the API key, or in the header `Authorization: Bearer TOKEN`."),
    }
}

fn list(gateway: &Gateway, caller: &Caller) -> Result<()> {
    let tokens = gateway.tokens(caller)?;
    if tokens.is_empty() {
        return print("There are no tokens. `rungs token` makes one.");
    }
    for token in tokens {
        let speaker = token.speaker.map(|speaker| format!(", speaks as {speaker}")).unwrap_or_default();
        let about = format!("{}{speaker}, made {}", token.role, gateway.clock().local(token.created).date());
        print(format_args!("{}  {}", styled(STRONG, &token.name), styled(FAINT, &about)))?;
    }
    Ok(())
}

/// The secret goes in the fragment, which a browser sends to no server and no proxy's log.
fn sign_in_link(settings: &ServerSettings, secret: &str) -> String {
    let base = match (&settings.public_url, settings.listen) {
        (Some(url), _) => url.as_str().trim_end_matches('/').to_owned(),
        (None, any) if any.ip().is_unspecified() => {
            format!("http://{}", SocketAddr::from((Ipv4Addr::LOCALHOST, any.port())))
        }
        (None, address) => format!("http://{address}"),
    };
    format!("{base}/#token={secret}")
}
