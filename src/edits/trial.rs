//! Runs the stages on edited pages, to learn what the edits would break.

use std::collections::HashSet;

use proofpress_core::diagnostic::{Diagnostic, Problems, Severity};
use proofpress_core::source::{Source, Span};

use crate::common::edit::{Edit, edited};
use crate::pipeline::rehearse;
use crate::stages::load::Site;
use crate::stages::verify::Verified;

/// The site's problems once the edits are made, at their places in the files as they are now.
///
/// Only pages' bodies are edited. A file's edits must be in order.
pub fn trial(site: &mut Site, verified: &Verified, edits: &[Edit]) -> Problems {
    let mut swapped = Vec::new();
    for (at, page) in site.pages.iter_mut().enumerate() {
        let Span { source, range } = &page.body;
        let in_body =
            |it: &&Edit| it.span.source.path == source.path && it.span.range.start >= range.start;
        let own: Vec<Edit> = edits.iter().filter(in_body).cloned().collect();
        if !own.is_empty() {
            let new = Source::new(&source.path, edited(&source.text, &own));
            let body = new.span(range.start..new.text.len());
            swapped.push((at, std::mem::replace(&mut page.body, body), own));
        }
    }
    let problems = rehearse(site, verified);
    for (at, body, _) in &swapped {
        site.pages[*at].body = body.clone();
    }
    let restore = |span: &mut Span| {
        if let Some((_, body, edits)) = swapped
            .iter()
            .find(|(_, body, _)| body.source.path == span.source.path)
        {
            *span = body.source.span(
                unedited(span.range.start, edits, false)..unedited(span.range.end, edits, true),
            );
        }
    };
    let restored = problems.into_iter().map(|mut problem| {
        problem.span.iter_mut().for_each(restore);
        problem
            .related
            .iter_mut()
            .for_each(|related| restore(&mut related.0));
        problem
    });
    restored.collect()
}

/// An offset before the edits. One within an edit goes to its start, or to its end if it `ends` a span.
fn unedited(offset: usize, edits: &[Edit], ends: bool) -> usize {
    let (mut old, mut new) = (0, 0);
    for Edit { span, text } in edits {
        let start = new + span.range.start - old;
        if offset <= start {
            break;
        }
        if offset < start + text.len() {
            return if ends {
                span.range.end
            } else {
                span.range.start
            };
        }
        (old, new) = (span.range.end, start + text.len());
    }
    old + offset - new
}

/// The errors of `after` that `before` lacks.
pub fn brought<'p>(before: &Problems, after: &'p Problems) -> Vec<&'p Diagnostic> {
    fn identity(problem: &Diagnostic) -> (Option<(&str, usize)>, &str) {
        (
            problem
                .span
                .as_ref()
                .map(|span| (span.source.path.as_str(), span.range.start)),
            &problem.message,
        )
    }
    let known: HashSet<_> = before.iter().map(identity).collect();
    after
        .iter()
        .filter(|it| it.severity == Severity::Error && !known.contains(&identity(it)))
        .collect()
}
