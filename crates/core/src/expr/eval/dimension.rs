//! What is known of a number beside its digits, and what becomes of that in arithmetic.

use crate::diagnostic::Diagnostic;
use crate::expr::Operator;
use crate::quantity::{Direction, Measure, Unit};
use crate::table::Column;
use crate::value::Number;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(in crate::expr) struct Dimension {
    pub unit: Unit,
    pub history: History,
    pub year: bool,
    /// Whether a change is a rise or a fall, even once `abs` has taken its sign.
    pub direction: Option<Direction>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::expr) enum History {
    #[default]
    Read,
    /// The author typed it, so it has no unit. If it is a power of ten, `divided` is minus that power.
    Typed,
    /// It is a number of items. Anything else over that is a mean, and keeps its unit.
    Counted,
    /// A factor may have converted it into another unit.
    Multiplied,
}

impl Dimension {
    pub fn of_year() -> Self {
        Self {
            year: true,
            ..Self::default()
        }
    }

    pub fn of_count() -> Self {
        Self {
            history: History::Counted,
            ..Self::default()
        }
    }

    pub fn of_column(column: &Column) -> Self {
        let unit = column.unit.clone();
        Self {
            year: unit.is_none() && column.holds_years(),
            unit,
            ..Self::default()
        }
    }

    pub fn of_typed(number: &Number) -> Self {
        let power = (number.digits() < 40).then(|| number.magnitude());
        let power = power.filter(|power| Number::integer(1).shift(*power) == *number);
        let unit = Unit {
            divided: -(power.unwrap_or(0) as i8),
            ..Unit::NONE
        };
        Self {
            unit,
            history: History::Typed,
            ..Self::default()
        }
    }

    pub fn is_typed(&self) -> bool {
        self.history == History::Typed
    }

    /// Its unit as far as that is certain.
    pub fn certain_unit(&self) -> Unit {
        let measure = (self.unit.measure.clone()).filter(|_| self.history != History::Multiplied);
        Unit {
            measure,
            ..self.unit
        }
    }

    /// The power of ten by which it falls short of ones. A tenth of some thousands is still in thousands.
    pub fn scale(&self) -> i8 {
        let Unit { scale, divided, .. } = self.unit;
        let both = scale.saturating_add(divided);
        if divided % 3 == 0 || both % 3 == 0 || (scale, divided) == (0, -2) {
            both
        } else {
            scale
        }
    }

    /// A sum or a spread of years is not a year.
    pub fn of_total(&self) -> Self {
        Self {
            year: false,
            direction: None,
            ..self.clone()
        }
    }

    /// That of a result. Units that differ may be multiplied and divided, and no more.
    pub fn after(&self, operator: Operator, other: &Self) -> Result<Self, Diagnostic> {
        Ok(match operator {
            _ if self.is_typed() && other.is_typed() => Self {
                history: History::Typed,
                ..Self::default()
            },
            Operator::Multiply if self.is_typed() => other.by_factor(self.unit.divided),
            Operator::Multiply if other.is_typed() => self.by_factor(other.unit.divided),
            Operator::Divide if other.is_typed() => self.by_factor(-other.unit.divided),
            Operator::Divide if other.history == History::Counted && self.is_summable() => {
                self.of_total()
            }
            Operator::Divide if self.is_typed() => Self {
                unit: Unit::NONE,
                ..self.clone()
            }
            .product(operator, other),
            Operator::Multiply | Operator::Divide => self.product(operator, other),
            Operator::Power => Self::default(),
            _ => self.sum(operator, other)?,
        })
    }

    fn is_summable(&self) -> bool {
        matches!(self.history, History::Read | History::Multiplied)
    }

    /// By a typed number, which is a power of ten unless `divided` is zero.
    fn by_factor(&self, divided: i8) -> Self {
        let mut result = Self {
            year: false,
            ..self.clone()
        };
        result.unit.divided = self.unit.divided.saturating_add(divided);
        if divided == 0 && !self.unit.is_percent() {
            result.history = History::Multiplied;
        }
        result
    }

