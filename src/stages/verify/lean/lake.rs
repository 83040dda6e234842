//! Has Lake compile a proof that lies in a project, with the project's options and packages.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::messages;
use super::project::Project;
use super::sources::Sources;
use super::toolchain::{Compiled, Lean};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

impl Lean<'_> {
    /// Lake builds the imports in the project's own `.lake`, where the author's builds are reused.
    pub(super) fn compile_with_lake(
        &self,
        sources: &mut Sources,
        build: &Path,
        problems: &mut Problems,
    ) -> Result<Compiled, Problems> {
        let main = sources.main();
        (self.job.progress)(&format!("Lake is building {}", main.source.path));
        let object = build.join("Proof.olean");
        let file = std::path::absolute(&main.path)
            .map_err(|error| Diagnostic::io("find", &main.path, &error))?;
        let finished = self.run(
            self.lake()
                .arg("lean")
                .arg(file)
                .args(["--", "--json", "-o"])
                .arg(&object),
        )?;
        // Lake has now listed the packages, if it had not before.
        sources.refresh(self.job)?;
        let mut found = messages::problems(&finished.stdout, &sources.main().source);
        found.extend(messages::in_log(&finished.stderr, &sources.modules));
        if !finished.status.success() || !object.is_file() {
            let cause = format!("Lake could not build {}", sources.main().source.path);
            found.extend(found.is_empty().then(|| self.no_report(&cause, &finished)));
            return Err(found.into_iter().collect());
        }
        problems.extend(found);
        let variables = self.run(self.lake().arg("env"))?;
        let listed = String::from_utf8_lossy(&variables.stdout);
        let search = listed
            .lines()
            .find_map(|line| line.strip_prefix("LEAN_PATH="));
        let search =
            search.ok_or_else(|| self.no_report("`lake env` gave no LEAN_PATH", &variables))?;
        let search: Vec<PathBuf> = std::env::split_paths(search).collect();
        if let Some(project) = &sources.project {
            check_fetched(sources, project, &search)?;
        }
        Ok(Compiled { object, search })
    }

    fn lake(&self) -> Command {
        let mut command = self.command_of(Path::new(self.program).with_file_name("lake"));
        command.args(["--no-ansi", "--keep-toolchain"]);
        command
    }
}

/// A module whose source was not found is left out of the hash, so the manifest must pin it.
fn check_fetched(
    sources: &Sources,
    project: &Project,
    search: &[PathBuf],
) -> Result<(), Diagnostic> {
    let real = |path: &Path| path.canonicalize().ok();
    let fetched = real(&project.folder.join(&project.fetched));
    for (name, span) in &sources.unfound {
        let folder = search
            .iter()
            .find(|folder| folder.join(format!("{name}.olean")).is_file());
        let is_within = |packages: &PathBuf| {
            folder.is_some_and(|folder| {
                folder
                    .ancestors()
                    .any(|above| real(above).as_ref() == Some(packages))
            })
        };
        if !fetched.as_ref().is_some_and(is_within) {
            let error = span.error(format!(
                "the source of `{}` was not found, so a change to it would go unnoticed",
                span.text()
            ));
            return Err(error.hint(format!(
                "in the lakefile in {}, give `srcDir` as one quoted path",
                shown(&project.folder)
            )));
        }
    }
    Ok(())
}
