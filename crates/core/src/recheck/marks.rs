//! Whether a chart's bars, points and lines are drawn where their values put them.

use super::page::{Element, Frame, plain};
use crate::value::Number;

/// The share of an axis by which a mark may be off. It allows for a hairline, and no eye can read finer.
const TOLERANCE: f64 = 0.01;

/// What a recheck has made of a claim.
pub struct Worked {
    pub number: Option<f64>,
    pub printed: String,
}

struct Axis {
    scale: &'static str,
    cells: &'static str,
    /// The attributes that place a rectangle, a circle and a line along it.
    rect: [&'static str; 2],
    circle: &'static str,
    line: [&'static str; 2],
    /// Its place in a pair of coordinates.
    index: usize,
}

const AXES: [Axis; 2] = [
    Axis {
        scale: "data-x-scale",
        cells: "data-x-cells",
        rect: ["x", "width"],
        circle: "cx",
        line: ["x1", "x2"],
        index: 0,
    },
    Axis {
        scale: "data-y-scale",
        cells: "data-y-cells",
        rect: ["y", "height"],
        circle: "cy",
        line: ["y1", "y2"],
        index: 1,
    },
];

/// Two values and their positions.
struct Scale {
    values: [f64; 2],
    positions: [f64; 2],
    logarithmic: bool,
}

/// The places of the claims that this chart draws wrongly.
pub fn misdrawn(chart: &Frame, worked: &[Option<Worked>]) -> Vec<usize> {
    let claims = |mark: &Element, name: &str| -> Vec<Option<(usize, &Worked)>> {
        let claim = |cell: &str| {
            let at = (*chart.cells.get(cell.parse::<usize>().ok()?)?)?;
            Some((at, worked.get(at)?.as_ref()?))
        };
        mark.get(name)
            .unwrap_or_default()
            .split_whitespace()
            .map(claim)
            .collect()
    };
    let mut wrong = Vec::new();
    for mark in &chart.marks {
        for axis in &AXES {
            let claims = claims(mark, axis.cells);
            let scale = mark.get(axis.scale).and_then(Scale::read);
            let drawn = scale
                .as_ref()
                .and_then(|scale| positions(mark, axis, scale, claims.len()));
            for (nth, claim) in claims.iter().enumerate() {
                let Some((
                    at,
                    Worked {
                        number: Some(number),
                        ..
                    },
                )) = claim
                else {
                    continue;
                };
                let fits = scale
                    .as_ref()
                    .zip(drawn.as_ref())
                    .is_some_and(|(scale, drawn)| {
                        drawn.len() == claims.len()
                            && scale.is_near(scale.position(*number), drawn[nth])
                    });
                wrong.extend((!fits).then_some(*at));
            }
        }
        for (at, worked) in claims(mark, "data-repeats").into_iter().flatten() {
            wrong.extend((!repeats(&mark.text, &worked.printed)).then_some(at));
        }
    }
    wrong
}

/// Where a mark puts each of its `count` values along an axis.
fn positions(mark: &Element, axis: &Axis, scale: &Scale, count: usize) -> Option<Vec<f64>> {
    let read = |name: &str| length(mark.get(name)?);
    match mark.tag.as_str() {
        "circle" => Some(vec![read(axis.circle)?]),
        "line" => Some(vec![read(axis.line[0])?, read(axis.line[1])?]),
        "rect" => {
            let start = read(axis.rect[0])?;
            let mut edges = vec![start, start + read(axis.rect[1])?];
            if scale.positions[0] > scale.positions[1] {
                edges.reverse();
            }
            if count == 1 {
                // A bar has one edge on the base line, and its length is the value.
                let base = scale.base();
                let nearer = usize::from((edges[1] - base).abs() < (edges[0] - base).abs());
                scale.is_near(edges.remove(nearer), base).then_some(())?;
            }
            Some(edges)
        }
        _ => {
            let numbers = mark
                .get("points")?
                .split([' ', ','])
                .filter(|text| !text.is_empty());
            numbers.skip(axis.index).step_by(2).map(length).collect()
        }
    }
}

fn length(text: &str) -> Option<f64> {
    Some(
        Number::parse(text.trim().trim_end_matches('%'))
            .ok()?
            .to_f64(),
    )
}

/// Whether a label holds this figure, and not merely some of its own figure's digits.
fn repeats(label: &str, printed: &str) -> bool {
    let (label, printed) = (plain(label), plain(printed));
    label.match_indices(&printed).any(|(at, _)| {
        let (before, after) = (&label[..at], &label[at + printed.len()..]);
        let is_digit = |c: char| c.is_ascii_digit();
        !before.trim_end_matches(['.', ',']).ends_with(is_digit)
            && !after.trim_start_matches(['.', ',']).starts_with(is_digit)
    })
}

impl Scale {
    fn read(text: &str) -> Option<Self> {
        let (numbers, logarithmic) = text
            .strip_suffix(" log")
            .map_or((text, false), |rest| (rest, true));
        let numbers: Vec<f64> = numbers
            .split_whitespace()
            .map(length)
            .collect::<Option<_>>()?;
        let [low, from, high, to] = numbers[..] else {
            return None;
        };
        Some(Self {
            values: [low, high],
            positions: [from, to],
            logarithmic,
        })
    }

    fn position(&self, value: f64) -> f64 {
        let along = |value: f64| if self.logarithmic { value.ln() } else { value };
        let ([low, high], [from, to]) = (self.values.map(along), self.positions);
        from + (along(value) - low) / (high - low) * (to - from)
    }

    /// The position of zero, or of the end of the scale that is nearest to it.
    fn base(&self) -> f64 {
        let [low, high] = self.values;
        self.position(low.min(high).max(0.0).min(low.max(high)))
    }

    fn is_near(&self, a: f64, b: f64) -> bool {
        (a - b).abs() <= TOLERANCE * (self.positions[1] - self.positions[0]).abs()
    }
}
