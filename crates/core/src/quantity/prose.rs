//! Reads the quantities of running text.

use std::ops::Range;

use num_rational::BigRational;
use num_traits::Signed;

use super::affix::{self, is_gap, is_wordy};
use super::digits::GROUP_MARKS;
use super::hedge::strip;
use super::{Decimal, Digits, Form, Hedge, Measure, Quantity, Unit, Verb, words};
use crate::locale::Locale;
use crate::numerals::{self, TokenKind};
use crate::value::Number;

pub(super) const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
#[rustfmt::skip]
const FRACTIONS: [(char, i32, i32); 7] = [('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5), ('⅛', 1, 8)];

/// In bytes. A longer run of groups is a row of numbers.
const LONGEST_GROUPED: usize = 200;

pub fn find(text: &str, locale: &Locale) -> Vec<Quantity> {
    find_in(text, 0..text.len(), locale)
}

/// Those whose numbers lie within `range`. Their units, hedges and verbs may lie outside.
pub fn find_in(text: &str, range: Range<usize>, locale: &Locale) -> Vec<Quantity> {
    each(text, range, locale).collect()
}

pub(super) fn each<'t>(
    text: &'t str,
    range: Range<usize>,
    locale: &'t Locale,
) -> impl Iterator<Item = Quantity> + 't {
    let mut tokens = numerals::tokens(text, range.clone()).peekable();
    let mut at = range.start;
    std::iter::from_fn(move || {
        loop {
            at += text.get(at..range.end)?.find(is_wordy)?;
            while tokens.next_if(|token| token.range.end <= at).is_some() {}
            let token = tokens.peek().filter(|token| token.range.start <= at);
            let word = text[at..range.end].find(|c: char| !is_wordy(c) || c.is_numeric());
            let end = token.map_or(word.map_or(range.end, |length| at + length), |token| {
                token.range.end
            });
            let found = match token.map(|token| token.kind) {
                Some(TokenKind::Name | TokenKind::Address) => None,
                kind => figure(text, at..range.end, locale)
                    .filter(|found| found.range.end >= end)
                    .or_else(|| kind.map(|_| vague(text, at..end))),
            };
            at = text.ceil_char_boundary(end.max(at + 1));
            if let Some(found) = found {
                let found = in_context(text, one_in(text, found, range.end, locale), locale);
                at = at.max(found.range.end);
                return Some(found);
            }
        }
    })
}

/// The number that `range` starts with, and its affixes.
fn figure(text: &str, range: Range<usize>, locale: &Locale) -> Option<Quantity> {
    let mut found = match text[range.clone()].starts_with(char::is_numeric) {
        true => in_digits(text, range, locale)?,
        false => in_words(text, range)?,
    };
    if matches!(found.form, Form::Ordinal | Form::Multiple) {
        return Some(found);
    }
    let before = affix::before(&text[..found.digits.start]);
    found.unit = Unit::new(before.unit.measure, found.unit.scale + before.unit.scale);
    let mut rest = &text[found.digits.end..];
    if found.form == Form::Fraction {
        // "Half a million", "a quarter of a mile".
        let linked = [" of a", " of an", " a", " an"]
            .iter()
            .filter_map(|link| rest.strip_prefix(link));
        let mut linked = linked
            .filter(|rest| rest.starts_with(' ') && affix::after(rest, &mut Unit::default()) > 0);
        rest = linked.next().unwrap_or(rest);
    }
    let length = affix::after(rest, &mut found.unit);
    found.range = before.start..text.len() - rest.len() + length;
    found.other_unit = found.unit.as_scale().filter(|_| length == 1);
    if before.negative {
        found.number = super::holds::negated(&found.number);
    }
    let is_decade =
        found.digits.len() == 4 && text.get(found.digits.end - 1..found.range.end) == Some("0s");
    (!is_decade).then_some(found)
}

