//! `--batch`: an item a line in, a line of JSON out for each as soon as it is done.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde_json::json;

use super::Exit;
use super::output::print_json;
use crate::refusal::Refusal;

/// The longest line, in bytes. It holds a claim with the longest evidence, every character escaped.
const LONGEST_LINE: usize = 1 << 20;

/// Calls `each` on every line of the file, or of standard input for `-`. An item's `Refusal` is printed in its place;
/// any other error would meet every item, so it ends the run.
pub fn run<T: Serialize>(path: &Path, mut each: impl FnMut(&str) -> Result<T>) -> Result<Exit> {
    for line in lines(path)? {
        let done = match line? {
            Ok(item) if item.trim().is_empty() => continue,
            Ok(item) => each(item.trim()),
            Err(refusal) => Err(refusal.into()),
        };
        match done {
            Ok(result) => print_json(&result)?,
            Err(error) if matches!(error.downcast_ref(), Some(Refusal::NotAPerson) | None) => return Err(error),
            Err(error) => print_json(&json!({"status": "error", "error": format!("{error:#}")}))?,
        }
    }
    Ok(Exit::Done)
}

/// The lines of the file, or of standard input for `-`, each as soon as it has come.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<Result<String, Refusal>>>> {
    let unreadable =
        move || format!("cannot read the batch {}; give a text file, or - for standard input", path.display());
    let bytes: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(File::open(path).with_context(unreadable)?),
    };
    let mut bytes = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes));
    let mut previous = 0;
    Ok(std::iter::from_fn(move || next_line(&mut bytes, &mut previous).with_context(unreadable).transpose()))
}

/// A carriage return ends a line too, and a line feed right after it ends no second one.
fn next_line(bytes: &mut impl BufRead, previous: &mut u8) -> std::io::Result<Option<Result<String, Refusal>>> {
    let mut line = Vec::new();
    for byte in bytes.bytes() {
        let byte = byte?;
        match (std::mem::replace(previous, byte), byte) {
            (b'\r', b'\n') => {}
            (_, b'\n' | b'\r') => return Ok(Some(text_of(line))),
            _ if line.len() <= LONGEST_LINE => line.push(byte),
            _ => {}
        }
    }
    Ok((!line.is_empty()).then(|| text_of(line)))
}

fn text_of(line: Vec<u8>) -> Result<String, Refusal> {
    if line.len() > LONGEST_LINE {
        return Err(Refusal::TooLarge("the line is over 1 MiB; put one item on each line".into()));
    }
    String::from_utf8(line).map_err(|_| Refusal::Invalid("the line is not UTF-8 text; save the file as UTF-8".into()))
}
