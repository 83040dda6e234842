//! The unit and scale of a column: from its cells, its header, or the table's title.

use proofpress_core::quantity::Unit;
use proofpress_core::table::{Cells, Column, Meaning};

use super::shape::names_any_of;
use crate::grid::Head;

/// A title's "in thousands" is not said of columns that are named so.
const NOT_AMOUNTS: &str = "per rate ratio index rank code id line level age average mean median share change year quarter month week";

/// The one unit that the lines above a header give.
pub fn of_titles(titles: &[String]) -> Option<Unit> {
    // A long line is a note, which may speak of anything.
    let short = titles.iter().filter(|title| title.len() < 200);
    let mut units = short.filter_map(|title| Unit::of_header(title));
    units
        .next()
        .filter(|first| units.all(|unit| unit.same(first)))
}

pub fn of_column(column: &Column, head: &Head, title: Option<&Unit>) -> Unit {
    let own = &column.unit;
    let numbers = match &column.cells {
        Cells::Numbers(numbers) | Cells::Amounts { numbers, .. } => numbers,
        Cells::Coded {
            meanings, numbers, ..
        } if meanings.iter().any(|it| matches!(it, Meaning::Number(_))) => numbers,
        Cells::Coded { .. } => return Unit::NONE,
    };
    if own.is_percent() || own.scale != 0 || column.holds_years() {
        return own.clone();
    }
    let title = || {
        title
            .filter(|_| !names_any_of(&head.name, NOT_AMOUNTS))
            .cloned()
    };
    let mut stated = head.captions.iter().filter_map(|caption| {
        Unit::of_header(caption).or_else(|| Unit::named(caption).filter(|it| *it == Unit::PER_CENT))
    });
    let mut unit = stated.next().or_else(title).unwrap_or_default();
    if unit.is_percent() {
        // Under `win_pct`, 0.615 is a share.
        let is_over_one = |row| {
            numbers.parts(row).is_some_and(|(digits, decimals)| {
                digits.abs() as f64 > 10_f64.powi(decimals as i32)
            })
        };
        return match own.is_none() && (0..numbers.len()).any(is_over_one) {
            true => unit,
            false => own.clone(),
        };
    }
    // "(thousands)" may stand under or over "Hectares".
    for other in stated.filter(|other| !other.is_percent()) {
        unit.scale = if unit.measure.is_none() || unit.scale != 0 {
            unit.scale
        } else {
            other.scale
        };
        unit.measure = unit.measure.or(other.measure);
    }
    // A format may do the dividing that the header speaks of, and leave the number whole.
    Unit::new(
        own.measure.clone().or(unit.measure),
        (unit.scale - head.shown_scale).max(0),
    )
}
