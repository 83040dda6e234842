//! Lists every value of a chart as a claim, and ties each point to its cells.

use std::collections::BTreeMap;

use super::cells;
use super::groups::Group;
use super::labels::Labels;
use super::lists::Lists;
use super::plot::{Listed, Series};
use super::table::{Shown, Table};
use crate::stages::parse::{Chart, ChartKind};
use crate::stages::resolve::claims::Claims;
use proofpress_markup::html;

pub fn table(
    claims: &mut Claims,
    labels: &Labels,
    chart: &Chart,
    lists: &Lists,
    groups: &[Group],
) -> Option<(Vec<Series>, Table)> {
    let mut series: Vec<Series> = groups.iter().map(|group| group.series(lists)).collect();
    let table = match chart.kind {
        ChartKind::Scatter => {
            row_for_each_point(claims, labels, chart, lists, groups, &mut series)?
        }
        _ => row_for_each_place(claims, labels, chart, lists, groups, &mut series)?,
    };
    Some((series, table))
}

fn row_for_each_place(
    claims: &mut Claims,
    labels: &Labels,
    chart: &Chart,
    lists: &Lists,
    groups: &[Group],
    series: &mut [Series],
) -> Option<Table> {
    let mut headings = vec![labels.x_heading("chart.item")];
    headings.extend(
        groups
            .iter()
            .flat_map(|group| series_headings(labels, chart, group.name.as_ref())),
    );
    let width = (headings.len() - 1) / groups.len();
    let mut table = Table::new(&labels.say("chart.table"), 1, headings);
    for row in rows(groups) {
        let (group, member) = groups
            .iter()
            .zip(&row)
            .find_map(|(group, member)| Some((group, (*member)?)))?;
        let place = cells::place_claim(claims, lists, group.source, group.members[member].at)?;
        table.row([&place.html]);
        for ((group, series), member) in groups.iter().zip(&mut *series).zip(row) {
            let Some(member) = member else {
                (0..width).for_each(|_| _ = table.cell(None));
                continue;
            };
            series.points[member].listed =
                Some(add_cells(claims, &mut table, lists, group, member, &place)?);
        }
    }
    Some(table)
}

fn row_for_each_point(
    claims: &mut Claims,
    labels: &Labels,
    chart: &Chart,
    lists: &Lists,
    groups: &[Group],
    series: &mut [Series],
) -> Option<Table> {
    let named = groups[0]
        .name
        .as_ref()
        .map(|_| html::escape(&labels.say("chart.series")));
    let mut headings: Vec<String> = named.into_iter().collect();
    let names = headings.len();
    headings.push(labels.x_heading("chart.item"));
    headings.extend(series_headings(labels, chart, None));
    let mut table = Table::new(&labels.say("chart.table"), names, headings);
    for (group, series) in groups.iter().zip(series) {
        for (member, point) in series.points.iter_mut().enumerate() {
            let at = group.members[member].at;
            let place = cells::place_claim(claims, lists, group.source, at)?;
            table.row(group.name.iter().map(|name| &name.html));
            let x_cell = Some(table.cell(Some(&place)));
            let x_cell =
                x_cell.filter(|_| lists.x.as_ref().and_then(|x| x.number(at)) == Some(point.x));
            let listed = add_cells(claims, &mut table, lists, group, member, &place)?;
            point.listed = Some(Listed { x_cell, ..listed });
        }
    }
    Some(table)
}

/// The headings of one series' columns.
fn series_headings(labels: &Labels, chart: &Chart, name: Option<&Shown>) -> Vec<String> {
    let value = name.map_or_else(|| labels.y_heading("chart.value"), |name| name.html.clone());
    let ends = ["chart.low", "chart.high"]
        .into_iter()
        .filter(|_| chart.series[0].interval.is_some());
    let end = |key: &str| match name {
        Some(name) => format!("{}: {}", name.html, html::escape(&labels.say(key))),
        None => html::escape(&labels.say(key)),
    };
    [value].into_iter().chain(ends.map(end)).collect()
}

/// Adds one member's value and interval to the row.
fn add_cells(
    claims: &mut Claims,
    table: &mut Table,
    lists: &Lists,
    group: &Group,
    member: usize,
    place: &Shown,
) -> Option<Listed> {
    let (values, at) = (&lists.values[group.source], group.members[member].at);
    let mut cells = Vec::new();
    for list in [&values.y]
        .into_iter()
        .chain(values.interval.iter().flatten())
    {
        let shown = match list.number(at) {
            Some(_) => Some(cells::item_claim(claims, list, at)?),
            None => None,
        };
        cells.push((table.cell(shown.as_ref()), shown.map(|shown| shown.text)));
    }
    let text = |at: usize| cells.get(at)?.1.clone();
    Some(Listed {
        label: place.text.clone(),
        value: text(0).unwrap_or_default(),
        interval: text(1).zip(text(2)),
        x_cell: None,
        y_cell: cells[0].0,
    })
}

/// For each place in order, which member of each group is there. A place that a group repeats has further rows.
fn rows(groups: &[Group]) -> Vec<Vec<Option<usize>>> {
    let mut places: Vec<f64> = groups
        .iter()
        .flat_map(|group| &group.members)
        .map(|member| member.x)
        .collect();
    places.sort_by(f64::total_cmp);
    let mut rows = BTreeMap::new();
    for (index, Group { members, .. }) in groups.iter().enumerate() {
        for (at, member) in members.iter().enumerate() {
            let place = places.partition_point(|&x| x < member.x);
            let repeat = at - members.partition_point(|other| other.x < member.x);
            rows.entry((place, repeat))
                .or_insert_with(|| vec![None; groups.len()])[index] = Some(at);
        }
    }
    rows.into_values().collect()
}
