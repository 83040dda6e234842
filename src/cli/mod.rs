//! The command line. Exit 0: all holds. 1: something in the site is wrong. 2: the command line is.

mod accept;
mod audit;
mod build;
mod console;
mod correct;
mod values;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::diagnostic::Problems;
use crate::{Options, verify};
use console::Console;

/// Parsers of data, expressions and formulas recurse, within the limits on nesting.
const STACK_BYTES: usize = 64 << 20;

/// A static-site generator that stops unless every printed number is computed, cited or declared.
#[derive(Parser)]
#[command(name = "proofpress", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    console: Console,
}

#[derive(Subcommand)]
enum Command {
    /// Verify, render, audit, and only then write the site
    Build(build::Arguments),
    /// Do all that `build` does but write
    Check(build::Arguments),
    /// Recompute, and compare the HTML on disk claim by claim
    Audit(audit::Arguments),
    /// List every value that the verifiers give
    Values(Place),
    /// Record the published values in claims.lock
    Accept(Place),
    /// Draft the correction that a changed value needs
    Correct(Place),
}

/// The site, and how its verifiers run.
#[derive(Args)]
struct Place {
    /// The folder that holds content/
    #[arg(default_value = ".")]
    site: PathBuf,
    /// The output folder [default: SITE/public]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Reuse the results of verifiers whose inputs have not changed
    #[arg(long)]
    cached: bool,
    /// Refuse proof results that are recorded rather than checked now
    #[arg(long)]
    require_proofs: bool,
    /// Run the measured verifiers again: all, or those named
    #[arg(long, value_name = "NAMES", num_args = 0.., require_equals = true, value_delimiter = ',')]
    measure: Option<Vec<String>>,
}

pub fn run() -> ExitCode {
    let Cli { command, console } = Cli::parse();
    let work = || {
        let mut problems = Problems::default();
        let report = match &command {
            Command::Build(arguments) => build::run(arguments, true, &console, &mut problems),
            Command::Check(arguments) => build::run(arguments, false, &console, &mut problems),
            Command::Audit(arguments) => audit::run(arguments, &console, &mut problems),
            Command::Values(place) => values::run(place, &console, &mut problems),
            Command::Accept(place) => accept::run(place, &console, &mut problems),
            Command::Correct(place) => correct::run(place, &console, &mut problems),
        };
        console.conclude(report, problems)
    };
    match rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
    {
        Ok(pool) => pool.install(work),
        Err(error) => console.conclude(
            None,
            crate::diagnostic::Diagnostic::error(format!("cannot start threads: {error}")).into(),
        ),
    }
}

impl Place {
    fn out(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| self.site.join("public"))
    }

    fn options(&self, console: &Console) -> Options {
        let cache = if self.cached {
            verify::Cache::from_disk()
        } else {
            verify::Cache::default()
        };
        let verify = verify::Options {
            require_proofs: self.require_proofs,
            measure: self.measure.clone(),
            show_progress: !console.quiet,
            cache,
        };
        Options {
            verify,
            ..Options::default()
        }
    }
}
