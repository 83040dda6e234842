//! Names each series: at the end of its line where there is one, and otherwise above the chart.

use super::NARROW;
use super::labels::{self, LINE};
use super::svg::{self, Position};
use crate::stages::parse::ChartKind;
use crate::stages::resolve::chart::plot::Plot;

/// The widest that a name beside the lines may be, unless one of its words needs more.
const BESIDE: (f64, f64) = (76.0, 104.0);
/// The room between a line's end and its name.
const LEAD: f64 = 14.0;

/// The names at the ends of lines, line by line, with the series of each.
pub struct Beside(Vec<(usize, Vec<String>)>);

impl Beside {
    pub fn new(plot: &Plot) -> Self {
        let named = plot
            .series
            .iter()
            .enumerate()
            .filter(|_| plot.kind == ChartKind::Line);
        let names = named.filter_map(|(index, series)| Some((index, series.name.as_ref()?)));
        let longest = names.clone().map(|(_, name)| labels::longest_word(name));
        let room = longest.fold(BESIDE.0, f64::max).min(BESIDE.1);
        Self(
            names
                .map(|(index, name)| (index, labels::wrap(name, room)))
                .collect(),
        )
    }

    pub fn width(&self) -> f64 {
        let widest = labels::widest(self.0.iter().flat_map(|(_, lines)| lines));
        if self.0.is_empty() {
            0.0
        } else {
            widest + LEAD + 2.0
        }
    }

    pub fn height(&self) -> f64 {
        self.0.iter().map(|(_, lines)| height(lines)).sum()
    }

    /// `ends` has where each series' line ends, if it has any value.
    pub fn draw(&self, ends: &[Option<Position>], bounds: (f64, f64)) -> String {
        let end = |index: usize| ends[index].unwrap_or((100.0, bounds.1));
        let mut names: Vec<_> = self.0.iter().collect();
        names.sort_by(|a, b| end(a.0).1.total_cmp(&end(b.0).1));
        let wanted: Vec<_> = names
            .iter()
            .map(|(index, lines)| (end(*index).1, height(lines)))
            .collect();
        let name = |((index, lines), middle): (&(usize, Vec<String>), f64)| {
            let place = format!("class=\"chart-name\" x=\"100%\" dx=\"{LEAD}\"");
            let first = middle - (lines.len() - 1) as f64 * LINE / 2.0 + 4.5;
            let leader = ends[*index].map_or(String::new(), |end| leader(end, middle));
            svg::series(*index, &(leader + &svg::lines(&place, first, LINE, lines)))
        };
        names
            .into_iter()
            .zip(labels::spread(&wanted, bounds))
            .map(name)
            .collect()
    }
}

fn height(lines: &[String]) -> f64 {
    lines.len() as f64 * LINE + 2.0
}

/// Ties a name to its line, if the line ends early or the name had to move.
fn leader((x, y): Position, middle: f64) -> String {
    let stroke = "class=\"chart-leader\" stroke=\"currentColor\" stroke-opacity=\".5\"";
    let mut svg = String::new();
    if x < 90.0 {
        svg += &format!(
            "<line {stroke} stroke-dasharray=\"1 4\" x1=\"{x:.2}%\" x2=\"100%\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>"
        );
    }
    if (middle - y).abs() > 5.0 {
        svg += &format!(
            "<svg x=\"100%\" overflow=\"visible\"><path {stroke} d=\"M2 {y:.1} 11 {middle:.1}\"/></svg>"
        );
    }
    svg
}

/// A key that starts `margin` pixels left of the marks, and its height.
pub fn above(plot: &Plot, margin: f64) -> (String, f64) {
    let (mut body, mut x, mut y, mut foot) = (String::new(), 0.0, 0.0, 0.0);
    for (index, series) in plot.series.iter().enumerate() {
        let Some(name) = series
            .name
            .as_ref()
            .filter(|_| plot.kind != ChartKind::Line)
        else {
            continue;
        };
        let lines = labels::wrap(name, NARROW - 16.0);
        let width = labels::widest(&lines) + 16.0;
        if x > 0.0 && x + width > NARROW {
            (x, y) = (0.0, foot);
        }
        let swatch = swatch(plot, index, (x - margin + 5.0, y + 8.0));
        let place = format!("class=\"chart-key\" x=\"{:.0}\"", x - margin + 16.0);
        body += &(svg::series(index, &swatch) + &svg::lines(&place, y + 12.5, LINE, &lines));
        (x, foot) = (x + width + 8.0, f64::max(foot, y + height(&lines) + 2.0));
    }
    (body, if foot > 0.0 { foot + 8.0 } else { 0.0 })
}

/// Its middle is in pixels both ways.
fn swatch(plot: &Plot, index: usize, (x, y): (f64, f64)) -> String {
    let listed = plot.points().any(|point| point.listed.is_some());
    if plot.kind == ChartKind::Histogram {
        let data = format!("M{:.0} {:.0}h12v12h-12z", x - 5.0, y - 6.0);
        return format!("<path fill-opacity=\".3\" d=\"{data}\"/>")
            + &svg::stroke("chart-line", 1.5, &data);
    }
    let outline = match plot.kind {
        ChartKind::Scatter => "a4 4 0 0 1 8 0a4 4 0 0 1-8 0",
        _ => "m-1-5h10v10h-10z",
    };
    let shape = svg::shape(index, &format!("{x:.0}"), y)
        .filter(|_| plot.kind == ChartKind::Scatter && listed);
    shape.unwrap_or_else(|| {
        format!(
            "<path class=\"chart-swatch\" d=\"M{:.0} {y:.0}{outline}\"/>",
            x - 4.0
        )
    })
}
