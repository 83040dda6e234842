//! The edits that make typed figures follow their formulas.

use proofpress_core::diagnostic::{Cause, Diagnostic, Problems, Severity};
use proofpress_core::source::Span;

use super::trial::{brought, trial};
use crate::common::edit::Edit;
use crate::pipeline::rehearse;
use crate::stages::load::Site;
use crate::stages::parse::parse;
use crate::stages::resolve::resolve;
use crate::stages::verify::Verified;

/// In the order of their files and places. A file in which a word must change gets none, and `problems` says where.
pub fn refresh(site: &mut Site, verified: &Verified, problems: &mut Problems) -> Vec<Edit> {
    let before = rehearse(site, verified);
    let mut found = Problems::default();
    let resolved = resolve(&parse(site), site, verified, &mut found);
    // A formula that gives nothing may hide a figure that is out of date, and a false check needs other words.
    let mut stops: Vec<_> = found
        .into_iter()
        .filter(|it| it.severity == Severity::Error && it.cause != Cause::Missed)
        .collect();
    let mut edits = Vec::new();
    for missed in resolved.documents.iter().flat_map(|it| &it.missed) {
        match &missed.rewritten {
            Ok(text) => edits.push(Edit {
                span: missed.span.clone(),
                text: text.clone(),
            }),
            Err(why) => {
                let error = before
                    .iter()
                    .find(|it| it.cause == Cause::Missed && is_at(it, &missed.span));
                stops.extend(error.map(|it| {
                    it.clone()
                        .hint(format!("`refresh` cannot rewrite it: {why}"))
                }));
            }
        }
    }
    edits.sort_by(|a, b| {
        (&a.span.source.path, a.span.range.start).cmp(&(&b.span.source.path, b.span.range.start))
    });
    edits.dedup_by(|later, earlier| {
        later.span.source.path == earlier.span.source.path
            && later.span.range.start < earlier.span.range.end
    });
    if !edits.is_empty() {
        let after = trial(site, verified, &edits);
        // "It rose from 60 to 50" is as wrong before its figures are rewritten as after.
        let contradicts = |it: &&Diagnostic| {
            it.severity == Severity::Error
                && it.cause == Cause::Other
                && edits.iter().any(|edit| is_beside(it, &edit.span))
        };
        let errors = brought(&before, &after)
            .into_iter()
            .chain(after.iter().filter(contradicts));
        stops.extend(errors.map(|it| {
            it.clone().hint(
                "this would be so with the figures rewritten; reword it, and run `refresh` again",
            )
        }));
    }
    problems.extend(stops);
    let stopped = |edit: &Edit| {
        problems.iter().any(|it| {
            it.severity == Severity::Error
                && it
                    .span
                    .as_ref()
                    .is_none_or(|span| span.source.path == edit.span.source.path)
        })
    };
    edits.retain(|edit| !stopped(edit));
    edits
}

fn is_at(problem: &Diagnostic, place: &Span) -> bool {
    let span = problem
        .span
        .as_ref()
        .filter(|it| it.source.path == place.source.path);
    span.is_some_and(|it| it.range.start < place.range.end && place.range.start < it.range.end)
}

/// Whether they are in one paragraph.
fn is_beside(problem: &Diagnostic, place: &Span) -> bool {
    let span = problem
        .span
        .as_ref()
        .filter(|it| it.source.path == place.source.path);
    span.is_some_and(|it| {
        let (a, b) = (it.range.start, place.range.start);
        !place
            .source
            .span(a.min(b)..a.max(b))
            .text()
            .contains("\n\n")
    })
}
