//! For `changes.py`: prints as JSON Lines the checksums of a profile's models, then the signals of each `OLD || NEW` that it reads.

use anyhow::{Context, Result};
use rungs::internals::config::{ModelSettings, Paths};
use rungs::internals::gate::change_fitting::{checksums, signals};
use rungs::internals::models::Models;

fn main() -> Result<()> {
    let profile = serde_json::from_value(std::env::args().nth(1).context("give the profile")?.into())?;
    let models = Models::new(
        &ModelSettings { profile: Some(profile), ..ModelSettings::default() },
        &Paths::from_environment()?.cache,
    );
    println!("{}", serde_json::to_string(&checksums(profile))?);
    for line in std::io::stdin().lines() {
        let line = line?;
        let (old, new) = line.split_once(" || ").with_context(|| format!("{line:?} is not OLD || NEW"))?;
        println!("{}", serde_json::to_string(&signals(&models, old, new)?)?);
    }
    Ok(())
}
