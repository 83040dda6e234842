//! Writes a typed figure anew for another value, in its own style.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::affix::MINUS;
use super::hedge::strip;
use super::holds::size_of;
use super::prose::RAISED;
use super::{Actual, Form, Hedge, Miss, Quantity, Unit, english, english_ordinal, ordinal_suffix};
use crate::locale::Locale;
use crate::value::Number;

/// How many decimals a figure may gain, so that it holds.
const MORE_PLACES: i64 = 6;

impl Quantity {
    /// The edit of `text`, from which this was read, that makes it hold for `actual`. It fails if a word must change.
    pub fn rewrite(
        &self,
        text: &str,
        actual: &Actual,
        locale: &Locale,
    ) -> Result<(Range<usize>, String), Miss> {
        // How many times greater or smaller it is.
        let distance = |value: &Number| {
            let [own, other] =
                [&self.number, value].map(|it| it.to_f64().abs().max(f64::MIN_POSITIVE));
            (own / other).max(other / own)
        };
        let readings = self.readings(actual).into_iter();
        let (unit, value) = readings
            .min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
            .ok_or(Miss::Unit)?;
        let value = self.size(value, actual)?;
        let is_spelt = !text[self.digits.clone()].contains(char::is_numeric);
        let is_unmoved =
            self.verb.as_ref().is_some_and(|verb| verb.firm) && value == Number::integer(0);
        if is_unmoved || !matches!(self.form, Form::Digits | Form::Words | Form::Ordinal) {
            return Err(Miss::Words);
        }
        // Data seldom moves a thousandfold and keeps its digits: the scale or the formula is wrong.
        let mut slips = [3, -3, 6, -6]
            .into_iter()
            .chain([2, -2].into_iter().filter(|_| unit.is_percent()));
        let may_be_percent = unit.is_percent()
            && actual.unit == Unit::NONE
            && distance(&actual.number) < distance(&value);
        if may_be_percent
            || slips.any(|power| {
                value.shift(power).round(self.places) == self.number
                    && self.number != Number::integer(0)
            })
        {
            return Err(Miss::Unit);
        }
        let typed = &text[self.digits.clone()];
        if let Some(at) = typed.find(['e', 'E', '×']).filter(|_| !is_spelt) {
            let is_plain = self.hedge.is_none() && !typed.contains('^');
            let written = is_plain.then(|| self.in_powers(&size_of(&value), typed, at, locale));
            return Ok(self.with_sign(text, &value, written.ok_or(Miss::Words)?));
        }
        let new = self.nearest(&value, &unit, is_spelt)?;
        let written = match is_spelt {
            true => self.in_words(&new, typed)?,
            false => self.in_digits(&new, typed, locale)?,
        };
        if self.changes_words(text, &new, &written) {
            return Err(Miss::Words);
        }
        Ok(self.with_sign(text, &new.number, written))
    }

    /// This figure with as few more digits as will hold.
    fn nearest(&self, value: &Number, unit: &Unit, is_spelt: bool) -> Result<Self, Miss> {
        let is_round = |places: &i64| {
            self.number.round(*places) == self.number && *places >= -self.number.magnitude()
        };
        let coarsest = (0..)
            .map(|fewer| self.places - fewer)
            .take_while(is_round)
            .last();
        let coarsest = coarsest.filter(|_| {
            self.hedge.is_some_and(|hedge| hedge != Hedge::Exactly) && self.places <= 0
        });
        let finest = if is_spelt || self.form == Form::Ordinal {
            0
        } else {
            self.places + MORE_PLACES
        };
        let candidates = (coarsest.unwrap_or(self.places)..=finest).flat_map(|places| {
            let (rounded, step) = (value.round(places), Number::integer(1).shift(-places));
            let beside = [
                rounded.ratio() - step.ratio(),
                rounded.ratio() + step.ratio(),
            ];
            let numbers = std::iter::once(rounded).chain(beside.into_iter().flat_map(Number::new));
            let places = places.max(self.places);
            numbers.map(move |number| Self {
                number: number.round(places),
                places,
                ..self.clone()
            })
        });
        // Well within the tenth that a hedge allows.
        let is_near = |new: &Self| {
            (new.number.ratio() - value.ratio()).abs() * BigInt::from(20) <= value.ratio().abs()
        };
        let mut candidates = candidates.filter(|new| self.hedge.is_none() || is_near(new));
        candidates
            .find(|new| new.holds_size(value, unit).is_ok())
            .ok_or(Miss::Words)
    }

