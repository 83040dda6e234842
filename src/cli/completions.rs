//! `completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::console::Report;

#[derive(Args)]
pub struct Arguments {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(Arguments { shell }: &Arguments) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(*shell, &mut Cli::command(), "proofpress", &mut script);
    Report::Text(String::from_utf8_lossy(&script).into())
}
