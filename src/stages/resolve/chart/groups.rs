//! Sorts a chart's values into its series.

use indexmap::IndexMap;

use super::cells;
use super::labels::Labels;
use super::list::{Item, List};
use super::lists::Lists;
use super::plot::{Point, Series};
use super::table::Shown;
use crate::stages::parse::{Chart, ChartKind};
use crate::stages::resolve::claims::Claims;
use proofpress_core::expr::Formula;

/// More series than this could not be told apart.
const MOST: usize = 18;

/// The values of one series.
pub struct Group {
    pub name: Option<Shown>,
    /// Which of the chart's lists of values it draws on.
    pub source: usize,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub struct Member {
    /// Its place in the lists.
    pub at: usize,
    /// Its place on the axis.
    pub x: f64,
}

/// Each member's `x` is its place in the list, for now.
pub fn of(
    claims: &mut Claims,
    labels: &Labels,
    chart: &Chart,
    lists: &Lists,
) -> Option<Vec<Group>> {
    let member = |at: usize| Member { at, x: at as f64 };
    let Some(by) = &lists.by else {
        let group = |(source, name): (usize, &Option<Shown>)| Group {
            name: name.clone(),
            source,
            members: (0..lists.values[source].y.items.len())
                .map(member)
                .collect(),
        };
        let groups: Vec<Group> = labels.series.iter().enumerate().map(group).collect();
        return few_enough(claims, groups.len(), &chart.series[0].y).map(|()| groups);
    };
    let mut members: IndexMap<String, Vec<Member>> = IndexMap::new();
    for (at, item) in by.items.iter().enumerate() {
        if !matches!(item, Item::Missing) {
            members.entry(by.exact(at)).or_default().push(member(at));
        }
    }
    few_enough(claims, members.len(), &by.formula)?;
    // Its column is read, though it may give no claim.
    claims.record(by.listing.item(0), &by.formula);
    let group = |members: Vec<Member>| {
        let name = Some(match chart.kind {
            ChartKind::Scatter => cells::item_claim(claims, by, members[0].at)?,
            // The lock knows a column by its heading, which is therefore a name like a map's key.
            _ => Shown::generated(cells::item_text(claims, by, members[0].at)?),
        });
        Some(Group {
            name,
            source: 0,
            members,
        })
    };
    members.into_values().map(group).collect()
}

fn few_enough(claims: &mut Claims, count: usize, formula: &Formula) -> Option<()> {
    if (1..=MOST).contains(&count) {
        return Some(());
    }
    let error = formula.span.error(format!(
        "this makes {count} series, and a chart can show from 1 to {MOST}"
    ));
    claims.problems.push(error.hint(
        "choose some with `where`, or draw several charts with the same `y_min` and `y_max`",
    ));
    None
}

impl Group {
    pub fn point(&self, lists: &Lists, Member { at, x }: Member) -> Point {
        let values = &lists.values[self.source];
        let interval = values.interval.as_ref();
        Point {
            x,
            y: values.y.number(at),
            interval: interval.and_then(|[low, high]| low.number(at).zip(high.number(at))),
            listed: None,
        }
    }

    /// A formula for the items of `list` that belong to it.
    pub fn part(&self, lists: &Lists, list: &List) -> String {
        let whole = &list.formula.text;
        let Some((by, member)) = lists.by.as_ref().zip(self.members.first()) else {
            return whole.clone();
        };
        let key = by.literal(member.at);
        let is_full = || by.items.iter().all(|item| !matches!(item, Item::Missing));
        // Readers are told the formula in words, and a choice of rows reads best.
        match (column_of(list), column_of(by)) {
            (Some((rows, column)), Some((same, tested))) if rows == same && is_full() => {
                format!("where({rows}, row.{tested} == {key}).{column}")
            }
            _ => format!("matching({whole}, {}, {key})", by.formula.text),
        }
    }

    /// Its points, as yet without their cells.
    pub fn series(&self, lists: &Lists) -> Series {
        Series {
            name: self.name.as_ref().map(|name| name.text.clone()),
            points: self
                .members
                .iter()
                .map(|&member| self.point(lists, member))
                .collect(),
        }
    }
}

/// The rows and the name, if a list is written as a column of a data file's rows.
fn column_of(list: &List) -> Option<(&str, &str)> {
    let (rows, name) = list.formula.text.rsplit_once('.')?;
    let datum = list.datum(0);
    let cell = datum.cell()?;
    (cell.table.columns[cell.column].name == name).then_some((rows, name))
}
