//! Which files lie in the places that hold documents.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use walkdir::{DirEntry, WalkDir};

use crate::english::{text, words};
use crate::extract::file::{Format, LARGEST_FILE, Unreadable};

const PRIVATE: &str = "private";
const MOST_FILES: usize = 10_000;
const DEEPEST: usize = 16;
/// Files that people keep beside their documents, and do not expect to be read.
const NO_DOCUMENTS: [&str; 12] =
    ["css", "js", "ini", "db", "gif", "svg", "ico", "woff", "woff2", "part", "crdownload", "tmp"];

pub struct Place {
    pub path: PathBuf,
    /// It is `documents/` in the home folder, which need not exist.
    pub is_the_homes: bool,
}

pub struct File {
    /// Its path within its place, by which it is listed and cited.
    pub name: String,
    pub path: PathBuf,
    pub private: bool,
    pub is_the_homes: bool,
    pub bytes: u64,
    pub modified: Option<Timestamp>,
    /// Or what shows that it cannot be read, without opening it.
    pub format: Result<Format, String>,
    /// It stands for a place or a folder that could not be looked into.
    pub is_out_of_reach: bool,
}

impl File {
    pub fn stamp(&self) -> String {
        format!("{} {:?}", self.bytes, self.modified)
    }

    /// Its own title, with the words of its name that the title lacks. A manual is often called "Owner's Manual" within,
    /// and "generator.pdf" without.
    pub fn title(&self, own: Option<&str>) -> String {
        let stem = self.name.rsplit_once('.').map_or(&*self.name, |(stem, _)| stem);
        let named = words::split(stem).filter(|word| !word.eq_ignore_ascii_case(PRIVATE));
        let Some(own) = own else { return named.collect::<Vec<_>>().join(" ") };
        let known = text::stems(own);
        let is_a_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        let further: Vec<&str> = named.filter(is_a_word).filter(|word| !text::stems(word).is_subset(&known)).collect();
        if further.is_empty() { own.to_owned() } else { format!("{own} ({})", further.join(" ")) }
    }
}

/// Those that anybody may hear come first, so that a private one changes no other's name.
pub fn find(places: &[Place]) -> Vec<File> {
    let mut files: Vec<File> = places.iter().flat_map(find_in).collect();
    files.sort_by_key(|file| file.private);
    let (mut paths, mut names) = (HashSet::new(), HashSet::new());
    files.retain(|file| paths.insert(file.path.clone()));
    for file in files.iter_mut().filter(|file| !names.insert(file.name.clone())) {
        file.name = file.path.to_string_lossy().into_owned();
    }
    files
}

fn find_in(place: &Place) -> Vec<File> {
    if place.is_the_homes && place.path.symlink_metadata().is_err() {
        return Vec::new();
    }
    let real_place = place.path.canonicalize().unwrap_or_else(|_| place.path.clone());
    let walk = WalkDir::new(&place.path).follow_links(true).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry)) {
        let found = match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            _ if files.len() == MOST_FILES => {
                let problem =
                    format!("it has over {MOST_FILES} files, and the rest are not read; name smaller folders");
                files.push(unopened(place, &real_place, &place.path, problem));
                break;
            }
            Ok((metadata, entry)) if metadata.is_file() => {
                let format = Format::of(entry.path()).ok_or(Unreadable::Format);
                let format = if metadata.len() > LARGEST_FILE { format.and(Err(Unreadable::TooLarge)) } else { format };
                File {
                    bytes: metadata.len(),
                    modified: metadata.modified().ok().and_then(|time| time.try_into().ok()),
                    format: format.map_err(|problem| problem.to_string()),
                    is_out_of_reach: false,
                    ..unopened(place, &real_place, entry.path(), String::new())
                }
            }
            Ok(_) => continue,
            Err(error) => {
                // A link back to a folder above has nothing new.
                let Some(cause) = error.io_error() else { continue };
                let problem = format!("it cannot be opened: {cause}; check its disk and its permissions");
                unopened(place, &real_place, error.path().unwrap_or(&place.path), problem)
            }
        };
        files.push(found);
    }
    files
}

pub fn lies_in_private(path: &Path) -> bool {
    path.iter().any(|folder| folder.eq_ignore_ascii_case(PRIVATE))
}

/// All that is known of a path that has not been opened.
fn unopened(place: &Place, real_place: &Path, path: &Path, problem: String) -> File {
    let within = path.strip_prefix(&place.path).ok().filter(|within| !within.as_os_str().is_empty());
    let name = within.or(path.file_name().map(Path::new)).unwrap_or(path);
    let name: Vec<_> = name.iter().map(|piece| piece.to_string_lossy()).collect();
    // A link does not make a private file anybody's.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let private = [(path, &*place.path), (&real, real_place)].into_iter().any(|(path, root)| {
        let own = path.strip_prefix(root).ok().filter(|_| place.is_the_homes);
        // All of /tmp and /var lie under /private on macOS.
        lies_in_private(own.or(path.strip_prefix("/private").ok()).unwrap_or(path))
    });
    File {
        name: name.join("/"),
        path: path.to_owned(),
        private,
        is_the_homes: place.is_the_homes,
        bytes: 0,
        modified: None,
        format: Err(problem),
        is_out_of_reach: true,
    }
}

/// Hidden files, editors' copies, and what a browser saves beside a page.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_no_document = name.rsplit_once('.').is_some_and(|(_, ending)| NO_DOCUMENTS.contains(&ending));
    let is_a_pages_own = |page: &str| entry.path().with_file_name(format!("{page}.html")).exists();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || is_no_document && entry.file_type().is_file()
        || entry.file_name().to_str().and_then(|name| name.strip_suffix("_files")).is_some_and(is_a_pages_own)
}
