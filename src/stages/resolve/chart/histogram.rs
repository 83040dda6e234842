//! Counts values in bins of one width. Each count is a claim, found by the formula that it names.

use super::axes;
use super::cells::{self, Derived};
use super::figure::Charted;
use super::groups::{self, Group};
use super::labels::Labels;
use super::list::List;
use super::lists::Lists;
use super::plot::{Axis, Listed, Measure, Plot, Point, Series, extent};
use super::steps::Round;
use super::table::{Shown, Table};
use crate::stages::parse::Chart;
use crate::stages::resolve::claims::Claims;
use proofpress_core::diagnostic::Diagnostic;

const MOST_BINS: f64 = 200.0;

struct Bin {
    /// It runs from this many widths to just under one more.
    start: i64,
    /// One for each series.
    counts: Vec<Derived>,
}

pub fn chart(
    claims: &mut Claims,
    labels: &Labels,
    chart: &Chart,
    lists: &Lists,
) -> Option<Charted> {
    let groups = groups::of(claims, labels, chart, lists)?;
    let all: Vec<&List> = lists.values.iter().map(|values| &values.y).collect();
    let x = axes::axis_of(claims, &chart.x_axis, &all)?;
    let numbers: Vec<f64> = groups
        .iter()
        .flat_map(|group| group.series(lists).points)
        .filter_map(|point| point.y)
        .collect();
    let width = claims.problems.take(width(chart, &numbers, groups.len()))?;
    let bins = bins(
        claims,
        lists,
        &groups,
        width,
        extent(numbers.iter().copied()),
    )?;
    let x = Axis {
        measure: Measure::Bins(width.to_f64()),
        ..x
    };
    let series = |group: &Group| Series {
        points: Vec::new(),
        ..group.series(lists)
    };
    let mut plot = Plot {
        kind: chart.kind,
        series: groups.iter().map(series).collect(),
        x,
        y: axes::bare_axis(&claims.scope.locale, &chart.y_axis),
        no_data: String::new(),
    };
    let mut headings = vec![labels.x_heading("chart.range")];
    let heading = |group: &Group| group.name.as_ref().map(|name| name.html.clone());
    headings.extend(
        groups
            .iter()
            .map(|group| heading(group).unwrap_or_else(|| labels.y_heading("chart.count"))),
    );
    let mut table = Table::new(&labels.say("chart.table"), 1, headings);
    for Bin { start, counts } in bins {
        let [from, to] = [start, start + 1].map(|at| plot.x.notation.whole(width.times(at)));
        let label = Shown::generated(
            labels
                .wording
                .say("chart.bin", &[("from", &from), ("to", &to)]),
        );
        table.row([&label.html]);
        for ((count, group), series) in counts.into_iter().zip(&groups).zip(&mut plot.series) {
            let x = width.times(start).to_f64() + width.to_f64() / 2.0;
            let point = count_cell(claims, chart, count, all[group.source], &label, &mut table)?;
            series.points.push(Point { x, ..point });
        }
    }
    Some(Charted {
        plot,
        table,
        left_out: lists.count() - numbers.len(),
    })
}

fn bins(
    claims: &mut Claims,
    lists: &Lists,
    groups: &[Group],
    width: Round,
    (low, high): (f64, f64),
) -> Option<Vec<Bin>> {
    let bin = |start: i64| {
        let [from, to] = [start, start + 1].map(|at| width.times(at).exact());
        let count = |group: &Group| {
            let list = &lists.values[group.source].y;
            let part = group.part(lists, list);
            cells::derive(
                claims,
                format!("len(where(known({part}), row >= {from} and row < {to}))"),
                list,
            )
        };
        let counts = groups.iter().map(count).collect::<Option<_>>()?;
        Some(Bin { start, counts })
    };
    // Floats may misjudge a value on an edge, so one more bin is tried at each end.
    let starts = width.within(low).floor() as i64 - 1..=width.within(high).floor() as i64 + 1;
    let mut bins: Vec<Bin> = starts.map(bin).collect::<Option<_>>()?;
    let is_filled = |bin: &Bin| bin.counts.iter().any(|count| count.number() > 0.0);
    bins.truncate(bins.iter().rposition(is_filled).map_or(0, |last| last + 1));
    bins.drain(..bins.iter().position(is_filled).unwrap_or(0));
    Some(bins)
}

/// Adds a count to the row, and gives its point but for the place.
fn count_cell(
    claims: &mut Claims,
    chart: &Chart,
    count: Derived,
    list: &List,
    label: &Shown,
    table: &mut Table,
) -> Option<Point> {
    let y = count.number();
    claims
        .problems
        .take(axes::holds(&chart.y_axis, y, &list.formula.span, || {
            format!("a count of {y}")
        }))?;
    let shown = cells::derived_claim(claims, count, list, &[])?;
    let listed = Listed {
        y_cell: table.cell(Some(&shown)),
        label: label.text.clone(),
        value: shown.text,
        interval: None,
        x_cell: None,
    };
    Some(Point {
        x: 0.0,
        y: Some(y),
        interval: None,
        listed: Some(listed),
    })
}

/// The author's, or a round one that gives about twice the cube root of the count in bins.
fn width(chart: &Chart, numbers: &[f64], series: usize) -> Result<Round, Diagnostic> {
    if numbers.is_empty() {
        return Err(chart.series[0]
            .y
            .span
            .error("this chart has no value to draw"));
    }
    let (low, high) = extent(numbers.iter().copied());
    let size = low.abs().max(high.abs());
    let Some((given, span)) = &chart.bin_width else {
        let wanted = (2.0 * (numbers.len() as f64 / series as f64).cbrt()).clamp(5.0, 30.0);
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let range = if high > low { high - low } else { size };
        let least = (range / wanted / 1.6)
            .max(size * 1e-12)
            .max(f64::from(are_whole));
        return Ok(Round::steps(least).next().unwrap_or(Round::ONE));
    };
    let is_few =
        |width: &Round| (high - low) / width.to_f64() <= MOST_BINS && size / width.to_f64() < 1e12;
    Round::of(given).filter(is_few).ok_or_else(|| {
        span.error(format!(
            "this width is too fine: a histogram has at most {MOST_BINS} bins"
        ))
        .hint(format!("the values run from {low} to {high}"))
    })
}
