//! The keys of a `chart` block, and the combinations of them that would mislead.

use super::Reader;
use super::attributes::claim;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::Formula;
use proofpress_core::source::Span;
use proofpress_core::value::Number;
use proofpress_markup::tree::{Fields, Node, Text};

/// The keys that may be given once for each series.
pub const REPEATED: [&str; 3] = ["series", "low", "high"];

#[derive(Clone)]
pub struct Chart {
    pub kind: ChartKind,
    /// A histogram has none: what it counts is in `series`.
    pub x: Option<Formula>,
    /// Never empty.
    pub series: Vec<Series>,
    pub by: Option<Formula>,
    pub x_axis: Axis,
    pub y_axis: Axis,
    pub bin_width: Option<Typed<Number>>,
    pub caption: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChartKind {
    Bar,
    Line,
    Scatter,
    Histogram,
}

#[derive(Clone)]
pub struct Series {
    /// Plain text, which may hold claims.
    pub name: Option<String>,
    pub y: Formula,
    /// `low` and `high`.
    pub interval: Option<[Formula; 2]>,
}

#[derive(Clone, Default)]
pub struct Axis {
    /// Plain text, which may hold claims.
    pub label: Option<String>,
    pub scale: Option<Typed<Scale>>,
    pub min: Option<Typed<Number>>,
    pub max: Option<Typed<Number>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Log,
    /// Evenly spaced in the order given, though they be numbers or dates.
    Category,
}

/// A setting, and where it was typed.
pub type Typed<T> = (T, Span);

const KINDS: [(&str, ChartKind); 4] = [
    ("bar", ChartKind::Bar),
    ("line", ChartKind::Line),
    ("scatter", ChartKind::Scatter),
    ("histogram", ChartKind::Histogram),
];
const SCALES: [(&str, Scale); 3] = [
    ("linear", Scale::Linear),
    ("log", Scale::Log),
    ("category", Scale::Category),
];

pub fn read(
    reader: &mut Reader,
    node: &Node,
    fields: &mut Fields,
    caption: Option<String>,
) -> Option<Chart> {
    let kind = fields
        .get("kind", |node| node.choice(&KINDS))
        .unwrap_or(ChartKind::Bar);
    let [mut x, y, by] = ["x", "y", "by"].map(|key| fields.get(key, |node| formula(&node.span)));
    let mut series = fields.every("series", |node| named(reader, &node.span));
    let [lows, highs] = ["low", "high"].map(|key| fields.every(key, |node| formula(&node.span)));
    let x_axis = axis(
        reader,
        fields,
        ["x_label", "x_scale", "x_min", "x_max"],
        &SCALES,
    );
    let y_axis = axis(
        reader,
        fields,
        ["y_label", "y_scale", "y_min", "y_max"],
        &SCALES[..2],
    );
    let bin_width = fields.get("bin_width", number);
    let given = node.entries().unwrap_or_default();
    let has = |wanted: &str| given.iter().any(|(key, _)| key.text == wanted);
    let counts_x = kind == ChartKind::Histogram && has("x");
    if !has("y") && !has("series") && !counts_x {
        fields.require("y", Node::text);
    }
    if !fields.problems.is_empty() {
        return None;
    }
    let unnamed = y.into_iter().chain(x.take_if(|_| counts_x));
    series.extend(unnamed.map(|y| Series {
        name: None,
        y,
        interval: None,
    }));
    reader.problems.take(pair(&mut series, lows, highs))?;
    let chart = Chart {
        kind,
        x,
        series,
        by,
        x_axis,
        y_axis,
        bin_width,
        caption,
    };
    let mut problems = Problems::default();
    problems.extend(super::chart_rules::faults(&chart));
    reader.problems.take(problems.or(chart))
}

impl Axis {
    /// The same, with `40%` read as 40 if its values are `percentages` and not shares.
    pub fn in_percentages(&self, percentages: bool) -> Self {
        let mut axis = self.clone();
        for (bound, span) in axis.min.iter_mut().chain(&mut axis.max) {
            if percentages && span.text().ends_with('%') {
                *bound = bound.shift(2);
            }
        }
        axis
    }

    /// Where it was given this scale, if it was.
    pub fn has(&self, wanted: Scale) -> Option<&Span> {
        let (scale, span) = self.scale.as_ref()?;
        (*scale == wanted).then_some(span)
    }
}

fn formula(span: &Span) -> Result<Formula, Diagnostic> {
    claim(span.text(), span.clone())
}

/// `Name = formula`, split at the last `=` that is outside quotes and no part of a comparison.
fn named(reader: &mut Reader, span: &Span) -> Result<Series, Diagnostic> {
    let text = span.text();
    let is_lone = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        !before.ends_with(['=', '!', '<', '>'])
            && !after.starts_with('=')
            && after.matches('"').count().is_multiple_of(2)
    };
    let lone = text.rmatch_indices('=').map(|(at, _)| at).find(is_lone);
    let at = lone.filter(|&at| at > 0).ok_or_else(|| {
        span.error("this series has no name")
            .hint("write `series: Women = d.women`")
    })?;
    Ok(Series {
        name: reader.plain(Some(&Text::typed(span.part(0..at)))),
        y: formula(&span.part(at + 1..text.len()))?,
        interval: None,
    })
}

/// Gives each series its interval, whose ends print as its values do unless they have filters of their own.
fn pair(series: &mut [Series], lows: Vec<Formula>, highs: Vec<Formula>) -> Result<(), Diagnostic> {
    if let Some(first) = lows.first().or(highs.first())
        && (lows.len() != series.len() || highs.len() != series.len())
    {
        let error = first
            .span
            .error("an interval needs one `low` and one `high` for each series");
        return Err(error.hint("give them in the order of the series"));
    }
    for (series, (low, high)) in series.iter_mut().zip(lows.into_iter().zip(highs)) {
        series.interval = Some([low, high].map(|mut end| {
            if end.filters.is_empty() {
                end.filters = series.y.filters.clone();
                let range = end.expression.range.clone();
                end.filters
                    .iter_mut()
                    .for_each(|filter| filter.range = range.clone());
            }
            end
        }));
    }
    Ok(())
}

fn axis(
    reader: &mut Reader,
    fields: &mut Fields,
    [label, scale, min, max]: [&'static str; 4],
    scales: &[(&str, Scale)],
) -> Axis {
    Axis {
        label: reader.plain(fields.get(label, Node::text).as_ref()),
        scale: fields.get(scale, |node| {
            node.choice(scales).map(|scale| (scale, node.span.clone()))
        }),
        min: fields.get(min, number),
        max: fields.get(max, number),
    }
}

/// `2.5`, or `40%` for 0.40.
fn number(node: &Node) -> Result<Typed<Number>, Diagnostic> {
    let typed = node.span.text().replace('−', "-");
    let (digits, shift) = typed
        .strip_suffix('%')
        .map_or((&*typed, 0), |digits| (digits, -2));
    let number = Number::parse(digits.trim())
        .ok()
        .filter(|number| number.digits() < 300);
    let number = number.ok_or_else(|| {
        node.span
            .error("expected a number")
            .hint("write it with no separator or unit, as in 2500, -0.5 or 40%")
    })?;
    Ok((number.shift(shift), node.span.clone()))
}
