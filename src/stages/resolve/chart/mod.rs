//! A chart: a drawing, and under it a table in which its values are claims.
//!
//! [`lists`] evaluates the block, [`groups`] and [`places`] arrange the values, [`listing`] or
//! [`summary`] or [`histogram`] makes the table and the [`plot`], and [`draw`] knows only the plot.

mod axes;
mod cells;
mod draw;
mod figure;
mod groups;
mod histogram;
mod labels;
mod list;
mod listing;
mod lists;
mod measure;
mod notation;
mod pairing;
mod places;
mod plot;
mod spoken;
mod steps;
mod summary;
mod table;
mod time;
mod units;

use super::claims::Claims;
use super::fill::Fills;
use crate::common::marks;
use crate::stages::parse::{Chart, ChartKind};
use figure::Charted;
use labels::Labels;
use plot::{Measure, Plot};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_markup::scan;

/// A chart with more values than this has a summary in place of a table of them all.
const MOST_LISTED: usize = 500;
pub const STYLESHEET: &str = "<link rel=\"stylesheet\" href=\"/assets/chart.css\">\n";

pub fn figure(claims: &mut Claims, fills: &Fills, chart: &Chart) -> Option<String> {
    let labels = Labels::of(chart, fills, &claims.scope.site.layouts.wording);
    let lists = lists::read(claims, chart)?;
    let caption = chart.caption.as_ref().map(|it| fills.text(it));
    let mistitled = mistitled(chart, &lists, &labels, caption, &claims.scope.locale);
    claims
        .problems
        .extend(mistitled.and_then(|it| claims.scope.policy.numbers.apply(it)));
    let pending = claims.pending.len();
    let charted = match chart.kind {
        ChartKind::Histogram => histogram::chart(claims, &labels, chart, &lists)?,
        _ => points(claims, &labels, chart, &lists)?,
    };
    // Its values take their unit from its titles, and not from the headings of its table.
    claims.pending.truncate(pending);
    let caption = chart.caption.as_ref().map(|caption| fills.html(caption));
    Some(charted.html(&labels, caption))
}

/// The first list whose scale or unit its name, its axis or the caption belies.
fn mistitled(
    chart: &Chart,
    lists: &lists::Lists,
    labels: &Labels,
    caption: Option<String>,
    locale: &Locale,
) -> Option<Diagnostic> {
    let caption = caption.map(|it| scan::text_of(&marks::strip(&it)));
    let along = if chart.kind == ChartKind::Histogram {
        &labels.x
    } else {
        &labels.y
    };
    let values = (lists.values.iter().zip(&labels.series)).map(|(it, name)| (&it.y, name, along));
    let mut all = values.chain(lists.x.iter().map(|x| (x, &None, &labels.x)));
    all.find_map(|(list, name, axis)| {
        let titles = name.iter().chain(axis).map(|it| &*it.text);
        units::mistitled(
            list,
            &Vec::from_iter(titles.chain(caption.as_deref())),
            locale,
        )
    })
}

fn points(
    claims: &mut Claims,
    labels: &Labels,
    chart: &Chart,
    lists: &lists::Lists,
) -> Option<Charted> {
    let groups = groups::of(claims, labels, chart, lists)?;
    let (measure, groups) = places::place(claims, chart, lists, groups)?;
    let has_rows = chart.kind == ChartKind::Bar && matches!(measure, Measure::Names(_));
    let placed: usize = groups.iter().map(|group| group.members.len()).sum();
    let x = axes::x_axis(claims, chart, lists, measure)?;
    let y = axes::y_axis(claims, chart, lists)?;
    let (series, table) = if has_rows || placed <= MOST_LISTED {
        listing::table(claims, labels, chart, lists, &groups)?
    } else {
        let table = summary::table(claims, labels, lists, &groups, &x.measure)?;
        (
            groups.iter().map(|group| group.series(lists)).collect(),
            table,
        )
    };
    let (kind, no_data) = (chart.kind, labels.say("chart.no-data"));
    let plot = Plot {
        kind,
        series,
        x,
        y,
        no_data,
    };
    let shows_gaps = has_rows || kind == ChartKind::Line;
    let shown = plot
        .points()
        .filter(|point| shows_gaps || point.y.is_some())
        .count();
    Some(Charted {
        left_out: lists.count() - shown,
        plot,
        table,
    })
}
