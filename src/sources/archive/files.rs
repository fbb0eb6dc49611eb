//! Finding archives on disk, and telling when one has changed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many levels of folders are searched inside a library's folder.
const DEEPEST: usize = 3;

/// An archive's file, or the parts of a split one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Files {
    pub parts: Vec<PathBuf>,
    stamps: Vec<Option<(u64, SystemTime)>>,
}

impl Files {
    fn starting_at(first: PathBuf) -> Self {
        let mut parts = vec![first.clone()];
        if has_extension(&first, "zimaa") {
            let letters = || 'a'..='z';
            let suffixes = letters().flat_map(|high| letters().map(move |low| format!("zim{high}{low}")));
            parts.extend(suffixes.skip(1).map(|suffix| first.with_extension(suffix)).take_while(|part| part.is_file()));
        }
        Self { stamps: parts.iter().map(|part| stamp(part)).collect(), parts }
    }

    pub fn path(&self) -> &Path {
        &self.parts[0]
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn are_unchanged(&self) -> bool {
        self.parts.iter().map(|part| stamp(part)).eq(self.stamps.iter().copied())
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
}

/// The archives in a folder, or the one that `place` names, whatever its extension.
pub fn find(place: &Path) -> io::Result<Vec<Files>> {
    let first_part = place.with_extension("zimaa");
    if has_extension(place, "zim") && !place.exists() && first_part.is_file() {
        return Ok(vec![Files::starting_at(first_part)]);
    }
    let metadata = fs::metadata(place)?;
    if metadata.is_file() {
        return Ok(vec![Files::starting_at(place.to_owned())]);
    }
    let mut found = Vec::new();
    search(place, DEEPEST, &mut found)?;
    found.sort();
    Ok(found.into_iter().map(Files::starting_at).collect())
}

fn search(folder: &Path, levels_left: usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        // Among hidden files are the "._name.zim" that macOS leaves on other systems' disks.
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.is_dir() {
            // A disk's own folders, such as "lost+found", are closed to ordinary users.
            if levels_left > 0
                && let Err(error) = search(&path, levels_left - 1, found)
            {
                tracing::debug!("{} was not searched for archives: {error}", path.display());
            }
        } else if (has_extension(&path, "zim") || has_extension(&path, "zimaa")) && (path.is_file() || !path.exists()) {
            // A link whose target has gone is kept, so that it is reported.
            found.push(path);
        }
    }
    Ok(())
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
