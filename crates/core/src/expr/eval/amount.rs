//! A number with its unit. An irrational one is held between two exact bounds.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::diagnostic::Diagnostic;
use crate::expr::{Operator, arithmetic};
use crate::limits;
use crate::table::Unit;
use crate::value::Number;

/// Significant digits of an irrational number where it is shown with no filter.
const SHOWN_DIGITS: i64 = 20;

#[derive(Debug, Clone)]
pub struct Amount {
    /// The number itself, unless there is an upper bound.
    pub(super) low: Number,
    pub(super) high: Option<Number>,
    pub(super) measure: Measure,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Measure {
    Plain,
    Year,
    Of(Unit),
}

impl Measure {
    /// The measure of a result. Units that differ may be multiplied and divided, and no more.
    pub fn after(&self, operator: Operator, other: &Self) -> Result<Self, Diagnostic> {
        use Operator::{Add, Divide, Multiply, Power, Subtract};
        let stays = |measure: &Self| matches!(measure, Self::Of(unit) if *unit != Unit::Percent);
        Ok(match (operator, self, other) {
            (Multiply | Divide, unit, by) if stays(unit) && !stays(by) => unit.clone(),
            (Multiply, by, unit) if stays(unit) && !stays(by) => unit.clone(),
            (Multiply | Divide | Power, ..) => Self::Plain,
            (_, Self::Of(a), Self::Of(b)) if a != b => {
                let (a, b) = (a.symbol(), b.symbol());
                let error = Diagnostic::error(format!("this mixes the units `{a}` and `{b}`"));
                return Err(error.hint("convert one of them; `number(x)` is x without its unit"));
            }
            (_, unit @ Self::Of(_), _) | (_, _, unit @ Self::Of(_)) => unit.clone(),
            (Add | Subtract, Self::Year, Self::Plain) | (Add, Self::Plain, Self::Year) => {
                Self::Year
            }
            _ => Self::Plain,
        })
    }

    /// A sum or a spread of years is not a year.
    pub fn of_total(&self) -> Self {
        match self {
            Self::Year => Self::Plain,
            other => other.clone(),
        }
    }
}

impl Amount {
    pub(super) fn exact(number: Number, measure: Measure) -> Self {
        Self {
            low: number,
            high: None,
            measure,
        }
    }

    pub(super) fn whole(integer: impl Into<BigInt>) -> Self {
        Self::exact(Number::integer(integer), Measure::Plain)
    }

    /// `digits` divided by ten to the power of `scale`.
    pub(super) fn scaled(digits: impl Into<BigInt>, scale: u32, measure: Measure) -> Self {
        let number = Number::integer(digits);
        if scale == 0 {
            return Self::exact(number, measure);
        }
        // A computed number shows no more decimals than it needs.
        let shifted = number.shift(-i64::from(scale));
        let bare = Number::new(shifted.ratio().clone()).unwrap_or(shifted);
        Self::exact(bare, measure)
    }

