//! `rungs setup`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{print, print_json, safe};
use super::{Context, Exit};
use crate::gateway::doctor::{Finding, Model, Platform};

const EXAMPLES: &str = "\
Examples:
  rungs setup
  rungs setup --dry-run                                      how much would it download?
  rungs setup --bundle models.zip --platform linux-aarch64   while online
  rungs setup --from models.zip                              on a machine that never is

HF_ENDPOINT names a mirror of Hugging Face. The runtime is fetched with pip, under pip's own settings.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fetch and compile the models, and mend any that are damaged
    ///
    /// It picks the profile that suits the machine, unless one is set or installed, and says first how much it will
    /// download. An interrupted set-up resumes where it stopped. Once it is done, answering needs no network.
    #[command(after_help = EXAMPLES)]
    Setup {
        /// Only these models, in place of all that the profile uses
        #[arg(value_name = "MODEL", ignore_case = true, value_parser = one_of(Model::all().collect(), Model::name))]
        models: Vec<Model>,

        /// Take everything from this bundle or folder of checkpoints, and download nothing
        #[arg(long, value_name = "FILE_OR_DIR")]
        from: Option<PathBuf>,

        /// Write the runtime and the compiled models to one zip file, for a machine that is never online
        #[arg(long, value_name = "FILE")]
        bundle: Option<PathBuf>,

        /// The kind of machine that the bundle is for [default: this one's]
        #[arg(long, requires = "bundle", ignore_case = true, value_parser = one_of(Platform::ALL.into(), |it| it.name))]
        platform: Option<Platform>,

        /// Only say which profile would be set up, and how much would be downloaded
        #[arg(long)]
        dry_run: bool,

        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(command: Command, context: &Context) -> Result<Exit> {
    let Command::Setup { mut models, from, bundle, platform, dry_run, json } = command;
    let gateway = context.gateway()?;
    let choice = gateway.choose_profile(from.as_deref());
    if models.is_empty() {
        models = Model::of(choice.profile);
        eprintln!("{choice}. `profile` under [models] in the settings chooses another.");
    }
    let megabytes = gateway.megabytes_to_download(&models, from.as_deref());
    match &bundle {
        _ if dry_run => {}
        Some(file) => gateway.bundle_models(&models, from.as_deref(), platform, file)?,
        None => models = gateway.set_up_models(&models, from.as_deref())?,
    }

    let cache = gateway.paths().cache.to_string_lossy();
    let bundle = bundle.as_ref().map(|file| file.to_string_lossy());
    if json {
        let names: Vec<&str> = models.iter().map(|model| model.name()).collect();
        let checksums: BTreeMap<_, _> = models.iter().map(|model| (model.name(), model.weights().sha256)).collect();
        print_json(&serde_json::json!({
            "cache": cache, "models": names, "checksums": checksums, "bundle": bundle,
            "profile": choice.profile.name(), "download_mb": megabytes,
        }))?;
    } else if dry_run && megabytes == 0 {
        print("Set-up has no model to download.")?;
    } else if dry_run {
        print(format!("Set-up would download about {megabytes} MB of models."))?;
    } else if let Some(file) = bundle {
        print(format!("Wrote {}. On the other machine, give it to `rungs setup --from`.", safe(&file)))?;
    } else {
        print(format!("The models are ready, in {}.", safe(&cache)))?;
        if let Some(Finding { detail, remedy, .. }) = gateway.examine_emergency_numbers() {
            print(format!("Note: {detail}. {}", remedy.unwrap_or_default()))?;
        }
    }
    Ok(Exit::Done)
}

fn one_of<T>(choices: Vec<T>, name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(move |given| {
        choices.iter().copied().find(|choice| name(*choice).eq_ignore_ascii_case(&given)).ok_or("unknown name")
    })
}
