//! `refresh`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::console::{Console, Report, count};
use super::place::{Caching, prepare};
use crate::common::edit::{self, Edit};
use crate::edits;
use proofpress_core::diagnostic::Problems;

#[derive(Args)]
pub struct Arguments {
    /// The folder that holds content/, or a file that has a claims file
    #[arg(default_value = ".")]
    site: PathBuf,
    /// List the figures that would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    caching: Caching,
}

pub fn run(arguments: &Arguments, console: &Console, problems: &mut Problems) -> Option<Report> {
    let options = arguments.caching.options(console);
    if super::document::is_file(&arguments.site) {
        return super::document::refresh(
            &arguments.site,
            !arguments.dry_run,
            &options,
            console,
            problems,
        );
    }
    let (mut site, verified) = prepare(&arguments.site, &options, problems)?;
    let edits = edits::refresh(&mut site, &verified, problems);
    let mut done = Vec::new();
    for own in edits.chunk_by(|a, b| a.span.source.path == b.span.source.path) {
        if arguments.dry_run
            || problems
                .take(edit::apply(Path::new(&own[0].span.source.path), own))
                .is_some()
        {
            done.extend_from_slice(own);
        }
    }
    (!done.is_empty() || !problems.has_errors()).then(|| report(&done, !arguments.dry_run, console))
}

pub(super) fn report(edits: &[Edit], written: bool, console: &Console) -> Report {
    if console.json {
        let figure = |Edit { span, text }: &Edit| {
            let (line, column) = span.position();
            json!({"file": span.source.path, "line": line, "column": column, "was": span.text(), "now": text})
        };
        return Report::Fields(
            json!({"written": written, "figures": edits.iter().map(figure).collect::<Vec<_>>()}),
        );
    }
    let line = |Edit { span, text }: &Edit| {
        let (line, column) = span.position();
        format!(
            "{}:{line}:{column}  {} → {text}\n",
            span.source.path,
            span.text()
        )
    };
    let (lines, figures) = (
        edits.iter().map(line).collect::<String>(),
        count(edits.len(), "figure"),
    );
    match (edits.is_empty(), written) {
        (true, _) => Report::Status("No typed figure needs rewriting.\n".into()),
        (_, true) => Report::Status(format!("{lines}Rewrote {figures}.\n")),
        (_, false) => Report::Text(format!("{lines}Would rewrite {figures}.\n")),
    }
}
