//! Opening the file, and saying what to do when that or a write fails.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};
use rusqlite::auto_extension::{RawAutoExtension, register_auto_extension};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::format;

/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) fn open(path: &Path) -> Result<Connection> {
    create(path).with_context(|| format!("could not create {}; check that its disk can be written", path.display()))?;
    add_vector_search();
    let mut connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    connection.set_prepared_statement_cache_capacity(64);
    // Otherwise a cached statement is compiled again whenever a value such as its `LIMIT` is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    let is_current = format::is_current(&connection).inspect_err(|_| {
        // Closing would fold the log into a file that is not ours to change.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log(path)).ok();
    })?;
    use_write_ahead_log(&connection)?;
    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL;
         PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 8000000;",
    )?;
    if !is_current {
        format::migrate(&mut connection)?;
    }
    Ok(connection)
}

/// Opens the file for one read without the side files that a full or read-only disk has no room for.
pub(super) fn open_frozen(path: &Path, trouble: &Error) -> Option<Connection> {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    // The main file alone would miss what is in the log, and so could bring back a fact that was corrected.
    if has_log(path) || !matches!(code(trouble)?, CannotOpen | DiskFull | ReadOnly | SystemIoFailure) {
        return None;
    }
    open_to_read(path).ok()
}

/// A copy in memory, in today's format, of an older file that cannot be migrated where it lies.
pub(super) fn migrated_copy(frozen: &Connection) -> Result<Connection> {
    let mut copy = Connection::open_in_memory()?;
    copy.pragma_update(None, "foreign_keys", true)?;
    Backup::new(frozen, &mut copy)?.step(-1)?;
    format::migrate(&mut copy)?;
    Ok(copy)
}

fn has_log(path: &Path) -> bool {
    let [_, log, _] = files(path);
    std::fs::metadata(log).is_ok_and(|log| log.len() > 0)
}

/// A database, its write-ahead log and the log's index.
pub(super) fn files(path: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|ending| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}

/// Opens a file that is not ours to change, and leaves no side file by it.
pub(super) fn open_to_read(path: &Path) -> Result<Connection> {
    add_vector_search();
    let address = url::Url::from_file_path(std::path::absolute(path)?).ok().context("its path is not valid")?;
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(format!("{address}?immutable={}", u8::from(!has_log(path))), flags)?)
}

pub(super) fn copy(from: &Connection, to: &Path) -> Result<()> {
    let mut copy = Connection::open(to)?;
    let step = Backup::new(from, &mut copy)?.step(-1)?;
    ensure!(step == StepResult::Done, "the database is busy; try again");
    Ok(())
}

/// Adds the cause and the cure to the errors that come from the disk.
pub(super) fn explain(error: Error, path: &Path) -> Error {
    let advice = match code(&error) {
        Some(ErrorCode::DiskFull) => "cannot grow because its disk is full; free some space and try again",
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "cannot be written; check that its disk is not read-only or full, and that this user may write there"
        }
        Some(ErrorCode::SystemIoFailure) => "could not be read or written; check whether its disk is full or failing",
        Some(ErrorCode::DatabaseBusy) => "is being held by another program; try again when that has finished",
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "is damaged or is not a database; `rungs memory backups` lists what can be restored in its place"
        }
        _ => return error,
    };
    error.context(format!("{} {advice}", path.display()))
}

pub fn is_damage(error: &Error) -> bool {
    matches!(code(error), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

fn code(error: &Error) -> Option<ErrorCode> {
    error.chain().find_map(|cause| cause.downcast_ref::<rusqlite::Error>()?.sqlite_error_code())
}

/// The file holds private facts, so only its owner may read it. SQLite gives its side files the same rights.
pub(super) fn create(path: &Path) -> std::io::Result<()> {
    // Closing a file drops all of the process's locks on it, so no thread may connect until this one has closed it.
    static CREATING: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let _turn = CREATING.lock();
    if path.exists() {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// SQLite does not wait its turn for this switch, and two processes may both be the first to open a new file.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}

fn add_vector_search() {
    static ADDED: Once = Once::new();
    ADDED.call_once(|| {
        // SAFETY: the crate declares this entry point without arguments, but it is a standard SQLite extension
        // initialiser. It opens and closes no database.
        let added = unsafe {
            let entry: unsafe extern "C" fn() = sqlite_vec::sqlite3_vec_init;
            register_auto_extension(std::mem::transmute::<unsafe extern "C" fn(), RawAutoExtension>(entry))
        };
        added.expect("registering an extension fails only when memory has run out");
    });
}
