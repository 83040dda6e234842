//! Evaluates the lists that a chart names, and sees that they fit together.

use super::list::{self, Item, List};
use super::pairing::{fits, mislabelled};
use crate::stages::parse::chart::Series;
use crate::stages::parse::{Chart, ChartKind};
use crate::stages::resolve::claims::Claims;
use proofpress_core::expr::Formula;

const ENDS: &str = "`low` and `high` are the interval's ends, not distances from the value";

pub struct Lists {
    pub x: Option<List>,
    pub by: Option<List>,
    /// One for each `series`, or for `y`.
    pub values: Vec<Values>,
}

pub struct Values {
    pub y: List,
    pub interval: Option<[List; 2]>,
    /// Its keys or else 0, 1, …, if the chart has no `x`.
    pub places: Vec<Item>,
}

pub fn read(claims: &mut Claims, chart: &Chart) -> Option<Lists> {
    let values: Vec<_> = chart
        .series
        .iter()
        .map(|series| read_values(claims, chart, series))
        .collect();
    let values: Vec<Values> = values.into_iter().collect::<Option<_>>()?;
    let mut beside = |key: &str, formula: &Option<Formula>| match formula {
        None => Some(None),
        Some(formula) => {
            let list = list::read(claims, key, formula, false)?;
            let fits = values
                .iter()
                .try_for_each(|values| fits(key, &list, &values.y));
            claims.problems.take(fits).map(|()| Some(list))
        }
    };
    let (x, by) = (beside("x", &chart.x), beside("by", &chart.by));
    let lists = Lists {
        x: x?,
        by: by?,
        values,
    };
    let first = &lists.values[0].y;
    if chart.kind != ChartKind::Histogram && chart.x.is_none() && first.key(0).is_none() {
        let others = lists
            .values
            .iter()
            .try_for_each(|values| fits("series", &values.y, first));
        claims.problems.take(others)?;
    }
    // The numbers of a scatter plot may well come from different rows.
    let names_rows = |x: &&List| chart.kind != ChartKind::Scatter || x.numbers().next().is_none();
    for names in lists.x.iter().filter(names_rows).chain(&lists.by) {
        let mut drawn =
            (lists.values.iter()).flat_map(|it| it.interval.iter().flatten().chain([&it.y]));
        let found = drawn.find_map(|list| mislabelled(names, list));
        claims.problems.take(found.map_or(Ok(()), Err))?;
    }
    Some(lists)
}

fn read_values(claims: &mut Claims, chart: &Chart, series: &Series) -> Option<Values> {
    let key = match chart.kind {
        _ if series.name.is_some() => "series",
        ChartKind::Histogram => "x",
        _ => "y",
    };
    let y = list::read(claims, key, &series.y, true)?;
    let interval = match &series.interval {
        Some([low, high]) => Some(interval(claims, &y, low, high)?),
        None => None,
    };
    let place = |at: usize| {
        y.key(at)
            .map_or(Item::Number(at as f64), |key| Item::Text(key.into()))
    };
    let places = (0..y.items.len())
        .filter(|_| chart.x.is_none())
        .map(place)
        .collect();
    Some(Values {
        y,
        interval,
        places,
    })
}

fn interval(claims: &mut Claims, y: &List, low: &Formula, high: &Formula) -> Option<[List; 2]> {
    let (low, high) = (
        list::read(claims, "low", low, true)?,
        list::read(claims, "high", high, true)?,
    );
    claims
        .problems
        .take(fits("low", &low, y).and(fits("high", &high, y)))?;
    let named = |list: &List, at: usize| format!("{}, which is {},", list.name(at), list.exact(at));
    let mut strays = Vec::new();
    for at in 0..y.items.len() {
        let message = match (low.number(at), high.number(at)) {
            (Some(below), Some(above)) if below <= above => {
                let is_outside = y
                    .number(at)
                    .is_some_and(|value| value < below || value > above);
                strays.extend(is_outside.then_some(at));
                continue;
            }
            (None, None) => continue,
            (Some(_), Some(_)) => format!("{} is above {}", named(&low, at), high.name(at)),
            _ => format!("the interval of {} has only one end", y.name(at)),
        };
        let error = low.formula.span.error(message);
        claims.problems.push(error.hint(ENDS));
        return None;
    }
    // One value may well lie outside its forecast or its usual range.
    if 2 * strays.len() > low.numbers().count() {
        let message = format!(
            "{} lies outside its own interval, as most do",
            named(y, strays[0])
        );
        claims
            .problems
            .push(y.formula.span.error(message).hint(ENDS));
        return None;
    }
    Some([low, high])
}

impl Lists {
    /// The `x` of one value.
    pub fn place(&self, source: usize, at: usize) -> &Item {
        &self
            .x
            .as_ref()
            .map_or(&self.values[source].places, |x| &x.items)[at]
    }

    /// How many values there are, the missing ones too.
    pub fn count(&self) -> usize {
        self.values.iter().map(|values| values.y.items.len()).sum()
    }
}
