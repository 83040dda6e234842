//! A file, folder or pattern whose changes matter to the preview.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::{DirEntry, WalkDir};

use crate::stages::load::{Verifier, VerifierKind, is_ignored};
use crate::stages::verify::lean;

#[derive(Clone)]
pub struct Interest {
    base: PathBuf,
    /// Which of the files below `base` count, if not all.
    glob: Option<GlobMatcher>,
}

impl Interest {
    pub fn all_of(base: PathBuf) -> Self {
        Self { base, glob: None }
    }

    /// A verifier's `inputs`, and the files that its own setting names.
    pub fn inputs(content: &Path, verifier: &Verifier) -> Vec<Self> {
        let named = verifier.subject.texts().unwrap_or_default();
        // Most words of a command are no file; a data file matters even while it is missing.
        let named = named.iter().filter(|word| {
            verifier.kind == VerifierKind::File || content.join(&word.text).is_file()
        });
        let imported =
            (verifier.kind == VerifierKind::Lean).then(|| lean::files(content, &verifier.subject));
        named
            .chain(&verifier.inputs)
            .map(|pattern| Self::pattern(content, &pattern.text))
            .chain(
                imported
                    .iter()
                    .flatten()
                    .map(|path| Self::all_of(without_dots(path))),
            )
            .collect()
    }

    pub fn covers(&self, path: &Path) -> bool {
        // A folder on the way to a missing input counts too, so that the watch can follow it.
        self.base.starts_with(path)
            || path.strip_prefix(&self.base).is_ok_and(|rest| {
                self.glob.as_ref().is_none_or(|glob| glob.is_match(rest)) && !is_ignored(rest)
            })
    }

    /// The folders to watch, each with whether those below it count too.
    pub fn folders(&self) -> impl Iterator<Item = (PathBuf, bool)> {
        let above = self.base.ancestors().skip(1).find(|folder| folder.is_dir());
        let itself = self
            .base
            .is_dir()
            .then(|| (self.base.clone(), self.is_deep()));
        above
            .map(|folder| (folder.into(), false))
            .into_iter()
            .chain(itself)
    }

    pub fn entries(&self) -> impl Iterator<Item = DirEntry> {
        let depth = if self.is_deep() { usize::MAX } else { 1 };
        let walk = WalkDir::new(&self.base)
            .follow_links(true)
            .max_depth(depth)
            .into_iter();
        walk.filter_entry(|entry| !entry.path().strip_prefix(&self.base).is_ok_and(is_ignored))
            .flatten()
    }

    fn pattern(content: &Path, typed: &str) -> Self {
        let wild = typed
            .find(['*', '?', '[', '{'])
            .filter(|_| !content.join(typed).exists());
        let cut = wild.map_or(typed.len(), |at| {
            typed[..at].rfind('/').map_or(0, |slash| slash + 1)
        });
        let glob = wild.and_then(|_| {
            GlobBuilder::new(&typed[cut..])
                .literal_separator(true)
                .build()
                .ok()
        });
        Self {
            base: without_dots(&content.join(&typed[..cut])),
            glob: glob.map(|glob| glob.compile_matcher()),
        }
    }

    fn is_deep(&self) -> bool {
        let pattern = self.glob.as_ref().map(|glob| glob.glob().glob());
        pattern.is_none_or(|pattern| pattern.contains('/') || pattern.contains("**"))
    }
}

/// The path with its `..` resolved, as the paths of events are.
fn without_dots(path: &Path) -> PathBuf {
    let climb = path.ancestors().find(|start| start.ends_with(".."));
    let resolved = climb.and_then(|start| {
        Some(
            start
                .canonicalize()
                .ok()?
                .join(path.strip_prefix(start).ok()?),
        )
    });
    resolved.as_deref().unwrap_or(path).components().collect()
}
