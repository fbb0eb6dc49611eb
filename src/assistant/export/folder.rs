//! A folder that is exported to, again and again. An export that fails part-way leaves the last `memory.jsonl` whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use utoipa::ToSchema;

use crate::refusal::Refusal;

/// Lists what exports wrote, so that the next one can remove what has since been forgotten and nothing else.
const MANIFEST: &str = ".rungs-export";

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Exported {
    pub path: String,
    pub files: usize,
}

pub struct Folder {
    root: PathBuf,
    manifest: File,
    earlier: BTreeSet<String>,
    written: BTreeSet<String>,
}

impl Folder {
    /// Takes a new or empty folder, or an earlier export.
    pub fn prepare(root: &Path) -> Result<Self> {
        let failed = || format!("cannot export to {}; name a folder that can be written", root.display());
        fs::create_dir_all(root).with_context(failed)?;
        let path = root.join(MANIFEST);
        if !path.exists() && fs::read_dir(root).with_context(failed)?.next().is_some() {
            let occupied =
                format!("{} holds other files; name a new or empty folder, or an earlier export", root.display());
            return Err(Refusal::Invalid(occupied).into());
        }
        let manifest = File::options().create(true).append(true).open(&path).with_context(failed)?;
        let listed = fs::read_to_string(&path).with_context(failed)?;
        let earlier = listed.lines().filter(|name| is_plain_path(name)).map(str::to_owned).collect();
        Ok(Self { root: root.to_owned(), manifest, earlier, written: BTreeSet::new() })
    }

    pub fn write(&mut self, name: &str, text: &str) -> Result<()> {
        let path = self.enlist(name)?;
        self.written.insert(name.to_owned());
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Writes a file that only its owner may read. It takes the earlier one's place once it is all on the disk.
    pub fn replace_secret(&mut self, name: &str, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        let (draft, path) = (self.enlist(&format!("{name}.part"))?, self.enlist(name)?);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(true).open(&draft)?;
        write(&file)?;
        file.sync_all()?;
        self.written.insert(name.to_owned());
        Ok(fs::rename(draft, path)?)
    }

    /// Removes what only earlier exports held.
    pub fn finish(self) -> Result<Exported> {
        let failed = || format!("cannot clear the earlier export out of {}", self.root.display());
        for name in self.earlier.difference(&self.written) {
            remove_with_empty_folders(&self.root, Path::new(name)).with_context(failed)?;
        }
        let listed = Vec::from_iter(self.written.iter().map(String::as_str)).join("\n") + "\n";
        fs::write(self.root.join(MANIFEST), listed).with_context(failed)?;
        Ok(Exported { path: self.root.display().to_string(), files: self.written.len() })
    }

    /// A file is listed before it exists, so that no crash leaves one that the next export would not know.
    fn enlist(&mut self, name: &str) -> Result<PathBuf> {
        ensure!(is_plain_path(name), "{name:?} is not a name that an export can have");
        let path = self.root.join(name);
        let failed = || format!("cannot write {}", path.display());
        writeln!(self.manifest, "{name}").with_context(failed)?;
        fs::create_dir_all(path.parent().with_context(failed)?).with_context(failed)?;
        Ok(path)
    }
}

/// Names are made of ids, and an id may have come from an import.
fn is_plain_path(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-.".contains(c);
    name.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(is_plain))
}

fn remove_with_empty_folders(root: &Path, name: &Path) -> std::io::Result<()> {
    let path = root.join(name);
    if path.exists() {
        fs::remove_file(path)?;
    }
    for folder in name.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
        if fs::remove_dir(root.join(folder)).is_err() {
            break;
        }
    }
    Ok(())
}
