//! The SVG of a chart. Widths are percentages and heights are pixels, so lettering keeps its size on any screen.

mod calendar;
mod key;
mod labels;
mod marks;
mod rows;
mod scale;
mod svg;
mod ticks;
mod upright;

use super::plot::{Measure, Plot};
use crate::stages::parse::ChartKind;
use proofpress_markup::html;

/// The width of a chart on a small phone, in pixels. Every label has room in it.
const NARROW: f64 = 280.0;
/// The width from which chart.css shows the fuller set of ticks.
const WIDE: f64 = 520.0;

/// A chart's shapes, and the room that its labels need on either side of them.
struct Drawing {
    body: String,
    height: f64,
    margins: (f64, f64),
    /// Attributes by which a reader's browser can measure the marks.
    scales: String,
}

/// `spoken` is what a screen reader says in its place.
pub fn svg(plot: &Plot, spoken: &str) -> String {
    let Drawing {
        body,
        height,
        margins: (left, right),
        scales,
    } = match &plot.x.measure {
        Measure::Names(names) if plot.kind != ChartKind::Line => rows::draw(plot, names),
        _ => upright::draw(plot),
    };
    format!(
        "<svg width=\"100%\" height=\"{height:.0}\" role=\"img\" aria-label=\"{}\" fill=\"currentColor\" font-size=\"13\" overflow=\"visible\" \
         style=\"box-sizing:border-box;padding:0 {right:.0}px 0 {left:.0}px\"{scales}>{body}</svg>",
        html::escape(spoken)
    )
}