    pub(super) fn measuring(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    pub(super) fn upper(&self) -> &Number {
        self.high.as_ref().unwrap_or(&self.low)
    }

    /// The number, or the first digits of an irrational one.
    pub(super) fn nearly(&self) -> Number {
        match self.high {
            None => self.low.clone(),
            Some(_) => (self.low).round((SHOWN_DIGITS - 1 - self.low.magnitude()).max(1)),
        }
    }

    pub(super) fn integer(&self) -> Option<&BigInt> {
        self.low.as_integer().filter(|_| self.high.is_none())
    }

    /// Bounds that grow long are widened to about `precision` digits.
    pub(super) fn apply(
        &self,
        operator: Operator,
        other: &Self,
        precision: usize,
    ) -> Result<Self, Diagnostic> {
        let measure = self.measure.after(operator, &other.measure)?;
        let calculate = |a, b| arithmetic::calculate(operator, a, b).map_err(Diagnostic::error);
        if self.high.is_none() && other.high.is_none() {
            return Ok(Self::exact(calculate(&self.low, &other.low)?, measure));
        }
        let unsure = match operator {
            Operator::Divide => other.spans_zero() && other.high.is_some(),
            Operator::Power => other.high.is_some() || self.spans_zero(),
            _ => operator == Operator::Remainder,
        };
        if unsure {
            let error = Diagnostic::error("this cannot be worked out for an irrational number");
            return Err(error.hint("take the root last"));
        }
        if operator == Operator::Add {
            let low = calculate(&self.low, &other.low)?;
            let high = Some(calculate(self.upper(), other.upper())?);
            return Ok(Self { low, high, measure }.widened(precision));
        }
        let mut low = calculate(&self.low, &other.low)?;
        let mut high = low.clone();
        for (a, b) in [
            (&self.low, other.upper()),
            (self.upper(), &other.low),
            (self.upper(), other.upper()),
        ] {
            let corner = calculate(a, b)?;
            (low, high) = (low.min(corner.clone()), high.max(corner));
        }
        let high = (high != low).then_some(high);
        Ok(Self { low, high, measure }.widened(precision))
    }

    /// Gives up the digits far beyond `precision`, so that later work stays quick.
    pub(super) fn widened(self, precision: usize) -> Self {
        let places = precision as i64 + (-self.low.magnitude()).max(0);
        if self.low.digits().max(self.upper().digits()) as i64 <= 2 * places {
            return self;
        }
        let step = Number::integer(1).shift(-places);
        let moved = |bound: &Number, operator| {
            arithmetic::calculate(operator, &bound.round(places), &step).unwrap_or(bound.clone())
        };
        Self {
            low: moved(&self.low, Operator::Subtract),
            high: Some(moved(self.upper(), Operator::Add)),
            measure: self.measure,
        }
    }

    pub(super) fn order(&self, other: &Self) -> Result<Ordering, Diagnostic> {
        self.measure.after(Operator::Less, &other.measure)?;
        if self.high.is_none() && other.high.is_none() {
            Ok(self.low.cmp(&other.low))
        } else if *self.upper() < other.low {
            Ok(Ordering::Less)
        } else if self.low > *other.upper() {
            Ok(Ordering::Greater)
        } else if (&self.low, &self.high) == (&other.low, &other.high) {
            // Roots of different numbers have different bounds.
            Ok(Ordering::Equal)
        } else {
            Err(too_close())
        }
    }

    pub(super) fn abs(&self) -> Result<Self, Diagnostic> {
        let size = |bound: &Number| Number::new(bound.ratio().abs()).map_err(Diagnostic::error);
        let (a, b) = (size(&self.low)?, size(self.upper())?);
        let high = self.high.as_ref().map(|_| a.clone().max(b.clone()));
        let low = if self.spans_zero() {
            Number::integer(0)
        } else {
            a.min(b)
        };
        let measure = self.measure.clone();
        Ok(Self { low, high, measure })
    }

    /// The floor or the ceiling.
    pub(super) fn stepped(&self, to: fn(&BigRational) -> BigRational) -> Result<Self, Diagnostic> {
        let whole = to(self.low.ratio());
        if whole != to(self.upper().ratio()) {
            return Err(too_close());
        }
        Ok(Self::whole(whole.to_integer()).measuring(self.measure.clone()))
    }

    /// Exact where the root is rational.
    pub(super) fn root(&self, degree: u32, precision: usize) -> Result<Self, Diagnostic> {
        if self.low.ratio().is_negative() {
            if degree.is_multiple_of(2) || self.spans_zero() {
                return Err(Diagnostic::error("a negative number has no such root"));
            }
            let size = self.abs()?.root(degree, precision)?;
            return Self::whole(0).apply(Operator::Subtract, &size, precision);
        }
        let ratio = self.low.ratio();
        let [above, below] = [ratio.numer(), ratio.denom()].map(|part| part.nth_root(degree));
        if self.high.is_none()
            && (&above.pow(degree), &below.pow(degree)) == (ratio.numer(), ratio.denom())
        {
            let root = Number::new(BigRational::new(above, below)).map_err(Diagnostic::error)?;
            return Ok(Self::exact(root, Measure::Plain));
        }
        let places = precision + self.low.digits().min(precision * 2);
        let places = places + (-self.low.magnitude()).max(0) as usize / degree as usize;
        if places * degree as usize > limits::INTEGER_DIGITS {
            return Err(Diagnostic::error(Number::too_large()));
        }
        let unit = BigInt::from(10).pow(places as u32 * degree);
        let bound = |of: &Number, step: u8| {
            let digits = (of.ratio().numer() * &unit / of.ratio().denom()).nth_root(degree);
            Number::integer(digits + step).shift(-(places as i64))
        };
        Ok(Self {
            low: bound(&self.low, 0),
            high: Some(bound(self.upper(), 1)),
            measure: Measure::Plain,
        })
    }

    fn spans_zero(&self) -> bool {
        let (low, high) = (self.low.ratio(), self.upper().ratio());
        low.is_zero() || (low.is_negative() && !high.is_negative())
    }
}

fn too_close() -> Diagnostic {
    Diagnostic::error("an irrational number is too close to another here to tell them apart")
        .hint("compare their squares, or use `approx(a, b, tolerance)`")
}
