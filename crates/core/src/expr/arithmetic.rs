//! The operators, on exact numbers.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Operator;
use crate::limits;
use crate::value::Number;

pub fn calculate(operator: Operator, left: &Number, right: &Number) -> Result<Number, String> {
    if matches!(operator, Operator::Divide | Operator::Remainder) && right.ratio().is_zero() {
        return Err("this divides by zero".into());
    }
    // Integers skip the reduction of fractions, which is slow on long numbers.
    let whole = left
        .as_integer()
        .zip(right.as_integer())
        .and_then(|(a, b)| match operator {
            Operator::Add => Some(a + b),
            Operator::Subtract => Some(a - b),
            Operator::Multiply => Some(a * b),
            Operator::Remainder => Some(a.mod_floor(b)),
            Operator::Divide => Some(a.div_rem(b))
                .filter(|(_, rest)| rest.is_zero())
                .map(|(quotient, _)| quotient),
            _ => None,
        });
    let (a, b) = (left.ratio(), right.ratio());
    Number::new(match (whole, operator) {
        (Some(whole), _) => whole.into(),
        (None, Operator::Power) => power(a, right)?,
        _ if left.digits().max(right.digits()) > limits::FRACTION_DIGITS => {
            return Err(Number::too_large());
        }
        (None, Operator::Add) => a + b,
        (None, Operator::Subtract) => a - b,
        (None, Operator::Multiply) => a * b,
        (None, Operator::Divide) => a / b,
        (None, _) => a - b * (a / b).floor(),
    })
}

fn power(base: &BigRational, exponent: &Number) -> Result<BigRational, String> {
    let exponent = exponent
        .as_integer()
        .ok_or("a power must be a whole number: for a root, write `sqrt(x)` or `root(x, n)`")?;
    if base.is_zero() && exponent.is_negative() {
        return Err("this divides by zero".into());
    }
    // The size is judged before the work is done. A digit takes under four bits.
    let bits = base
        .numer()
        .bits()
        .max(base.denom().bits())
        .saturating_sub(1);
    let small = |exponent: &i32| {
        bits.saturating_mul(exponent.unsigned_abs().into()) <= 4 * limits::INTEGER_DIGITS as u64
    };
    Ok(base.pow(
        exponent
            .to_i32()
            .filter(small)
            .ok_or_else(Number::too_large)?,
    ))
}
