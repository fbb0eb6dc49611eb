//! Damaged copies of archives are opened, searched and checked: none may panic, hang or exhaust the memory.
//!
//! `RUNGS_TEST_COPIES` says how many. Copy number N is the same in every run.

mod harm;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rungs::internals::sources::Finding;

use self::harm::{Harm, Original};
use crate::common::Home;
use crate::rung;

const MOST_MEMORY_MIB: u64 = 512;
/// Of processor time, which other work on the machine hardly changes.
const MOST_TIME_A_COPY: Duration = Duration::from_secs(5);

fn copies() -> u64 {
    std::env::var("RUNGS_TEST_COPIES").map_or(165, |count| count.parse().unwrap())
}

/// Each with a question that it answers.
fn originals() -> Vec<(Original, &'static str)> {
    let sample = (crate::SAMPLE.to_vec(), "how do I reset a circuit breaker in a blackout");
    #[cfg(feature = "full-tests")]
    let real = [
        ("formats/wikibooks_be_noTitleListingV0.zim", "Рэцэпт:Квас"),
        ("formats/wikipedia_en_ray_charles_novid_2018-10.zim", "who was Milt Turner"),
        ("english/wikipedia_en_100_mini_2022-10.zim", "where is Canberra"),
    ]
    .map(|(name, question)| (std::fs::read(crate::common::shared(&format!("zims/{name}"))).unwrap(), question));
    #[cfg(not(feature = "full-tests"))]
    let real = [];
    std::iter::once(sample).chain(real).map(|(bytes, question)| (Original::new(bytes), question)).collect()
}

#[test]
fn damaged_copies_cause_no_panic_hang_or_abort() {
    let limits = format!("ulimit -d {} && ulimit -t {} && exec \"$@\"", MOST_MEMORY_MIB << 10, 60 + copies() / 4);
    let mut capped = Command::new("sh");
    capped.args(["-c", &limits, "sh"]).arg(std::env::current_exe().unwrap());
    let output = capped.args(["damage::under_the_caps", "--exact", "--ignored", "--nocapture"]).output().unwrap();
    let (report, log) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let last_copy = &log[log.rfind("copy number").unwrap_or(0)..];
    assert!(output.status.success() && report.contains("1 passed"), "{}: {last_copy}", output.status);
    println!("{report}");
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Refused,
    Reported,
    /// The damage lay in nothing that was read, or could not be told from data.
    Unnoticed,
}

#[test]
#[ignore = "the test above runs this in a process with caps on memory and time"]
fn under_the_caps() {
    let (home, originals) = (Home::new(), originals());
    let mut outcomes: BTreeMap<Harm, BTreeMap<Outcome, u32>> = BTreeMap::new();
    let mut slowest = Duration::ZERO;
    for number in 0..copies() {
        let mut random = fastrand::Rng::with_seed(number);
        let harm = Harm::ALL[number as usize % Harm::ALL.len()];
        let (original, question) = random.choice(&originals).unwrap();
        eprintln!("copy number {number}: {harm:?}");
        let file = home.write("copy.zim", original.damaged(harm, &mut random));

        let before = crate::measure::process_cpu_time().unwrap();
        *outcomes.entry(harm).or_default().entry(use_copy(&file, question)).or_default() += 1;
        slowest = slowest.max(crate::measure::process_cpu_time().unwrap() - before);
        assert!(slowest < MOST_TIME_A_COPY, "it took {slowest:?}");
    }
    for (harm, counts) in &outcomes {
        println!("{harm:?}: {counts:?}");
        assert!(counts.keys().any(|&outcome| outcome != Outcome::Unnoticed), "{harm:?} never hit its mark");
    }
    println!("slowest copy {slowest:.2?}, peak memory {} MB", crate::measure::peak_megabytes().unwrap());
}

fn use_copy(file: &Path, question: &str) -> Outcome {
    let Ok(library) = rung::library(file) else { return Outcome::Refused };
    // No deadline comes to the rescue of a loop.
    let finding = rung::finding(&library, question, Duration::from_secs(3_600));
    let checked = library.check(&library.inventory().archives[0].about.id, true, &|_| ());
    match (finding, checked) {
        (Finding::Looked { trouble: None, .. }, Ok(())) => Outcome::Unnoticed,
        _ => Outcome::Reported,
    }
}
