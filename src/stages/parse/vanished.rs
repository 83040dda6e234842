//! Nothing that the author wrote vanishes: each value and span reaches the HTML, apart from its neighbours.

use std::ops::Range;

use super::lift::{Lift, LiftKind, Lifted, within};
use crate::common::marks;
use crate::stages::load::Policy;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;

/// What has become of a lift.
#[derive(Clone, Copy)]
pub enum Fate {
    /// Markdown has not handed it on, which is right only in code.
    Unseen,
    Hole(usize),
    /// It needs no hole, or a problem with it has been reported.
    Settled,
}

impl Fate {
    /// Of a lift that made these holes.
    pub fn of(mut holes: Range<usize>) -> Self {
        holes.next().map_or(Self::Settled, Self::Hole)
    }
}

/// A text with its lifts, and where it was typed.
#[derive(Clone, Copy)]
pub struct Typed<'a>(pub &'a Lifted<'a>, pub &'a Span);

/// An error for each value or span that is neither in `html` nor printed as typed, whatever lost it.
pub fn dropped(
    Typed(lifted, span): Typed,
    fates: &[Fate],
    verbatim: &[Range<usize>],
    html: &str,
) -> Vec<Diagnostic> {
    let mut printed = Vec::with_capacity(fates.len());
    if !fates.is_empty() {
        printed.extend(marks::holes(html));
        printed.sort_unstable();
    }
    let error = |(lift, fate): (&Lift, &Fate)| {
        let (what, range) = match (&lift.kind, fate) {
            (_, Fate::Settled) | (LiftKind::Close | LiftKind::Cut(_), _) => return None,
            (_, Fate::Unseen) if within(verbatim, lift.range.start) => return None,
            (_, Fate::Hole(hole)) if printed.binary_search(hole).is_ok() => return None,
            (LiftKind::Value, _) => ("value", lift.range.clone()),
            (LiftKind::Open(block), _) => ("span", lift.range.start..block.end),
        };
        let error = (span.part(range)).error(format!("this {what} would be left out of the page"));
        Some(error.hint("move it into the text, or delete it: it stands where nothing is printed, such as a link's definition that no link uses"))
    };
    lifted.lifts.iter().zip(fates).filter_map(error).collect()
}

/// `rest` is what a table's row holds after the last cell that Markdown keeps.
pub fn beyond_last_column(rest: &Span, policy: &Policy) -> Option<Diagnostic> {
    let lost = rest
        .text()
        .trim_matches(|c: char| c == '|' || c.is_whitespace());
    let at = rest.text().find(lost).filter(|_| !lost.is_empty())?;
    let error = (rest.part(at..at + lost.len()))
        .error("this stands beyond the table's last column, so it would be left out")
        .hint("give the column a heading, or write \\| for a bar within a cell");
    Some(match lost.contains('{') {
        true => error,
        false => unless_imported(error, policy),
    })
}

/// The error for emphasis whose marks were signs, as in `a*b*c`.
pub fn joined(typed: Typed, emphasis: &Span) -> Option<Diagnostic> {
    let marks = ['*', '_', '~'];
    let rest = emphasis.text().trim_start_matches(marks);
    let (start, inner) = (
        emphasis.range.end - rest.len(),
        rest.trim_end_matches(marks),
    );
    let edges = [
        (typed.before(emphasis.range.start), typed.after(start)),
        (
            typed.before(start + inner.len()),
            typed.after(emphasis.range.end),
        ),
    ];
    let is_figure = |side: Side| side >= Side::Digit;
    let sides = || edges.iter().flat_map(|&(left, right)| [left, right]);
    let is_product = edges
        .iter()
        .any(|&(left, right)| is_figure(left) && is_figure(right))
        || sides().all(|side| side >= Side::Letter);
    (is_product && sides().any(|side| side == Side::Claim)).then(|| {
        let sign = &emphasis.text()[..1];
        let message = format!("Markdown takes these `{sign}` for emphasis, so the figures beside them would run together");
        emphasis.error(message).hint(format!("write \\{sign} for each sign, or put spaces round it"))
    })
}

/// The error for a formula whose dollar signs were those of two prices, as in `$5-$9` or `5$-9$`.
pub fn prices(typed: Typed, formula: &Span) -> Option<Diagnostic> {
    let Range { start, end } = formula.range;
    let is_figure = |side: Side| side >= Side::Digit;
    let lead = is_figure(typed.after(start + 1)) && is_figure(typed.after(end));
    let trail = is_figure(typed.before(start)) && is_figure(typed.before(end - 1));
    ((lead || trail) && !formula.text().contains(['\\', '^'])).then(|| {
        let error = formula.error("these dollar signs would be read as a formula, and not printed");
        error.hint("write \\$ for each")
    })
}

/// What the generator that a site came from lost too is only untidy.
pub fn unless_imported(error: Diagnostic, policy: &Policy) -> Diagnostic {
    if policy.imported {
        error.warning()
    } else {
        error
    }
}

/// What stands on one side of an offset in the source.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Side {
    Other,
    /// Of ASCII, since scripts without spaces have letters beside any emphasis.
    Letter,
    Digit,
    Claim,
}

impl Typed<'_> {
    fn before(self, at: usize) -> Side {
        let Self(lifted, span) = self;
        let lift = lifted
            .lifts
            .binary_search_by_key(&at, |it| span.range.start + it.range.end);
        match lift.map(|at| &lifted.lifts[at].kind) {
            Ok(LiftKind::Value | LiftKind::Close) => Side::Claim,
            _ => Side::of(span.source.text.as_bytes()[..at].last()),
        }
    }

    fn after(self, at: usize) -> Side {
        let Self(lifted, span) = self;
        let lift = lifted
            .lifts
            .binary_search_by_key(&at, |it| span.range.start + it.range.start);
        match lift.map(|at| &lifted.lifts[at].kind) {
            Ok(LiftKind::Value | LiftKind::Open(_)) => Side::Claim,
            _ => Side::of(span.source.text.as_bytes().get(at)),
        }
    }
}

impl Side {
    fn of(byte: Option<&u8>) -> Self {
        match byte {
            Some(b'0'..=b'9') => Self::Digit,
            Some(byte) if byte.is_ascii_alphabetic() => Self::Letter,
            _ => Self::Other,
        }
    }
}
