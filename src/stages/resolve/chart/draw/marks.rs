//! The bars, dots, lines and intervals that stand for values.

use std::collections::BTreeSet;

use super::svg::{self, Position};
use crate::stages::resolve::chart::plot::{Listed, Point};
use proofpress_markup::html;

/// Dots in one path do not darken each other, so a cloud is dealt into several.
const LAYERS: usize = 6;
/// A line keeps its highest and lowest point in each of this many strips.
const STRIPS: f64 = 700.0;

/// One series, in a chart whose values run along `axis`: `x` or `y`.
pub struct Marks<'a> {
    pub index: usize,
    pub name: Option<&'a str>,
    pub axis: char,
}

impl Marks<'_> {
    /// `place` is the rectangle's own attributes.
    pub fn bar(&self, point: &Point, place: &str) -> String {
        // A whisker must be seen against it.
        let class = if point.interval.is_some() {
            " chart-pale"
        } else {
            ""
        };
        self.element(
            "rect",
            &format!("class=\"chart-mark{class}\" {place}"),
            point,
            None,
        )
    }

    /// `with_x` says that its place across is a value of the table's too.
    pub fn dot(&self, point: &Point, (x, y): Position, radius: f64, with_x: bool) -> String {
        let shape = svg::shape(self.index, &format!("{x:.2}%"), y).filter(|_| radius > 0.0);
        // A mark that is not a circle has an unseen one to be pointed at.
        let look = if shape.is_some() || radius == 0.0 {
            "r=\"5\" fill-opacity=\"0\" class=\"chart-target\"".into()
        } else {
            format!("r=\"{radius}\" class=\"chart-mark chart-dot\"")
        };
        let x_cell = point.listed.as_ref().and_then(|listed| listed.x_cell);
        let attributes = format!("cx=\"{x:.2}%\" cy=\"{y:.1}\" {look}");
        shape.unwrap_or_default()
            + &self.element("circle", &attributes, point, x_cell.filter(|_| with_x))
    }

    /// An interval, from its low end to its high end.
    pub fn whisker(
        &self,
        point: &Point,
        (x1, y1): Position,
        (x2, y2): Position,
        on_bar: bool,
    ) -> String {
        let cells = point.listed.as_ref().map_or(String::new(), |listed| {
            let cell = listed.y_cell;
            format!(" data-{}-cells=\"{} {}\"", self.axis, cell + 1, cell + 2)
        });
        let class = if on_bar { " chart-on-bar" } else { "" };
        format!(
            "<line class=\"chart-interval{class}\" x1=\"{x1:.2}%\" x2=\"{x2:.2}%\" y1=\"{y1:.1}\" y2=\"{y2:.1}\" stroke=\"currentColor\" stroke-width=\"1.5\"{cells}/>"
        )
    }

    fn element(&self, tag: &str, attributes: &str, point: &Point, x_cell: Option<usize>) -> String {
        let Some(listed) = &point.listed else {
            return format!("<{tag} {attributes}/>");
        };
        let (cell, axis) = (listed.y_cell, self.axis);
        let across = x_cell.map_or(String::new(), |cell| format!(" data-x-cells=\"{cell}\""));
        format!(
            "<{tag} data-cell=\"{cell}\" data-{axis}-cells=\"{cell}\"{across} {attributes}><title data-repeats=\"{cell}\">{}</title></{tag}>",
            html::escape(&self.tip(listed))
        )
    }

    fn tip(&self, listed: &Listed) -> String {
        let name = self.name.map_or(String::new(), |name| format!("{name}, "));
        let interval = listed.interval.as_ref();
        let interval = interval.map_or(String::new(), |(low, high)| format!(" [{low}, {high}]"));
        format!("{name}{}: {}{interval}", listed.label, listed.value)
    }
}

/// Where a bar from `zero` to `end` starts, and its length. It is never less than `least`, so a small value does not look like none.
pub fn span(zero: f64, end: f64, value: f64, least: f64) -> (f64, f64) {
    let length = if value == 0.0 {
        0.0
    } else {
        (end - zero).abs().max(least)
    };
    (if end < zero { zero - length } else { zero }, length)
}

/// Many dots for each series, as a few paths. No series lies wholly over another.
pub fn cloud(series: &[Vec<Position>]) -> String {
    let layer = |(layer, index): (usize, usize)| {
        let dealt = series[index].iter().skip(layer).step_by(LAYERS);
        let dots: BTreeSet<(i32, i32)> = dealt.copied().map(svg::grain).collect();
        let mut last = (0, 0);
        // A dot is the shortest stroke, placed from the one before since that takes fewer digits.
        let step = |&(x, y): &(i32, i32)| {
            let (from_x, from_y) = std::mem::replace(&mut last, (x + 1, y));
            format!("m{} {}h1", x - from_x, y - from_y)
        };
        let data: String = dots.iter().map(step).collect();
        (!data.is_empty()).then(|| svg::series(index, &svg::stroke("chart-cloud", 3.5, &data)))
    };
    let layers = (0..LAYERS).flat_map(|layer| (0..series.len()).map(move |index| (layer, index)));
    layers.filter_map(layer).collect()
}

/// The positions of a line that can be told apart, with every peak and trough among them.
pub fn thinned(line: &[Position]) -> Vec<Position> {
    let strip = |position: &Position| (position.0 / 100.0 * STRIPS) as i64;
    let mut visible: Vec<Position> = line.first().copied().into_iter().collect();
    for positions in line.chunk_by(|a, b| strip(a) == strip(b)) {
        let by_height = |a: &&Position, b: &&Position| a.1.total_cmp(&b.1);
        let ends = [
            positions.iter().min_by(by_height),
            positions.iter().max_by(by_height),
        ];
        let mut ends: Vec<Position> = ends.into_iter().flatten().copied().collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        visible.extend(ends);
    }
    visible.extend(line.last());
    visible.dedup();
    visible
}
