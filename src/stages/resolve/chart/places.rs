//! Puts each value in its place along `x`.

use std::collections::HashMap;

use super::cells;
use super::groups::Group;
use super::list::{Item, List, are_years};
use super::lists::Lists;
use super::measure;
use super::plot::{Measure, extent, least_gap};
use crate::stages::parse::chart::Scale;
use crate::stages::parse::{Chart, ChartKind};
use crate::stages::resolve::claims::Claims;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;

/// Members without an `x` are dropped, and the rest are sorted by it.
pub fn place(
    claims: &mut Claims,
    chart: &Chart,
    lists: &Lists,
    mut groups: Vec<Group>,
) -> Option<(Measure, Vec<Group>)> {
    let span = &chart.x.as_ref().unwrap_or(&chart.series[0].y).span;
    for Group {
        source, members, ..
    } in &mut groups
    {
        members.retain(|member| !matches!(lists.place(*source, member.at), Item::Missing));
    }
    let has_value = |group: &Group| {
        group
            .members
            .iter()
            .any(|&member| group.point(lists, member).y.is_some())
    };
    if !groups.iter().any(has_value) {
        let error = span.error("this chart has no value to draw");
        claims
            .problems
            .push(error.hint("every row lacks its `x` or its `y`"));
        return None;
    }
    let measure = match claims
        .problems
        .take(measured(chart, lists, &mut groups, span))?
    {
        Some(measure) => measure,
        None => Measure::Names(name_places(claims, chart, lists, &mut groups)?),
    };
    for group in &mut groups {
        group.members.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    // One would hide the other, or the line would double back.
    let repeated = groups.iter().find_map(|group| {
        let pair = group
            .members
            .windows(2)
            .find(|pair| pair[0].x == pair[1].x)?;
        Some((group.source, pair[0].at))
    });
    if let Some((source, at)) = repeated.filter(|_| chart.kind != ChartKind::Scatter) {
        let name = cells::place_text(claims, lists, source, at)?;
        claims.problems.push(repeats(&name, span));
        return None;
    }
    Some((measure, groups))
}

/// Places the members by number or by date, if that suits them all.
fn measured(
    chart: &Chart,
    lists: &Lists,
    groups: &mut [Group],
    span: &Span,
) -> Result<Option<Measure>, Diagnostic> {
    if chart.x_axis.has(Scale::Category).is_some() {
        return Ok(None);
    }
    let doubt = lists.x.as_ref().and_then(List::doubt);
    if let Some(doubt) = doubt.filter(|_| chart.kind != ChartKind::Bar) {
        return Err(doubt.hint("or write `x_scale: category`, which spaces them evenly"));
    }
    let places = groups.iter().flat_map(|group| {
        let members = group.members.iter();
        members.map(|member| lists.place(group.source, member.at))
    });
    let items: Vec<&Item> = places.collect();
    let Some((measure, places)) = measure::read(chart, &items, span)? else {
        return Ok(None);
    };
    // Bars that would be hairlines are listed one by one.
    let are_listed = chart.kind == ChartKind::Bar
        && matches!(measure, Measure::Numbers)
        && chart.x_axis.scale.is_none()
        && is_sparse(&places);
    let members = groups.iter_mut().flat_map(|group| &mut group.members);
    members.zip(places).for_each(|(member, x)| member.x = x);
    Ok((!are_listed).then_some(measure))
}

/// The names in the order of first appearance.
fn name_places(
    claims: &mut Claims,
    chart: &Chart,
    lists: &Lists,
    groups: &mut [Group],
) -> Option<Vec<String>> {
    let mut all = Vec::new();
    for (index, group) in groups.iter_mut().enumerate() {
        let source = group.source;
        all.extend(group.members.iter_mut().map(|it| (index, source, it)));
    }
    all.sort_by_key(|(_, source, member)| (*source, member.at));
    // A line in the order given may pass a name again, as one over two years passes January.
    let may_recur = chart.kind == ChartKind::Line && chart.x_axis.has(Scale::Category).is_some();
    let (mut names, mut places, mut uses) = (Vec::new(), HashMap::new(), HashMap::new());
    for (index, source, member) in all {
        let name = cells::place_text(claims, lists, source, member.at)?;
        let used: &mut usize = uses.entry((index, name.clone())).or_default();
        *used += usize::from(may_recur);
        member.x = *places.entry((name.clone(), *used)).or_insert_with(|| {
            names.push(name);
            (names.len() - 1) as f64
        });
    }
    Some(names)
}

fn repeats(name: &str, span: &Span) -> Diagnostic {
    let error = span.error(format!("one series has several values at `{name}`"));
    error.hint("tell them apart with `by`, combine them with `group`, or use `kind: scatter`")
}

/// Whether a few numbers, such as 1, 10, 100 and 1,000, lie so unevenly that bars among them could not be seen.
fn is_sparse(numbers: &[f64]) -> bool {
    let mut places = numbers.to_vec();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let (low, high) = extent(places.iter().copied());
    let slots = least_gap(&places).map_or(1.0, |gap| (high - low) / gap);
    places.len() <= 40 && slots > 150.0 && !are_years(&places)
}
