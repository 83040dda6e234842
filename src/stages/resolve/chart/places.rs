//! Decides whether `x` holds numbers, dates or names, and puts each value in its place.

use std::collections::HashMap;

use super::cells;
use super::groups::Group;
use super::list::{Item, List, are_years};
use super::lists::Lists;
use super::plot::{Measure, extent, least_gap};
use super::time;
use crate::common::order::Order;
use crate::stages::parse::chart::Scale;
use crate::stages::parse::{Chart, ChartKind};
use crate::stages::resolve::claims::Claims;
use proofpress_core::diagnostic::Problems;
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
    let measured = match chart.x_axis.has(Scale::Category) {
        Some(_) => None,
        None => {
            let doubt = lists.x.as_ref().and_then(List::doubt);
            let hint =
                "until then the chart spaces them evenly, which `x_scale: category` asks for";
            claims
                .problems
                .extend(doubt.map(|doubt| doubt.hint(hint).warning()));
            measure(claims.problems, chart, lists, &mut groups, span)
        }
    };
    let measure = match measured {
        Some(measure) => measure,
        None => Measure::Names(name_places(claims, chart, lists, &mut groups)?),
    };
    for group in &mut groups {
        group.members.order_by(|a, b| a.x.total_cmp(&b.x));
    }
    Some((measure, groups))
}

/// Places the members by number or by date, if that suits them all.
fn measure(
    problems: &mut Problems,
    chart: &Chart,
    lists: &Lists,
    groups: &mut [Group],
    span: &Span,
) -> Option<Measure> {
    let places = groups.iter().flat_map(|group| {
        group
            .members
            .iter()
            .map(|member| lists.place(group.source, member.at))
    });
    let items: Vec<&Item> = places.collect();
    let (measure, places) = read_places(problems, chart, &items, span)?;
    let is_sparse =
        matches!(measure, Measure::Numbers) && is_sparse(&places) && chart.x_axis.scale.is_none();
    let members = groups.iter_mut().flat_map(|group| &mut group.members);
    members.zip(places).for_each(|(member, x)| member.x = x);
    let repeats = chart.kind != ChartKind::Scatter && groups.iter().any(has_repeats);
    if repeats {
        let error = span.error("one series has several values at the same `x`");
        let hint = "tell them apart with `by`, combine them with `group`, or use `kind: scatter`";
        problems.push(error.hint(hint).warning());
    }
    // Bars that would hide each other, or be hairlines, are listed one by one.
    (chart.kind != ChartKind::Bar || !(repeats || is_sparse)).then_some(measure)
}

fn read_places(
    problems: &mut Problems,
    chart: &Chart,
    items: &[&Item],
    span: &Span,
) -> Option<(Measure, Vec<f64>)> {
    if let Some(numbers) = items
        .iter()
        .map(|item| number(item))
        .collect::<Option<Vec<f64>>>()
    {
        // Bars named by numerals in no order, such as bus routes, are on no scale.
        let are_names = chart.kind == ChartKind::Bar
            && items.iter().any(|item| matches!(item, Item::Text(_)))
            && !are_years(&numbers)
            && !numbers.is_sorted()
            && chart.x_axis.scale.is_none();
        return (!are_names).then_some((Measure::Numbers, numbers));
    }
    let days: Vec<f64> = items.iter().filter_map(|item| days(item)).collect();
    if days.len() == items.len() {
        let is_quarter =
            |item: &&Item| matches!(item, Item::Text(text) if time::quarter(text).is_some());
        return Some((
            Measure::Time {
                quarters: items.iter().all(is_quarter),
            },
            days,
        ));
    }
    let (odd, usual): (Vec<&Item>, Vec<&Item>) = items
        .iter()
        .partition(|item| number(item).or(self::days(item)).is_none());
    if let Some(Item::Text(text)) = odd
        .first()
        .filter(|_| usual.len() > odd.len() && chart.kind != ChartKind::Bar)
    {
        let error = span.error(format!(
            "`{text}` is no number or date, so the places on this axis are evenly spaced"
        ));
        problems.push(
            error
                .hint("mend it, leave it out with `where`, or write `x_scale: category`")
                .warning(),
        );
    }
    None
}

/// The names in the order of first appearance. One that a series of bars repeats gets a second place.
fn name_places(
    claims: &mut Claims,
    chart: &Chart,
    lists: &Lists,
    groups: &mut [Group],
) -> Option<Vec<String>> {
    let mut all: Vec<_> = groups
        .iter_mut()
        .enumerate()
        .flat_map(
            |(
                index,
                Group {
                    source, members, ..
                },
            )| {
                members
                    .iter_mut()
                    .map(move |member| (index, *source, member))
            },
        )
        .collect();
    all.order_by_key(|(_, source, member)| (*source, member.at));
    let (mut names, mut places, mut uses) = (Vec::new(), HashMap::new(), HashMap::new());
    for (index, source, member) in all {
        let name = cells::place_text(claims, lists, source, member.at)?;
        let used: &mut usize = uses.entry((index, name.clone())).or_default();
        *used += usize::from(chart.kind != ChartKind::Scatter);
        member.x = *places.entry((name.clone(), *used)).or_insert_with(|| {
            names.push(name);
            (names.len() - 1) as f64
        });
    }
    Some(names)
}

/// A number, or text that is one written plainly, as a map's keys must be.
pub fn number(item: &Item) -> Option<f64> {
    match item {
        Item::Number(number) => Some(*number),
        Item::Text(text) => {
            let digits = text.strip_prefix('-').unwrap_or(text);
            let is_code = digits.starts_with('0') && digits.len() > 1 && !digits.starts_with("0.");
            let is_plain = digits.len() < 16
                && digits
                    .bytes()
                    .all(|byte| byte.is_ascii_digit() || byte == b'.');
            text.parse().ok().filter(|_| is_plain && !is_code)
        }
        _ => None,
    }
}

fn days(item: &Item) -> Option<f64> {
    match item {
        Item::Day(days) => Some(*days),
        Item::Text(text) => time::read(text),
        _ => None,
    }
}

fn has_repeats(group: &Group) -> bool {
    let mut places: Vec<f64> = group.members.iter().map(|member| member.x).collect();
    places.sort_by(f64::total_cmp);
    least_gap(&places) == Some(0.0)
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
