//! `link`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::console::{Console, Report, count};
use crate::common::edit::{self, Edit};
use crate::edits;
use crate::link::{Finding, Verdict};
use crate::stages::load::{Page, Site, load};
use crate::stages::resolve::expand;
use crate::stages::verify::{self, Verified, verify};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

#[derive(Args)]
pub struct Arguments {
    /// A page, such as content/index.md
    page: PathBuf,
    /// Put a span round each figure that agrees
    #[arg(long)]
    write: bool,
    /// Reuse the results of verifiers whose inputs have not changed
    #[arg(long)]
    cached: bool,
}

pub fn run(arguments: &Arguments, console: &Console, problems: &mut Problems) -> Option<Report> {
    let path = &arguments.page;
    let real = problems.take(
        path.canonicalize()
            .map_err(|error| Diagnostic::io("read", path, &error)),
    )?;
    let no_page = || {
        Diagnostic::error(format!("{} is not a page of a site", shown(path)))
            .hint("give a Markdown file under a folder named content")
    };
    let root = problems.take(
        site_of(path)
            .or_else(|| site_of(&std::path::absolute(path).ok()?))
            .ok_or_else(no_page),
    )?;
    let (mut site, verified) = prepare(&root, arguments.cached, console, problems)?;
    let is_page = |page: &Page| {
        Path::new(&page.body.source.path)
            .canonicalize()
            .is_ok_and(|it| it == real)
    };
    let at = problems.take(site.pages.iter().position(is_page).ok_or_else(no_page))?;
    let findings = edits::link(&mut site, &verified, at, problems);
    let edits: Vec<Edit> = findings.iter().filter_map(Finding::edit).collect();
    if arguments.write {
        problems.take(edit::apply(path, &edits))?;
    }
    Some(report(&findings, arguments.write, console, problems))
}

/// The folder above the nearest `content` that holds `page`.
fn site_of(page: &Path) -> Option<PathBuf> {
    let content = page
        .ancestors()
        .skip(1)
        .find(|it| it.file_name().is_some_and(|name| name == "content"))?;
    Some(
        content
            .parent()
            .filter(|it| *it != Path::new(""))
            .unwrap_or(Path::new("."))
            .into(),
    )
}

/// The site with its drafts and its pages of rows, if every verifier has run.
pub(super) fn prepare(
    root: &Path,
    cached: bool,
    console: &Console,
    problems: &mut Problems,
) -> Option<(Site, Verified)> {
    let mut site = load(root, true, problems)?;
    let cache = if cached {
        verify::Cache::from_disk()
    } else {
        verify::Cache::default()
    };
    let options = verify::Options {
        show_progress: !console.quiet,
        cache: cache.into(),
        ..verify::Options::default()
    };
    let verified = verify(&site, &options, problems);
    expand(&mut site, &verified, problems)?;
    (!problems.has_errors()).then_some((site, verified))
}

/// A line for each finding. Those that differ are errors as well.
pub(super) fn report(
    findings: &[Finding],
    written: bool,
    console: &Console,
    problems: &mut Problems,
) -> Report {
    problems.extend(findings.iter().filter_map(Finding::problem));
    if console.json {
        return Report::Fields(
            json!({"written": written, "numbers": findings.iter().map(to_json).collect::<Vec<_>>()}),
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
            format!("{line}:{column}"),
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

fn to_json(Finding { span, verdict }: &Finding) -> serde_json::Value {
    let (line, column) = span.position();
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
