//! Text with values in it that no reader takes for a figure: a template's slug and tags.

use super::attributes::claim;
use super::lift::{self, LiftKind};
use crate::common::marks;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::Formula;
use proofpress_markup::tree::Text;

pub struct Pattern {
    /// With a hole for each of `values`.
    pub text: String,
    pub values: Vec<Formula>,
}

impl Pattern {
    pub fn read(Text { text: typed, span }: &Text) -> Result<Self, Diagnostic> {
        let (lifts, strays) = lift::find(typed);
        if !strays.is_empty() || lifts.iter().any(|lift| lift.kind != LiftKind::Value) {
            let error = span.error("this may hold only text and values");
            return Err(error.hint("write each value whole, as in {{ area.code }}"));
        }
        let start = span.text().find(typed.as_str()).unwrap_or(0);
        let (mut text, mut values, mut done) = (String::new(), Vec::new(), 0);
        for range in lifts.into_iter().map(|lift| lift.range) {
            text.extend([&typed[done..range.start], &marks::hole(values.len())]);
            let (from, to) = (range.start + 2, range.end - 2);
            values.push(claim(
                &typed[from..to],
                span.part(start + from..start + to),
            )?);
            done = range.end;
        }
        text += &typed[done..];
        Ok(Self { text, values })
    }
}