fn in_words(text: &str, range: Range<usize>) -> Option<Quantity> {
    let spelt = words::read(text, range.clone())?;
    // "Several million" has no one value.
    let is_scale = matches!(
        words::Word::of(
            &text[range.start..]
                .split(|c: char| !c.is_alphabetic())
                .next()?
                .to_ascii_lowercase()
        ),
        Some((words::Word::Scale(_), false))
    );
    if is_scale && strip(&text[..range.start], "a|per|the|first|every|each").is_none() {
        return None;
    }
    let mut found = bare(range.start..spelt.end, spelt.number, spelt.form);
    found.unit.scale = spelt.scale;
    Some(found)
}

fn in_digits(text: &str, range: Range<usize>, locale: &Locale) -> Option<Quantity> {
    let (within, start) = (&text[..range.end], range.start);
    let marks = match locale.decimal.as_str() {
        "," => [Decimal::Comma, Decimal::Point],
        _ => [Decimal::Point, Decimal::Comma],
    };
    // Only `1,234` and `1.234` need the language to tell.
    let read = |range: Range<usize>| {
        marks
            .iter()
            .find_map(|mark| Digits::read(&within[range.clone()], *mark))
    };
    let mut end = digits_end(within, start);
    while let Some(group) = within[end..]
        .strip_prefix(GROUP_MARKS)
        .filter(|_| (1..LONGEST_GROUPED).contains(&(end - start)))
    {
        let longer = digits_end(within, within.len() - group.len());
        if read(start..longer).is_none() {
            break;
        }
        end = longer;
    }
    let earlier = text[..start].strip_suffix('.');
    let has_point =
        earlier.is_some_and(|rest| !rest.ends_with(|c: char| is_wordy(c) || "%)°.".contains(c)));
    let start = start - usize::from(has_point && end > start);
    let rest = &within[end..];
    let spaced = rest.strip_prefix(is_gap).unwrap_or(rest);
    if let Some((sign, above, below)) = FRACTIONS
        .into_iter()
        .find(|(sign, ..)| spaced.starts_with(*sign))
    {
        let whole = if end == start {
            Number::integer(0)
        } else {
            read(start..end)?.number()?
        };
        let number =
            Number::new(whole.ratio() + BigRational::new(above.into(), below.into())).ok()?;
        return Some(bare(
            start..within.len() - spaced.len() + sign.len_utf8(),
            number,
            Form::Fraction,
        ));
    }
    let digits = read(start..end)?;
    let (power, length) = exponent(rest).unwrap_or_default();
    let mut found = bare(
        start..end + length,
        digits.number()?.shift(power),
        Form::Digits,
    );
    found.places = digits.places() - power;
    let ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|suffix| text[end..].strip_prefix(suffix));
    if ordinal.is_some_and(|rest| !rest.starts_with(is_wordy)) {
        return Some(bare(start..end + 2, found.number, Form::Ordinal));
    }
    Some(found)
}

/// The end of ASCII digits, and of points and commas between them.
fn digits_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let is_mark =
        |at: usize| at > start && matches!(bytes.get(at), Some(b'.' | b',')) && is_digit(at + 1);
    (start..)
        .find(|&at| !is_digit(at) && !is_mark(at))
        .unwrap_or(start)
}

/// The power in `e-5` or ` × 10⁻⁵`, and the length of that.
fn exponent(text: &str) -> Option<(i64, usize)> {
    let times = text
        .trim_start_matches(is_gap)
        .strip_prefix('×')
        .and_then(|rest| rest.trim_start_matches(is_gap).strip_prefix("10"));
    let (rest, raised) = (times.map(|rest| (rest, true)))
        .or(text.strip_prefix(['e', 'E']).map(|rest| (rest, false)))?;
    // A superscript that was typed as an element is read back after a `^`.
    let (rest, raised) = rest
        .strip_prefix('^')
        .map_or((rest, raised), |rest| (rest, false));
    let digits = rest.strip_prefix(['-', '−', '⁻', '+']).unwrap_or(rest);
    let digit = |c: char| {
        if raised {
            RAISED.iter().position(|it| *it == c).map(|at| at as u32)
        } else {
            c.to_digit(10)
        }
    };
    let length = digits.find(|c| digit(c).is_none()).unwrap_or(digits.len());
    let power = digits[..length]
        .chars()
        .filter_map(digit)
        .fold(0, |power, digit| (power * 10 + i64::from(digit)).min(1_000));
    let sign = if rest.starts_with(['-', '−', '⁻']) {
        -1
    } else {
        1
    };
    (length > 0 && power < 1_000).then_some((sign * power, text.len() - digits.len() + length))
}

