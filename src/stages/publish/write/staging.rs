//! The folder in which new files wait, inside the output folder so that moving them in copies nothing.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use proofpress_core::diagnostic::Diagnostic;

use super::{manifest, place};
use crate::stages::load::Content;
use crate::stages::publish::output::is_same;

pub(super) const FOLDER: &str = ".proofpress-staging";

/// One build's turn at an output folder. Dropping it removes whatever was not committed.
pub struct Staging {
    pub(super) out: PathBuf,
    /// The files that earlier builds wrote.
    pub(super) old: BTreeSet<String>,
    folder: PathBuf,
    /// The folders that were made for this build, innermost first.
    made: Vec<PathBuf>,
    /// There was no output folder, so files are staged under their own names and moved in all at once.
    pub(super) first: bool,
    count: AtomicUsize,
    failure: OnceLock<Diagnostic>,
    turn: File,
}

impl Staging {
    /// Waits until no other build is writing to `out`.
    pub fn open(root: &Path, out: &Path) -> Result<Self, Diagnostic> {
        let out = place::resolve(root, out)?;
        let missing = out.ancestors().take_while(|folder| !folder.exists());
        let made: Vec<_> = missing.map(PathBuf::from).collect();
        let turn = place::take_turn(&out)?;
        let folder = out.join(FOLDER);
        // A build that was killed may have left it.
        let _ = fs::remove_dir_all(&folder);
        Ok(Self {
            old: manifest::read(&out)?,
            first: cfg!(unix) && !made.is_empty() && place::is_empty(&out),
            out,
            folder,
            made,
            count: AtomicUsize::new(0),
            failure: OnceLock::new(),
            turn,
        })
    }

    /// Where the bytes of the output file `name` now are: staged, or in place already if they have not changed.
    pub fn put(&self, name: &str, content: &Content) -> PathBuf {
        let path = self.out.join(name);
        match content {
            Content::Copy(staged) if *staged == path || staged.starts_with(&self.folder) => {
                return staged.clone();
            }
            _ if self.is_in_place(name, content) => return path,
            _ => {}
        }
        self.stage(name, |staged| write(content, staged))
    }

    /// The same for bytes that `write` gives in pieces.
    pub fn put_pieces(
        &self,
        name: &str,
        write: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> PathBuf {
        let staged = self.stage(name, |staged| {
            let mut file = BufWriter::with_capacity(1 << 17, File::create(staged)?);
            write(&mut file).and_then(|()| file.flush())
        });
        if self.is_in_place(name, &Content::Copy(staged.clone())) {
            self.out.join(name)
        } else {
            staged
        }
    }

    fn is_in_place(&self, name: &str, content: &Content) -> bool {
        let path = self.out.join(name);
        self.old.contains(name) && !path.is_symlink() && is_same(content, &path)
    }

    fn stage(&self, name: &str, write: impl Fn(&Path) -> io::Result<()>) -> PathBuf {
        let staged = self.folder.join(if self.first {
            name.into()
        } else {
            // A folder for each thread, because threads that share one wait for each other.
            let thread = rayon::current_thread_index().unwrap_or_default();
            format!("{thread}/{}", self.count.fetch_add(1, Ordering::Relaxed))
        });
        let written = write(&staged).or_else(|_| {
            staged.parent().map_or(Ok(()), fs::create_dir_all)?;
            write(&staged)
        });
        if let Err(error) = written {
            self.failure
                .get_or_init(|| Diagnostic::io("write", &self.out.join(name), &error));
        }
        staged
    }

    /// Puts the staging folder itself in the place of the output folder, with a manifest of `files`.
    pub(super) fn replace_out(&self, files: &BTreeSet<String>) -> Result<(), Diagnostic> {
        manifest::write(&self.folder, files.iter())?;
        // A folder cannot be moved over the one that holds it.
        let aside = self
            .out
            .with_file_name(format!("{FOLDER}-{}", std::process::id()));
        fs::rename(&self.folder, &aside)
            .and_then(|()| {
                fs::rename(&aside, &self.out).inspect_err(|_| drop(fs::remove_dir_all(&aside)))
            })
            .map_err(|error| Diagnostic::io("write", &self.out, &error))
    }

    /// The first file that could not be staged.
    pub fn failure(&self) -> Result<(), Diagnostic> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // Leftovers are harmless, and the next build clears them.
        if place::is_turn_at(&self.turn, &self.out) {
            let _ = fs::remove_dir_all(&self.folder);
        }
        // This removes a folder only if it is empty, as after a first build that failed.
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}

fn write(content: &Content, path: &Path) -> io::Result<()> {
    match content {
        Content::Bytes(bytes) => fs::write(path, bytes),
        // Not `fs::copy`, which would carry a source's read-only permissions over.
        Content::Copy(source) => {
            io::copy(&mut File::open(source)?, &mut File::create(path)?).map(drop)
        }
    }
}
