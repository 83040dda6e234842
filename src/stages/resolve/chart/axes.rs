//! Gives each axis its unit and bounds, and refuses a value that it could not show truly.

use std::sync::Arc;

use super::list::{Item, List, are_years};
use super::lists::Lists;
use super::notation::Notation;
use super::plot::{Axis, Measure};
use super::units;
use crate::stages::parse::Chart;
use crate::stages::parse::chart::{self, Scale};
use crate::stages::resolve::claims::Claims;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::source::Span;

pub fn y_axis(claims: &mut Claims, chart: &Chart, lists: &Lists) -> Option<Axis> {
    let intervals = lists
        .values
        .iter()
        .flat_map(|values| values.interval.iter().flatten());
    let all: Vec<&List> = lists
        .values
        .iter()
        .map(|values| &values.y)
        .chain(intervals)
        .collect();
    axis_of(claims, &chart.y_axis, &all)
}

pub fn x_axis(claims: &mut Claims, chart: &Chart, lists: &Lists, measure: Measure) -> Option<Axis> {
    let given = &chart.x_axis;
    if !matches!(measure, Measure::Numbers) {
        let bounds = given.min.iter().chain(&given.max).map(|(_, span)| span);
        if let Some(span) = bounds.chain(given.has(Scale::Log)).next() {
            let error = span.error("this needs an `x` of numbers");
            claims
                .problems
                .push(error.hint("remove it, and choose the rows with `where`"));
            return None;
        }
        return Some(Axis {
            measure,
            ..bare_axis(&claims.scope.locale, given)
        });
    }
    let mut axis = axis_of(claims, given, lists.x.iter().collect::<Vec<_>>().as_slice())?;
    let own = lists.values.iter().flat_map(|values| &values.places);
    let items = lists.x.iter().flat_map(|x| &x.items).chain(own);
    axis.notation.plain |= are_years(&Vec::from_iter(items.clone().filter_map(Item::number)));
    // The list's own numbers have been tried.
    let is_new = |item: &&Item| lists.x.is_none() || item.text().is_some();
    let numbers = items.filter(is_new).filter_map(Item::number);
    let span = &chart.x.as_ref().unwrap_or(&chart.series[0].y).span;
    for number in numbers {
        claims
            .problems
            .take(holds(given, number, span, || number.to_string()))?;
    }
    Some(axis)
}

/// An axis that holds every number of the lists.
pub fn axis_of(claims: &mut Claims, given: &chart::Axis, lists: &[&List]) -> Option<Axis> {
    let mut notation = bare_axis(&claims.scope.locale, given).notation;
    claims.problems.take(units::adopt(&mut notation, lists))?;
    let given = &given.in_percentages(notation.is_percent() && notation.shift == 0);
    for list in lists {
        for (at, number) in list.numbers() {
            let name = || format!("{}, which is {},", list.name(at), list.exact(at));
            claims
                .problems
                .take(holds(given, number, &list.formula.span, name))?;
        }
    }
    Some(Axis {
        notation,
        ..bare_axis(&claims.scope.locale, given)
    })
}

pub fn bare_axis(locale: &Arc<Locale>, given: &chart::Axis) -> Axis {
    Axis {
        measure: Measure::Numbers,
        log: given.has(Scale::Log).is_some(),
        min: given.min.as_ref().map(|(min, _)| min.to_f64()),
        max: given.max.as_ref().map(|(max, _)| max.to_f64()),
        notation: Notation {
            locale: locale.clone(),
            ..Notation::default()
        },
    }
}

/// Refuses a number that is off the axis. `span` is the list's, and `name` says which number it is.
pub fn holds(
    axis: &chart::Axis,
    number: f64,
    span: &Span,
    name: impl Fn() -> String,
) -> Result<(), Diagnostic> {
    if let Some(log) = axis.has(Scale::Log).filter(|_| number <= 0.0) {
        let error = span.error(format!("{} has no place on a log axis", name()));
        return Err(error
            .related(log, "which holds only numbers above zero")
            .hint("use a linear axis, or leave such rows out with `where` and say so"));
    }
    let below = axis.min.as_ref().filter(|(min, _)| number < min.to_f64());
    let above = axis.max.as_ref().filter(|(max, _)| number > max.to_f64());
    match below.or(above) {
        Some((_, bound)) => {
            let error = span.error(format!("{} lies outside the axis", name()));
            Err(error
                .related(bound, "which ends here")
                .hint("widen the axis, since a chart hides no value"))
        }
        None => Ok(()),
    }
}
