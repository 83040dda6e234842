//! Holds the words of a `value` span, which are one quantity, date or name, to what its formula gives.

use std::ops::Range;

use super::{Actual, Form, Miss, Quantity, Unit, find_in, ordinal_suffix};
use crate::date::{Date, MONTHS, Mention, month_named};
use crate::diagnostic::Diagnostic;
use crate::expr::{Datum, Formula};
use crate::locale::Locale;
use crate::numerals::{self, is_one_of};
use crate::value::Number;

/// What a span's formula gives.
#[derive(Debug, Clone)]
pub struct Expected {
    /// Through its filters. A fraction that no filter rounds has no such text.
    pub printed: Option<String>,
    /// As `round` or `sig` leaves it.
    pub actual: Option<Actual>,
    pub exact: Option<Actual>,
    pub date: Option<Date>,
}

/// Where some words stand.
#[derive(Debug, Clone)]
pub struct Place<'a> {
    /// Their sentence, or their cell.
    pub text: &'a str,
    pub range: Range<usize>,
    pub locale: &'a Locale,
    /// In a table, the unit that the column's heading gives, which may be none.
    pub heading: Option<Unit>,
}

impl Place<'_> {
    pub fn words(&self) -> &str {
        &self.text[self.range.clone()]
    }
}

impl Expected {
    pub fn of(datum: &Datum, formula: &Formula, locale: &Locale) -> Result<Self, Diagnostic> {
        let printed = match datum.print(formula, locale, false) {
            // The words say how far to round.
            Err(_) if formula.filters.is_empty() && datum.actual().is_some() => None,
            printed => Some(printed?),
        };
        let exact = printed
            .as_ref()
            .and_then(|it| it.actual.clone())
            .or_else(|| datum.actual());
        let rounds =
            (formula.filters.iter()).any(|filter| ["round", "sig"].contains(&filter.name.as_str()));
        let rounded = printed
            .as_ref()
            .and_then(|it| it.rounded.clone())
            .filter(|_| rounds);
        Ok(Self {
            printed: printed.map(|it| it.text),
            actual: exact.clone().map(|it| Actual {
                number: rounded.unwrap_or(it.number),
                ..it
            }),
            date: datum.date().filter(|_| exact.is_none()),
            exact,
        })
    }

    /// Whether the words are what the formula would print in braces, with no word beside them that says it is another figure.
    pub fn is_printed_at(&self, place: &Place) -> bool {
        let is_bounded = |it: Quantity| {
            let is_beside = it.phrase.start < place.range.start || it.phrase.end > place.range.end;
            it.is_strict_bound() && is_beside && !it.is_extent(place.text)
        };
        self.prints_as(place.words()) && !self.quantity(place).is_ok_and(is_bounded)
    }

    /// But for capitals and kinds of space or quote.
    fn prints_as(&self, words: &str) -> bool {
        let plain = |text: &str| {
            let words = text
                .split(super::affix::is_gap)
                .filter(|word| !word.is_empty());
            let text = words
                .collect::<Vec<_>>()
                .join(" ")
                .replace(['‘', '’'], "'")
                .replace(['“', '”'], "\"");
            // `mW` is not `MW`.
            if text.contains(char::is_numeric) {
                text
            } else {
                crate::light::lower(&text)
            }
        };
        let words = plain(words);
        let is_printed = |printed: String| {
            printed == words || (self.exact.is_none() && words.strip_suffix("'s") == Some(&printed))
        };
        self.printed.as_deref().map(plain).is_some_and(is_printed)
    }

    pub fn holds(&self, place: &Place) -> Result<(), Miss> {
        match (&self.actual, self.date) {
            _ if self.is_printed_at(place) => Ok(()),
            (Some(actual), _) if is_one_of(place.words(), "no none") => (actual.number
                == Number::integer(0))
            .then_some(())
            .ok_or(Miss::Figure),
            (_, Some(date)) => is_date(place.words(), date),
            (Some(actual), _) => {
                let quantity = self.quantity(place)?;
                // Rounding could carry a value across a bound.
                let exact = self.exact.as_ref().filter(|_| quantity.is_strict_bound());
                match quantity.holds(exact.unwrap_or(actual)) {
                    Err(Miss::NoneOrAll) if place.heading.is_some() => Ok(()),
                    verdict => verdict,
                }
            }
            _ => Err(Miss::Figure),
        }
    }

