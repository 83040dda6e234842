//! Keeps a term such as `14–15` on one line, since a browser would break it after the dash.

use super::report::Report;
use super::seal::Edit;
use crate::stages::render::SheetKind;
use proofpress_markup::scan::Context;

const DASH: char = '–';

/// `text` is the run of text that starts at about `offset` in the sheet.
pub fn keep_terms_whole(report: &mut Report, text: &str, offset: usize, context: Context) {
    let is_prose = !(context.text_only || context.code || context.math);
    let terms = &report.policy(report.typed).terms;
    if terms.is_empty() || !is_prose || report.sheet.kind != SheetKind::Page || !text.contains(DASH)
    {
        return;
    }
    let marked = &report.sheet.marked;
    let start = marked.floor_char_boundary(offset);
    let run = marked[start..].split('<').next().unwrap_or_default();
    for term in terms
        .iter()
        .filter(|term| term.contains(DASH) && !term.contains(' '))
    {
        for (at, _) in run.match_indices(term.as_str()) {
            let (before, after) = (&run[..at], &run[at + term.len()..]);
            if !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
            {
                let whole = format!("<span class=\"term\">{term}</span>");
                let range = start + at..start + at + term.len();
                report.edits.push(Edit::Replace(range, whole));
            }
        }
    }
}
