//! `check`, `link` and `refresh`, for a file that belongs to no site.

use std::path::{Path, PathBuf};

use proofpress_core::diagnostic::Problems;
use proofpress_core::source::shown;

use super::console::{Console, Report, count};
use crate::common::edit;
use crate::documents::{Document, Text, add_links, first_claims};
use crate::edits;
use crate::link::{Finding, Verdict};
use crate::pipeline::{Options, Purpose, compile_verified};
use crate::stages::load::Site;
use crate::stages::verify::{self, Verified, verify};

/// Whether an argument that may name a site names a file, or one that is missing.
pub fn is_file(path: &Path) -> bool {
    path.is_file() || (!path.exists() && path.extension().is_some())
}

pub fn check(file: &Path, options: &Options, problems: &mut Problems) -> Option<Report> {
    let (document, site, verified) = open(file, &[], &options.verify, problems)?;
    let mut found = Problems::default();
    let build = compile_verified(&Purpose::Check, site, verified, options, &mut found);
    problems.extend(document.problems(found));
    let notes: String = document
        .notes
        .iter()
        .map(|note| format!("{note}\n"))
        .collect();
    let verdict = build.filter(|_| !problems.has_errors()).map(|build| {
        let claims = count(build.claims().count(), "claim");
        format!(
            "{}Checked {} with {claims}: all hold.\n",
            super::build::notes(&build),
            shown(file)
        )
    });
    Some(Report::Status(notes + &verdict.unwrap_or_default()))
}

pub fn link(
    file: &Path,
    data: &[PathBuf],
    writes: bool,
    options: &verify::Options,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let (document, mut site, verified) = open(file, data, options, problems)?;
    let mut found = Problems::default();
    let findings = edits::link(&mut site, &verified, 0, &mut found);
    if writes {
        let links = findings
            .iter()
            .filter_map(|Finding { span, verdict }| match verdict {
                Verdict::Agrees { formula } => Some((span, &**formula)),
                _ => None,
            });
        problems.take(add_links(
            &document,
            file,
            &links.collect::<Vec<_>>(),
            &site.pages[0].policy.locale,
        ))?;
    }
    found.extend(findings.iter().filter_map(Finding::problem));
    problems.extend(document.problems(found));
    let placed = |finding: Finding| Finding {
        span: document.span(&finding.span),
        ..finding
    };
    let findings: Vec<_> = findings.into_iter().map(placed).collect();
    Some(super::link::report(
        &findings,
        writes,
        document.text.has_lines(),
        console,
    ))
}

pub fn refresh(
    file: &Path,
    writes: bool,
    options: &verify::Options,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let (document, mut site, verified) = open(file, &[], options, problems)?;
    let mut found = Problems::default();
    let edits = edits::refresh(&mut site, &verified, &mut found);
    problems.extend(document.problems(found));
    let edits: Vec<_> = edits
        .iter()
        .filter_map(|edit| problems.take(document.edit(edit)))
        .collect();
    if problems.has_errors() {
        return None;
    }
    if writes {
        problems.take(edit::apply(file, &edits))?;
    }
    Some(super::refresh::report(&edits, writes, console))
}

fn open(
    file: &Path,
    data: &[PathBuf],
    options: &verify::Options,
    problems: &mut Problems,
) -> Option<(Document, Site, Verified)> {
    let text = problems.take(Text::read(file))?;
    let claims = problems.take(first_claims(file, data))?;
    let (document, mut site) = Document::open(file, text, claims, problems)?;
    let before = problems.errors();
    let verified = verify(&site, options, problems);
    // It has served the verifiers, and guards the site's own pages alone.
    site.lock = None;
    (problems.errors() == before).then_some((document, site, verified))
}
