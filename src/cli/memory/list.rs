//! `rungs remember` with a list: a line of JSON out for each line in that is not blank.

use anyhow::Result;

use crate::cli::Exit;
use crate::cli::output::{print_json, print_note};
use crate::gateway::Gateway;
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::sources::memory::NewFact;
use crate::workflows::memory::{Listed, list};

/// Plain lines are stored as they come. From the first that may be a heading or a header, the rest is read whole.
pub fn run(
    gateway: &Gateway,
    caller: &Caller,
    mut lines: impl Iterator<Item = Result<Result<String, Refusal>>>,
    like: &NewFact,
) -> Result<Exit> {
    let (mut read, mut refused) = (0, 0);
    while let Some(line) = lines.next() {
        let mut part = vec![line?];
        if part[0].as_ref().is_ok_and(|line| !line.trim().is_empty() && !list::is_plain(line)) {
            part.extend(lines.by_ref().collect::<Result<Vec<_>>>()?);
        }
        let texts: Vec<&str> = part.iter().map(|line| line.as_deref().unwrap_or_default()).collect();
        for (line, source) in list::read(&texts, read == 0).into_iter().zip(&part) {
            let listed = match (line, source) {
                (_, Err(refusal)) => Listed::refused(refusal),
                (Some(line), _) => gateway.remember_line(caller, line, like)?,
                (None, _) => continue,
            };
            print_json(&listed)?;
            read += 1;
            refused += usize::from(listed.has_refusal());
        }
    }
    if refused > 0 {
        print_note(&format!(
            "{refused} of {read} lines {} refused; each one's `error` says why.",
            if refused == 1 { "was" } else { "were" }
        ));
    }
    Ok(Exit::Done)
}
