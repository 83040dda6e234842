//! A computed figure that rounding has made none or all.

use super::Figure;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::quantity::find_in;
use proofpress_core::value::Number;

/// In a table, readers expect rounding.
pub(super) fn none_or_all(figure: &Figure) -> Option<Diagnostic> {
    let (place, computed) = (
        &figure.place,
        figure.claims[figure.claim].computed.as_ref()?,
    );
    let may_be = |word: &str| {
        word.contains("100")
            || word.ends_with("ero")
            || (word.contains('0') && !word.contains(|c| ('1'..='9').contains(&c)))
    };
    if place.heading.is_some()
        || computed.filters.is_empty()
        || !place.words().split(' ').any(may_be)
    {
        return None;
    }
    let exact = computed
        .exact
        .split(',')
        .map(|item| Number::read_back(item.trim_matches(['[', ']', '"', '%'])));
    let mut pairs = find_in(place.text, place.range.clone(), place.locale)
        .into_iter()
        .zip(exact);
    let (quantity, _) = pairs.find(|(quantity, exact)| {
        let values = exact
            .iter()
            .flat_map(|exact| [exact.shift(2), exact.clone()]);
        let mut values = values.filter(|value| value.round(quantity.places) == quantity.number);
        quantity.hedge.is_none()
            && values
                .next()
                .is_some_and(|value| quantity.is_none_or_all(&value, &quantity.unit))
    })?;
    let is_not = if quantity.number == Number::integer(0) {
        "zero"
    } else {
        "all"
    };
    let error = Diagnostic::error(format!(
        "this prints as {}, but is not {is_not}",
        &place.text[quantity.range]
    ));
    Some(error.hint("show more digits, as with `| percent(1)` or `| sig(2)`, or write \"about\" before it; a p-value takes `| pvalue`"))
}
