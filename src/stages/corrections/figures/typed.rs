//! The figures that an author typed in a span.

use std::ops::Range;

use super::meaning::direction;
use crate::common::words::spaced;
use proofpress_core::date::Mention;
use proofpress_core::locale::Locale;
use proofpress_core::quantity::{Form, Quantity, find_in};

/// After these, "one" counts nothing.
const PRONOUN_AFTER: [&str; 9] = [
    "the", "no", "any", "this", "that", "each", "every", "which", "some",
];

/// Each date and number within the range, in order. With `verbs`, each word of direction too.
pub fn figures(
    text: &str,
    within: Range<usize>,
    verbs: bool,
    locale: &Locale,
) -> Vec<Range<usize>> {
    let from = |start: usize| move |it: Range<usize>| start + it.start..start + it.end;
    // With the space before it, a month alone is seen not to open its sentence.
    let start = within.start - usize::from(text[..within.start].ends_with(' '));
    let dates = Mention::find(&text[start..within.end]).into_iter();
    let mut found: Vec<_> = dates.map(|it| it.0).map(from(start)).collect();
    let mut quantities = find_in(text, within.clone(), locale);
    quantities.retain(|it| {
        !found.iter().any(|date| date.contains(&it.digits.start)) && !is_pronoun(text, it)
    });
    if verbs {
        let words = spaced(&text[within.clone()]).into_iter();
        // The "more" of "more than 40" is that figure's bound.
        found.extend(words.map(from(within.start)).filter(|word| {
            direction(&text[word.clone()]).is_some()
                && !quantities.iter().any(|it| it.phrase.contains(&word.start))
        }));
    }
    found.extend(quantities.into_iter().map(|it| match it.form {
        Form::Vague | Form::Fraction => it.range,
        _ => it.digits,
    }));
    found.sort_by_key(|range| range.start);
    found
}

fn is_pronoun(text: &str, quantity: &Quantity) -> bool {
    let word = quantity.range.clone();
    let before = text[..word.start].split_whitespace().next_back();
    text[word.clone()].eq_ignore_ascii_case("one")
        && (PRONOUN_AFTER.contains(&&*before.unwrap_or_default().to_lowercase())
            || text[word.end..].starts_with(" another"))
}
