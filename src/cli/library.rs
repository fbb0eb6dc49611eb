//! `rungs library`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::documents::{self, WhichDocuments};
use super::output::{BAD, FAINT, GOOD, STRONG, print, print_json, safe, styled};
use super::{Context, Exit};
use crate::gateway::library::{Listing, Offering, Readable, Set};
use crate::gateway::{Gateway, Sources};

const EXAMPLES: &str = "\
Examples:
  rungs library search                   a starter set, and a small one for outages
  rungs library search first aid
  rungs library get ifixit_en_all
  rungs library get --outage
  rungs library check";

#[derive(clap::Subcommand)]
pub enum Command {
    /// List, check, find and download archives; list your documents; index both
    #[command(subcommand, after_help = EXAMPLES)]
    Library(Action),
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show the archives and documents that questions are put to
    List {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        documents: WhichDocuments,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Index your documents now, and the archives that need it; `rungs serve` does so by itself
    Index {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        documents: WhichDocuments,
    },
    /// Verify each archive against its checksum; exits with 2 if any is damaged
    Check {
        #[command(flatten)]
        which: Which,
        /// Read only a few pages of each archive, not every byte
        #[arg(long)]
        quick: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Search the Kiwix catalog; with no words, show a starter set and an outage set
    Search {
        words: Vec<String>,
        /// A three-letter language code, or `all`
        #[arg(long, value_name = "CODE", default_value = "eng", value_parser = language_code)]
        language: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Download archives from the Kiwix catalog; run it again to resume
    Get {
        /// Names as `rungs library search` shows them
        #[arg(required_unless_present_any = ["starter", "outage"], value_name = "NAME")]
        names: Vec<String>,
        /// Download the starter set, which takes tens of gigabytes
        #[arg(long)]
        starter: bool,
        /// Download the outage set, on water, food, first aid and medicine, which takes a few gigabytes
        #[arg(long)]
        outage: bool,
        /// Download into this folder, not the home's `archives`
        #[arg(long, value_name = "DIR")]
        to: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct Which {
    /// This archive, or every archive in this folder, in place of the library; may be repeated
    #[arg(long, value_name = "FILE_OR_DIR")]
    zim: Vec<PathBuf>,
}

impl Which {
    fn gateway(self) -> Result<Gateway> {
        Gateway::open_with(Sources { zim: self.zim, ..Sources::default() })
    }
}

fn language_code(text: &str) -> Result<String, &'static str> {
    let is_code = text.len() == 3 && text.chars().all(|letter| letter.is_ascii_alphabetic());
    is_code.then(|| text.to_ascii_lowercase()).ok_or("give three letters, such as eng, fra or deu")
}

pub fn run(Command::Library(action): Command, context: &Context) -> Result<Exit> {
    match action {
        Action::List { which, documents, json } => list(&documents.gateway(which.zim)?, context, json),
        Action::Index { which, documents } => {
            let gateway = documents.gateway(which.zim)?;
            let exit = documents::index(&gateway, context);
            index(&gateway)?;
            let archives = gateway.sampled_library().archives;
            archives.iter().filter(|archive| !archive.sample).try_for_each(print_listing).and(exit)
        }
        Action::Check { which, quick, json } => check(&which.gateway()?, quick, json),
        Action::Search { words, language, json } => search(&context.gateway()?, &words, &language, json),
        Action::Get { mut names, starter, outage, to } => {
            let sets = [starter.then_some(Set::Starter), outage.then_some(Set::Outage)];
            names.extend(sets.into_iter().flatten().flat_map(Set::names).map(|&name| name.to_owned()));
            get(context, &names, to.as_deref())
        }
    }
}

fn list(gateway: &Gateway, context: &Context, json: bool) -> Result<Exit> {
    let (inventory, documents) = (gateway.sampled_library(), documents::listings(gateway, context));
    if json {
        let mut all = serde_json::to_value(&inventory)?;
        all["documents"] = serde_json::to_value(&documents)?;
        print_json(&all)?;
    } else {
        inventory.archives.iter().try_for_each(print_listing)?;
        documents.iter().try_for_each(documents::print_listing)?;
    }
    // Each fault was named on standard error as the library was opened.
    Ok(if inventory.archives.is_empty() { Exit::Failed } else { Exit::Done })
}

fn index(gateway: &Gateway) -> Result<()> {
    const STEPS: f32 = 1_000.0;
    let style = ProgressStyle::with_template("Indexing {msg} {wide_bar} {percent}%").expect("the template is valid");
    let bar = ProgressBar::new(STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    gateway.index_archives(&|title, share| {
        bar.set_message(safe(title));
        bar.set_position((share * STEPS) as u64);
    })
}

fn print_listing(listing: &Listing) -> Result<()> {
    let about = &listing.about;
    let facts = [
        about.date.map(|date| date.to_string()),
        Some(about.language.clone()).filter(|language| !language.is_empty()),
        Some(listing.contents()),
        Some(HumanBytes(listing.bytes).to_string()),
        listing.readable.map(|share| share.to_string()),
        (!listing.full_text).then(|| "searched by title only".to_owned()),
        listing.leads_only.then(|| "leads only".to_owned()),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let place = listing.file.as_deref().unwrap_or("built in, until you have archives: see `rungs library search`");
    print(format!("{}  {}\n  {}", styled(STRONG, &about.title), safe(&facts.join(", ")), styled(FAINT, place)))?;
    listing.warning().map_or(Ok(()), |warning| print(format!("  {} {warning}", styled(BAD, "warning:"))))
}

#[derive(Serialize)]
struct Checked {
    /// None for the built-in sample.
    file: Option<String>,
    ok: bool,
    problem: Option<String>,
    /// None for a file that cannot be opened.
    readable: Option<Readable>,
    /// Of an archive that is whole, and still of little use.
    warning: Option<String>,
}

fn check(gateway: &Gateway, quick: bool, json: bool) -> Result<Exit> {
    let inventory = gateway.sampled_library();
    let unopened = inventory.faults.into_iter().map(|fault| Checked {
        problem: Some(format!("{}; {}", fault.problem, fault.remedy)),
        file: Some(fault.file),
        ok: false,
        readable: None,
        warning: None,
    });
    let opened = inventory.archives.into_iter().map(|listing| check_one(gateway, listing, quick));
    let mut results = Vec::new();
    for checked in unopened.chain(opened) {
        if !json {
            let file = safe(checked.file.as_deref().unwrap_or("the built-in sample"));
            let share = checked.readable.map(|share| format!(", {share}")).unwrap_or_default();
            match (&checked.problem, &checked.warning) {
                (None, None) => print(format!("{}   {file}{share}", styled(GOOD, "ok")))?,
                (None, Some(warning)) => print(format!("{} {file}: {warning}", styled(BAD, "warn")))?,
                (Some(problem), _) => print(format!("{}  {file}: {}", styled(BAD, "bad"), safe(problem)))?,
            }
        }
        results.push(checked);
    }
    if json {
        print_json(&results)?;
    }
    Ok(if results.iter().all(|checked| checked.ok) { Exit::Done } else { Exit::Failed })
}

fn check_one(gateway: &Gateway, listing: Listing, quick: bool) -> Checked {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}");
    let bar = ProgressBar::new(listing.bytes)
        .with_style(style.expect("the template is valid"))
        .with_message(safe(&listing.about.title))
        .with_finish(ProgressFinish::AndClear);
    let outcome = gateway.check_archive(&listing.about.id, quick, &|bytes| bar.inc(bytes));
    let problem = outcome.err().map(|error| format!("{error:#}; download it again"));
    let warning = listing.warning().filter(|_| problem.is_none());
    Checked { file: listing.file, ok: problem.is_none(), problem, readable: listing.readable, warning }
}

fn search(gateway: &Gateway, words: &[String], language: &str, json: bool) -> Result<Exit> {
    let found = gateway.search_catalog(words, Some(language).filter(|&code| code != "all"))?;
    if json {
        print_json(&found)?;
    } else if found.is_empty() {
        print("No archive in the catalog matches. Try fewer words, or --language all.")?;
    } else {
        if words.is_empty() {
            found.chunk_by(|a, b| a.set == b.set).try_for_each(print_set)?;
        } else {
            found.iter().try_for_each(print_offering)?;
            print("")?;
        }
        print("Download one with `rungs library get NAME`.")?;
    }
    Ok(if found.is_empty() { Exit::NotKnown } else { Exit::Done })
}

fn print_set(offerings: &[Offering]) -> Result<()> {
    let (name, purpose) = match offerings[0].set {
        Some(Set::Outage) => ("outage", "water, food, first aid and medicine"),
        Some(Set::Starter) | None => ("starter", "everyday questions and repairs"),
    };
    let total = HumanBytes(offerings.iter().map(|offering| offering.bytes).fold(0, u64::saturating_add));
    print(format!("The {name} set, for {purpose}. `rungs library get --{name}` downloads all {total}.\n"))?;
    offerings.iter().try_for_each(print_offering)?;
    print("")
}

fn print_offering(offering: &Offering) -> Result<()> {
    let Offering { name, edition, title, summary, bytes, .. } = offering;
    let description = styled(FAINT, &format!("{title}: {summary}"));
    print(format!("{}  {}  {edition}\n  {description}", styled(STRONG, name), HumanBytes(*bytes)))
}

fn get(context: &Context, names: &[String], folder: Option<&Path>) -> Result<Exit> {
    let person = context.caller.person()?;
    let gateway = context.gateway()?;
    let files = gateway.get_archives(person, names, folder)?;
    for file in &files {
        print(safe(&file.to_string_lossy()))?;
    }
    let listed = gateway.library().archives.into_iter().filter_map(|listing| listing.file);
    let listed: Vec<PathBuf> = listed.filter_map(|file| Path::new(&file).canonicalize().ok()).collect();
    let is_listed = |file: &PathBuf| file.canonicalize().is_ok_and(|file| listed.contains(&file));
    if let Some(folder) = folder.filter(|_| !files.iter().all(is_listed)) {
        let (folder, settings) = (folder.canonicalize()?, gateway.paths().settings());
        tracing::warn!("to use it, add {folder:?} to `paths` under [library] in {}", settings.display());
    }
    index(&gateway)?;
    Ok(Exit::Done)
}
