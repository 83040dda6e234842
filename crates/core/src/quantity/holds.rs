//! Whether a typed figure is right for a value.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{Direction, Form, Hedge, Measure, Quantity, Unit};
use crate::value::Number;

/// A value this many places below the last digit typed is a floating-point program's zero.
const NOISE: i64 = 10;

/// What a formula gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Actual {
    pub number: Number,
    pub unit: Unit,
    /// Of a change, even if `abs` has taken its sign.
    pub direction: Option<Direction>,
}

/// Why a figure does not hold, or cannot be rewritten. The later ones are the nearer misses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    Unit,
    Figure,
    Hedge,
    Direction,
    NoneOrAll,
    Words,
    /// A span holds no figure, or several.
    Count,
}

impl From<Number> for Actual {
    fn from(number: Number) -> Self {
        Self {
            number,
            unit: Unit::NONE,
            direction: None,
        }
    }
}

impl Actual {
    /// Whether it counts thousandths or the like, as `deaths / people * 1000` does.
    pub fn is_rate(&self) -> bool {
        let is_quotient = self.unit.measure == Some(Measure::Ratio) || self.unit.scale < 0;
        is_quotient
            && !self.unit.is_percent()
            && self.unit.scale.saturating_add(self.unit.divided) < -2
    }
}

impl Unit {
    /// The powers of ten by which a value in this unit may be multiplied, to stand beside the words `typed`.
    /// There are none if the words name a rival unit, and 0 is among them if the value may be printed as it is.
    pub fn powers_to(&self, typed: &Self) -> Vec<i64> {
        let mut powers = self
            .as_scale()
            .filter(|_| typed.scale > 0)
            .map_or(Vec::new(), |own| own.powers_to(typed));
        let plain = i64::from(self.scale) - i64::from(typed.scale);
        let power = match (&self.measure, &typed.measure) {
            (Some(Measure::Percent), Some(Measure::Points)) => plain,
            (Some(own), Some(theirs)) if own.rivals(theirs) => match self.power_to(typed) {
                Some(power) => power,
                None => return powers,
            },
            _ => plain,
        };
        let divided = i64::from(self.divided);
        // To divide by a thousand is to change the scale, unless nothing says what the number is in.
        let is_named = |own: &Measure| {
            typed
                .measure
                .as_ref()
                .is_some_and(|it| own.same(it) || own.rivals(it))
        };
        let has_unit = self.currency().is_some() || self.measure.as_ref().is_some_and(is_named);
        let to_ones = divided != 0 && i64::from(self.scale) + divided == 0;
        let rescaled = to_ones
            || (self.is_percent() && divided.abs() == 2)
            || (divided < 0 && typed.scale < -2)
            || (divided != 0 && divided % 3 == 0 && (self.scale > 0 || (divided > 0 && has_unit)));
        powers.extend((!rescaled).then_some(power));
        powers.extend((rescaled || power + divided == 0).then_some(power + divided));
        // Under a heading, or before "points", a percentage goes without its sign.
        if self.is_percent() && typed.is_none() {
            powers.extend([0, power + 2]);
        }
        powers
    }
}

impl Quantity {
    /// Whether `actual` rounds to these digits in this unit, or lies where the hedge says, and moved as the verb says.
    pub fn holds(&self, actual: &Actual) -> Result<(), Miss> {
        let mut nearest = Miss::Unit;
        for (unit, value) in self.readings(actual) {
            match self
                .size(value, actual)
                .and_then(|size| self.holds_size(&size, &unit))
            {
                Ok(()) => return Ok(()),
                Err(miss) => nearest = nearest.max(miss),
            }
        }
        Err(nearest)
    }

    /// `actual` in each unit that this figure may be in.
    pub fn readings(&self, actual: &Actual) -> Vec<(Unit, Number)> {
        let mut readings = Vec::new();
        for unit in self.units() {
            let mut unit = unit.clone();
            if self.form == Form::Fraction {
                unit.measure.get_or_insert(Measure::Ratio);
            }
            let mut powers = actual.unit.powers_to(&unit);
            // Data may hold 40% as 40 without saying so, which is taken only where it cannot be a share.
            let is_bare = actual.unit == Unit::NONE && actual.direction.is_none();
            if unit.is_percent() && is_bare && size_of(&actual.number) > Number::integer(1) {
                powers.push(0);
            }
            readings.extend(
                powers
                    .iter()
                    .map(|power| (unit.clone(), actual.number.shift(*power))),
            );
        }
        readings
    }

    /// `value` without the sign that the verb stands for.
    pub(super) fn size(&self, value: Number, actual: &Actual) -> Result<Number, Miss> {
        let Some(verb) = self.verb.as_ref().filter(|_| !value.ratio().is_zero()) else {
            return Ok(value);
        };
        let moved = match value.ratio().is_negative() {
            true => Some(Direction::Down),
            false => actual.direction.or(verb.firm.then_some(Direction::Up)),
        };
        match moved.is_none_or(|moved| moved == verb.direction) {
            true => Ok(size_of(&value)),
            false => Err(Miss::Direction),
        }
    }

    /// Whether `value`, which is in the reading `unit` and has no sign that a verb stands for, fits the digits and the hedge.
    pub fn holds_size(&self, value: &Number, unit: &Unit) -> Result<(), Miss> {
        let typed = &self.number;
        let rounds = match self.form {
            Form::Vague => return Err(Miss::Words),
            Form::Digits | Form::Words => value.round(self.places) == *typed,
            _ => value == typed,
        };
        let Some(hedge) = self.hedge else {
            return match rounds {
                true if self.is_none_or_all(value, unit) => Err(Miss::NoneOrAll),
                true => Ok(()),
                false => Err(Miss::Figure),
            };
        };
        // "Nearly −40" is short of it, and "below −40" beyond it.
        let order = match hedge.is_close() && typed.ratio().is_negative() {
            true => typed.cmp(value),
            false => value.cmp(typed),
        };
        let holds = match hedge {
            Hedge::About => rounds || self.is_near(value),
            // The sign of `p = 0.03` is no promise of more digits.
            Hedge::Exactly => order.is_eq() || (rounds && self.places > 0),
            _ => hedge.allows(order) && (!hedge.is_close() || self.is_near(value)),
        };
        if holds { Ok(()) } else { Err(Miss::Hedge) }
    }

    /// Whether `value`, in this figure's own unit, is within a tenth of it.
    pub fn is_near(&self, value: &Number) -> bool {
        (value.ratio() - self.number.ratio()).abs() * BigInt::from(10) <= self.number.ratio().abs()
    }

    /// Whether this says none or all, and `value`, in the same unit, is neither.
    pub fn is_none_or_all(&self, value: &Number, unit: &Unit) -> bool {
        let is_all = unit.measure == Some(Measure::Percent)
            && self.number.shift(unit.scale.into()) == Number::integer(1);
        (self.number.ratio().is_zero() || (is_all && *value < self.number))
            && value.round(self.places.max(0) + NOISE) != self.number
    }
}

pub(super) fn negated(number: &Number) -> Number {
    Number::new(-number.ratio()).unwrap_or_else(|_| number.clone())
}

pub(super) fn size_of(number: &Number) -> Number {
    if number.ratio().is_negative() {
        negated(number)
    } else {
        number.clone()
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Unit => "its unit or scale is not the value's",
            Self::Figure => "the value does not round to it",
            Self::Hedge => "the value is not where its words say",
            Self::Direction => "the value moved the other way",
            Self::NoneOrAll => "it says none or all, and the value is neither",
            Self::Words => "a word would have to change",
            Self::Count => "a span with `value` must hold one figure, date or name",
        })
    }
}