    /// The edit of the place's text that makes it hold. It fails if a word must change.
    pub fn rewrite(&self, place: &Place) -> Result<(Range<usize>, String), Miss> {
        match (&self.actual, self.date) {
            (_, Some(date)) => Ok((
                place.range.clone(),
                as_date(place.words(), date).ok_or(Miss::Words)?,
            )),
            (Some(actual), _) => self
                .quantity(place)?
                .rewrite(place.text, actual, place.locale),
            _ => Err(Miss::Words),
        }
    }

    /// The one figure of the span, in the unit that its heading adds.
    pub fn quantity(&self, place: &Place) -> Result<Quantity, Miss> {
        let mut found = find_in(place.text, place.range.clone(), place.locale);
        // The "one" of "49 in one year" is no figure.
        let is_figure = |it: &Quantity| {
            it.form == Form::Fraction || numerals::any_in(&place.text[it.range.clone()])
        };
        if found.iter().any(is_figure) {
            found.retain(is_figure);
        }
        let rate = found
            .first()
            .and_then(|it| Quantity::rate(place.text, it.range.end, place.locale));
        found.retain(|it| rate.as_ref().is_none_or(|(_, base)| it.range != *base));
        let [mut quantity] = <[_; 1]>::try_from(found).map_err(|_| Miss::Count)?;
        if let Some((power, _)) = rate.filter(|_| quantity.unit.scale >= 0) {
            // The data may be a rate without saying so, unless the formula has made it one.
            let is_rate = self.actual.as_ref().is_some_and(Actual::is_rate);
            quantity.other_unit = (!is_rate).then(|| quantity.unit.clone());
            quantity.unit.scale -= power;
        }
        if let Some(heading) = &place.heading {
            let under = quantity.unit.under(heading);
            let own = std::mem::replace(&mut quantity.unit, under);
            // The data may be in the heading's unit without saying so.
            if self
                .actual
                .as_ref()
                .is_some_and(|actual| actual.unit.is_none())
            {
                quantity.other_unit.get_or_insert(own);
            }
        }
        Ok(quantity)
    }
}

fn is_date(words: &str, date: Date) -> Result<(), Miss> {
    if let Some(typed) = Date::read(words) {
        return if typed.contains(date) {
            Ok(())
        } else {
            Err(Miss::Figure)
        };
    }
    // A month alone is a date only after other words.
    let (text, own) = (format!(" {words}"), Mention::from(date));
    let mut numerals =
        numerals::tokens(&text, 0..text.len()).filter(|it| it.kind == numerals::TokenKind::Numeral);
    let holds = match &Mention::find(&text)[..] {
        [(range, typed)] if numerals.all(|it| range.contains(&it.range.start)) => {
            typed.fits(own)
                && typed.day.is_some() <= own.day.is_some()
                && typed.month.is_some() <= own.month.is_some()
        }
        [] => match (numerals.next(), numerals.next()) {
            (Some(year), None) => text[year.range].parse() == Ok(date.year()),
            _ => return Err(Miss::Count),
        },
        _ => return Err(Miss::Count),
    };
    if holds { Ok(()) } else { Err(Miss::Figure) }
}

/// `words` with the year, the month and the day of `date`, each written as before.
fn as_date(words: &str, date: Date) -> Option<String> {
    if let Some(typed) = Date::read(words).filter(|typed| typed.to_string() == words) {
        return Some(date.to(typed.precision()).to_string()).filter(|new| new != words);
    }
    let mut new = String::new();
    for part in words.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
        let digits = word.trim_end_matches(char::is_alphabetic);
        let name = || Some(MONTHS[date.month()? as usize - 1]);
        match digits.len() {
            4 if digits == word => new += &date.year().to_string(),
            2 if word.starts_with('Q') => new += &format!("Q{}", date.quarter()?),
            1 | 2 => {
                let day = date.day()?.day();
                new += &day.to_string();
                new.extend(ordinal_suffix(&Number::integer(day)).filter(|_| digits != word));
            }
            _ if MONTHS.contains(&word) => new += name()?,
            _ if MONTHS.iter().any(|month| month[..3] == *word) => new += &name()?[..3],
            // A weekday, or a month in another language.
            _ if month_named(word)
                .or(crate::date::weekday_named(word))
                .is_some() =>
            {
                return None;
            }
            _ => new += word,
        }
        new += &part[word.len()..];
    }
    is_date(&new, date).ok().map(|()| new)
}
