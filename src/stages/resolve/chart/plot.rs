//! What a chart shows, ready to be drawn. Its numbers are approximate and its text is plain.

use super::notation::Notation;
use crate::common::stored;
use crate::stages::parse::ChartKind;

pub struct Plot {
    pub kind: ChartKind,
    pub series: Vec<Series>,
    pub x: Axis,
    pub y: Axis,
    /// What is written in place of a bar that has no value.
    pub no_data: String,
}

pub struct Series {
    pub name: Option<String>,
    /// In the order of `x`.
    pub points: Vec<Point>,
}

pub struct Point {
    /// A number, days since 1970, or a place among the names. For a histogram, the middle of a bin.
    pub x: f64,
    pub y: Option<f64>,
    pub interval: Option<(f64, f64)>,
    /// Absent when the chart has too many values to list.
    pub listed: Option<Listed>,
}

/// A point as the chart's table has it. The cells count that table's `<td>` elements.
pub struct Listed {
    pub label: String,
    pub value: String,
    pub interval: Option<(String, String)>,
    pub x_cell: Option<usize>,
    /// The ends of an interval are in the two cells after it.
    pub y_cell: usize,
}

#[derive(Default)]
pub struct Axis {
    pub measure: Measure,
    pub log: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub notation: Notation,
}

#[derive(Default)]
pub enum Measure {
    #[default]
    Numbers,
    /// Numbers in bins of this width.
    Bins(f64),
    Time {
        quarters: bool,
    },
    /// Years such as 2011-12, each at the first of its two, in order.
    Years(Vec<(f64, String)>),
    Names(Vec<String>),
}

impl Plot {
    pub fn points(&self) -> impl Iterator<Item = &Point> + Clone {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// Every value on the `y` axis, the ends of intervals too.
    pub fn heights(&self) -> impl Iterator<Item = f64> + Clone {
        self.points().flat_map(|point| {
            let ends = point
                .interval
                .into_iter()
                .flat_map(|(low, high)| [low, high]);
            point.y.into_iter().chain(ends)
        })
    }

    /// Each `x` once, in order.
    pub fn places(&self) -> Vec<f64> {
        let mut places: Vec<f64> = self.points().map(|point| point.x).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    /// Of every point, in whatever order the rows stand. The last digits of a float are left out.
    pub fn fingerprint(&self) -> String {
        let point = |series: &Series, point: &Point| {
            let x = match &self.x.measure {
                Measure::Names(names) => names[point.x as usize].clone(),
                _ => format!("{:.11e}", point.x),
            };
            let (low, high) = point.interval.unzip();
            let [y, low, high] = [point.y, low, high].map(|it| it.unwrap_or(f64::NAN));
            let name = series.name.as_deref().unwrap_or_default();
            format!("{name}\n{x}\n{y:.11e} {low:.11e} {high:.11e}")
        };
        let points = (self.series.iter())
            .flat_map(|series| series.points.iter().map(move |it| point(series, it)));
        let mut points: Vec<String> = points.collect();
        points.sort_unstable();
        stored::fingerprint(points)[..16].into()
    }

    /// Whether values are shown by length, so that their axis must hold zero.
    pub fn has_bars(&self) -> bool {
        matches!(self.kind, ChartKind::Bar | ChartKind::Histogram)
    }
}

/// The least distance between neighbours among sorted places.
pub fn least_gap(places: &[f64]) -> Option<f64> {
    let gaps = places.windows(2).map(|pair| pair[1] - pair[0]);
    gaps.min_by(f64::total_cmp)
}

/// The least and the greatest.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    values.into_iter().fold((f64::MAX, f64::MIN), widen)
}
