//! What the preview adds to a page: the list of problems, and the script that reloads it.

use proofpress_core::diagnostic::{Diagnostic, Problems, Severity};
use proofpress_core::source::Span;
use proofpress_markup::html::escape;

/// No output file can have a name that starts like this.
const SCRIPT_PATH: &str = "/.proofpress-reload.js";
const STYLE_PATH: &str = "/.proofpress-reload.css";
pub const FILES: [(&str, &str); 2] = [
    (SCRIPT_PATH, include_str!("reload.js")),
    (STYLE_PATH, include_str!("notice.css")),
];
/// The page under the problems of a site that has never built.
pub const BLANK: &str = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><link rel=\"icon\" href=\"data:,\"><title>proofpress</title><body></body></html>";
/// The terminal lists them all.
const SHOWN: usize = 50;
/// How much of a line is shown on each side of a place, in bytes.
const CONTEXT: usize = 60;

/// Errors lie open over the page. Warnings alone wait, folded, at its foot.
pub fn notice(problems: &Problems) -> String {
    let (errors, all) = (problems.errors(), problems.iter().len());
    let (state, count, noun) = match (errors, all) {
        (_, 0) => return String::new(),
        (0, _) => ("class=\"warnings\"", all, "warning"),
        _ => ("class=\"errors\" open", errors, "error"),
    };
    let mut listed: Vec<_> = problems.iter().collect();
    listed.sort_by_key(|problem| problem.severity != Severity::Error);
    let mut text: Vec<String> = listed
        .iter()
        .take(SHOWN)
        .map(|problem| listing(problem))
        .collect();
    text.extend((all > SHOWN).then(|| format!("The terminal lists {} more.", all - SHOWN)));
    format!(
        "<details id=\"proofpress-problems\" {state}><summary>proofpress found {count} {noun}{}</summary><pre tabindex=\"0\">{}</pre></details>",
        if count == 1 { "" } else { "s" },
        text.join("\n\n")
    )
}

/// As HTML. A narrow window wraps its lines, so a place is marked in the text and not under it.
fn listing(problem: &Diagnostic) -> String {
    let related = problem.related.iter().map(|it| place(&it.0, &it.1));
    let places = problem
        .span
        .iter()
        .map(|span| place(span, ""))
        .chain(related);
    let hints = problem
        .hints
        .iter()
        .map(|hint| format!("help: {}", escape(hint)));
    let severity = if problem.severity == Severity::Error {
        "error"
    } else {
        "warning"
    };
    let head = format!("<b>{severity}: {}</b>", escape(&problem.message));
    Vec::from_iter([head].into_iter().chain(places).chain(hints)).join("\n")
}

fn place(span: &Span, label: &str) -> String {
    let (source, (number, column)) = (&span.source, span.position());
    let (line, start) = (source.line_at(span.range.start).1, span.range.start);
    let end = span
        .range
        .end
        .min(line.end)
        .min(start + 4 * CONTEXT)
        .max(start);
    let parts = [
        start.saturating_sub(CONTEXT).max(line.start)..start,
        start..end,
        end..line.end.min(end + CONTEXT).max(end),
    ];
    let [before, marked, after] = parts.map(|part| escape(source.span(part).text()));
    format!(
        "{}:{number}:{column} {}\n<q>{before}<mark>{marked}</mark>{after}</q>",
        escape(&source.path),
        escape(label)
    )
}

pub fn page(html: &[u8], notice: &str, status: &str, version: &str) -> Vec<u8> {
    let (before, after) =
        html.split_at(memchr::memmem::rfind(html, b"</body>").unwrap_or(html.len()));
    let added = format!(
        "<div id=\"proofpress-status\" role=\"status\">{}</div><link rel=\"stylesheet\" href=\"{STYLE_PATH}\">{notice}<script src=\"{SCRIPT_PATH}\" data-version=\"{version}\"></script>",
        escape(status)
    );
    [before, added.as_bytes(), after].concat()
}
