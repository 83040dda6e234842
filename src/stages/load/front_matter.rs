//! Splits a Markdown file into its front matter and its body.

use std::sync::Arc;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::{Source, Span};
use proofpress_markup::tree::{Node, Shape, from_toml, from_yaml};

/// How far down a page misplaced front matter is looked for.
const OPENING_LINES: usize = 40;

pub fn split(source: &Arc<Source>) -> Result<(Node, Span), Diagnostic> {
    let (matter, body) = fenced(source)?;
    refuse_stray_draft(&body)?;
    Ok((matter, body))
}

/// Front matter that is not taken for it would publish the very page that it holds back.
fn refuse_stray_draft(body: &Span) -> Result<(), Diagnostic> {
    let (text, mut start) = (body.text(), 0);
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    for end in ends.take(OPENING_LINES) {
        let line = &text[start..end];
        let words = line.trim().trim_end_matches(',');
        let opens_code = |start| words.starts_with(start);
        if ["```", "~~~", "<pre", "<code", "{{", "{%"]
            .into_iter()
            .any(opens_code)
        {
            break;
        }
        let is_code = line.starts_with("    ") || line.starts_with('\t');
        if words.len() < 24
            && !is_code
            && let Some((key, value)) = words.split_once([':', '='])
        {
            let [key, value] = [key, value].map(|it| it.trim().trim_matches('"').to_lowercase());
            if [("draft", "true"), ("published", "false")].contains(&(&*key, &*value)) {
                let error = body
                    .part(start..start + line.trim_end().len())
                    .error("this line is not in the front matter, so the page would be published");
                return Err(error.hint("put it between two lines of `---` at the very start of the file, or in backticks if it is text"));
            }
        }
        start = end + 1;
    }
    Ok(())
}

fn fenced(source: &Arc<Source>) -> Result<(Node, Span), Diagnostic> {
    let text = source.text.as_str();
    let none = || {
        Ok((
            Node {
                span: source.span(0..0),
                kind: Shape::Null,
            },
            source.span(0..text.len()),
        ))
    };
    let is_blank = |c: char| c.is_whitespace() || "\u{200B}\u{FEFF}".contains(c);
    let opening = text.len() - text.trim_start_matches(is_blank).len();
    if text[..opening].ends_with("    ") || text[..opening].ends_with('\t') {
        return none();
    }
    let mut lines = text[opening..].split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let fence @ ("---" | "+++") = first.trim_end() else {
        return none();
    };

    let indent = text[..opening].rsplit('\n').next().unwrap_or_default();
    let start = opening + first.len();
    let mut end = start;
    let closing = lines.find(|line| {
        let closes = line.strip_prefix(indent).unwrap_or(line).trim_end() == fence
            || (fence == "---" && line.trim_end() == "...");
        end += if closes { 0 } else { line.len() };
        closes
    });
    // A fence is also Markdown, so it opens front matter only before something like a key.
    let keyed = text[start..end]
        .lines()
        .find(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .map(|line| line.contains([':', '=', '[']));
    let headings_between_rules = text[start..].starts_with('\n') && text[start..end].contains('#');
    if !keyed.unwrap_or(closing.is_some() && !headings_between_rules) {
        return none();
    }
    let Some(closing) = closing else {
        return Err(source
            .span(opening..opening + 3)
            .error("this front matter is never closed")
            .hint(format!("end it with a line `{fence}`")));
    };
    let matter = source.span(start..end);
    let node = if fence == "---" {
        from_yaml(&matter)
    } else {
        from_toml(&matter)
    }?;
    let why = "write each line as `key: value`, with an ordinary space after the colon";
    node.entries().map_err(|error| error.hint(why))?;
    Ok((node, source.span(end + closing.len()..text.len())))
}
