//! A proof's file and the files that it imports.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::header::{self, Import};
use super::project::Project;
use crate::stages::verify::Job;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::{Source, Span, shown};
use proofpress_markup::tree::Text;

/// The libraries that come with Lean. Its version stands for their text.
const LIBRARIES: [&str; 3] = ["Init", "Std", "Lean"];
/// The named file is compiled under this name, since its own may not suit a module.
const MAIN: &str = "ProofpressMain";

pub struct Sources {
    /// Where Lean runs: the folder of the named file, or of its project.
    pub folder: PathBuf,
    /// Each after those that it imports; the named file is last.
    pub modules: Vec<Module>,
    /// A proof within a project is Lake's to build, so that the project's options apply.
    pub(super) project: Option<Project>,
    /// The modules that must come from a project's fetched packages, each with an import of it.
    pub(super) unfound: BTreeMap<String, Span>,
}

pub struct Module {
    /// Its path from where imports are looked for, with `/` and without `.lean`.
    pub name: String,
    pub source: Arc<Source>,
    pub(super) path: PathBuf,
    /// False for a file of a local package.
    pub(super) own: bool,
}

impl Sources {
    pub fn read(content: &Path, named: &Text) -> Result<Self, Diagnostic> {
        let path = content.join(&named.text);
        let read = |folder: PathBuf, project| {
            let (modules, unfound) = Default::default();
            let mut sources = Self {
                folder,
                modules,
                project,
                unfound,
            };
            sources.add(
                MAIN.into(),
                (path.clone(), true),
                &named.span,
                &mut Vec::new(),
            )?;
            Ok(sources)
        };
        let alone = read(path.parent().unwrap_or(content).into(), None);
        let Some(project) = Project::around(&path, content)? else {
            return alone;
        };
        let within: Self = read(project.folder.clone(), Some(project))?;
        // A proof that imports files beside it, which the project does not know, is no part of that project.
        Ok(match alone {
            Ok(alone) if !within.unfound.is_empty() => alone,
            _ => within,
        })
    }

    /// Reads them again, and refuses a file that was saved while Lean was reading it.
    pub(super) fn refresh(&mut self, job: &Job) -> Result<(), Diagnostic> {
        let old = std::mem::replace(self, Self::read(job.content, &job.subject.text()?)?);
        let is_same = |old: &Module| {
            let mut now = self.modules.iter();
            now.any(|new| new.path == old.path && new.source.text == old.source.text)
        };
        match old.modules.iter().find(|old| !is_same(old)) {
            Some(Module { source, .. }) => {
                let error = job.subject.span.error(format!(
                    "{} changed while it was being checked",
                    source.path
                ));
                Err(error.hint("build again"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn main(&self) -> &Module {
        &self.modules[self.modules.len() - 1]
    }

    /// `open` holds the files whose imports led here.
    fn add(
        &mut self,
        name: String,
        (path, own): (PathBuf, bool),
        wanted_at: &Span,
        open: &mut Vec<PathBuf>,
    ) -> Result<(), Diagnostic> {
        if open.contains(&path) {
            let message = format!("{} imports itself, through this import", shown(&path));
            return Err(wanted_at
                .error(message)
                .hint("move what both files need into a third"));
        }
        if open.len() > limits::NESTING {
            let message = format!("imports are more than {} deep", limits::NESTING);
            return Err(wanted_at.error(message).hint("join some of the files"));
        }
        if self.modules.iter().any(|module| module.name == name) {
            return Ok(());
        }
        let source = crate::common::stored::read_text(&path, limits::TEXT_BYTES)
            .map_err(|e| e.or_at(wanted_at))?;
        open.push(path.clone());
        let imports = header::imports(&source.text).into_iter();
        for import in imports.filter(|import| !LIBRARIES.contains(&import.parts[0].as_str())) {
            let (name, span) = (import.parts.join("/"), source.span(import.range.clone()));
            match self.find(&import, &name) {
                Some(file) => self.add(name, file, &span, open)?,
                None if self.project.is_none() => return Err(self.not_beside(&span)),
                None if import.parts[0] == "Lake" => {}
                None => drop(self.unfound.insert(name, span)),
            }
        }
        open.pop();
        self.modules.push(Module {
            name,
            source,
            path,
            own,
        });
        Ok(())
    }

    /// A module's file, and whether it is the author's own.
    fn find(&self, import: &Import, name: &str) -> Option<(PathBuf, bool)> {
        // A quoted part could otherwise lead out of the folder.
        let plain = |part: &String| !part.contains(['/', '\\', '.', ':']);
        let beside = [(self.folder.clone(), true)];
        let roots = self
            .project
            .as_ref()
            .map_or(&beside[..], |project| &project.roots);
        let mut files = roots
            .iter()
            .map(|(root, own)| (root.join(format!("{name}.lean")), *own));
        files.find(|(path, _)| import.parts.iter().all(plain) && name != MAIN && path.is_file())
    }

    fn not_beside(&self, span: &Span) -> Diagnostic {
        span.error(format!("`{}` is not a file beside the proof", span.text()))
            .hint(format!(
                "a proof may import `Init`, `Std`, `Lean` and the files under {}; for packages, put it in a Lake project",
                shown(&self.folder)
            ))
    }
}
