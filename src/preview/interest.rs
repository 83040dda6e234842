//! A file, folder or pattern whose changes matter to the preview.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::stages::load::{Pattern, Verifier, VerifierKind, is_ignored};
use crate::stages::verify::lean;

#[derive(Clone)]
pub struct Interest {
    base: PathBuf,
    pattern: Pattern,
}

impl Interest {
    pub fn all_of(base: PathBuf) -> Self {
        Self {
            base,
            pattern: Pattern::all_of(""),
        }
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
            .flat_map(|typed| Pattern::read(content, typed))
            .map(|pattern| Self {
                base: without_dots(&content.join(&pattern.base)),
                pattern,
            })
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
            || path
                .strip_prefix(&self.base)
                .is_ok_and(|rest| self.pattern.matches(rest) && !is_ignored(rest))
    }

    /// The folders to watch, each with whether those below it count too.
    pub fn folders(&self) -> impl Iterator<Item = (PathBuf, bool)> {
        let above = self.base.ancestors().skip(1).find(|folder| folder.is_dir());
        let itself = self
            .base
            .is_dir()
            .then(|| (self.base.clone(), self.pattern.depth() > 1));
        above
            .map(|folder| (folder.into(), false))
            .into_iter()
            .chain(itself)
    }

    pub fn entries(&self) -> impl Iterator<Item = DirEntry> {
        let walk = WalkDir::new(&self.base)
            .follow_links(true)
            .max_depth(self.pattern.depth())
            .into_iter();
        walk.filter_entry(|entry| !entry.path().strip_prefix(&self.base).is_ok_and(is_ignored))
            .flatten()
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
