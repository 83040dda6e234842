//! Runs Lean: compiles a proof in a temporary folder, then has a separate probe report on it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use super::gate::Report;
use super::messages;
use super::sources::{Module, Sources};
use crate::stages::verify::Job;
use crate::stages::verify::process::{self, Failure, Finished, with_stderr};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::Text;

const PROBE: &str = include_str!("Probe.lean");
/// The probe uses Lean's own interfaces, which change between versions.
const TESTED_VERSION: &str = "4.33";
/// The probe does not compile with an earlier one, whose `addDeclCore` takes an argument less.
const OLDEST: [u32; 2] = [4, 33];

/// A proof's compiled file, and the folders of what it imports.
pub struct Compiled {
    pub object: PathBuf,
    pub search: Vec<PathBuf>,
}

pub struct Lean<'a> {
    pub version: String,
    pub(super) program: &'a str,
    pub(super) job: &'a Job<'a>,
    /// Lean runs in the proof's folder, where elan looks for a `lean-toolchain` file.
    folder: PathBuf,
    /// The time limit covers all runs together.
    started: Instant,
}

impl<'a> Lean<'a> {
    /// A working Lean, or the reason why there is none to use.
    pub fn find(program: &'a str, job: &'a Job, sources: &Sources) -> Result<Self, String> {
        let mut lean = Self {
            version: String::new(),
            program,
            job,
            folder: sources.folder.clone(),
            started: Instant::now(),
        };
        let answer = match process::run(lean.command().arg("--version"), job.timeout) {
            Ok(answer) => answer,
            Err(Failure::NotStarted(error)) if error.kind() == ErrorKind::NotFound => {
                return Err("`lean` is not on PATH".into());
            }
            Err(Failure::NotStarted(error)) => {
                return Err(format!("`lean` cannot start ({error})"));
            }
            Err(_) => return Err("`lean --version` did not finish".into()),
        };
        let banner = String::from_utf8_lossy(&answer.stdout);
        let version = banner.split_once("Lean (version ").map(|(_, rest)| rest);
        let Some((version, _)) = version.and_then(|rest| rest.split_once([',', ')'])) else {
            let cause = answer.stderr.lines().next().unwrap_or("no message");
            return Err(format!("`lean --version` gave no version ({cause})"));
        };
        let numbers = version
            .split(['.', '-'])
            .map_while(|part| part.parse::<u32>().ok());
        if numbers.lt(OLDEST) {
            let [major, minor] = OLDEST;
            return Err(format!(
                "Lean {version} is older than {major}.{minor}, the oldest that proofpress works with"
            ));
        }
        let wanted = sources
            .project
            .as_ref()
            .and_then(|project| project.version.as_ref());
        if let Some(wanted) = wanted.filter(|wanted| *wanted != version) {
            return Err(format!(
                "lean-toolchain asks for Lean {wanted}, but `lean` is {version}"
            ));
        }
        lean.version = version.to_owned();
        Ok(lean)
    }

    /// A proof that compiles has a report even if it has problems, so that one run lists them all.
    pub fn report(
        &self,
        sources: &mut Sources,
        theorems: &[Text],
        problems: &mut Problems,
    ) -> Option<Report> {
        let build = problems.take(scratch())?;
        let compiled = match sources.project {
            Some(_) => self.compile_with_lake(sources, build.path(), problems),
            None => self.compile_all(sources, build.path(), problems),
        };
        let Compiled { object, search } = problems.take(compiled)?;
        (self.job.progress)("Lean is reporting on the theorems");
        let theorems: Vec<&str> = theorems.iter().map(|name| name.text.as_str()).collect();
        let (folder, own) = (
            problems.take(scratch())?,
            sources.modules.iter().filter(|module| module.own),
        );
        let request = serde_json::json!({
            "object": object.to_string_lossy(),
            "search": search.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            "own": own.map(|module| module.name.replace('/', ".")).collect::<Vec<_>>(),
            "theorems": theorems,
            "scratch": folder.path().to_string_lossy(),
        });
        problems.take(self.probe(&request.to_string(), folder.path()))
    }

