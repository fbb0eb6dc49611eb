//! A bundle is a zip file of the cache's packages, for a machine that is never online.

use std::fs::File;
use std::io::{self, BufReader, BufWriter};
use std::path::Path;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::models::cache::{Cache, Part};
use crate::models::catalog::Model;

pub fn write(cache: &Cache, parts: &[Part], destination: &Path) -> Result<()> {
    let partial = destination.with_added_extension("part");
    let written = write_zip(cache, parts, &partial).and_then(|()| Ok(std::fs::rename(&partial, destination)?));
    if written.is_err() {
        std::fs::remove_file(&partial).ok();
    }
    written.with_context(|| format!("cannot write the bundle {}", destination.display()))
}

fn write_zip(cache: &Cache, parts: &[Part], path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path)?));
    // Weights hardly compress.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for &part in parts {
        for (name, path) in cache.package(part).files()? {
            zip.start_file(format!("{}/{name}", part.folder_name()), options)?;
            io::copy(&mut File::open(path)?, &mut zip)?;
        }
    }
    Ok(zip.finish()?.into_inner()?.sync_all()?)
}

/// Whether a cache, a bundle or a folder of checkpoints has the model, compiled by any release or as published.
pub fn holds(place: &Path, model: Model) -> bool {
    let is_of_it = |name: &str| name.starts_with(model.name()) && !name.ends_with(".draft");
    match std::fs::read_dir(place) {
        Ok(entries) => entries.flatten().any(|entry| is_of_it(&entry.file_name().to_string_lossy())),
        Err(_) => File::open(place).is_ok_and(|file| {
            ZipArchive::new(BufReader::new(file))
                .is_ok_and(|zip| zip.file_names().flatten().any(|name| is_of_it(&name)))
        }),
    }
}

/// Copies a package out of a bundle, packed or unpacked. False if it has none for this part.
pub fn copy_package(bundle: &Path, part: Part, destination: &Path) -> Result<bool> {
    if bundle.is_dir() {
        return copy_unpacked(bundle, part, destination);
    }
    copy_packed(bundle, part, destination).with_context(|| {
        format!("cannot unpack {}; it must be a whole file made by `rungs setup --bundle`", bundle.display())
    })
}

fn copy_unpacked(bundle: &Path, part: Part, destination: &Path) -> Result<bool> {
    let package = Cache::new(bundle).package(part);
    if !package.exists() {
        return Ok(false);
    }
    for (name, path) in package.files()? {
        // Not `fs::copy`, which would bring along the permissions of a read-only medium.
        io::copy(&mut File::open(path)?, &mut File::create(destination.join(name))?)?;
    }
    Ok(true)
}

fn copy_packed(bundle: &Path, part: Part, destination: &Path) -> Result<bool> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(bundle)?))?;
    let mut found = false;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let Some(path) = entry.enclosed_name() else { continue };
        if let Some(name) = path.file_name()
            && path.parent() == Some(Path::new(&part.folder_name()))
        {
            io::copy(&mut entry, &mut File::create(destination.join(name))?)?;
            found = true;
        }
    }
    Ok(found)
}
