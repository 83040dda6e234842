//! Diagnostics as people and programs read them.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};
use serde_json::json;

use super::{Diagnostic, Severity};
use crate::source::Span;

const LONG_LINE: usize = 2_000;
/// Bytes of a long line that are shown on each side of the problem.
const CONTEXT: usize = 60;

impl Diagnostic {
    /// The message, `path:line:column`, the source line and the hints.
    pub fn draw(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = annotate_snippets::Group::with_title(level.primary_title(&self.message));
        let related = self
            .related
            .iter()
            .map(|related| (&related.0, related.1.as_str()));
        for (span, label) in self.span.iter().map(|span| (span, "")).chain(related) {
            let (number, line) = span.source.line_at(span.range.start);
            let path = &span.source.path;
            group = if line.len() <= LONG_LINE {
                group.element(excerpt(span, line, label).line_start(number).path(path))
            } else {
                // Clipped, so that many problems on one huge line stay cheap.
                let near = span.source.span(
                    span.range.start.saturating_sub(CONTEXT).max(line.start)
                        ..line.end.min(span.range.start + CONTEXT),
                );
                let origin = Origin::path(path)
                    .line(number)
                    .char_column(span.position().1);
                group
                    .element(origin)
                    .element(excerpt(span, near.range, label).line_start(number))
            };
        }
        let group = group.elements(
            self.hints
                .iter()
                .map(|hint| Level::HELP.message(printable(hint))),
        );
        if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .render(&[group])
    }

    /// The same for editors and CI. Lines and columns count from 1, columns in characters.
    pub fn to_json(&self) -> serde_json::Value {
        let mut object = self.span.as_ref().map_or_else(|| json!({}), place);
        object["severity"] = if self.severity == Severity::Error {
            "error"
        } else {
            "warning"
        }
        .into();
        object["message"] = self.message.as_str().into();
        object["hints"] = self.hints.clone().into();
        if let Some((span, label)) = self.related.as_deref() {
            object["related"] = place(span);
            object["related"]["message"] = label.as_str().into();
        }
        object
    }
}

fn excerpt<'a>(span: &'a Span, shown: Range<usize>, label: &'a str) -> Snippet<'a, Annotation<'a>> {
    let marked = span.range.start - shown.start..span.range.end.min(shown.end) - shown.start;
    let mark = AnnotationKind::Primary
        .span(marked)
        .label((!label.is_empty()).then_some(label));
    Snippet::source(&span.source.text[shown]).annotation(mark)
}

/// A hint may quote a program's output, which must not drive the terminal.
fn printable(hint: &str) -> String {
    hint.replace(
        |c: char| c.is_control() && c != '\n' && c != '\t',
        "\u{FFFD}",
    )
}

fn place(span: &Span) -> serde_json::Value {
    let (line, column) = span.position();
    let (end_line, end_column) = span.source.span(span.range.end..span.range.end).position();
    json!({"path": span.source.path, "line": line, "column": column, "end_line": end_line, "end_column": end_column})
}