    /// Whether a noun, an article or a scale word beside the figure would no longer fit.
    fn changes_words(&self, text: &str, new: &Self, written: &str) -> bool {
        let (one, thousand) = (Number::integer(1), Number::integer(1000));
        let counts = self.form != Form::Ordinal
            && self.unit.scale == 0
            && self.unit.currency().is_none()
            && self.places == 0;
        let before_word = text[self.digits.end..]
            .strip_prefix(' ')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let takes_an = |number: &str| {
            let whole = number
                .split(|c: char| !c.is_alphanumeric())
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase();
            let digits = whole.trim_end_matches(char::is_alphabetic);
            whole.starts_with(['8', 'e']) || digits == "11" || digits == "18"
        };
        let after_article = strip(&text[..self.range.start], "a|an").is_some();
        let (was, now) = (size_of(&self.number), size_of(&new.number));
        (counts && before_word && (was == one) != (now == one))
            || (after_article && takes_an(&text[self.digits.clone()]) != takes_an(written))
            || (self.unit.scale >= 6
                && ((was < thousand && now >= thousand) || now < one.shift(-1)))
    }

    fn in_words(&self, new: &Self, typed: &str) -> Result<String, Miss> {
        let spell = |number: &Number| {
            let whole = size_of(number).as_integer()?.to_i128()?;
            if self.form == Form::Ordinal {
                english_ordinal(whole)
            } else {
                english(whole)
            }
        };
        // "A dozen" and "a million" have no style for another number.
        let is_plain = spell(&self.number).is_some_and(|words| words.eq_ignore_ascii_case(typed));
        let keeps_sign = new.number.ratio().is_negative() == self.number.ratio().is_negative();
        let mut words = spell(&new.number)
            .filter(|_| is_plain && keeps_sign)
            .ok_or(Miss::Words)?;
        let capitals = match typed.chars().take_while(char::is_ascii_uppercase).count() {
            count @ 0..=1 => count,
            _ => words.len(),
        };
        words[..capitals].make_ascii_uppercase();
        Ok(words)
    }

    /// Without a sign.
    fn in_digits(&self, new: &Self, typed: &str, locale: &Locale) -> Result<String, Miss> {
        let size = size_of(&new.number);

        let typed = typed.trim_end_matches(char::is_alphabetic);
        let is_mark = |c: char| !c.is_ascii_digit();
        let (whole, decimal) = match typed.rfind(is_mark).filter(|_| self.places > 0) {
            Some(at) => (&typed[..at], &typed[at..=at]),
            None => (typed, &*locale.decimal),
        };
        let style = Locale {
            decimal: decimal.into(),
            group: whole
                .matches(is_mark)
                .next()
                .unwrap_or(&locale.group)
                .into(),
            lakhs: locale.lakhs
                || whole
                    .split(is_mark)
                    .nth(1)
                    .is_some_and(|group| group.len() == 2),
            ..locale.clone()
        };
        let grouped = (whole.len() < 4 || whole.contains(is_mark)) && style.group != style.decimal;
        let digits = style.digits(&size.round(new.places).to_string(), grouped);
        Ok(match self.form {
            Form::Ordinal => digits + ordinal_suffix(&new.number).ok_or(Miss::Words)?,
            _ if whole.is_empty() => digits.strip_prefix('0').unwrap_or(&digits).into(),
            _ => digits,
        })
    }

    /// As `1.2e-5` or `1.2 × 10⁻⁵`, with as many digits as before. The `e` or `×` of `typed` is at `at`.
    fn in_powers(&self, size: &Number, typed: &str, at: usize, locale: &Locale) -> String {
        let decimals = (self.places + self.number.magnitude()).max(0);
        let power = size.round(decimals - size.magnitude()).magnitude();
        let leading = locale.digits(&size.shift(-power).round(decimals).to_string(), false);
        if !typed[at..].starts_with('×') {
            return format!("{leading}{}{power}", &typed[at..=at]);
        }
        let link = typed[typed[..at].trim_end().len()..]
            .trim_end_matches(|c| RAISED.contains(&c) || c == '⁻');
        let raised = |c: char| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
        leading + link + &power.to_string().chars().map(raised).collect::<String>()
    }

    fn with_sign(&self, text: &str, new: &Number, written: String) -> (Range<usize>, String) {
        let before = &text[self.range.start..self.digits.start];
        if new.ratio().is_negative()
            == (before.contains(MINUS) || before.to_ascii_lowercase().contains("minus"))
        {
            return (self.digits.clone(), written);
        }
        let currency = before
            .replace("minus ", "")
            .replace("Minus ", "")
            .replace(|c| MINUS.contains(&c) || c == '+', "");
        let sign = if new.ratio().is_negative() { "−" } else { "" };
        (
            self.range.start..self.digits.end,
            [sign, &currency, &written].concat(),
        )
    }
}
