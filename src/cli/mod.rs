//! The command line. Exit 0: all holds. 1: something in the site is wrong. 2: the command line is.

mod accept;
mod add;
mod against;
mod audit;
mod build;
mod completions;
mod console;
mod correct;
mod document;
mod entries;
mod export;
mod init;
mod link;
mod place;
mod published;
mod refresh;
mod repeats;
#[cfg(feature = "preview")]
mod serve;
mod sketch;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use console::{Console, Report};
use place::Place;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;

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
    /// Start a small site that shows each kind of claim
    Init(init::Arguments),
    /// Copy a data file into the site, declare it, and show how it is read
    Add(add::Arguments),
    /// Preview the site on this machine, and reload it on each save
    #[cfg(feature = "preview")]
    Serve(serve::Arguments),
    /// Verify, render, audit, and only then write the site
    Build(build::Arguments),
    /// Do all that `build` does but write; or check a file against its claims file
    Check(build::Arguments),
    /// Recompute, and compare the HTML on disk claim by claim
    Audit(audit::Arguments),
    /// List every value that the verifiers give
    Values(Place),
    /// Find the formulas of a page's typed figures
    Link(link::Arguments),
    /// Rewrite the typed figures whose data has moved
    Refresh(refresh::Arguments),
    /// Write a page as Markdown, Word or another format, with its claims beside it
    Export(export::Arguments),
    /// Record the published figures in claims.lock
    Accept(accept::Arguments),
    /// Draft the correction that a changed figure needs
    Correct(correct::Arguments),
    /// Print a script that completes commands in a shell
    Completions(completions::Arguments),
}

pub fn run() -> ExitCode {
    let Cli { command, console } = Cli::parse();
    let work = || {
        let mut problems = Problems::default();
        let report = command.run(&console, &mut problems);
        console.conclude(report, problems)
    };
    let threads = rayon::ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES);
    match (threads.build_global(), &command) {
        (Err(error), _) => console.conclude(
            None,
            Diagnostic::error(format!("cannot start threads: {error}")).into(),
        ),
        // A preview never ends, so it must not hold one of the pool's threads.
        #[cfg(feature = "preview")]
        (Ok(()), Command::Serve(_)) => work(),
        (Ok(()), _) => rayon::scope(|_| work()),
    }
}

impl Command {
    fn run(&self, console: &Console, problems: &mut Problems) -> Option<Report> {
        match self {
            Self::Init(arguments) => init::run(arguments, problems),
            Self::Add(arguments) => add::run(arguments, problems),
            #[cfg(feature = "preview")]
            Self::Serve(arguments) => serve::run(arguments, console, problems),
            Self::Build(arguments) => build::run(arguments, true, console, problems),
            Self::Check(arguments) => build::run(arguments, false, console, problems),
            Self::Audit(arguments) => audit::run(arguments, console, problems),
            Self::Values(place) => values::run(place, console, problems),
            Self::Link(arguments) => link::run(arguments, console, problems),
            Self::Refresh(arguments) => refresh::run(arguments, console, problems),
            Self::Export(arguments) => export::run(arguments, console, problems),
            Self::Accept(arguments) => accept::run(arguments, console, problems),
            Self::Correct(arguments) => correct::run(arguments, console, problems),
            Self::Completions(arguments) => Some(completions::run(arguments)),
        }
    }
}
