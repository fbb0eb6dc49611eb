//! Reading in a child process, so that a file which loops or balloons ends only that.
//!
//! The child is the running program itself. It takes the file on its standard input, and prints JSON.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;
use std::{env, panic, process, thread};

use super::contents::Contents;
use super::format::Format;
use super::read_here;
use super::unreadable::Unreadable;

/// Tells the child what it is, and holds the file's format.
const ROLE: &str = "RUNGS_READ_DOCUMENT";
const MOST_MEMORY: u64 = 1 << 30;
/// Seconds of processor time for any file and for each megabyte of it, and the most for one file.
const SECONDS_EACH: u64 = 20;
const MOST_SECONDS: u64 = 600;
/// On a busy machine, the wall clock runs this many times further before the child is stopped.
const PATIENCE: u64 = 6;

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Has documents read in a child process with limits on time and memory. Call it first thing in `main`.
///
/// The child is your own program, started again: there this function reads one file and never returns. Without it,
/// documents are read in your process, where a damaged PDF can take any amount of time and memory.
pub fn isolate_document_readers() {
    if let Some(format) = env::var(ROLE).ok().as_deref().and_then(Format::with_extension) {
        process::exit(i32::from(serve(format).is_err()));
    }
    // This link still works after an upgrade has replaced the program's file.
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|link| link.exists());
    if let Some(program) = own.or_else(|| env::current_exe().ok()) {
        PROGRAM.set(program).ok();
    }
}

pub fn read(format: Format, bytes: Vec<u8>) -> Result<Contents, Unreadable> {
    match PROGRAM.get() {
        Some(program) => in_a_child(Command::new(program), format, &bytes)
            .unwrap_or_else(|error| Err(Unreadable::NoReader(error.to_string()))),
        None => catching_panics(format, bytes),
    }
}

fn catching_panics(format: Format, bytes: Vec<u8>) -> Result<Contents, Unreadable> {
    panic::catch_unwind(|| read_here(format, bytes)).unwrap_or(Err(Unreadable::Damaged))
}

fn seconds_for(bytes: &[u8]) -> u64 {
    (SECONDS_EACH + ((SECONDS_EACH * bytes.len() as u64) >> 20)).min(MOST_SECONDS)
}

fn in_a_child(mut command: Command, format: Format, bytes: &[u8]) -> io::Result<Result<Contents, Unreadable>> {
    command.env(ROLE, format.extension()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // Otherwise Ctrl-C would end the child first, and the file would be blamed.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    let (mut input, mut output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let (sender, receiver) = mpsc::channel();
    let printed = thread::scope(|scope| {
        scope.spawn(move || {
            let mut printed = Vec::new();
            let done = input.write_all(bytes).and_then(|()| {
                drop(input);
                output.read_to_end(&mut printed)
            });
            sender.send(done.map(|_| printed)).ok();
        });
        receiver.recv_timeout(Duration::from_secs(PATIENCE * seconds_for(bytes))).or_else(|_| {
            child.kill()?;
            Ok::<_, io::Error>(Ok(Vec::new()))
        })
    });
    let status = child.wait()?;
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(15) {
        return Err(io::Error::other("it was told to stop"));
    }
    if status.success() { Ok(serde_json::from_slice(&printed??)?) } else { Ok(Err(Unreadable::Runaway)) }
}

fn serve(format: Format) -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    // Where a limit is lower already, or the system has none, the parent's clock remains.
    #[cfg(unix)]
    for (resource, most) in [
        (rlimit::Resource::CPU, seconds_for(&bytes)),
        (rlimit::Resource::DATA, MOST_MEMORY),
        (rlimit::Resource::CORE, 0),
    ] {
        resource.set(most, most).ok();
    }
    io::stdout().write_all(&serde_json::to_vec(&catching_panics(format, bytes))?)?;
    io::stdout().flush()
}
