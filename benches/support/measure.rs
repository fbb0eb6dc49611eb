//! Time and memory as Linux reports them.

#![allow(dead_code, reason = "each benchmark uses its own part of this")]

use std::time::Duration;

use anyhow::{Context, Result};

/// Without the `--bench` that cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// The time for which this thread has run, which other work on the machine hardly changes.
pub fn cpu_time() -> Result<Duration> {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(Duration::from_nanos(statistics.split(' ').next().context("schedstat is empty")?.parse()?))
}

/// The same for all of the process's threads, to the hundredth of a second.
pub fn process_cpu_time() -> Result<Duration> {
    user_and_system_time(11)
}

/// The same for the child processes that have ended.
pub fn children_cpu_time() -> Result<Duration> {
    user_and_system_time(13)
}

fn user_and_system_time(field: usize) -> Result<Duration> {
    let statistics = std::fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = statistics.rsplit_once(") ").context("the process has no name")?;
    let user_and_system = after_name.split(' ').skip(field).take(2).map(str::parse::<u64>);
    Ok(Duration::from_millis(10 * user_and_system.sum::<Result<u64, _>>()?))
}

pub fn peak_megabytes() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak is reported")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<u64>()? / 1024)
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
