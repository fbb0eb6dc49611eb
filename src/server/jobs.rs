//! What the server does without being asked.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use super::App;
use super::library_watch::LibraryWatch;
use crate::clock::Occasion;
use crate::gateway::Gateway;
use crate::gateway::time::CLOCK_REMEDY;

pub fn start(app: &App) {
    app.gateway.warm();
    let is_in_doubt = Mutex::new(false);
    repeat(app, "keep the time", Duration::from_secs(2), move |gateway| keep_time(gateway, &mut is_in_doubt.lock()));
    app.gateway.watch_documents();
    app.gateway.index_archives_in_background();
    repeat(app, "deliver notifications", Duration::from_secs(1), Gateway::deliver_notifications);
    let library = Mutex::new(LibraryWatch::new(&app.gateway));
    repeat(app, "watch the library", Duration::from_secs(3), move |gateway| library.lock().look(gateway));
    repeat(app, "retry open tickets", Duration::from_secs(15), Gateway::retry_tickets);
    repeat(app, "write the assistant's letters", Duration::from_secs(10), Gateway::write_letters);
    repeat(app, "sleep", Duration::from_secs(60), sleep);
    repeat(app, "make the daily backup", Duration::from_secs(3600), Gateway::back_up_if_due);
}

fn keep_time(gateway: &Gateway, is_in_doubt: &mut bool) -> Result<()> {
    let kept = gateway.keep_time(Occasion::Routine);
    let problem = gateway.clock_report().problem;
    match (std::mem::replace(is_in_doubt, problem.is_some()), problem) {
        (false, Some(problem)) => tracing::warn!("the date is not trusted: {problem}. {CLOCK_REMEDY}"),
        (true, None) => tracing::info!("the date is trusted again"),
        _ => {}
    }
    kept
}

fn sleep(gateway: &Gateway) -> Result<()> {
    if let Some(report) = gateway.sleep_if_due()? {
        tracing::info!("slept, and kept {} of {} new memories", report.kept_count, report.seen);
    }
    Ok(())
}

/// Runs a job at once and then after each pause, on a task of its own, so that a slow job delays no other.
fn repeat(
    app: &App,
    name: &'static str,
    pause: Duration,
    job: impl Fn(&Gateway) -> Result<()> + Send + Sync + 'static,
) {
    let (gateway, stopping, job) = (app.gateway.clone(), app.stopping.clone(), Arc::new(job));
    tokio::spawn(async move {
        let mut last_trouble = None;
        while !stopping.is_cancelled() {
            let (gateway, job) = (gateway.clone(), Arc::clone(&job));
            let done = tokio::task::spawn_blocking(move || job(&gateway)).await.unwrap_or_else(|end| Err(end.into()));
            let trouble = done.err().map(|error| format!("{error:#}"));
            // A full disk fails a job every second, and must not fill the log too.
            if let Some(new) = trouble.as_ref().filter(|_| trouble != last_trouble) {
                tracing::warn!("could not {name}: {new}");
            }
            last_trouble = trouble;
            stopping.run_until_cancelled(tokio::time::sleep(pause)).await;
        }
    });
}
