//! A table's `column: Heading = cell` lines.

use super::attributes::claim;
use super::{Hole, Reader, Setting};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{Formula, quoted_string};
use proofpress_core::source::Span;
use proofpress_markup::tree::Text;

#[derive(Clone)]
pub struct Column {
    /// As HTML.
    pub heading: String,
    pub cell: Cell,
}

#[derive(Clone)]
pub enum Cell {
    Formula(Box<Formula>),
    /// HTML, and its holes by their numbers. They are filled afresh for each row.
    Markdown(String, Vec<(usize, CellHole)>),
}

#[derive(Clone)]
pub enum CellHole {
    Value(Box<Formula>, Setting),
    Open(Vec<super::Attribute>, Span),
    Close(usize, Setting),
}

pub fn parse(reader: &mut Reader, span: &Span) -> Result<Column, Diagnostic> {
    let text = span.text();
    let at = dividing_sign(text).ok_or_else(|| {
        span.error("this column has no `=`")
            .hint("write `column: Heading = row.name`")
    })?;
    let right = span.part(at + 1..text.len());
    let cell = if holds_claims(right.text()) {
        markdown(reader, &right)
    } else {
        Cell::Formula(Box::new(claim(right.text(), right.clone())?))
    };
    let heading = reader.inline(&Text::typed(span.part(0..at)));
    Ok(Column { heading, cell })
}

fn holds_claims(text: &str) -> bool {
    text.contains("{{") || text.contains("]{")
}

/// The last `=` before a formula, since a heading may hold one too; the first before Markdown.
fn dividing_sign(text: &str) -> Option<usize> {
    let (mut signs, mut depth, mut at) = (Vec::new(), 0usize, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => at += quoted_string(&text[at..]).map_or(0, |(_, length)| length - 1),
            b'=' if depth == 0 && text[..at].ends_with(' ') && text[at..].starts_with("= ") => {
                signs.push(at);
            }
            _ => {}
        }
        at += 1;
    }
    let before_formula = signs.last().filter(|&&last| !holds_claims(&text[last..]));
    (before_formula.or(signs.first()).copied())
        .or_else(|| text.rfind(" = ").map(|at| at + 1))
        .or_else(|| text.find('='))
}

/// The cell's claims leave the document's holes, which are resolved only once.
fn markdown(reader: &mut Reader, span: &Span) -> Cell {
    let start = span.text().len() - span.text().trim_start().len();
    let first = reader.holes.len();
    let html = reader.inline(&Text::typed(span.part(start..span.text().len())));
    let mut holes = Vec::new();
    for (at, hole) in reader.holes.iter_mut().enumerate().skip(first) {
        let (html, text) = Default::default();
        match std::mem::replace(hole, Hole::Written { html, text }) {
            // A cell is no paragraph.
            Hole::Value(formula, Setting::Alone) => {
                holes.push((at, CellHole::Value(formula, Setting::Inline)));
            }
            Hole::Value(formula, setting) => holes.push((at, CellHole::Value(formula, setting))),
            Hole::Open(attributes, span) => holes.push((at, CellHole::Open(attributes, span))),
            Hole::Close(opener, setting) => holes.push((at, CellHole::Close(opener, setting))),
            other => *hole = other,
        }
    }
    Cell::Markdown(html, holes)
}