    fn product(&self, operator: Operator, other: &Self) -> Self {
        let divides = operator == Operator::Divide;
        let (ours, theirs) = (self.lasting_measure(), other.lasting_measure());
        let is_money = |of: &Self| of.unit.currency().is_some();
        let alike = ours.zip(theirs).map_or(ours == theirs, |(a, b)| a.same(b));
        let measure = match (ours, theirs) {
            _ if divides && alike && !self.is_typed() => Some(&Measure::Ratio),
            _ if is_money(self) && !is_money(other) => ours,
            _ if is_money(other) && !is_money(self) && !divides => theirs,
            (measure, None) => measure,
            (None, measure) if !divides => measure,
            _ => None,
        };
        let joined = |a: i8, b: i8| {
            if divides {
                a.saturating_sub(b)
            } else {
                a.saturating_add(b)
            }
        };
        Self {
            history: if measure == Some(&Measure::Ratio) {
                History::Read
            } else {
                History::Multiplied
            },
            unit: Unit {
                measure: measure.cloned(),
                scale: joined(self.unit.scale, other.unit.scale),
                divided: joined(self.unit.divided, other.unit.divided),
            },
            direction: self
                .direction
                .xor(other.direction)
                .filter(|_| !divides || other.direction.is_none()),
            ..Self::default()
        }
    }

    /// Also for a comparison, which needs as much.
    fn sum(&self, operator: Operator, other: &Self) -> Result<Self, Diagnostic> {
        let year = match operator {
            Operator::Add => self.year != other.year,
            _ => operator == Operator::Subtract && self.year && !other.year,
        };
        if self.is_typed() || other.is_typed() || self == other {
            return Ok(Self {
                year,
                ..if self.is_typed() { other } else { self }.of_total()
            });
        }
        if let Some((a, b)) = self
            .fixed_measure()
            .zip(other.fixed_measure())
            .filter(|(a, b)| !a.same(b))
            && !(self.unit.is_percent() && other.unit.is_percent())
        {
            let error = Diagnostic::error(message!(
                "this mixes the units `{}` and `{}`",
                a.symbol(),
                b.symbol()
            ));
            return Err(error.hint("convert one of them; `number(x)` is x without its unit"));
        }
        let clashes = |a: &Self, b: &Self| {
            let is_fraction = b.unit.is_percent() || b.unit.measure == Some(Measure::Ratio);
            a.unit.scale != 0
                && (b.unit.scale != 0
                    || b.unit.currency().is_some()
                    || (a.unit.is_percent() && is_fraction))
        };
        if self.scale() != other.scale() && (clashes(self, other) || clashes(other, self)) {
            let factor = Number::integer(1).shift(self.scale().abs_diff(other.scale()).into());
            let side = if self.scale() > other.scale() {
                "first"
            } else {
                "second"
            };
            let error =
                Diagnostic::error("this mixes numbers on two scales, as their data give them");
            return Err(error.hint(message!("multiply the {side} by {factor}")));
        }
        let known_of = |of: &Self| {
            (
                of.unit.scale != 0,
                of.fixed_measure().is_some(),
                of.lasting_measure().is_some(),
            )
        };
        let mut result = if known_of(other) > known_of(self) {
            other
        } else {
            self
        }
        .of_total();
        if result.unit.measure == Some(Measure::Ratio) && self.unit.measure != other.unit.measure {
            result.unit.measure = None;
        }
        if result.unit.scale == 0 && self.unit.divided != other.unit.divided {
            result.unit.divided = 0;
        }
        Ok(Self { year, ..result })
    }

    /// A percentage of something is no longer a percentage.
    fn lasting_measure(&self) -> Option<&Measure> {
        (self.unit.measure.as_ref())
            .filter(|it| matches!(it, Measure::Currency(_) | Measure::Other(_)))
    }

    /// One that no factor can have converted. Money needs `number(x)` for that.
    pub fn fixed_measure(&self) -> Option<&Measure> {
        let is_untouched = self.history != History::Multiplied && self.unit.divided == 0;
        (self.unit.measure.as_ref())
            .filter(|it| **it != Measure::Ratio && (is_untouched || self.unit.currency().is_some()))
    }
}