/// `first`, or the fraction that it starts, as in "nine in ten", "3 out of 4" or `3/4`.
fn one_in(text: &str, first: Quantity, limit: usize, locale: &Locale) -> Quantity {
    let is_count = |it: &Quantity| {
        matches!(it.form, Form::Digits | Form::Words)
            && it.unit.measure.is_none()
            && it.places == 0
            && it.number.ratio().is_positive()
    };
    let fraction = || {
        let rest = text
            .get(first.range.end..limit)
            .filter(|_| is_count(&first))?;
        let links = [
            " in every ",
            " out of every ",
            " in a ",
            " in ",
            " out of ",
            "-in-",
            "/",
            "⁄",
        ];
        let (link, rest) = links
            .iter()
            .find_map(|link| Some((link, rest.strip_prefix(link)?)))?;
        let second = figure(text, limit - rest.len()..limit, locale)?;
        let (above, below) = (first.value(), second.value());
        let is_date = *link == "/"
            && (below > Number::integer(10) || text[second.range.end..].starts_with('/'));
        if !is_count(&second) || second.is_like_a_year() || above >= below || is_date {
            return None;
        }
        let number = Number::new(above.ratio() / below.ratio()).ok()?;
        let whole = bare(first.range.start..second.range.end, number, Form::Fraction);
        Some(Quantity {
            parts: Some([first.digits.clone(), second.digits]),
            ..whole
        })
    };
    fraction().unwrap_or(first)
}

/// Adds what the words round a figure say of it.
fn in_context(text: &str, mut found: Quantity, locale: &Locale) -> Quantity {
    found.phrase = found.range.clone();
    if let Some((hedge, phrase)) = Hedge::around(text, &found.range) {
        (found.hedge, found.phrase) = (Some(hedge), phrase);
    }
    if let Some(end) = other_end(text, &found, locale) {
        found.until = Some(end.digits.start);
        let measure = found.unit.measure.clone().or(end.unit.measure);
        let shared = Unit::new(measure, end.unit.scale);
        if found.unit.scale == 0
            && shared != found.unit
            && found.other_unit.is_none()
            && !found.is_like_a_year()
        {
            found.other_unit = Some(shared);
        }
    }
    let is_percent = found.units().any(Unit::is_percent) || found.form == Form::Fraction;
    let is_size = matches!(found.form, Form::Digits | Form::Words | Form::Fraction)
        && !found.is_like_a_year();
    found.verb = is_size
        .then(|| Verb::around(text, &found.phrase, is_percent))
        .flatten();
    if let Some(verb) = &found.verb {
        found.phrase =
            found.phrase.start.min(verb.range.start)..found.phrase.end.max(verb.range.end);
    }
    found
}

/// The 10 of "5 to 10", `5–10` or "5 and 10".
fn other_end(text: &str, first: &Quantity, locale: &Locale) -> Option<Quantity> {
    let rest = text[first.range.end..].trim_start_matches(is_gap);
    let rest = ["to ", "and ", "or ", "-", "–"]
        .iter()
        .find_map(|link| rest.strip_prefix(link))?;
    let (_, rest) = affix::leading_currency(rest.trim_start_matches(is_gap));
    let rest = rest.trim_start_matches(affix::MINUS);
    figure(text, text.len() - rest.len()..text.len(), locale)
}

fn vague(text: &str, range: Range<usize>) -> Quantity {
    let measure = Measure::Other(text[range.clone()].to_ascii_lowercase().into());
    Quantity {
        unit: Unit::new(Some(measure), 0),
        ..bare(range, Number::integer(0), Form::Vague)
    }
}

fn bare(digits: Range<usize>, number: Number, form: Form) -> Quantity {
    Quantity {
        range: digits.clone(),
        phrase: digits.clone(),
        digits,
        number,
        places: 0,
        unit: Unit::NONE,
        other_unit: None,
        form,
        hedge: None,
        verb: None,
        parts: None,
        until: None,
    }
}
