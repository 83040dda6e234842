//! Stage seven: puts an audited site on disk, touching only what a build wrote.
//!
//! All new bytes are written to a staging folder first, so a full disk leaves the old site whole.
//! The manifest claims a file before it is moved in, so the next build can clear up after a killed one.

mod manifest;
mod output;
mod place;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use output::Output;

use crate::audit::Audited;
use crate::diagnostic::{Diagnostic, Problems};
use crate::load::Content;

/// Starts the names of the files that proofpress keeps for itself in the output.
const PRIVATE: &str = ".proofpress-";
const STAGING: &str = ".proofpress-staging";

pub fn write(audited: &Audited, root: &Path, out: &Path) -> Result<(), Problems> {
    let out = &place::resolve(root, out)?;
    let existed = out.exists();
    fs::create_dir_all(out).map_err(|error| Diagnostic::io("create", out, &error))?;
    let _turn = place::take_turn(out)?;
    let staging = out.join(STAGING);
    let result = replace(&audited.output, out, &staging);
    // Leftovers are harmless, and the next build clears them.
    let _ = fs::remove_dir_all(&staging);
    if result.is_err() && !existed {
        let _ = fs::remove_dir(out);
    }
    result
}

/// All that [`write`] would refuse, found without writing.
pub fn rehearse(audited: &Audited, root: &Path, out: &Path) -> Result<(), Problems> {
    let out = &place::resolve(root, out)?;
    place::check_way(&audited.output, out, &manifest::read(out)?)
}

fn replace(output: &Output, out: &Path, staging: &Path) -> Result<(), Problems> {
    let old = manifest::read(out)?;
    place::check_way(output, out, &old)?;
    let changed = stage(output, out, staging, &old)?;
    let new: BTreeSet<String> = output.iter().map(|(path, _)| path.into()).collect();
    if !new.is_subset(&old) {
        manifest::write(out, old.union(&new))?;
    }
    for stale in old.difference(&new) {
        remove(out, stale)?;
    }
    let folders: BTreeSet<&Path> = changed
        .iter()
        .filter_map(|(_, path)| path.parent())
        .collect();
    folders.into_iter().try_for_each(|folder| {
        fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, &error))
    })?;
    changed.iter().try_for_each(|(staged, path)| {
        fs::rename(staged, path).map_err(|error| Diagnostic::io("write", path, &error))
    })?;
    if !old.is_subset(&new) {
        manifest::write(out, new.iter())?;
    }
    Ok(())
}

/// Writes the files that differ from those on disk; gives each one's staged and final path.
fn stage(
    output: &Output,
    out: &Path,
    staging: &Path,
    old: &BTreeSet<String>,
) -> Result<Vec<(PathBuf, PathBuf)>, Diagnostic> {
    let _ = fs::remove_dir_all(staging);
    let files: Vec<(&str, &Content)> = output.iter().collect();
    // A folder for each batch, because threads that share one wait for each other.
    let batches = files.par_chunks(256).enumerate().map(|(batch, files)| {
        let folder = staging.join(batch.to_string());
        fs::create_dir_all(&folder).map_err(|error| Diagnostic::io("write", out, &error))?;
        let mut changed = Vec::new();
        for (number, (name, content)) in files.iter().enumerate() {
            let (staged, path) = (folder.join(number.to_string()), out.join(name));
            if !(old.contains(*name) && is_same(content, &path)) {
                put(content, &staged).map_err(|error| Diagnostic::io("write", &path, &error))?;
                changed.push((staged, path));
            }
        }
        Ok(changed)
    });
    Ok(batches.collect::<Result<Vec<_>, Diagnostic>>()?.concat())
}

fn is_same(content: &Content, path: &Path) -> bool {
    const COMPARED: u64 = crate::limits::DATA_BYTES;
    let length = match content {
        Content::Bytes(bytes) => Some(bytes.len() as u64),
        Content::Copy(source) => source
            .metadata()
            .ok()
            .map(|metadata| metadata.len())
            .filter(|&length| length <= COMPARED),
    };
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file() && Some(metadata.len()) == length)
        && fs::read(path).is_ok_and(|old| content.bytes().is_ok_and(|new| old == *new))
}

fn put(content: &Content, path: &Path) -> std::io::Result<()> {
    match content {
        Content::Bytes(bytes) => fs::write(path, bytes),
        // Not `fs::copy`, which would carry a source's read-only permissions over.
        Content::Copy(source) => {
            std::io::copy(&mut fs::File::open(source)?, &mut fs::File::create(path)?).map(drop)
        }
    }
}

/// Removes a file of an earlier build, and the folders that this empties.
fn remove(out: &Path, name: &str) -> Result<(), Diagnostic> {
    let path = out.join(name);
    let folders = || path.ancestors().skip(1).take(name.matches('/').count());
    if path
        .symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file())
        && !folders().any(Path::is_symlink)
    {
        fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
        let _ = folders().try_for_each(fs::remove_dir);
    }
    Ok(())
}
