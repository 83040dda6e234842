//! The claims of a chart that has too many values to list: their count, ends and mean.

use super::cells;
use super::groups::Group;
use super::labels::Labels;
use super::list::List;
use super::lists::Lists;
use super::plot::Measure;
use super::table::Table;
use crate::stages::resolve::claims::Claims;
use proofpress_core::expr::{Filter, rounds};
use proofpress_markup::html;

/// Enough that a changed value is likely to show in the mean.
const DIGITS: usize = 6;

pub fn table(
    claims: &mut Claims,
    labels: &Labels,
    lists: &Lists,
    groups: &[Group],
    measure: &Measure,
) -> Option<Table> {
    let keys = ["series", "count", "least", "mean", "greatest"];
    let headings = keys.map(|key| html::escape(&labels.say(&format!("chart.{key}"))));
    let mut table = Table::new(&labels.say("chart.summary"), 1, headings.into());
    if let Some(x) = &lists.x {
        table.row([&labels.x_heading("chart.item")]);
        match measure {
            Measure::Numbers if x.numbers().next().is_some() => {
                sum_up(claims, &mut table, x, &x.formula.text)?
            }
            _ => first_and_last(claims, &mut table, x, groups)?,
        }
    }
    for group in groups {
        let name = group.name.as_ref().map(|name| name.html.clone());
        let name = name.unwrap_or_else(|| labels.y_heading("chart.value"));
        let values = &lists.values[group.source];
        let ends = values
            .interval
            .iter()
            .flatten()
            .zip(["chart.low", "chart.high"]);
        let ends =
            ends.map(|(list, key)| (list, format!("{name}: {}", html::escape(&labels.say(key)))));
        let rows: Vec<_> = [(&values.y, name.clone())]
            .into_iter()
            .chain(ends)
            .collect();
        for (list, name) in rows {
            if group
                .members
                .iter()
                .any(|member| list.number(member.at).is_some())
            {
                table.row([&name]);
                sum_up(claims, &mut table, list, &group.part(lists, list))?;
            }
        }
    }
    Some(table)
}

/// `part` is a formula for some or all of the list.
fn sum_up(claims: &mut Claims, table: &mut Table, list: &List, part: &str) -> Option<()> {
    let own = &list.formula.filters;
    let rounding = (!rounds(&list.formula)).then(|| list.filter("sig", Some(DIGITS.into())));
    let rounded: Vec<Filter> = rounding.into_iter().chain(own.clone()).collect();
    for function in ["len", "min", "mean", "max"] {
        let derived = cells::derive(claims, format!("{function}(known({part}))"), list)?;
        let filters = match function {
            "len" => &[][..],
            "min" | "max" if derived.prints(list, &claims.scope.locale) => own,
            _ => &rounded,
        };
        let shown = cells::derived_claim(claims, derived, list, filters)?;
        table.cell(Some(&shown));
    }
    Some(())
}

/// Dates and names have no mean.
fn first_and_last(
    claims: &mut Claims,
    table: &mut Table,
    x: &List,
    groups: &[Group],
) -> Option<()> {
    let members = || groups.iter().flat_map(|group| &group.members);
    let first = members().min_by(|a, b| a.x.total_cmp(&b.x))?;
    let last = members().max_by(|a, b| a.x.total_cmp(&b.x))?;
    for member in [first, last] {
        table.cell(None);
        table.cell(Some(&cells::item_claim(claims, x, member.at)?));
    }
    Some(())
}
