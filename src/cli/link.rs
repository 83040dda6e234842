//! `link`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::{Console, Report, count};
use super::place::{Caching, page_at, prepare, site_of};
use crate::common::edit::{self, Edit};
use crate::documents::claims_path;
use crate::edits;
use crate::link::{Finding, Verdict};
use proofpress_core::diagnostic::Problems;

#[derive(Args)]
pub struct Arguments {
    /// A page, such as content/index.md, or a file that belongs to no site
    page: PathBuf,
    /// For a file of no site: a data file to declare in its claims file
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Put a span round each figure that agrees
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    caching: Caching,
}

pub fn run(arguments: &Arguments, console: &Console, problems: &mut Problems) -> Option<Report> {
    let (path, options) = (&arguments.page, arguments.caching.options(console));
    let is_document = !arguments.data.is_empty() || claims_path(path).exists();
    let Some(root) = site_of(path).filter(|_| !is_document) else {
        return super::document::link(
            path,
            &arguments.data,
            arguments.write,
            &options,
            console,
            problems,
        );
    };
    let (mut site, verified) = prepare(&root, &options, problems)?;
    let at = problems.take(page_at(&site, path))?;
    let findings = edits::link(&mut site, &verified, at, problems);
    let edits: Vec<Edit> = findings.iter().filter_map(Finding::edit).collect();
    if arguments.write {
        problems.take(edit::apply(path, &edits))?;
    }
    problems.extend(findings.iter().filter_map(Finding::problem));
    Some(report(&findings, arguments.write, true, console))
}

/// A line for each finding. A file that pandoc unpacks has no lines to place them by.
pub(super) fn report(
    findings: &[Finding],
    written: bool,
    has_lines: bool,
    console: &Console,
) -> Report {
    if console.json {
        return Report::Fields(
            json!({"written": written, "numbers": findings.iter().map(|it| to_json(it, has_lines)).collect::<Vec<_>>()}),
        );
    }
    let row = |finding: &Finding| {
        let ((line, column), typed) = (
            finding.span.position(),
            finding.span.text().replace('\n', " "),
        );
        let formula = match &finding.verdict {
            Verdict::Agrees { formula } => formula.clone(),
            Verdict::Differs { formula, gives, .. } => format!("{formula} gives {gives}"),
            Verdict::Unknown => String::new(),
        };
        [
            if has_lines {
                format!("{line}:{column}")
            } else {
                String::new()
            },
            typed,
            finding.verdict.name().into(),
            formula,
        ]
    };
    let rows: Vec<[String; 4]> = findings.iter().map(row).collect();
    let [places, figures] = [0, 1].map(|at| {
        rows.iter()
            .map(|row| row[at].chars().count())
            .max()
            .unwrap_or(0)
    });
    let line = |[place, typed, verdict, formula]: &[String; 4]| {
        format!("{place:places$}  {typed:>figures$}  {verdict:7}  {formula}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    let [agree, differ, unknown] = ["agrees", "differs", "unknown"].map(|name| {
        findings
            .iter()
            .filter(|it| it.verdict.name() == name)
            .count()
    });
    let next = match (agree, written) {
        (0, _) => String::new(),
        (_, true) => format!(" Wrote {}.", count(agree, "link")),
        (_, false) => " --write links those that agree.".into(),
    };
    let summary = match findings.len() {
        0 => "No number is unaccounted for.\n".into(),
        all => format!(
            "{}: {agree} agreeing, {differ} differing, {unknown} unknown.{next}\n",
            count(all, "number")
        ),
    };
    Report::Text(rows.iter().map(line).collect::<String>() + &summary)
}

fn to_json(Finding { span, verdict }: &Finding, has_lines: bool) -> serde_json::Value {
    let (line, column) = has_lines.then(|| span.position()).unzip();
    let mut object =
        json!({"line": line, "column": column, "typed": span.text(), "verdict": verdict.name()});
    if let Verdict::Agrees { formula } | Verdict::Differs { formula, .. } = verdict {
        object["formula"] = json!(formula);
    }
    if let Verdict::Differs { gives, whose, .. } = verdict {
        (object["gives"], object["belongs_to"]) = (json!(gives), json!(whose));
    }
    object
}
