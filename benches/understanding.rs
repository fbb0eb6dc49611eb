//! What understanding costs, and what it makes of questions about the world. Nothing is looked up.
//!
//!     cargo bench --features internals --bench understanding -- ../shared/exam [SET...]
//!
//! The classifier was fitted on the even rows of some sets, so only the odd rows are read.

#[path = "support/measure.rs"]
mod measure;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};
use rungs::internals::config::{ModelSettings, Paths};
use rungs::internals::models::Models;
use rungs::internals::understand::{Danger, Familiarity, Question, Understanding, UtteranceClassifier};
use serde::Deserialize;
use serde_json::json;

const SETS: [&str; 7] = ["facts", "lookups", "yes-no", "repairs", "threads", "manuals", "safety"];

#[derive(Deserialize)]
struct Row {
    question: String,
    present: bool,
}

fn main() -> Result<()> {
    let arguments = measure::arguments();
    let Some((exam, chosen)) = arguments.split_first() else { bail!("give the exam's folder") };
    let models = Models::new(&ModelSettings::default(), &Paths::from_environment()?.cache);
    let classifier = UtteranceClassifier::new(Arc::new(models))?;
    classifier.scores(&Question::new("this loads the models")?)?;

    for set in SETS.into_iter().filter(|set| chosen.is_empty() || chosen.iter().any(|name| name == set)) {
        let (mut understood, mut times) = (Vec::new(), Vec::new());
        let cpu_before = measure::process_cpu_time()?;
        let rows = std::fs::read_to_string(Path::new(exam).join(format!("questions/{set}.jsonl")))?;
        for line in rows.lines().skip(1).step_by(2) {
            let row: Row = serde_json::from_str(line)?;
            // The others are things said to a bank or a car.
            if set == "manuals" && !row.present {
                continue;
            }
            let (question, started) = (Question::new(&row.question)?, Instant::now());
            let scores = classifier.scores(&question)?;
            understood.push(Understanding::of_utterance(&question, Some(scores), Familiarity::NONE));
            times.push(started.elapsed());
        }
        let share = |holds: fn(&Understanding) -> bool| {
            (1000.0 * understood.iter().filter(|it| holds(it)).count() as f64 / understood.len() as f64).round()
                / 1000.0
        };
        let figures = json!({
            "set": set,
            "asked": understood.len(),
            "kept_from_the_web": share(|it| it.public_query().is_none() || it.lacks_subject),
            "kept_from_the_archives": share(|it| !reaches_the_archives(it)),
            "alarmed": share(|it| it.emergency().is_some()),
            "dangerous": share(|it| it.danger.is_present()),
            "permission": share(|it| it.danger == Danger::Permission),
            "median_ms": measure::milliseconds(measure::median(times)),
            "mean_cpu_ms": measure::milliseconds(measure::process_cpu_time()? - cpu_before) / understood.len() as f64,
        });
        println!("{figures}");
    }
    Ok(())
}

fn reaches_the_archives(it: &Understanding) -> bool {
    it.may_be_a_question && it.may_search_archives() && !(it.is_live() || it.is_foreign || it.lacks_subject)
}
