//! A number with its unit. An irrational one is held between two exact bounds.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::dimension::Dimension;
use crate::diagnostic::Diagnostic;
use crate::expr::{Operator, arithmetic};
use crate::limits;
use crate::quantity::Direction;
use crate::value::Number;

/// Significant digits of an irrational number where it is shown with no filter.
const SHOWN_DIGITS: i64 = 20;

#[derive(Debug, Clone)]
pub struct Amount {
    /// The number itself, unless there is an upper bound.
    pub(in crate::expr) low: Number,
    pub(in crate::expr) high: Option<Number>,
    pub(in crate::expr) dimension: Dimension,
}

impl Amount {
    pub(super) fn exact(number: Number, dimension: Dimension) -> Self {
        Self {
            low: number,
            high: None,
            dimension,
        }
    }

    pub(super) fn whole(integer: impl Into<BigInt>) -> Self {
        Self::exact(Number::integer(integer), Dimension::default())
    }

    /// One that the author typed.
    pub(super) fn typed(number: Number) -> Self {
        let dimension = Dimension::of_typed(&number);
        Self::exact(number, dimension)
    }

    /// `digits` divided by ten to the power of `scale`.
    pub(super) fn scaled(digits: impl Into<BigInt>, scale: u32, dimension: Dimension) -> Self {
        let number = Number::integer(digits);
        if scale == 0 {
            return Self::exact(number, dimension);
        }
        // A computed number shows no more decimals than it needs.
        let shifted = number.shift(-i64::from(scale));
        let bare = Number::new(shifted.ratio().clone()).unwrap_or(shifted);
        Self::exact(bare, dimension)
    }

    pub(super) fn with_dimension(self, dimension: Dimension) -> Self {
        Self { dimension, ..self }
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
        let dimension = self.dimension.after(operator, &other.dimension)?;
        let calculate = |a, b| arithmetic::calculate(operator, a, b).map_err(Diagnostic::error);
        if self.high.is_none() && other.high.is_none() {
            let result = calculate(&self.low, &other.low)?;
            return Ok(if dimension.is_typed() {
                Self::typed(result)
            } else {
                Self::exact(result, dimension)
            });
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
            return Ok(Self {
                low,
                high,
                dimension,
            }
            .widened(precision));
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
        Ok(Self {
            low,
            high,
            dimension,
        }
        .widened(precision))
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
            dimension: self.dimension,
        }
    }

    pub(super) fn order(&self, other: &Self) -> Result<Ordering, Diagnostic> {
        self.dimension.after(Operator::Less, &other.dimension)?;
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
        let mut dimension = self.dimension.clone();
        dimension.direction = dimension.direction.or(self.direction());
        Ok(Self {
            low,
            high,
            dimension,
        })
    }

    /// Which way it lies from zero, if that is certain.
    pub(super) fn direction(&self) -> Option<Direction> {
        let down = self
            .upper()
            .ratio()
            .is_negative()
            .then_some(Direction::Down);
        down.or(self.low.ratio().is_positive().then_some(Direction::Up))
    }

    pub(super) fn negated(&self) -> Self {
        let negated = |bound: &Number| Number::new(-bound.ratio()).unwrap_or(bound.clone());
        Self {
            low: negated(self.upper()),
            high: self.high.as_ref().map(|_| negated(&self.low)),
            dimension: Dimension {
                year: false,
                ..self.dimension.clone()
            },
        }
    }

    /// Halves go away from zero.
    pub(super) fn rounded(&self, places: i64) -> Result<Self, Diagnostic> {
        let rounded = self.low.round(places);
        if self
            .high
            .as_ref()
            .is_some_and(|high| high.round(places) != rounded)
        {
            return Err(too_close());
        }
        Ok(Self::exact(rounded, self.dimension.clone()))
    }

    /// The floor or the ceiling.
    pub(super) fn stepped(&self, to: fn(&BigRational) -> BigRational) -> Result<Self, Diagnostic> {
        let whole = to(self.low.ratio());
        if whole != to(self.upper().ratio()) {
            return Err(too_close());
        }
        Ok(Self::whole(whole.to_integer()).with_dimension(self.dimension.clone()))
    }

    /// Exact where the root is rational.
    pub(super) fn root(&self, degree: u32, precision: usize) -> Result<Self, Diagnostic> {
        if self.low.ratio().is_negative() {
            if degree.is_multiple_of(2) || self.spans_zero() {
                return Err(Diagnostic::error("a negative number has no such root"));
            }
            return Ok(self.negated().root(degree, precision)?.negated());
        }
        let ratio = self.low.ratio();
        let [above, below] = [ratio.numer(), ratio.denom()].map(|part| part.nth_root(degree));
        if self.high.is_none()
            && (&above.pow(degree), &below.pow(degree)) == (ratio.numer(), ratio.denom())
        {
            let root = Number::new(BigRational::new(above, below)).map_err(Diagnostic::error)?;
            return Ok(Self::exact(root, Dimension::default()));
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
            dimension: Dimension::default(),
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
