//! A computed number beside a scale or a unit that is not its own.

use std::ops::Range;

use super::Figure;
use super::explain::{explain, wrong_rate};
use super::rounded::none_or_all;
use crate::stages::resolve::claim::ClaimKind;
use crate::stages::resolve::passages::Owner;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::quantity::{Actual, Measure, Quantity, Unit};

/// `actual` is nothing for a list.
pub(super) fn misfit(actual: Option<&Actual>, figure: &Figure) -> Option<Diagnostic> {
    let error = actual
        .and_then(|actual| wrong_unit(actual, figure))
        .or_else(|| none_or_all(figure))?;
    Some(error.at(&figure.claims[figure.claim].span))
}

fn wrong_unit(actual: &Actual, figure: &Figure) -> Option<Diagnostic> {
    let (text, own, printed) = (figure.place.text, &figure.place.range, figure.place.words());
    let first = printed.find(char::is_numeric).unwrap_or(0);
    let last = printed
        .rfind(char::is_numeric)
        .map_or(printed.len(), |at| printed.ceil_char_boundary(at + 1));
    // A filter, or the cell itself, has printed the percent sign.
    let has_sign = printed.contains('%');
    let digits = if has_sign {
        own.clone()
    } else {
        own.start + first..own.start + last
    };
    let (typed, range) = Unit::beside(text, digits.clone());
    if has_sign {
        let after = text[own.end..range.end].trim();
        let error = || {
            Diagnostic::error(format!("{printed} has its percent sign already"))
                .hint(format!("remove the `{after}`"))
        };
        return (typed.measure == Some(Measure::Percent) || typed.scale > 0).then(error);
    }
    let rate = actual
        .is_rate()
        .then(|| Quantity::rate(text, range.end, figure.place.locale));
    if let Some((power, base)) = rate.flatten() {
        return wrong_rate(actual, &typed, power, &text[base.clone()])
            .filter(|_| !is_declared(figure, &base));
    }
    if typed.is_none() && actual.unit.is_none() {
        return None;
    }
    let fits = |typed: &Unit| may_stand(actual, typed);
    // `{{ x / 10^9 }}m` is hardly in metres.
    let letter = typed.as_scale().filter(|_| {
        range.end == digits.end + 1 && actual.unit.divided >= 6 && actual.unit.measure.is_none()
    });
    let heading = figure
        .place
        .heading
        .as_ref()
        .filter(|_| !actual.unit.is_none());
    let read = letter
        .or(heading.map(|heading| typed.under(heading)))
        .unwrap_or(typed.clone());
    if fits(&read) || is_declared(figure, &range) || other_readings(&typed, figure).iter().any(fits)
    {
        return None;
    }
    let (before, after) = (
        text[range.start..digits.start].trim(),
        text[digits.end..range.end].trim(),
    );
    let source = match read.same(&typed) || heading.is_none() {
        true if typed.scale != 0 && !actual.unit.powers_to(&read).is_empty() => {
            format!("`{after}`")
        }
        true => format!(
            "`{}`",
            if typed.currency().is_some() && !before.is_empty() {
                before
            } else {
                after
            }
        ),
        false => "its column's heading".into(),
    };
    Some(explain(actual, &read, &source, printed))
}

/// The same for a value in a chart, whose unit is given by the first of `titles` that names one.
pub fn under_titles(actual: &Actual, printed: &str, titles: &[&str]) -> Option<Diagnostic> {
    let first = printed.find(char::is_numeric)?;
    let last = printed.ceil_char_boundary(printed.rfind(char::is_numeric)? + 1);
    if actual.unit.is_none() || printed.contains('%') {
        return None;
    }
    let (typed, _) = Unit::beside(printed, first..last);
    let stated: Vec<Unit> = titles.iter().filter_map(|it| Unit::of_header(it)).collect();
    let title = stated.iter().find(|it| it.scale != 0).or(stated.first());
    let read = title.map_or(typed.clone(), |title| typed.under(title));
    if may_stand(actual, &read) {
        return None;
    }
    let error = explain(actual, &read, "the chart's title", printed);
    Some(error.hint("a chart's heading is its `y_label` or `x_label`"))
}

fn may_stand(actual: &Actual, typed: &Unit) -> bool {
    // Data may hold percentages without saying so, and a total over a count may be their mean.
    let may_be_percent = match actual.unit.measure {
        None => actual.unit.scale == 0,
        Some(Measure::Ratio) => actual.direction.is_none() && actual.number.to_f64().abs() > 1.0,
        _ => false,
    };
    (typed.is_percent() && may_be_percent) || actual.unit.powers_to(typed).contains(&0)
}

/// What a reader may take its unit from, further off: the end of its range, its sentence, its row or its table's caption.
fn other_readings(typed: &Unit, figure: &Figure) -> Vec<Unit> {
    let Figure {
        place, passages, ..
    } = figure;
    let mut texts = vec![place.text];
    if let Some(cell) = passages.all()[figure.passage].cell {
        let caption = passages.caption(&passages.tables[cell.table as usize]);
        texts.extend([passages.row_and_column(cell).0, caption]);
    }
    let is_open = place
        .heading
        .as_ref()
        .is_none_or(|heading| heading.scale == 0)
        && typed.scale == 0;
    let stated = texts
        .into_iter()
        .filter_map(Unit::of_header)
        .filter(|unit| is_open && unit.scale > 0);
    let shared =
        Quantity::at(place.text, place.range.clone(), place.locale).and_then(|it| it.other_unit);
    stated
        .map(|unit| typed.under(&unit))
        .chain(shared.filter(|unit| typed.as_scale().is_none() || unit.scale > 0))
        .collect()
}

/// Whether a literal, a source or another value answers for some of `range`.
fn is_declared(figure: &Figure, range: &Range<usize>) -> bool {
    figure.passages.zones(figure.passage).any(|(owner, zone)| {
        let is_other = match owner {
            Owner::Claim(at) => {
                at as usize != figure.claim && figure.claims[at as usize].kind != ClaimKind::Checked
            }
            _ => true,
        };
        is_other && zone.start < range.end && range.start < zone.end
    })
}
