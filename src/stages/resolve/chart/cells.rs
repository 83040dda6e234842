//! Makes the claims of a chart's table. Each names a formula that gives its value by itself.

use super::list::{Item, List};
use super::lists::Lists;
use super::table::Shown;
use crate::common::marks;
use crate::stages::parse::Setting;
use crate::stages::resolve::claims::Claims;
use proofpress_core::expr::{Answer, Failure, Filter, Formula};
use proofpress_core::locale::Locale;

/// A count or a mean of a list, worked out by a formula that the chart wrote.
pub struct Derived {
    from: String,
    answer: Answer,
}

impl Derived {
    pub fn number(&self) -> f64 {
        self.answer
            .datum
            .number()
            .map_or(0.0, |number| number.to_f64())
    }

    /// Whether the list's own filters are enough to print it.
    pub fn prints(&self, list: &List, locale: &Locale) -> bool {
        self.answer
            .datum
            .print(&list.formula, locale, false)
            .is_ok()
    }
}

pub fn item_claim(claims: &mut Claims, list: &List, at: usize) -> Option<Shown> {
    shown(claims, list.listing.item(at), list.name(at), &list.formula)
}

/// An item as it prints, with no claim.
pub fn item_text(claims: &mut Claims, list: &List, at: usize) -> Option<String> {
    let printed = list
        .datum(at)
        .print(&list.formula, &claims.scope.locale, false);
    claims.problems.take(printed).map(|printed| printed.text)
}

/// The `x` of one value. A key or an index is no claim.
pub fn place_claim(claims: &mut Claims, lists: &Lists, source: usize, at: usize) -> Option<Shown> {
    match &lists.x {
        Some(x) => item_claim(claims, x, at),
        None => place_text(claims, lists, source, at).map(Shown::generated),
    }
}

pub fn place_text(claims: &mut Claims, lists: &Lists, source: usize, at: usize) -> Option<String> {
    match (&lists.x, lists.place(source, at)) {
        (Some(x), _) => item_text(claims, x, at),
        (None, Item::Text(key)) => Some(key.clone()),
        (None, _) => Some(at.to_string()),
    }
}

/// A problem with `from` is reported at the list, since `from` was typed nowhere.
pub fn derive(claims: &mut Claims, from: String, list: &List) -> Option<Derived> {
    let formula = Formula::of_name(&from).map_err(Failure::Problem);
    let answer = formula.and_then(|formula| claims.scope.evaluator().answer(&formula));
    let span = &list.formula.span;
    let mut answer = claims
        .problems
        .take(answer.map_err(|failure| match failure {
            Failure::Problem(problem) => Failure::Problem(problem.at(span)),
            reported => reported,
        }))?;
    for warning in &mut answer.trace.warnings {
        warning.span = Some(span.clone());
    }
    Some(Derived { from, answer })
}

pub fn derived_claim(
    claims: &mut Claims,
    derived: Derived,
    list: &List,
    filters: &[Filter],
) -> Option<Shown> {
    let formula = Formula {
        filters: filters.to_vec(),
        ..list.formula.clone()
    };
    shown(claims, derived.answer, derived.from, &formula)
}

fn shown(claims: &mut Claims, answer: Answer, from: String, formula: &Formula) -> Option<Shown> {
    let evaluated = claims.record(answer, formula);
    let fill = claims.computed(&evaluated, formula, from, Setting::Bare)?;
    Some(Shown {
        text: marks::strip(&fill.text).into(),
        html: fill.html,
    })
}
