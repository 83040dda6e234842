//! Decides from all of a chart's `x` whether they are numbers, dates or names.

use super::list::{Item, are_years};
use super::plot::Measure;
use super::time;
use crate::stages::parse::{Chart, ChartKind};
use proofpress_core::date::{Date, Precision};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;

/// What the axis measures, and each item's place on it. Nothing for names.
pub fn read(
    chart: &Chart,
    items: &[&Item],
    span: &Span,
) -> Result<Option<(Measure, Vec<f64>)>, Diagnostic> {
    let is_free = chart.x_axis.scale.is_none();
    if let Some(numbers) = all(items, |item| item.number()) {
        if let Some(dates) = time::packed_dates(&numbers).filter(|_| is_free) {
            return Ok(Some(in_time(&dates)));
        }
        if is_free && are_packed_weeks(&numbers) {
            let message = format!(
                "`{}` looks like a year and a week, which lie unevenly as numbers",
                numbers[0]
            );
            return Err(span.error(message).hint(
                "write `x_scale: category` to space them evenly, or `x_scale: linear` if they are numbers",
            ));
        }
        // Bars named by numerals in no order, such as bus routes, are on no scale.
        let are_names = chart.kind == ChartKind::Bar
            && items.iter().any(|item| matches!(item, Item::Text(_)))
            && !are_years(&numbers)
            && !numbers.is_sorted()
            && is_free;
        return Ok((!are_names).then_some((Measure::Numbers, numbers)));
    }
    // By itself, 2011-12 may be December.
    let two_years = |item: &&Item| {
        Some((
            f64::from(Date::two_years(item.text()?)?),
            item.text()?.to_owned(),
        ))
    };
    if let Some(mut years) = all(items, two_years) {
        let places = years.iter().map(|(year, _)| *year).collect();
        years.sort_by(|a, b| a.0.total_cmp(&b.0));
        years.dedup_by_key(|(year, _)| *year);
        return Ok(Some((Measure::Years(years), places)));
    }
    if let Some(dates) = all(items, |item| item.date()) {
        return Ok(Some(in_time(&dates)));
    }
    let is_odd = |item: &&&Item| item.number().is_none() && item.date().is_none();
    let odd: Vec<_> = items.iter().filter(is_odd).collect();
    match odd.first().and_then(|item| item.text()) {
        // Bars bear their own names, and so claim no scale.
        Some(text) if 2 * odd.len() < items.len() && chart.kind != ChartKind::Bar => Err(span
            .error(format!("`{text}` is no number or date, so it has no place among the others"))
            .hint("mend it, leave it out with `where`, or space them all evenly with `x_scale: category`")),
        _ => Ok(None),
    }
}

fn all<T, U>(items: &[T], read: impl Fn(&T) -> Option<U>) -> Option<Vec<U>> {
    items.iter().map(read).collect()
}

fn in_time(dates: &[Date]) -> (Measure, Vec<f64>) {
    let quarters = dates.iter().all(|it| it.precision() == Precision::Quarter);
    let days = dates.iter().map(|date| date.seconds() as f64 / time::DAY);
    (Measure::Time { quarters }, days.collect())
}

/// As in 201951, 201952, 202001.
fn are_packed_weeks(numbers: &[f64]) -> bool {
    let is_week = |it: &f64| {
        (180_000.0..210_000.0).contains(it)
            && it.fract() == 0.0
            && (1.0..=53.0).contains(&(it % 100.0))
    };
    let turns_year = |pair: &[f64]| [48.0, 49.0].contains(&(pair[1] - pair[0]).abs());
    numbers.iter().all(is_week) && numbers.windows(2).any(turns_year)
}