    fn compile_all(
        &self,
        sources: &Sources,
        build: &Path,
        problems: &mut Problems,
    ) -> Result<Compiled, Problems> {
        let (mut object, search) = (PathBuf::new(), vec![build.into()]);
        for module in &sources.modules {
            (self.job.progress)(&format!("Lean is checking {}", module.source.path));
            object = self.compile(module, build, problems)?;
        }
        Ok(Compiled { object, search })
    }

    /// Lean reads a copy, so the text that it checks is the very text that was hashed.
    fn compile(
        &self,
        module: &Module,
        build: &Path,
        problems: &mut Problems,
    ) -> Result<PathBuf, Problems> {
        let copy = build.join(format!("{}.lean", module.name));
        let object = copy.with_extension("olean");
        write(&copy, &module.source.text)?;
        let mut command = self.command();
        command.env("LEAN_PATH", build).arg("--json");
        command
            .arg("-R")
            .arg(build)
            .arg("-o")
            .arg(&object)
            .arg(&copy);
        let finished = self.run(&mut command)?;
        let found = messages::problems(&finished.stdout, &module.source);
        if finished.status.success() && object.is_file() {
            problems.extend(found);
            Ok(object)
        } else if found.is_empty() {
            let cause = format!("it stopped without compiling {}", module.source.path);
            Err(self.no_report(&cause, &finished).into())
        } else {
            Err(found.into_iter().collect())
        }
    }

    fn probe(&self, request: &str, folder: &Path) -> Result<Report, Diagnostic> {
        let [probe, input] = ["Probe.lean", "request.json"].map(|name| folder.join(name));
        write(&probe, PROBE)?;
        write(&input, request)?;
        let finished = self.run(self.command().arg("--run").arg(probe).arg(input))?;
        let stdout = String::from_utf8_lossy(&finished.stdout);
        // Another version of Lean may put warnings about the probe before the report.
        let report = stdout.lines().last().filter(|_| finished.status.success());
        report
            .and_then(|line| serde_json::from_str(line).ok())
            .ok_or_else(|| {
                let error =
                    self.no_report("the second check of the compiled proof failed", &finished);
                if self.version.starts_with(TESTED_VERSION) {
                    return error;
                }
                error.hint(format!(
                    "this is Lean {}, and proofpress is tested with {TESTED_VERSION}",
                    self.version
                ))
            })
    }

    fn command(&self) -> Command {
        self.command_of(self.program.into())
    }

    pub(super) fn command_of(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env_remove("LEAN_PATH");
        command
    }

    pub(super) fn run(&self, command: &mut Command) -> Result<Finished, Diagnostic> {
        let after = self.job.timeout;
        process::run(command, after.saturating_sub(self.started.elapsed())).map_err(|failure| {
            let failure = match failure {
                Failure::TimedOut { stderr, .. } => Failure::TimedOut { after, stderr },
                other => other,
            };
            failure
                .explain(self.job.name, &command.get_program().to_string_lossy())
                .at(self.job.span)
        })
    }

    pub(super) fn no_report(&self, cause: &str, finished: &Finished) -> Diagnostic {
        let message = format!("Lean gave no report: {cause} ({})", finished.status);
        with_stderr(self.job.subject.span.error(message), &finished.stderr)
    }
}

fn scratch() -> Result<tempfile::TempDir, Diagnostic> {
    let made = tempfile::Builder::new()
        .prefix("proofpress-lean-")
        .tempdir();
    made.map_err(|error| Diagnostic::io("make a folder in", &std::env::temp_dir(), &error))
}

fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| std::fs::write(path, text));
    written.map_err(|error| Diagnostic::io("write", path, &error))
}
