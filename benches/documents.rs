//! Indexing and asking many pages of PDF, beside Poppler's `pdftotext` on the same files.
//!
//!     cargo bench --features internals --bench documents -- RUNGS [PAGES...]

#[path = "support/measure.rs"]
mod measure;
#[path = "support/pdf.rs"]
mod pdf;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const PAGES_IN_A_FILE: usize = 250;
const MANUALS: [&str; 3] = [
    include_str!("../calibration/manuals/camera.md"),
    include_str!("../calibration/manuals/dishwasher.md"),
    include_str!("../calibration/manuals/router.md"),
];
/// The answers stand in this one, among all the other pages.
const GENERATOR: &str = include_str!("../calibration/manuals/generator.md");
const QUESTIONS: [&str; 7] = [
    "how do I start the generator",
    "what oil does our generator take",
    "how do I clean the generator's air filter",
    "why is the generator's red light on",
    "how should I store the generator",
    "how do I change the oil in the generator",
    "how do I sharpen a chainsaw",
];

/// About 400 words in four sections. Most are a manual's, in any order, and a tenth are rare.
fn page(words: &[&str], random: &mut fastrand::Rng) -> String {
    let mut phrase = |length: usize| {
        let word = |_| match random.usize(..10) {
            0 => format!("part{}", random.u32(..200_000)),
            _ => words[random.usize(..words.len())].to_owned(),
        };
        (0..length).map(word).collect::<Vec<_>>().join(" ")
    };
    let section = |at: u32| {
        let lines: Vec<String> = (0..8).map(|_| format!("Then you {}.", phrase(10))).collect();
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        pdf::text(50, 140 + 150 * at, 14, &format!("The {}", phrase(3))) + &pdf::lines(50, 160 + 150 * at, &lines)
    };
    (0..4).map(section).collect()
}

/// What a program printed, and how long it took by the clock and on the processor.
type Timed = (String, Duration, Duration);

fn timed(command: &mut Command) -> Result<Timed> {
    let (began, before) = (Instant::now(), measure::children_cpu_time()?);
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("could not run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok((String::from_utf8(output.stdout)?, began.elapsed(), measure::children_cpu_time()? - before))
}

fn measure(program: &str, pages: usize) -> Result<()> {
    let home = tempfile::tempdir()?;
    let folder = home.path().join("documents");
    std::fs::create_dir(&folder)?;
    let words: Vec<&str> = MANUALS.iter().flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic())).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
    let (mut random, mut peer) = (fastrand::Rng::with_seed(1), Duration::ZERO);
    for number in 0..pages / PAGES_IN_A_FILE {
        let file = folder.join(format!("{number}.pdf"));
        std::fs::write(&file, pdf::of_pages(&Vec::from_iter((0..PAGES_IN_A_FILE).map(|_| page(&words, &mut random)))))?;
        peer += timed(Command::new("pdftotext").arg(&file).arg("-"))?.2;
    }
    std::fs::write(folder.join("generator.md"), GENERATOR)?;
    let rungs = |arguments: &[&str]| timed(Command::new(program).args(arguments).env("RUNGS_HOME", home.path()));

    let (listed, clock, processor) = rungs(&["library", "list", "--json"])?;
    let listed: Value = serde_json::from_str(&listed)?;
    let read: u64 = listed["documents"].as_array().into_iter().flatten().filter_map(|it| it["pages"].as_u64()).sum();
    let megabytes = home.path().join("index/documents.db").metadata()?.len() >> 20;
    println!("{read} pages searchable by words: {clock:.1?}, {processor:.1?} of processor, {megabytes} MB of index");
    println!("  pdftotext, which only extracts: {peer:.1?} of processor");
    println!("  listing them again, unchanged: {:.2?}", rungs(&["library", "list"])?.1);
    ask(home.path(), &rungs)
}

fn ask(home: &Path, rungs: &dyn Fn(&[&str]) -> Result<Timed>) -> Result<()> {
    let questions = home.join("questions.txt");
    std::fs::write(&questions, QUESTIONS.join("\n"))?;
    let batch = questions.to_str().context("the temporary folder's name is not UTF-8")?;
    let (printed, ..) = rungs(&["ask", "--no-escalate", "--only", "documents", "--batch", batch])?;
    let replies = printed.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let times: Vec<Duration> = replies.iter().filter_map(|it| it["ms"].as_u64()).map(Duration::from_millis).collect();
    let answered = replies.iter().filter(|reply| reply["citations"][0]["path"] == "generator.md").count();
    let slowest = times.iter().max().copied().unwrap_or_default();
    println!("  a question: median {:.2?}, slowest {slowest:.2?}; {answered} of 6 answered", measure::median(times));
    Ok(())
}

fn main() -> Result<()> {
    let arguments = measure::arguments();
    let (program, sizes) = arguments.split_first().context("give the path of the rungs program")?;
    let sizes = sizes.iter().map(|pages| pages.parse()).collect::<Result<Vec<usize>, _>>()?;
    let sizes = if sizes.is_empty() { vec![5_000, 50_000] } else { sizes };
    sizes.into_iter().try_for_each(|pages| measure(program, pages))
}
