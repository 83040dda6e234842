//! A number with its sign, digits, scale, unit and hedge, read alike from prose, cells, headers and quotations.

mod affix;
mod cell;
mod digits;
mod direction;
mod header;
mod hedge;
mod holds;
mod lists;
mod prose;
mod rewrite;
#[cfg(test)]
mod tests;
mod typed;
mod unit;
mod words;

use std::ops::Range;

use crate::locale::Locale;
use crate::value::Number;

pub use cell::{Amount, is_vague};
pub use digits::{Decimal, Digits, Marks};
pub use direction::{Direction, Verb};
pub use hedge::Hedge;
pub use holds::{Actual, Miss};
pub(crate) use lists::may_touch;
pub use lists::{is_amount_sign, is_currency, is_currency_sign, is_share_sign, scale_word};
pub use prose::{find, find_in};
pub use typed::{Expected, Place};
pub use unit::{Measure, Unit};
pub(crate) use words::Word;
pub use words::{english, english_ordinal, ordinal_suffix};

/// How far after a figure its "per 1,000" may end.
const RATE_BYTES: usize = 64;

/// A figure as it is typed. Its ranges are in the text that it was read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quantity {
    /// With its sign, currency, scale and unit.
    pub range: Range<usize>,
    /// The number alone, in digits or words.
    pub digits: Range<usize>,
    /// With its hedge and its verb as well.
    pub phrase: Range<usize>,
    /// With its sign, and without its scale.
    pub number: Number,
    /// The decimal place of the last digit typed.
    pub places: i64,
    pub unit: Unit,
    /// A second reading: `5m` may be millions, and so may the 3 of "3 to 4 million".
    pub other_unit: Option<Unit>,
    pub form: Form,
    pub hedge: Option<Hedge>,
    pub verb: Option<Verb>,
    /// The two numbers of "nine in ten".
    pub parts: Option<[Range<usize>; 2]>,
    /// Where the digits of the other end start, if this opens a range such as "5 to 10".
    pub until: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Digits,
    /// A whole number in words.
    Words,
    /// `3rd`, "third".
    Ordinal,
    /// "Half", "two thirds", "one in four", `½`.
    Fraction,
    /// "Twice", "halved", "tenfold".
    Multiple,
    /// It has no one value: "dozens", `1990s`, `10:30`. Its text stands as its unit.
    Vague,
}

impl Quantity {
    /// The first whose number lies within `range`. Its unit, hedge and verb may lie outside.
    pub fn at(text: &str, range: Range<usize>, locale: &Locale) -> Option<Self> {
        prose::each(text, range, locale).next()
    }

    /// The quantity that is all of `text`, but for its hedge and its verb.
    pub fn parse(text: &str, locale: &Locale) -> Option<Self> {
        Self::at(text, 0..text.len(), locale).filter(|found| {
            let before = text[..found.phrase.start].trim_matches(affix::is_gap);
            let is_article = |article: &&str| article.eq_ignore_ascii_case(before);
            ["", "a", "an"].iter().any(is_article) && text[found.phrase.end..].trim().is_empty()
        })
    }

    /// The power of ten in the "per 1,000" that follows the figure which ends at `end`, and where that number stands.
    pub fn rate(text: &str, end: usize, locale: &Locale) -> Option<(i8, Range<usize>)> {
        let clause = &text[end..text.floor_char_boundary(end + RATE_BYTES)];
        let (noun, _) = clause.split_once(" per ")?;
        let start = end + noun.len() + " per ".len();
        let base = Self::at(text, start..end + clause.len(), locale)
            .filter(|it| it.range.start == start)?;
        let power = base.value().magnitude();
        let is_own = noun.chars().all(|c| c.is_alphabetic() || c == ' ')
            && noun.split_whitespace().count() < 4;
        (is_own && power > 0 && Number::integer(1).shift(power) == base.value())
            .then_some((power.try_into().ok()?, base.range))
    }

    /// With its scale: 12% is 0.12.
    pub fn value(&self) -> Number {
        self.number.shift(self.unit.scale.into())
    }

    /// Each way to read its unit.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        std::iter::once(&self.unit).chain(&self.other_unit)
    }

    /// Whether they may be read as one value, with no unit that contradicts the other's. Hedges are not compared.
    pub fn same(&self, other: &Self) -> bool {
        if self.form == Form::Vague || other.form == Form::Vague {
            return self.unit == other.unit;
        }
        let agree = |own: &Unit, theirs: &Unit| {
            own.power_to(theirs)
                .is_some_and(|power| self.number.shift(power) == other.number)
        };
        self.units()
            .any(|own| other.units().any(|theirs| agree(own, theirs)))
    }

    /// Whether its digits alone make it look like a year.
    pub fn is_like_a_year(&self) -> bool {
        self.form == Form::Digits
            && self.range.len() == 4
            && self.places == 0
            && crate::date::is_year(&self.number.to_string())
    }
}
