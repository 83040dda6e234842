//! Diagnostics as people and programs read them.

use annotate_snippets::{Level, Origin, Renderer};
use serde_json::json;

use super::{Diagnostic, Severity};
use crate::source::Span;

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
            let (line, column) = span.position();
            group = group
                .element(
                    Origin::path(&span.source.path)
                        .line(line)
                        .char_column(column),
                )
                .element(excerpt(span, line, label));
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

/// The span's first line, clipped so that many problems on one huge line stay cheap.
fn excerpt<'a>(
    span: &'a Span,
    number: usize,
    label: &'a str,
) -> annotate_snippets::Snippet<'a, annotate_snippets::Annotation<'a>> {
    let text = &span.source.text;
    let (_, line) = span.source.line_at(span.range.start);
    let end = text.floor_char_boundary(
        span.range
            .end
            .min(line.end)
            .min(span.range.start + 4 * CONTEXT),
    );
    let whole = line.len() <= 4 * CONTEXT;
    let from = if whole {
        line.start
    } else {
        text.floor_char_boundary(span.range.start.saturating_sub(CONTEXT).max(line.start))
    };
    let to = if whole {
        line.end
    } else {
        text.floor_char_boundary((end + CONTEXT).min(line.end))
    };
    let mark = annotate_snippets::AnnotationKind::Primary.span(span.range.start - from..end - from);
    annotate_snippets::Snippet::source(&text[from..to])
        .line_start(number)
        .annotation(mark.label((!label.is_empty()).then_some(label)))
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
