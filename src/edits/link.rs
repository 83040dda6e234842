//! The findings of one page, less any link that would stop the build.

use proofpress_core::diagnostic::{Cause, Diagnostic, Problems, Severity};

use super::trial::{brought, trial};
use crate::link::{Finding, Linker, Verdict, unaccounted};
use crate::pipeline::rehearse;
use crate::stages::load::{Level, Site};
use crate::stages::verify::Verified;

/// After this many trials that each break something, no link is kept.
const TRIALS: usize = 10;

/// A finding for each unaccounted number of the page at `at`, in order. `problems` gains the page's other errors.
pub fn link(
    site: &mut Site,
    verified: &Verified,
    at: usize,
    problems: &mut Problems,
) -> Vec<Finding> {
    site.pages[at].policy.numbers = Level::Error;
    let before = rehearse(site, verified);
    let page = &site.pages[at];
    let mut findings = Linker::new(site, verified).find(page, &unaccounted(page, &before));
    let path = page.body.source.path.clone();
    let on_page = |it: &Diagnostic| {
        it.span
            .as_ref()
            .is_some_and(|span| span.source.path == path)
    };
    let on_another = |it: &Diagnostic| {
        it.span.as_ref().is_some_and(|span| {
            site.pages
                .iter()
                .any(|page| page.body.source.path == span.source.path)
        }) && !on_page(it)
    };
    let others = before.iter().filter(|it| {
        it.severity == Severity::Error && it.cause != Cause::Unaccounted && !on_another(it)
    });
    problems.extend(others.cloned());
    for trials in 1.. {
        let edits: Vec<_> = findings.iter().filter_map(Finding::edit).collect();
        if edits.is_empty() {
            break;
        }
        let after = trial(site, verified, &edits);
        let broken = brought(&before, &after);
        if broken.is_empty() {
            // A year that selects a linked figure's row is now accounted for.
            let left = unaccounted(&site.pages[at], &after);
            let is_left = |it: &Finding| {
                left.iter()
                    .any(|span| it.span.range.contains(&span.range.start))
            };
            findings.retain(|it| it.edit().is_some() || is_left(it));
            break;
        }
        let mut blamed: Vec<_> = broken
            .into_iter()
            .filter_map(|error| Some((nearest(&findings, error)?, error)))
            .collect();
        if trials == TRIALS {
            blamed = (0..findings.len()).map(|at| (at, blamed[0].1)).collect();
        }
        for (finding, error) in blamed {
            if let Verdict::Agrees { formula } = &findings[finding].verdict {
                let warning = findings[finding].span.error(format!(
                    "this agrees with `{formula}`, but with that span the build would stop"
                ));
                problems.push(warning.hint(&error.message).warning());
                findings[finding].verdict = Verdict::Unknown;
            }
        }
    }
    findings
}

/// The link that is nearest to an error, or to the figure that the error points to.
fn nearest(findings: &[Finding], error: &Diagnostic) -> Option<usize> {
    let linked = findings
        .iter()
        .enumerate()
        .filter(|(_, it)| it.edit().is_some());
    let places = || error.related.iter().map(|it| &it.0).chain(&error.span);
    let distance = |finding: &Finding| {
        let own = places().filter(|it| it.source.path == finding.span.source.path);
        own.map(|it| it.range.start.abs_diff(finding.span.range.start))
            .min()
    };
    linked.min_by_key(|(_, it)| distance(it)).map(|(at, _)| at)
}
