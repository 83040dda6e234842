//! `link`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::console::{Console, Report, count};
use crate::common::edit::{self, Edit};
use crate::documents::claims_path;
use crate::edits;
use crate::link::{Finding, Verdict};
use crate::stages::load::{Page, Site, load};
use crate::stages::resolve::expand;
use crate::stages::verify::{self, Verified, verify};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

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
    /// Reuse the results of verifiers whose inputs have not changed
    #[arg(long)]
    cached: bool,
}

pub fn run(arguments: &Arguments, console: &Console, problems: &mut Problems) -> Option<Report> {
    let path = &arguments.page;
    let is_document = !arguments.data.is_empty() || claims_path(path).exists();
    let Some(root) = site_of(path).filter(|_| !is_document) else {
        let options = options(arguments.cached, console);
        return super::document::link(
            path,
            &arguments.data,
            arguments.write,
            &options,
            console,
            problems,
        );
    };
    let (mut site, verified) = prepare(&root, arguments.cached, console, problems)?;
    let at = problems.take(page_at(&site, path))?;
    let findings = edits::link(&mut site, &verified, at, problems);
    let edits: Vec<Edit> = findings.iter().filter_map(Finding::edit).collect();
    if arguments.write {
        problems.take(edit::apply(path, &edits))?;
    }
    problems.extend(findings.iter().filter_map(Finding::problem));
    Some(report(&findings, arguments.write, true, console))
}

/// The folder above the nearest `content` that holds `page`.
pub(super) fn site_of(page: &Path) -> Option<PathBuf> {
    let above_content = |page: &Path| {
        let content = page
            .ancestors()
            .skip(1)
            .find(|it| it.ends_with("content"))?;
        Some(
            content
                .parent()
                .filter(|it| *it != Path::new(""))
                .unwrap_or(Path::new("."))
                .into(),
        )
    };
    above_content(page).or_else(|| above_content(&std::path::absolute(page).ok()?))
}

/// The place among the site's pages of the first that this file gives.
pub(super) fn page_at(site: &Site, path: &Path) -> Result<usize, Diagnostic> {
    let real = path
        .canonicalize()
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    let is_page = |page: &Page| {
        Path::new(&page.body.source.path)
            .canonicalize()
            .is_ok_and(|it| it == real)
    };
    site.pages
        .iter()
        .position(is_page)
        .ok_or_else(|| no_page(path))
}

pub(super) fn no_page(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} is not a page of a site", shown(path)))
        .hint("give a Markdown file under a folder named content")
}

pub(super) fn options(cached: bool, console: &Console) -> verify::Options {
    let cache = if cached {
        verify::Cache::from_disk()
    } else {
        verify::Cache::default()
    };
    verify::Options {
        show_progress: !console.quiet,
        cache: cache.into(),
        ..verify::Options::default()
    }
}

/// The site with its drafts and its pages of rows, if every verifier has run.
pub(super) fn prepare(
    root: &Path,
    cached: bool,
    console: &Console,
    problems: &mut Problems,
) -> Option<(Site, Verified)> {
    let mut site = load(root, true, problems)?;
    let verified = verify(&site, &options(cached, console), problems);
    expand(&mut site, &verified, problems)?;
    (!problems.has_errors()).then_some((site, verified))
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
