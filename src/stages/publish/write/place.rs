//! Makes sure that writing to a folder can harm nothing of the author's.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Component, Path, PathBuf};

use super::Output;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

/// The output folder as it should be opened; an error if it holds the sources or lies among them.
pub fn resolve(root: &Path, out: &Path) -> Result<PathBuf, Diagnostic> {
    let real_out = real(out).map_err(|error| Diagnostic::io("find", out, &error))?;
    for sources in ["content", "templates"].map(|name| root.join(name)) {
        let real_sources =
            real(&sources).map_err(|error| Diagnostic::io("find", &sources, &error))?;
        if real_sources.starts_with(&real_out) || real_out.starts_with(&real_sources) {
            let error = Diagnostic::error(format!(
                "the output folder {} overlaps the sources in {}",
                shown(out),
                shown(&sources)
            ));
            return Err(error.hint("give `--out` a folder of its own"));
        }
    }
    // Through `..`, creating the typed path could leave stray folders behind.
    Ok(
        if out.components().any(|part| part == Component::ParentDir) {
            real_out
        } else {
            out.into()
        },
    )
}

/// Makes the folder, and waits until no other build is writing to it. The turn ends with the process, however that ends.
pub fn take_turn(out: &Path) -> Result<File, Diagnostic> {
    loop {
        std::fs::create_dir_all(out).map_err(|error| Diagnostic::io("create", out, &error))?;
        let file = if cfg!(unix) {
            File::open(out)
        } else {
            File::create(out.join(".proofpress-lock"))
        };
        let file = file.map_err(|error| Diagnostic::io("open", out, &error))?;
        // Some network file systems have no locks, and one build at a time still works on them.
        let _ = file.lock();
        // The build before may have replaced the folder, or failed and removed it.
        if is_turn_at(&file, out) {
            return Ok(file);
        }
    }
}

/// Whether a turn is still one at the folder that goes by this name.
#[cfg(unix)]
pub fn is_turn_at(turn: &File, out: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let both = turn.metadata().ok().zip(out.metadata().ok());
    both.is_some_and(|(locked, named)| locked.ino() == named.ino())
}

#[cfg(not(unix))]
pub fn is_turn_at(_turn: &File, out: &Path) -> bool {
    out.exists()
}

/// But for what is being staged.
pub fn is_empty(out: &Path) -> bool {
    let is_staging = |entry: std::fs::DirEntry| entry.file_name() == super::staging::FOLDER;
    out.read_dir()
        .map_or(true, |entries| entries.flatten().all(is_staging))
}

/// Refuses whatever stands where a file or folder must go, unless a build wrote it.
pub fn check_way(output: &Output, out: &Path, ours: &BTreeSet<String>) -> Result<(), Problems> {
    if is_empty(out) {
        return Ok(());
    }
    let kind = |name: &str| {
        out.join(name)
            .symlink_metadata()
            .ok()
            .map(|metadata| metadata.file_type())
    };
    let is_ours = |name: &str| ours.contains(name) && kind(name).is_some_and(|kind| kind.is_file());
    let holds_only_ours = |name: &str| {
        let mut entries = walkdir::WalkDir::new(out.join(name))
            .follow_root_links(false)
            .into_iter()
            .flatten()
            .filter(|entry| !entry.file_type().is_dir())
            .peekable();
        entries.peek().is_some()
            && entries.all(|entry| {
                entry
                    .path()
                    .strip_prefix(out)
                    .ok()
                    .and_then(Path::to_str)
                    .is_some_and(|name| is_ours(&name.replace('\\', "/")))
            })
    };
    let folders: BTreeSet<&str> = output
        .iter()
        .flat_map(|(path, _)| path.match_indices('/').map(|(at, _)| &path[..at]))
        .collect();
    let blocked_folders = folders
        .into_iter()
        .filter(|name| kind(name).is_some_and(|kind| !kind.is_dir()) && !is_ours(name));
    let blocked_files = output
        .iter()
        .map(|(path, _)| path)
        .filter(|name| !is_ours(name) && kind(name).is_some() && !holds_only_ours(name));
    let refuse = |name| {
        Diagnostic::error(format!(
            "{} is in the way, and no build wrote it",
            shown(&out.join(name))
        ))
        .hint("move it, or give `--out` another folder")
    };
    blocked_folders
        .chain(blocked_files)
        .map(refuse)
        .collect::<Problems>()
        .or(())
}

/// The path with links followed, though its end may not exist yet.
fn real(path: &Path) -> std::io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}
